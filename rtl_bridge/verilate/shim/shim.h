// What a design's shared library offers. This header is compiled on both sides.
#pragma once

#include <span>

#include "rtl_bridge/lockstep/pins.h"

namespace vusim::rtl {

/// One of Verilator's counters, with the block or branch that it counts.
struct Counter {
  const std::uint32_t* count;
  const char* kind;  ///< as "v_line/module"
  const char* file;
  int line;
  int column;
  const char* body;  ///< the further lines, as "3,7-9"
};

/// No exception crosses these functions. Those that return text return null, or else why the design stopped.
struct Shim {
  bool reports_mask;
  void* (*create)();
  void (*destroy)(void* instance);
  const char* (*cycle)(void* instance, const InputPins* inputs, OutputPins* outputs);
  const char* (*start_waveform)(void* instance, const char* file);
  /// In the same order for every instance.
  std::span<const Counter> (*counters)(void* instance);
};

/// The library's one exported symbol, a Shim.
inline constexpr const char* shim_symbol = "vusim_shim";

}  // namespace vusim::rtl
