#include "kernels/add/kernel.h"

#include "kernel_operator.h"
#include "kernels/device/tile_pipeline.h"

namespace vusim::kernels {
namespace {

template <typename T>
__aicore__ void add_as(const LocalBytes& out, const LocalBytes& x, const LocalBytes& y, std::uint64_t bytes) {
  AscendC::Add(out.ReinterpretCast<T>(), x.ReinterpretCast<T>(), y.ReinterpretCast<T>(), bytes / sizeof(T));
}

__aicore__ void add_tile(ElementType type, const LocalBytes& out, const LocalBytes& x, const LocalBytes& y,
                         std::uint64_t bytes) {
  switch (type) {
    case ElementType::f16: return add_as<half>(out, x, y, bytes);
    case ElementType::f32: return add_as<float>(out, x, y, bytes);
    case ElementType::s16: return add_as<std::int16_t>(out, x, y, bytes);
    default: return add_as<std::int32_t>(out, x, y, bytes);
  }
}

}  // namespace

__global__ __aicore__ void add_kernel(GM_ADDR x, GM_ADDR y, GM_ADDR out, GM_ADDR /*workspace*/,
                                      GM_ADDR tiling_data) {
  const auto tiling = read_tiling<AddTiling>(tiling_data);
  const std::uint32_t tile_bytes = tiling.schedule.tile_bytes;
  AscendC::TPipe pipe;
  TilePipeline tiles(pipe, tiling.schedule, tile_bytes, tile_bytes);
  // A tile of y travels with its tile of x, whose flags order both: a second queue would need event ids of
  // its own.
  AscendC::TBuf<AscendC::TPosition::VECIN> y_tiles;
  pipe.InitBuffer(y_tiles, tiling.schedule.buffers * tile_bytes);
  const auto y_tile = [&](std::uint64_t step) {
    return y_tiles.GetWithOffset<std::uint8_t>(tile_bytes, step % tiling.schedule.buffers * tile_bytes);
  };

  const Range share = tiling.schedule.share(AscendC::GetBlockIdx(), tiling.bytes, cache_line_bytes);
  tiles.stream(
      share.tiles(tile_bytes),
      [&](std::uint64_t step, const LocalBytes& input) {
        const Range bytes = share.tile(step, tile_bytes);
        tiles.load(input, global_tensor(x)[bytes.begin], bytes.size());
        tiles.load(y_tile(step), global_tensor(y)[bytes.begin], bytes.size());
      },
      [&](std::uint64_t step, const LocalBytes& input) {
        const Range bytes = share.tile(step, tile_bytes);
        tiles.emit(global_tensor(out)[bytes.begin], bytes.size(), [&](const LocalBytes& output) {
          add_tile(static_cast<ElementType>(tiling.type), output, input, y_tile(step), bytes.size());
        });
      });
}

}  // namespace vusim::kernels
