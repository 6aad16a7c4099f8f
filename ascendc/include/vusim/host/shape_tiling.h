// The host's side of the calls that reduce, sort or move.
#pragma once

#include <cstdint>

#include "ascendc/include/kernel_tiling/kernel_tiling.h"
#include "ascendc/include/vusim/host/graph_types.h"
#include "ascendc/include/vusim/host/platform.h"
#include "ascendc/include/vusim/library/reduce_pattern.h"
#include "ascendc/include/vusim/library/shape_options.h"

namespace vusim::host {

inline std::uint32_t dimension(const ge::Shape& shape, std::size_t index) {
  return static_cast<std::uint32_t>(shape.GetDim(index));
}

inline std::uint32_t sort_record_bytes(const platform_ascendc::PlatformAscendC& platform,
                                       std::uint32_t type_size) {
  return platform.GetCurNpuArch() == NpuArch::DAV_2002 ? 8 * type_size : 8;
}

}  // namespace vusim::host

namespace AscendC {

// Broadcast and Arange.

inline void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/,
                                      const ge::Shape& srcShape, const ge::Shape& /*dstShape*/,
                                      std::uint32_t typeSize, bool /*isReuseSource*/, std::uint32_t& maxValue,
                                      std::uint32_t& minValue) {
  // Bytes are gathered from a copy in f16.
  const auto copy = static_cast<std::uint32_t>(typeSize == 1 ? (srcShape.GetShapeSize() + 15) / 16 * 32 : 0);
  maxValue = vusim::ascendc::for_gathering.most + copy;
  minValue = vusim::ascendc::for_gathering.least + copy;
}

inline void GetArangeMaxMinTmpSize(std::uint32_t& maxValue, std::uint32_t& minValue) {
  maxValue = minValue = 0;
}
inline constexpr auto& GetArithProgressionMaxMinTmpSize = GetArangeMaxMinTmpSize;

// Reductions.

inline void GetSumMaxMinTmpSize(std::uint32_t n, std::uint32_t /*typeSize*/, bool /*isReuseSource*/,
                                std::uint32_t& maxSize, std::uint32_t& minSize) {
  vusim::ascendc::for_reducing(n).report(maxSize, minSize);
}
inline void GetMeanMaxMinTmpSize(std::uint32_t n, std::uint32_t /*srcTypeSize*/,
                                 std::uint32_t /*accTypeSize*/, bool /*isReuseSource*/,
                                 std::uint32_t& maxSize, std::uint32_t& minSize) {
  vusim::ascendc::for_reducing(n).report(maxSize, minSize);
}
inline void GetMeanTmpBufferFactorSize(std::uint32_t /*typeSize*/, std::uint32_t& maxLiveNodeCount,
                                       std::uint32_t& extraBuffer) {
  maxLiveNodeCount = 1;
  extraBuffer = vusim::ascendc::for_reducing(0).least;
}

inline void GetReduceSumMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType /*dataType*/,
                                      ReducePattern pattern, bool /*isSrcInnerPad*/, bool /*isReuseSource*/,
                                      std::uint32_t& maxValue, std::uint32_t& minValue) {
  vusim::ascendc::for_reducing(pattern == ReducePattern::AR ? srcShape.GetDim(1) : 0)
      .report(maxValue, minValue);
}
inline constexpr auto& GetReduceMeanMaxMinTmpSize = GetReduceSumMaxMinTmpSize;
inline constexpr auto& GetReduceMaxMaxMinTmpSize = GetReduceSumMaxMinTmpSize;
inline constexpr auto& GetReduceMinMaxMinTmpSize = GetReduceSumMaxMinTmpSize;
inline constexpr auto& GetReduceAnyMaxMinTmpSize = GetReduceSumMaxMinTmpSize;
inline constexpr auto& GetReduceAllMaxMinTmpSize = GetReduceSumMaxMinTmpSize;

inline void GetReduceProdMaxMinTmpSize(const ge::Shape& /*srcShape*/, ge::DataType /*dataType*/,
                                       ReducePattern /*pattern*/, bool /*isSrcInnerPad*/,
                                       bool /*isReuseSource*/, std::uint32_t& maxValue,
                                       std::uint32_t& minValue) {
  vusim::ascendc::for_scanning.report(maxValue, minValue);
}
inline void GetReduceXorSumMaxMinTmpSize(const ge::Shape& /*srcShape*/, std::uint32_t /*typeSize*/,
                                         bool /*isReuseSource*/, std::uint32_t& maxValue,
                                         std::uint32_t& minValue) {
  vusim::ascendc::for_gathering.report(maxValue, minValue);
}
inline void GetCumSumMaxMinTmpSize(const ge::Shape& /*srcShape*/, std::uint32_t /*typeSize*/,
                                   bool /*isLastAxis*/, bool /*isReuseSource*/, std::uint32_t& maxValue,
                                   std::uint32_t& minValue) {
  vusim::ascendc::for_scanning.report(maxValue, minValue);
}

