// What a design's shared library offers. This header is compiled on both sides.
#pragma once

#include "rtl_bridge/lockstep/pins.h"

namespace vusim::rtl {

/// No exception crosses these functions. Those that return text return null, or else why the design stopped.
struct Shim {
  bool reports_mask;
  void* (*create)();
  void (*destroy)(void* instance);
  const char* (*cycle)(void* instance, const InputPins* inputs, OutputPins* outputs);
  const char* (*start_waveform)(void* instance, const char* file);
};

/// The library's one exported symbol, a Shim.
inline constexpr const char* shim_symbol = "vusim_shim";

}  // namespace vusim::rtl
