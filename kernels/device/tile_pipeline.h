#pragma once

#include <cstdint>

#include "kernel_operator.h"
#include "kernels/device/sync.h"
#include "kernels/device/tensors.h"
#include "kernels/schedule.h"

namespace vusim::kernels {

/// A core's way in from GM and out again: two queues of tiles, and copies of any length on either arch.
class TilePipeline {
 public:
  __aicore__ TilePipeline(AscendC::TPipe& pipe, const Schedule& schedule, std::uint32_t input_bytes,
                          std::uint32_t output_bytes)
      : schedule_(schedule) {
    // On 2002 the mask is whatever the last kernel left.
    AscendC::SetMaskNorm();
    AscendC::ResetMask();
    pipe.InitBuffer(inputs_, schedule.buffers, input_bytes);
    pipe.InitBuffer(outputs_, schedule.buffers, output_bytes);
  }

  /// Calls `fetch(step, tile)` to load each input tile and `use(step, tile)` once it has reached the vector
  /// pipe. Loads run ahead by as many tiles as there are spare buffers, so that they overlap scalar work too.
  template <typename Fetch, typename Use>
  __aicore__ void stream(std::uint64_t steps, const Fetch& fetch, const Use& use) {
    std::uint64_t fetched = 0;
    for (std::uint64_t step = 0; step < steps; ++step) {
      for (; fetched < steps && fetched < step + schedule_.buffers; ++fetched) {
        LocalBytes tile = inputs_.AllocTensor<std::uint8_t>();
        fetch(fetched, tile);
        inputs_.EnQue(tile);
      }
      LocalBytes tile = inputs_.DeQue<std::uint8_t>();
      use(step, tile);
      inputs_.FreeTensor(tile);
    }
  }

  /// Streams a range of one tensor's bytes, calling `use(bytes, tile)` for each tile of it.
  template <typename Use>
  __aicore__ void stream(const GlobalBytes& source, Range bytes, const Use& use) {
    const auto part = [&](std::uint64_t step) { return bytes.tile(step, schedule_.tile_bytes); };
    stream(
        bytes.tiles(schedule_.tile_bytes),
        [&](std::uint64_t step, const LocalBytes& tile) {
          load(tile, source[part(step).begin], part(step).size());
        },
        [&](std::uint64_t step, const LocalBytes& tile) { use(part(step), tile); });
  }

  /// Leaves the rest of the last block undefined.
  __aicore__ void load(const LocalBytes& tile, const GlobalBytes& source, std::uint64_t bytes) const {
    if (schedule_.padded_copy != 0) {
      AscendC::DataCopyPad(tile, source, one_burst(bytes),
                           AscendC::DataCopyPadExtParams<std::uint8_t>{false, 0, 0, 0});
    } else {
      AscendC::DataCopy(tile, source, align_up(bytes, AscendC::ONE_BLK_SIZE));
    }
  }

  /// Has `compute(tile)` fill an output tile on the vector pipe, and stores exactly `bytes` of it.
  /// `target` starts a cache line, and only an output's last tile may end inside one.
  template <typename Compute>
  __aicore__ void emit(const GlobalBytes& target, std::uint64_t bytes, const Compute& compute) {
    emit(compute, [&](const LocalBytes& tile) { store(target, tile, bytes); });
  }

  /// The same, with `send(tile)` for the copies to GM.
  template <typename Compute, typename Send>
  __aicore__ void emit(const Compute& compute, const Send& send) {
    LocalBytes tile = outputs_.AllocTensor<std::uint8_t>();
    compute(tile);
    outputs_.EnQue(tile);
    tile = outputs_.DeQue<std::uint8_t>();
    send(tile);
    outputs_.FreeTensor(tile);
  }

 private:
  __aicore__ static AscendC::DataCopyExtParams one_burst(std::uint64_t bytes) {
    return {1, static_cast<std::uint32_t>(bytes), 0, 0, 0};
  }

  __aicore__ void store(const GlobalBytes& target, const LocalBytes& tile, std::uint64_t bytes) const {
    if (bytes % AscendC::ONE_BLK_SIZE == 0) {
      AscendC::DataCopy(target, tile, bytes);
    } else if (schedule_.padded_copy != 0) {
      AscendC::DataCopyPad(target, tile, one_burst(bytes));
    } else {
      // The scalar unit takes the whole last line: writing it back would undo a copy into its first half.
      const std::uint64_t copied = bytes - bytes % cache_line_bytes;
      if (copied > 0) AscendC::DataCopy(target, tile, copied);
      store_line(target[copied], tile[copied], bytes - copied);
    }
  }

  __aicore__ static void store_line(GlobalBytes target, const LocalBytes& tile, std::uint64_t bytes) {
    fence<AscendC::HardEvent::V_S>();
    for (std::uint64_t index = 0; index < bytes; ++index) target.SetValue(index, tile.GetValue(index));
    flush_line(target);
    fence<AscendC::HardEvent::S_V>();
  }

  Schedule schedule_;
  AscendC::TQue<AscendC::TPosition::VECIN, max_buffers> inputs_;
  AscendC::TQue<AscendC::TPosition::VECOUT, 1> outputs_;
};

}  // namespace vusim::kernels
