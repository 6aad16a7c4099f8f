#pragma once

#include <cstdint>

namespace AscendC {

enum class ReducePattern : std::uint8_t {
  // clang-format off
  AR, RA, R, ARA, ARAR, ARARA, ARARAR, ARARARA, ARARARAR, ARARARARA, RAR, RARA, RARAR, RARARA, RARARAR, RARARARA,
  // clang-format on
};

}  // namespace AscendC
