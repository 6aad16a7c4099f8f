#include "kernels/nd_to_nz/kernel.h"

#include <algorithm>

#include "kernel_operator.h"
#include "kernels/device/row_copies.h"
#include "kernels/device/tile_pipeline.h"

namespace vusim::kernels {
namespace {

// Every type moves as 16-bit integers, which adding 0 leaves as they are.
using Words = AscendC::LocalTensor<std::int16_t>;
constexpr std::uint64_t block = AscendC::ONE_BLK_SIZE;
constexpr std::uint64_t block_words = block / sizeof(std::int16_t);
constexpr std::uint64_t repeat_blocks = 8;

struct Tile {
  std::uint64_t matrix;
  Range rows;
  Range strips;
  std::uint64_t run_bytes;  ///< of each row

  __aicore__ std::uint64_t padded_rows() const { return align_up(rows.size(), fractal_rows); }
};

__aicore__ Tile tile_at(const NzTiling& tiling, std::uint64_t index) {
  const std::uint64_t band = index / tiling.tiles_across();
  const Range strips = Range{0, tiling.strips}.tile(index % tiling.tiles_across(), tiling.tile_strips);
  return {band / tiling.tiles_down(),
          Range{0, tiling.rows}.tile(band % tiling.tiles_down(), tiling.tile_rows), strips,
          std::min(tiling.row_bytes, strips.end * block) - strips.begin * block};
}

/// Zeroes what the last fractals have beyond the matrix, to the right and below.
__aicore__ void complete_fractals(const Words& input, const Tile& tile) {
  const std::uint64_t row_words = tile.strips.size() * block_words;
  const std::uint64_t used = tile.run_bytes % block / sizeof(std::int16_t);
  const std::uint64_t unused[2] = {(std::uint64_t{1} << block_words) - (std::uint64_t{1} << used), 0};
  for (std::uint64_t row = 0; used > 0 && row < tile.rows.size(); row += max_repeats) {
    AscendC::Duplicate(input[(row + 1) * row_words - block_words], 0, unused,
                       std::min(max_repeats, tile.rows.size() - row), 1, tile.strips.size());
  }
  const std::uint64_t missing = tile.padded_rows() - tile.rows.size();
  if (missing > 0) AscendC::Duplicate(input[tile.rows.size() * row_words], 0, missing * row_words);
  if (used > 0 || missing > 0) vector_barrier();
}

/// A repeat takes eight blocks of a row to eight strips. Unpadded, those lie a multiple of 16 blocks apart.
__aicore__ void stage(const Words& output, const Words& input, const Tile& tile, std::uint64_t pitch) {
  const std::uint64_t strips = tile.strips.size();
  for (std::uint64_t strip = 0; strip < strips; strip += repeat_blocks) {
    for (std::uint64_t row = 0; row < tile.padded_rows(); row += max_repeats) {
      AscendC::Adds(output[(strip * pitch + row) * block_words], input[(row * strips + strip) * block_words],
                    0, std::min(repeat_blocks, strips - strip) * block_words,
                    std::min(max_repeats, tile.padded_rows() - row),
                    AscendC::UnaryRepeatParams(pitch, 1, 1, strips));
    }
  }
}

__aicore__ void store(const NzTiling& tiling, const GlobalBytes& y, const LocalBytes& output,
                      const Tile& tile) {
  const std::uint64_t height = tiling.padded_rows();
  const std::uint64_t first = (tile.matrix * tiling.strips + tile.strips.begin) * height + tile.rows.begin;
  const std::uint64_t length = tile.padded_rows();
  const std::uint64_t pitch = tiling.staging_pitch();
  if (height - length <= max_gap_blocks) {
    AscendC::DataCopy(y[first * block], output,
                      AscendC::DataCopyParams(tile.strips.size(), length, pitch - length, height - length));
    return;
  }
  for (std::uint64_t strip = 0; strip < tile.strips.size(); ++strip)
    AscendC::DataCopy(y[(first + strip * height) * block], output[strip * pitch * block], length * block);
}

}  // namespace

__global__ __aicore__ void nd_to_nz_kernel(GM_ADDR x, GM_ADDR y, GM_ADDR /*workspace*/, GM_ADDR tiling_data) {
  const auto tiling = read_tiling<NzTiling>(tiling_data);
  AscendC::TPipe pipe;
  TilePipeline tiles(pipe, tiling.schedule, tiling.tile_strips * tiling.tile_rows * block,
                     tiling.tile_strips * tiling.staging_pitch() * block);

  const Range share = tiling.schedule.share(AscendC::GetBlockIdx(), tiling.tiles(), 1);
  tiles.stream(
      share.size(),
      [&](std::uint64_t step, const LocalBytes& input) {
        const Tile tile = tile_at(tiling, share.begin + step);
        const std::uint64_t row = tile.matrix * tiling.rows + tile.rows.begin;
        load_rows(tiling.schedule, input,
                  global_tensor(x)[row * tiling.row_bytes + tile.strips.begin * block], tile.rows.size(),
                  tile.run_bytes, tiling.row_bytes);
      },
      [&](std::uint64_t step, const LocalBytes& input) {
        const Tile tile = tile_at(tiling, share.begin + step);
        const Words words = input.ReinterpretCast<std::int16_t>();
        complete_fractals(words, tile);
        tiles.emit(
            [&](const LocalBytes& output) {
              stage(output.ReinterpretCast<std::int16_t>(), words, tile, tiling.staging_pitch());
            },
            [&](const LocalBytes& output) { store(tiling, global_tensor(y), output, tile); });
      });
  AscendC::ResetMask();
}

}  // namespace vusim::kernels
