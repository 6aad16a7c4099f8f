// The kernels that normalise each row by statistics of that row.
#pragma once

#include <cstdint>

#include "kernels/schedule.h"

namespace vusim::kernels {

/// One Brcb spreads a statistic of this many rows.
inline constexpr std::uint64_t max_batch_rows = 255 * 8;
/// Buffers with a float for each row: three statistics, and three for working them out.
inline constexpr std::uint64_t row_vectors = 6;

/// What a tile holds: several whole rows, or a part of one. Buffer sizes are in bytes.
struct RowLayout {
  std::uint64_t rows = 1;
  std::uint64_t width = 0;  ///< elements of a row, in whole blocks
  std::uint32_t element_bytes = 0;
  std::uint32_t weights = 0;  ///< inputs that have an element for each column

  constexpr std::uint64_t output() const { return rows * width * element_bytes; }
  constexpr std::uint64_t weight_offset(std::uint64_t index) const {
    return output() + index * width * element_bytes;
  }
  constexpr std::uint64_t input() const { return weight_offset(weights); }
  constexpr std::uint64_t floats() const { return rows * width * sizeof(float); }
  constexpr bool widens() const { return element_bytes != sizeof(float); }
  constexpr std::uint64_t float_weights() const { return weights * width * sizeof(float); }
  constexpr std::uint64_t row_vector() const { return align_up(rows, 8) * sizeof(float); }
  constexpr std::uint64_t row_blocks() const { return 8 * row_vector(); }

  constexpr std::uint64_t total(std::uint64_t buffers) const {
    return buffers * (input() + output()) + (widens() ? 2 : 1) * floats() + float_weights() +
           row_vectors * row_vector() + row_blocks();
  }
};

struct RowTiling {
  Schedule schedule{};
  RowLayout layout{};
  std::uint64_t rows = 0;
  std::uint64_t columns = 1;
  std::uint32_t share_rows = 1;  ///< cores take multiples of this many rows
  float epsilon = 0;
};

void softmax_kernel(std::uint8_t* x, std::uint8_t* y, std::uint8_t* workspace, std::uint8_t* tiling_data);
void layer_norm_kernel(std::uint8_t* x, std::uint8_t* gamma, std::uint8_t* beta, std::uint8_t* y,
                       std::uint8_t* workspace, std::uint8_t* tiling_data);

}  // namespace vusim::kernels
