// Copies between rows of any length in GM and the UB, where each row starts a block.
#pragma once

#include <algorithm>
#include <cstdint>

#include "kernel_operator.h"
#include "kernels/device/sync.h"
#include "kernels/device/tensors.h"
#include "kernels/schedule.h"

namespace vusim::kernels {

inline constexpr std::uint64_t max_gap_blocks = 65535;

/// Loads `rows` runs of `bytes` that start `pitch` bytes apart. Leaves the rest of each last block undefined.
__aicore__ inline void load_rows(const Schedule& schedule, const LocalBytes& tile, const GlobalBytes& source,
                                 std::uint64_t rows, std::uint64_t bytes, std::uint64_t pitch) {
  constexpr std::uint64_t block = AscendC::ONE_BLK_SIZE;
  const std::uint64_t gap = rows > 1 ? pitch - bytes : 0;
  if (bytes % block == 0 && gap == 0) {
    AscendC::DataCopy(tile, source, rows * bytes);
  } else if (bytes % block == 0 && gap % block == 0 && gap / block <= max_gap_blocks) {
    AscendC::DataCopy(tile, source, AscendC::DataCopyParams(rows, bytes / block, gap / block, 0));
  } else if (schedule.padded_copy != 0) {
    AscendC::DataCopyPad(tile, source, AscendC::DataCopyExtParams(rows, bytes, gap, 0, 0),
                         AscendC::DataCopyPadExtParams<std::uint8_t>{});
  } else {
    const std::uint64_t padded = align_up(bytes, block);
    for (std::uint64_t row = 0; row < rows; ++row)
      AscendC::DataCopy(tile[row * padded], source[row * pitch], padded);
  }
}

/// Stores a run with no DataCopyPad. Its last block spills into the next run, which must be stored later.
/// Where that would pass `room`, the scalar unit takes over.
__aicore__ inline void store_spilling(GlobalBytes target, const LocalBytes& run, std::uint64_t bytes,
                                      std::uint64_t room) {
  constexpr std::uint64_t block = AscendC::ONE_BLK_SIZE;
  const std::uint64_t copied = std::min(align_up(bytes, block), room - room % block);
  if (copied > 0) {
    AscendC::DataCopy(target, run, copied);
    AscendC::PipeBarrier<PIPE_MTE3>();
  }
  if (copied >= bytes) return;
  fence<AscendC::HardEvent::V_S>();
  fence<AscendC::HardEvent::MTE3_S>();
  for (std::uint64_t index = copied; index < bytes; ++index) target.SetValue(index, run.GetValue(index));
  flush_line(target[copied]);
  flush_line(target[bytes - 1]);
  fence<AscendC::HardEvent::S_V>();
}

/// Stores `rows` runs of `bytes` end to end. A core stores its part of a tensor in ascending order, and
/// `room` is what is left of that part. Without DataCopyPad, parts with ragged rows must not share a cache
/// line.
__aicore__ inline void store_rows(const Schedule& schedule, const GlobalBytes& target, const LocalBytes& tile,
                                  std::uint64_t rows, std::uint64_t bytes, std::uint64_t room) {
  const std::uint64_t padded = align_up(bytes, AscendC::ONE_BLK_SIZE);
  if (bytes == padded) {
    AscendC::DataCopy(target, tile, rows * bytes);
  } else if (schedule.padded_copy != 0) {
    AscendC::DataCopyPad(target, tile, AscendC::DataCopyExtParams(rows, bytes, 0, 0, 0));
  } else {
    for (std::uint64_t row = 0; row < rows; ++row)
      store_spilling(target[row * bytes], tile[row * padded], bytes, room - row * bytes);
  }
}

}  // namespace vusim::kernels
