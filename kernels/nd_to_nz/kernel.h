#pragma once

#include <cstdint>

#include "kernels/schedule.h"

namespace vusim::kernels {

/// A fractal is one block from each of this many rows.
inline constexpr std::uint64_t fractal_rows = 16;

/// A strip is a column of blocks. The input has its rows one after another, and the output its strips.
struct NzTiling {
  Schedule schedule{};
  std::uint64_t matrices = 0;
  std::uint64_t rows = 0;
  std::uint64_t row_bytes = 0;
  std::uint64_t strips = 0;
  std::uint64_t tile_rows = 0;  ///< whole fractals
  std::uint64_t tile_strips = 0;
  std::uint64_t pad_blocks = 0;

  constexpr std::uint64_t padded_rows() const { return align_up(rows, fractal_rows); }
  /// Blocks from one strip to the next in the output buffer.
  constexpr std::uint64_t staging_pitch() const { return tile_rows + pad_blocks; }
  constexpr std::uint64_t tiles_down() const { return ceil_div(rows, tile_rows); }
  constexpr std::uint64_t tiles_across() const { return ceil_div(strips, tile_strips); }
  constexpr std::uint64_t tiles() const { return matrices * tiles_down() * tiles_across(); }
};

void nd_to_nz_kernel(std::uint8_t* x, std::uint8_t* y, std::uint8_t* workspace, std::uint8_t* tiling_data);

}  // namespace vusim::kernels
