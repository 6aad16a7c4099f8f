// The softmax family's host functions.
#pragma once

#include <cstdint>

#include "ascendc/include/vusim/host/row_sizes.h"
#include "ascendc/include/vusim/library/softmax_split.h"

namespace vusim::ascendc::norms {

/// The host is not told whether the data is NZ, nor always its type, so it leaves room to stage it.
inline TmpSizes softmax_sizes(const RowNeeds& needs, const ge::Shape& shape) {
  return {needs, Extent::of(shape), sizeof(std::uint16_t)};
}

inline AscendC::SoftMaxTiling split_softmax(const RowNeeds& needs, const ge::Shape& shape,
                                            std::uint32_t value_bytes, std::uint32_t work_bytes) {
  const Extent extent = Extent::of(shape);
  return split_softmax(needs, extent.rows, extent.columns, value_bytes, work_bytes);
}

}  // namespace vusim::ascendc::norms

namespace AscendC {

inline std::uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& srcShape, std::uint32_t /*dataTypeSize*/,
                                          bool /*isReuseSource*/) {
  using namespace vusim::ascendc::norms;
  return softmax_sizes(softmax_needs, srcShape).most;
}
inline std::uint32_t GetSoftMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t /*dataTypeSize*/,
                                          bool /*isReuseSource*/) {
  using namespace vusim::ascendc::norms;
  return softmax_sizes(softmax_needs, srcShape).least;
}
inline void SoftMaxTilingFunc(const ge::Shape& srcShape, std::uint32_t dataTypeSize,
                              std::uint32_t localWorkSpaceSize, SoftMaxTiling& tiling) {
  using namespace vusim::ascendc::norms;
  tiling = split_softmax(softmax_needs, srcShape, dataTypeSize, localWorkSpaceSize);
}

inline std::uint32_t GetLogSoftMaxMaxTmpSize(const ge::Shape& srcShape, std::uint32_t /*dataTypeSize*/,
                                             bool /*isReuseSource*/) {
  using namespace vusim::ascendc::norms;
  return softmax_sizes(log_softmax_needs, srcShape).most;
}
inline std::uint32_t GetLogSoftMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t /*dataTypeSize*/,
                                             bool /*isReuseSource*/) {
  using namespace vusim::ascendc::norms;
  return softmax_sizes(log_softmax_needs, srcShape).least;
}
inline void LogSoftMaxTilingFunc(const ge::Shape& srcShape, std::uint32_t dataTypeSize,
                                 std::uint32_t localWorkSpaceSize, SoftMaxTiling& tiling) {
  using namespace vusim::ascendc::norms;
  tiling = split_softmax(log_softmax_needs, srcShape, dataTypeSize, localWorkSpaceSize);
}

inline std::uint32_t GetSoftMaxGradMaxTmpSize(const ge::Shape& srcShape, std::uint32_t /*dataTypeSize*/,
                                              bool /*isFront*/, bool /*isReuseSource*/) {
  using namespace vusim::ascendc::norms;
  return softmax_sizes(softmax_grad_needs, srcShape).most;
}
inline std::uint32_t GetSoftMaxGradMinTmpSize(const ge::Shape& srcShape, std::uint32_t /*dataTypeSize*/,
                                              bool /*isFront*/, bool /*isReuseSource*/) {
  using namespace vusim::ascendc::norms;
  return softmax_sizes(softmax_grad_needs, srcShape).least;
}
inline void SoftMaxGradTilingFunc(const ge::Shape& srcShape, std::uint32_t dataTypeSize,
                                  std::uint32_t localWorkSpaceSize, SoftMaxTiling& tiling,
                                  bool /*isFront*/ = false) {
  using namespace vusim::ascendc::norms;
  tiling = split_softmax(softmax_grad_needs, srcShape, dataTypeSize, localWorkSpaceSize);
}

