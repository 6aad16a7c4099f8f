#pragma once

#include <cstdint>

#include "kernel_operator.h"

namespace vusim::kernels {

using LocalBytes = AscendC::LocalTensor<std::uint8_t>;
using GlobalBytes = AscendC::GlobalTensor<std::uint8_t>;
using Scratch = AscendC::TBuf<AscendC::TPosition::VECCALC>;

inline constexpr std::uint64_t max_repeats = 255;
inline constexpr std::uint64_t max_repeat_stride = 255;

template <typename T = std::uint8_t>
__aicore__ inline AscendC::GlobalTensor<T> global_tensor(GM_ADDR address) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return tensor;
}

template <typename Tiling>
__aicore__ inline Tiling read_tiling(GM_ADDR address) {
  return *reinterpret_cast<const __gm__ Tiling*>(address);
}

/// Zeroes the elements from `count` up to the next multiple of `unit`, which is a block's lanes or a
/// repeat's. A mask does it, since those elements start inside a block.
template <typename T>
__aicore__ inline void zero_tail(const AscendC::LocalTensor<T>& tensor, std::uint64_t count,
                                 std::uint64_t unit) {
  const std::uint64_t used = count % unit;
  if (used == 0) return;
  std::uint64_t mask[2] = {0, 0};
  for (std::uint64_t lane = used; lane < unit; ++lane) mask[lane / 64] |= std::uint64_t{1} << lane % 64;
  AscendC::Duplicate(tensor[count - used], static_cast<T>(0), mask, 1, 1, 8);
  AscendC::ResetMask();
  AscendC::PipeBarrier<PIPE_V>();
}

}  // namespace vusim::kernels
