#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "isa/footprint.h"
#include "isa/instruction.h"
#include "isa/lanes.h"

namespace vusim {

constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t part) {
  return (hash ^ hash >> 29 ^ part) * 0x9E3779B97F4A7C15;
}

/// Which lanes and bytes an instruction works on.
struct Resolution {
  Lanes lanes{};
  Footprints footprints{};
  std::array<Reach, 4> reaches{};              ///< by Role; they point into `footprints`
  std::optional<std::uint32_t> vector_work{};  ///< its index in the timing record, once it has one
};

/// Kernels issue the same few vector instructions over and over. This keeps the resolutions of those that
/// passed every rule that does not depend on memory, so that neither has to be worked out again.
class ResolutionCache {
 public:
  struct Entry {
    Resolution resolution{};
    bool passed = false;
    Instruction instruction{};
    MaskState mask{};
  };

  /// The instruction's entry. Unless it has passed, it is blank, for the caller to fill.
  Entry& find(const Instruction& instruction, MaskState during);

 private:
  std::array<std::unique_ptr<Entry>, 1024> entries_;
};

}  // namespace vusim