// Select and DropOut.

inline std::uint32_t GetSelectMinTmpSize(const ge::Shape& /*src0Shape*/, const ge::Shape& /*src1Shape*/,
                                         std::uint32_t /*srcTypeSize*/, const ge::Shape& /*maskShape*/,
                                         std::uint32_t /*maskTypeSize*/, bool /*isReuseMask*/) {
  return vusim::ascendc::for_selecting.least;
}
inline std::uint32_t GetSelectMaxTmpSize(const ge::Shape& /*src0Shape*/, const ge::Shape& /*src1Shape*/,
                                         std::uint32_t /*srcTypeSize*/, const ge::Shape& /*maskShape*/,
                                         std::uint32_t /*maskTypeSize*/, bool /*isReuseMask*/) {
  return vusim::ascendc::for_selecting.most;
}
inline void GetSelectMaxMinTmpSize(const ge::Shape& /*src0Shape*/, const ge::Shape& /*src1Shape*/,
                                   std::uint32_t /*srcTypeSize*/, const ge::Shape& /*maskShape*/,
                                   std::uint32_t /*maskTypeSize*/, bool /*isReuseMask*/,
                                   std::uint32_t& maxValue, std::uint32_t& minValue) {
  vusim::ascendc::for_selecting.report(maxValue, minValue);
}
inline constexpr auto& GetSelectWithBytesMaskMinTmpSize = GetSelectMinTmpSize;
inline constexpr auto& GetSelectWithBytesMaskMaxTmpSize = GetSelectMaxTmpSize;
inline constexpr auto& GetSelectWithBytesMaskMaxMinTmpSize = GetSelectMaxMinTmpSize;

inline std::uint32_t GetDropOutMinTmpSize(const ge::Shape& /*srcShape*/, std::uint32_t /*typeSize*/,
                                          bool /*isReuseSource*/) {
  return vusim::ascendc::for_selecting.least;
}
inline std::uint32_t GetDropOutMaxTmpSize(const ge::Shape& /*srcShape*/, std::uint32_t /*typeSize*/,
                                          bool /*isReuseSource*/) {
  return vusim::ascendc::for_selecting.most;
}
inline void GetDropOutMaxMinTmpSize(const ge::Shape& /*srcShape*/, std::uint32_t /*typeSize*/,
                                    bool /*isReuseSource*/, std::uint32_t& maxValue,
                                    std::uint32_t& minValue) {
  vusim::ascendc::for_selecting.report(maxValue, minValue);
}

// Sorting.

inline std::uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& platform,
                                    std::uint32_t elemCount, std::uint32_t dataTypeSize) {
  return (elemCount + 31) / 32 * 32 * vusim::host::sort_record_bytes(platform, dataTypeSize);
}
/// Only 2002 uses it. A block on 2201 lets a kernel allocate it all the same.
inline std::uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& platform,
                                      std::uint32_t elemCount, std::uint32_t dataTypeSize) {
  return platform.GetCurNpuArch() == NpuArch::DAV_2002 ? GetSortTmpSize(platform, elemCount, dataTypeSize)
                                                       : 32;
}
inline void GetSortMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType valueType,
                                 ge::DataType /*indexType*/, bool /*isReuseSource*/,
                                 const SortConfig& /*config*/, std::uint32_t& maxValue,
                                 std::uint32_t& minValue) {
  maxValue = minValue = GetSortTmpSize(platform_ascendc::PlatformAscendC(nullptr),
                                       static_cast<std::uint32_t>(srcShape.GetShapeSize()),
                                       valueType == ge::DT_FLOAT16 ? 2 : 4);
}

