// The strides of the strided call forms. Their fields are wider than the vendor's, so that the checker sees a
// value that the hardware's field would cut short.
#pragma once

#include <cstdint>

#include "ascendc/include/vusim/call.h"

namespace AscendC {

inline constexpr std::uint16_t ONE_BLK_SIZE = 32;
inline constexpr std::uint16_t ONE_REPEAT_BYTE_SIZE = 256;
inline constexpr std::int32_t DEFAULT_BLK_NUM = 8;
inline constexpr std::int32_t DEFAULT_BLK_STRIDE = 1;
inline constexpr std::uint8_t DEFAULT_REPEAT_STRIDE = 8;
inline constexpr std::uint64_t MASK_PLACEHOLDER = 0;
inline constexpr std::uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};

struct UnaryRepeatParams {
  constexpr UnaryRepeatParams() = default;
  constexpr UnaryRepeatParams(std::int64_t dstBlk, std::int64_t srcBlk, std::int64_t dstRep,
                              std::int64_t srcRep, bool upperHalf = false)
      : dstBlkStride(dstBlk),
        srcBlkStride(srcBlk),
        dstRepStride(dstRep),
        srcRepStride(srcRep),
        halfBlock(upperHalf) {}

  vusim::ascendc::Strides strides() const {
    return {{dstBlkStride, dstRepStride}, {srcBlkStride, srcRepStride}};
  }

  std::int64_t dstBlkStride = 1, srcBlkStride = 1;
  std::int64_t dstRepStride = 8, srcRepStride = 8;
  bool halfBlock = false;
  // Reserved, and without effect.
  std::uint32_t blockNumber = 8;
  bool repeatStrideMode = false, strideSizeMode = false;
};

struct BinaryRepeatParams {
  constexpr BinaryRepeatParams() = default;
  constexpr BinaryRepeatParams(std::int64_t dstBlk, std::int64_t src0Blk, std::int64_t src1Blk,
                               std::int64_t dstRep, std::int64_t src0Rep, std::int64_t src1Rep)
      : dstBlkStride(dstBlk),
        src0BlkStride(src0Blk),
        src1BlkStride(src1Blk),
        dstRepStride(dstRep),
        src0RepStride(src0Rep),
        src1RepStride(src1Rep) {}

  vusim::ascendc::Strides strides() const {
    return {{dstBlkStride, dstRepStride}, {src0BlkStride, src0RepStride}, {src1BlkStride, src1RepStride}};
  }

  std::int64_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1;
  std::int64_t dstRepStride = 8, src0RepStride = 8, src1RepStride = 8;
  // Reserved, and without effect.
  std::uint32_t blockNumber = 8;
  bool repeatStrideMode = false, strideSizeMode = false;
};

struct CopyRepeatParams {
  constexpr CopyRepeatParams() = default;
  constexpr CopyRepeatParams(std::int64_t dstBlk, std::int64_t srcBlk, std::int64_t dstRep,
                             std::int64_t srcRep)
      : dstStride(dstBlk), srcStride(srcBlk), dstRepeatSize(dstRep), srcRepeatSize(srcRep) {}

  vusim::ascendc::Strides strides() const { return {{dstStride, dstRepeatSize}, {srcStride, srcRepeatSize}}; }

  std::int64_t dstStride = 1, srcStride = 1;
  std::int64_t dstRepeatSize = 8, srcRepeatSize = 8;
};

struct BrcbRepeatParams {
  constexpr BrcbRepeatParams() = default;
  constexpr BrcbRepeatParams(std::int64_t dstBlk, std::int64_t dstRep)
      : dstBlkStride(dstBlk), dstRepStride(dstRep) {}

  vusim::ascendc::Strides strides() const { return {{dstBlkStride, dstRepStride}}; }

  std::int64_t dstBlkStride = 1, dstRepStride = 8;
  // Reserved, and without effect.
  std::uint32_t blockNumber = 8;
  std::uint8_t src0BlkStride = 1, src1BlkStride = 1, src0RepStride = 8, src1RepStride = 8;
  bool repeatStrideMode = false, strideSizeMode = false;
};

using GatherRepeatParams = BrcbRepeatParams;

struct GatherMaskParams {
  constexpr GatherMaskParams() = default;
  constexpr GatherMaskParams(std::int64_t src0Blk, std::int64_t repeats, std::int64_t src0Rep,
                             std::int64_t src1Rep)
      : src0BlockStride(src0Blk),
        repeatTimes(repeats),
        src0RepeatStride(src0Rep),
        src1RepeatStride(src1Rep) {}

  std::int64_t src0BlockStride = 1;
  std::int64_t repeatTimes = 0;
  std::int64_t src0RepeatStride = 8, src1RepeatStride = 8;
};

}  // namespace AscendC
