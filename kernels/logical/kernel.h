#pragma once

#include <array>
#include <cstdint>

#include "kernels/logical/broadcast.h"
#include "kernels/schedule.h"

namespace vusim::kernels {

/// Comparisons run in whole repeats, so tiles come in multiples of the lanes of an f16 repeat.
inline constexpr std::uint64_t logical_unit = 128;

enum class Connective : std::uint32_t { conjunction, disjunction, exclusion, negation };

/// bool, s8 and u8 are all just a byte that is zero or not.
enum class Encoding : std::uint32_t { byte, f16, f32, s32 };

struct LogicalInput {
  Encoding encoding = Encoding::byte;
  std::uint32_t element_bytes = 1;
  Broadcast broadcast{};
};

/// The bytes of each buffer in the UB.
struct LogicalLayout {
  std::array<std::uint32_t, 2> inputs{};  ///< end to end in one tile of the input queue
  std::uint32_t output = 0;               ///< which is also the elements of a tile
  std::uint32_t floats = 0;
  std::uint32_t bits = 0;  ///< of each of the bit vectors

  static constexpr std::uint32_t bit_vectors = 3;
  static constexpr std::uint32_t constant = 32;

  constexpr std::uint64_t total(std::uint64_t buffers) const {
    return buffers * (inputs[0] + inputs[1] + output) + floats + bit_vectors * bits + constant;
  }
};

struct LogicalTiling {
  Schedule schedule{};
  std::uint64_t count = 0;
  Connective connective = Connective::negation;
  LogicalLayout layout{};
  std::array<LogicalInput, 2> inputs{};
};

void logical_binary_kernel(std::uint8_t* x, std::uint8_t* y, std::uint8_t* out, std::uint8_t* workspace,
                           std::uint8_t* tiling_data);
void logical_not_kernel(std::uint8_t* x, std::uint8_t* out, std::uint8_t* workspace,
                        std::uint8_t* tiling_data);

}  // namespace vusim::kernels