inline bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform, std::int32_t inner,
                                 std::int32_t /*outter*/, bool /*isReuseSource*/, bool /*isInitIndex*/,
                                 TopKMode /*mode*/, bool /*isLargest*/, std::uint32_t dataTypeSize,
                                 std::uint32_t& maxValue, std::uint32_t& minValue) {
  const std::uint32_t lists = 2 * GetSortTmpSize(platform, static_cast<std::uint32_t>(inner), dataTypeSize);
  maxValue = lists + vusim::ascendc::for_gathering.most;
  minValue = lists + vusim::ascendc::for_gathering.least;
  return inner > 0;
}
inline bool GetTopKMaxMinTmpSize(std::int32_t inner, std::int32_t outter, std::int32_t /*k*/,
                                 bool isReuseSource, bool isInitIndex, TopKMode mode, bool isLargest,
                                 ge::DataType dataType, const TopKConfig& /*config*/, std::uint32_t& maxValue,
                                 std::uint32_t& minValue) {
  return GetTopKMaxMinTmpSize(platform_ascendc::PlatformAscendC(nullptr), inner, outter, isReuseSource,
                              isInitIndex, mode, isLargest, dataType == ge::DT_FLOAT16 ? 2 : 4, maxValue,
                              minValue);
}
/// TopK reads none of it: its own arguments say all.
inline bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& /*platform*/, std::int32_t inner,
                           std::int32_t outter, std::int32_t k, std::uint32_t /*dataTypeSize*/,
                           bool /*isInitIndex*/, TopKMode /*mode*/, bool /*isLargest*/,
                           tiling::TopkTiling& tiling) {
  tiling = {};
  tiling.allDataSize = static_cast<std::uint32_t>(inner) * static_cast<std::uint32_t>(outter);
  tiling.kAlignFourBytes = (static_cast<std::uint32_t>(k) + 7) / 8 * 8;
  tiling.kAlignTwoBytes = (static_cast<std::uint32_t>(k) + 15) / 16 * 16;
  return inner > 0 && outter > 0 && k > 0;
}

// Changes of layout.

inline void GetPadMaxMinTmpSize(const ge::Shape& /*srcShape*/, std::uint32_t /*typeSize*/,
                                std::uint32_t& maxValue, std::uint32_t& minValue) {
  vusim::ascendc::for_gathering.report(maxValue, minValue);
}
inline void PadTilingFunc(const ge::Shape& srcShape, const ge::Shape& oriSrcShape,
                          std::uint32_t /*stackBufferSize*/, std::uint32_t /*typeSize*/,
                          tiling::PadTiling& tiling) {
  using vusim::host::dimension;
  tiling = {dimension(srcShape, 0), dimension(srcShape, 1), dimension(oriSrcShape, 1)};
}

inline void GetUnPadMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/,
                                  const ge::Shape& srcShape, std::uint32_t typeSize, std::uint32_t& maxValue,
                                  std::uint32_t& minValue) {
  GetPadMaxMinTmpSize(srcShape, typeSize, maxValue, minValue);
}
inline void UnPadTilingFunc(const ge::Shape& srcShape, std::uint32_t /*stackBufferSize*/,
                            std::uint32_t /*typeSize*/, tiling::UnPadTiling& tiling) {
  tiling = {vusim::host::dimension(srcShape, 0), vusim::host::dimension(srcShape, 1)};
}

inline bool GetTransDataMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/,
                                      const ge::Shape& /*srcShape*/, const ge::Shape& /*dstShape*/,
                                      ge::DataType /*dataType*/, const TransDataConfig& config,
                                      std::uint32_t& maxValue, std::uint32_t& minValue) {
  vusim::ascendc::for_gathering.report(maxValue, minValue);
  return vusim::ascendc::can_change_format(config);
}

inline void GetTransposeMaxMinTmpSize(const ge::Shape& /*srcShape*/, std::uint32_t /*typeSize*/,
                                      std::uint32_t /*transposeType*/, std::uint32_t& maxValue,
                                      std::uint32_t& minValue) {
  vusim::ascendc::for_gathering.report(maxValue, minValue);
}
inline void GetConfusionTransposeOnlyTilingInfo(const ge::Shape& srcShape, std::uint32_t /*stackBufferSize*/,
                                                std::uint32_t /*typeSize*/,
                                                tiling::ConfusionTransposeTiling& tiling) {
  using vusim::host::dimension;
  tiling = {dimension(srcShape, 0), dimension(srcShape, 1), dimension(srcShape, 2), dimension(srcShape, 3)};
}
inline void GetTransposeTilingInfo(const ge::Shape& srcShape, std::uint32_t stackBufferSize,
                                   std::uint32_t typeSize, std::uint32_t /*transposeType*/,
                                   tiling::ConfusionTransposeTiling& tiling) {
  GetConfusionTransposeOnlyTilingInfo(srcShape, stackBufferSize, typeSize, tiling);
}
inline constexpr auto& GetConfusionTransposeMaxMinTmpSize = GetTransposeMaxMinTmpSize;
inline constexpr auto& GetConfusionTransposeTilingInfo = GetTransposeTilingInfo;

}  // namespace AscendC