inline std::uint32_t GetSoftMaxFlashMaxTmpSize(const ge::Shape& srcShape, std::uint32_t /*dataTypeSize*/,
                                               bool /*isUpdate*/, bool /*isReuseSource*/) {
  using namespace vusim::ascendc::norms;
  return softmax_sizes(softmax_flash_needs, srcShape).most;
}
inline std::uint32_t GetSoftMaxFlashMinTmpSize(const ge::Shape& srcShape, std::uint32_t /*dataTypeSize*/,
                                               bool /*isUpdate*/, bool /*isReuseSource*/) {
  using namespace vusim::ascendc::norms;
  return softmax_sizes(softmax_flash_needs, srcShape).least;
}
inline void SoftMaxFlashTilingFunc(const ge::Shape& srcShape, std::uint32_t dataTypeSize,
                                   std::uint32_t localWorkSpaceSize, SoftMaxTiling& tiling,
                                   bool /*isUpdate*/ = false) {
  using namespace vusim::ascendc::norms;
  tiling = split_softmax(softmax_flash_needs, srcShape, dataTypeSize, localWorkSpaceSize);
}

inline std::uint32_t GetSoftMaxFlashV2MaxTmpSize(const ge::Shape& srcShape, std::uint32_t /*dataTypeSize1*/,
                                                 std::uint32_t /*dataTypeSize2*/, bool /*isUpdate*/,
                                                 bool /*isBasicBlock*/ = false,
                                                 bool /*isFlashOutputBrc*/ = false) {
  using namespace vusim::ascendc::norms;
  return softmax_sizes(softmax_flash_needs, srcShape).most;
}
inline std::uint32_t GetSoftMaxFlashV2MinTmpSize(const ge::Shape& srcShape, std::uint32_t /*dataTypeSize1*/,
                                                 std::uint32_t /*dataTypeSize2*/, bool /*isUpdate*/,
                                                 bool /*isBasicBlock*/ = false,
                                                 bool /*isFlashOutputBrc*/ = false) {
  using namespace vusim::ascendc::norms;
  return softmax_sizes(softmax_flash_needs, srcShape).least;
}
inline void SoftMaxFlashV2TilingFunc(const ge::Shape& srcShape, std::uint32_t /*dataTypeSize1*/,
                                     std::uint32_t dataTypeSize2, std::uint32_t localWorkSpaceSize,
                                     SoftMaxTiling& tiling, bool /*isUpdate*/, bool /*isBasicBlock*/ = false,
                                     bool /*isFlashOutputBrc*/ = false) {
  using namespace vusim::ascendc::norms;
  tiling = split_softmax(softmax_flash_needs, srcShape, dataTypeSize2, localWorkSpaceSize);
}

inline void GetSoftMaxFlashV3MaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t /*dataTypeSize1*/,
                                           std::uint32_t /*dataTypeSize2*/, std::uint32_t& maxValue,
                                           std::uint32_t& minValue, bool /*isUpdate*/,
                                           bool /*isBasicBlock*/ = false) {
  using namespace vusim::ascendc::norms;
  softmax_sizes(softmax_flash_v3_needs, srcShape).give(maxValue, minValue);
}
inline void SoftMaxFlashV3TilingFunc(const ge::Shape& srcShape, std::uint32_t /*dataTypeSize1*/,
                                     std::uint32_t dataTypeSize2, std::uint32_t localWorkSpaceSize,
                                     SoftMaxTiling& tiling, bool /*isUpdate*/,
                                     bool /*isBasicBlock*/ = false) {
  using namespace vusim::ascendc::norms;
  tiling = split_softmax(softmax_flash_v3_needs, srcShape, dataTypeSize2, localWorkSpaceSize);
}

inline bool IsBasicBlockInSoftMax(const SoftMaxTiling& tiling, std::uint32_t dataTypeSize = 2) {
  return tiling.splitM % 8 == 0 && tiling.tailM % 8 == 0 && tiling.srcK % 64 == 0 &&
         tiling.srcK * dataTypeSize >= 256 && tiling.srcK < 2048;
}

}  // namespace AscendC
