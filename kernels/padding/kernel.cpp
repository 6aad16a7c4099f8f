#include "kernels/padding/kernel.h"

#include "kernel_operator.h"
#include "kernels/device/tile_pipeline.h"

namespace vusim::kernels {
namespace {

template <typename Bits>
__aicore__ void pad_tile(const PaddingTiling& tiling, const LocalBytes& output, const LocalBytes& input,
                         std::uint64_t bytes) {
  const std::uint64_t count = bytes / sizeof(Bits);
  const auto source = input.ReinterpretCast<Bits>();
  // The instruction reads whole blocks, whatever the count.
  zero_tail(source, count, AscendC::ONE_BLK_SIZE / sizeof(Bits));
  AscendC::VectorPadding(output.ReinterpretCast<Bits>(), source, tiling.mode, tiling.right_side != 0, count);
}

}  // namespace

__global__ __aicore__ void padding_kernel(GM_ADDR x, GM_ADDR y, GM_ADDR /*workspace*/, GM_ADDR tiling_data) {
  const auto tiling = read_tiling<PaddingTiling>(tiling_data);
  const Schedule& schedule = tiling.schedule;
  AscendC::TPipe pipe;
  TilePipeline tiles(pipe, schedule, schedule.tile_bytes, schedule.tile_bytes);

  const Range share = schedule.share(AscendC::GetBlockIdx(), tiling.bytes, cache_line_bytes);
  tiles.stream(global_tensor(x), share, [&](Range bytes, const LocalBytes& input) {
    tiles.emit(global_tensor(y)[bytes.begin], bytes.size(), [&](const LocalBytes& output) {
      if (tiling.element_bytes == sizeof(std::uint16_t)) {
        pad_tile<std::uint16_t>(tiling, output, input, bytes.size());
      } else {
        pad_tile<std::uint32_t>(tiling, output, input, bytes.size());
      }
    });
  });
}

}  // namespace vusim::kernels
