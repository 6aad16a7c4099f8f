#pragma once

#include <cstdint>
#include <optional>

#include "isa/instruction.h"
#include "isa/lanes.h"

namespace vusim {

struct SaturationModes {
  bool half = false;    ///< f16 and bf16 results
  bool single = false;  ///< f32 results of arithmetic, on 2002 only
  bool integers = false;
  bool casts = true;
};

struct AtomicMode {
  AtomicOp op;
  ElementType type;

  bool operator==(const AtomicMode&) const = default;
};

/// The state of a core that outlives an instruction. An empty register is undefined.
struct Registers {
  MaskState mask{};
  LaneMask compare_mask = 0;
  LaneMask compare_mask_undefined = all_lanes;
  SaturationModes saturation{};
  std::optional<AtomicMode> atomic{};
  std::optional<std::uint64_t> pad_value{};
  std::optional<std::uint64_t> deq_scale{};
  std::optional<std::uint64_t> accumulator{};
  std::optional<std::uint64_t> max_min_count{};
  std::optional<std::uint64_t> kept_count{};
};

}  // namespace vusim
