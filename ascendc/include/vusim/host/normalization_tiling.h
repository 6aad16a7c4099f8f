// The normalisation family's host functions. A tiling gets its shape and the sizes that follow from that; the
// fields that lay out the vendor's temporaries stay 0.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "ascendc/include/kernel_tiling/kernel_tiling.h"
#include "ascendc/include/vusim/host/row_sizes.h"

namespace vusim::ascendc::norms {

inline float reciprocal(std::uint32_t count) { return 1.0F / static_cast<float>(count); }

/// The shape [B, S, H], where H may have been shorter before padding. It may lack S, or both B and S.
struct Bsh {
  Bsh(const ge::Shape& shape, const ge::Shape& original) : Bsh(shape, shape.GetDimNum()) {
    original_h = Extent::of(original).columns;
  }
  /// LayerNorm's shapes have the original H as a fourth dimension.
  explicit Bsh(const ge::Shape& shape) : Bsh(shape, shape.GetDimNum() == 4 ? 3 : shape.GetDimNum()) {}

  Extent extent() const { return {b * s, h}; }

  template <class Tiling>
  void describe(Tiling& tiling) const {
    tiling = {};
    tiling.bLength = b;
    tiling.sLength = s;
    tiling.hLength = h;
    tiling.originalHLength = original_h;
  }

  void describe_layer_norm(AscendC::LayerNormTiling& tiling) const {
    describe(tiling);
    tiling.inputXSize = b * s * h;
    tiling.meanVarSize = b * s;
    tiling.lastDimValueBack = reciprocal(original_h);
  }

  std::uint32_t b, s, h, original_h;

 private:
  Bsh(const ge::Shape& shape, std::size_t rank)
      : b(rank > 1 ? dims(shape, 0, 1) : 1),
        s(dims(shape, 1, rank - 1)),
        h(dims(shape, rank - 1, rank)),
        original_h(Extent::of(shape).columns) {}
};

/// The documented conditions for isBasicBlock.
constexpr bool is_basic_block(Extent extent) {
  return extent.rows % 8 == 0 && extent.columns % 64 == 0 && extent.columns < 2048;
}

/// BatchNorm and GroupNorm treat the dimensions from `first_column` on as one.
inline std::uint32_t flat_columns(const ge::Shape& shape, std::size_t first_column) {
  return dims(shape, first_column, shape.GetDimNum());
}

}  // namespace vusim::ascendc::norms

namespace AscendC {

inline void GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t typeSize,
                                      bool /*isReuseSource*/, std::uint32_t& maxValue,
                                      std::uint32_t& minValue) {
  using namespace vusim::ascendc::norms;
  TmpSizes(layer_norm_needs, Bsh(srcShape).extent(), typeSize).give(maxValue, minValue);
}
inline void GetLayerNormNDTilingInfo(const ge::Shape& srcShape, std::uint32_t /*stackBufferSize*/,
                                     std::uint32_t /*typeSize*/, bool /*isReuseSource*/,
                                     LayerNormTiling& tiling) {
  vusim::ascendc::norms::Bsh(srcShape).describe_layer_norm(tiling);
}
/// The old spelling.
inline void GetLayerNormNDTillingInfo(const ge::Shape& srcShape, std::uint32_t stackBufferSize,
                                      std::uint32_t typeSize, bool isReuseSource, LayerNormTiling& tiling) {
  GetLayerNormNDTilingInfo(srcShape, stackBufferSize, typeSize, isReuseSource, tiling);
}

inline void GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t typeSize,
                                      bool /*isReuseSource*/, bool /*isComputeRstd*/, bool /*isOnlyOutput*/,
                                      std::uint32_t& maxValue, std::uint32_t& minValue) {
  using namespace vusim::ascendc::norms;
  TmpSizes(layer_norm_needs, Extent::of(srcShape), typeSize).give(maxValue, minValue);
}
inline void GetLayerNormNDTilingInfo(const ge::Shape& srcShape, std::uint32_t /*stackBufferSize*/,
                                     std::uint32_t typeSize, bool /*isReuseSource*/, bool /*isComputeRstd*/,
                                     LayerNormSeparateTiling& tiling) {
  using namespace vusim::ascendc::norms;
  const auto [a, r] = Extent::of(srcShape);
  tiling = {.aLength = a,
            .rLength = r,
            .inputXSize = a * padded(r, typeSize),
            .meanVarSize = a,
            .rValueBack = reciprocal(r)};
}
inline void GetNormalizeMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t /*typeSizeU*/,
                                      std::uint32_t typeSizeT, bool /*isReuseSource*/, bool /*isComputeRstd*/,
                                      bool /*isOnlyOutput*/, std::uint32_t& maxValue,
                                      std::uint32_t& minValue) {
  using namespace vusim::ascendc::norms;
  TmpSizes(layer_norm_needs, Extent::of(srcShape), typeSizeT).give(maxValue, minValue);
}

inline void GetLayerNormGradMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t typeSize,
                                          bool /*isReuseSource*/, std::uint32_t& maxValue,
                                          std::uint32_t& minValue) {
  using namespace vusim::ascendc::norms;
  TmpSizes(layer_norm_grad_needs, Bsh(srcShape).extent(), typeSize).give(maxValue, minValue);
}
inline void GetLayerNormGradNDTilingInfo(const ge::Shape& srcShape, std::uint32_t stackBufferSize,
                                         std::uint32_t /*typeSize*/, bool /*isReuseSource*/,
                                         LayerNormGradTiling& tiling) {
  vusim::ascendc::norms::Bsh(srcShape).describe(tiling);
  tiling.stackBufferSize = stackBufferSize;
}

inline void GetLayerNormGradBetaMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t typeSize,
                                              bool /*isReuseSource*/, std::uint32_t& maxValue,
                                              std::uint32_t& minValue) {
  using namespace vusim::ascendc::norms;
  TmpSizes(layer_norm_grad_beta_needs, Bsh(srcShape).extent(), typeSize).give(maxValue, minValue);
}
inline void GetLayerNormGradBetaNDTilingInfo(const ge::Shape& srcShape, std::uint32_t stackBufferSize,
                                             std::uint32_t /*typeSize*/, bool /*isReuseSource*/,
                                             LayerNormGradBetaTiling& tiling) {
  vusim::ascendc::norms::Bsh(srcShape).describe(tiling);
  tiling.stackBufferSize = stackBufferSize;
  tiling.bsLength = tiling.bLength * tiling.sLength;
  tiling.bshLength = tiling.bsLength * tiling.hLength;
}

inline bool GetDeepNormMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t typeSize,
                                     bool /*isReuseSource*/, bool isBasicBlock, std::uint32_t& maxValue,
                                     std::uint32_t& minValue) {
  using namespace vusim::ascendc::norms;
  TmpSizes(layer_norm_needs, Extent::of(srcShape), typeSize).give(maxValue, minValue);
  return !isBasicBlock || is_basic_block(Extent::of(srcShape));
}
inline bool GetDeepNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                                  std::uint32_t /*stackBufferSize*/, std::uint32_t /*typeSize*/,
                                  bool /*isReuseSource*/, bool isBasicBlock, DeepNormTiling& tiling) {
  using namespace vusim::ascendc::norms;
  Bsh(srcShape, originSrcShape).describe_layer_norm(tiling);
  return !isBasicBlock || is_basic_block(Extent::of(srcShape));
}

inline bool GetRmsNormMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t typeSize,
                                    std::uint32_t& maxValue, std::uint32_t& minValue,
                                    bool isBasicBlock = false) {
  using namespace vusim::ascendc::norms;
  TmpSizes(rms_norm_needs, Extent::of(srcShape), typeSize).give(maxValue, minValue);
  return !isBasicBlock || is_basic_block(Extent::of(srcShape));
}
inline bool GetRmsNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                                 std::uint32_t stackBufferByteSize, std::uint32_t typeSize,
                                 RmsNormTiling& tiling, bool isBasicBlock = false) {
  using namespace vusim::ascendc::norms;
  Bsh(srcShape, originSrcShape).describe(tiling);
  tiling.reciprocalOfHLength = reciprocal(tiling.originalHLength);
  const Extent extent = Extent::of(srcShape);
  return stackBufferByteSize >= TmpSizes(rms_norm_needs, extent, typeSize).least &&
         (!isBasicBlock || is_basic_block(extent));
}

inline bool GetBatchNormMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                                      std::uint32_t typeSize, bool /*isReuseSource*/, std::uint32_t& maxValue,
                                      std::uint32_t& minValue, bool isBasicBlock = false) {
  using namespace vusim::ascendc::norms;
  const Extent extent{dims(originSrcShape, 0, 1), flat_columns(srcShape, 1)};
  const Extent at_once{extent.rows, std::min<std::uint32_t>(extent.columns, batch_norm_columns)};
  TmpSizes(batch_norm_needs, at_once, typeSize).give(maxValue, minValue);
  return !isBasicBlock || is_basic_block(extent);
}
inline bool GetBatchNormNDTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                                     std::uint32_t /*stackBufferByteSize*/, std::uint32_t /*typeSize*/,
                                     bool /*isReuseSource*/, BatchNormTiling& tiling,
                                     bool isBasicBlock = false) {
  using namespace vusim::ascendc::norms;
  const Extent extent{dims(originSrcShape, 0, 1), flat_columns(srcShape, 1)};
  tiling = {.originalBLength = extent.rows,
            .meanVarSize = extent.columns,
            .firstDimValueBack = reciprocal(extent.rows)};
  return !isBasicBlock || is_basic_block(extent);
}

inline void GetGroupNormMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t typeSize,
                                      bool /*isReuseSource*/, std::uint32_t groupNum, std::uint32_t& maxValue,
                                      std::uint32_t& minValue) {
  using namespace vusim::ascendc::norms;
  const Extent group{dims(srcShape, 1, 2) / std::max(groupNum, 1U), flat_columns(srcShape, 2)};
  TmpSizes(group_norm_needs, group, typeSize).give(maxValue, minValue);
}
inline void GetGroupNormNDTilingInfo(const ge::Shape& srcShape, std::uint32_t /*stackBufferSize*/,
                                     std::uint32_t typeSize, bool /*isReuseSource*/, std::uint32_t groupNum,
                                     GroupNormTiling& tiling) {
  using namespace vusim::ascendc::norms;
  tiling = {
      .n = dims(srcShape, 0, 1), .c = dims(srcShape, 1, 2), .hw = flat_columns(srcShape, 2), .g = groupNum};
  tiling.d = tiling.c / std::max(groupNum, 1U);
  tiling.hwAlignSize = padded(tiling.hw, typeSize);
  tiling.dhwAlignSize = tiling.d * tiling.hwAlignSize;
  tiling.inputXSize = tiling.n * tiling.c * tiling.hwAlignSize;
  tiling.meanVarSize = tiling.n * tiling.g;
  tiling.factor = reciprocal(tiling.d * tiling.hw);
}

inline void GetWelfordUpdateMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t /*typeSizeT*/,
                                          std::uint32_t /*typeSizeU*/, bool /*isReuseSource*/,
                                          bool /*isInplace*/, std::uint32_t& maxValue,
                                          std::uint32_t& minValue) {
  using namespace vusim::ascendc::norms;
  const std::uint32_t lanes = padded(Extent::of(srcShape).columns, sizeof(std::uint16_t));
  maxValue = static_cast<std::uint32_t>(welford_update_needs.bytes(1, lanes, true));
  minValue = static_cast<std::uint32_t>(welford_update_needs.bytes(1, welford_granule, true));
}
inline void GetWelfordFinalizeMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t typeSize,
                                            bool /*isReuseSource*/, std::uint32_t& maxValue,
                                            std::uint32_t& minValue) {
  using namespace vusim::ascendc::norms;
  TmpSizes(welford_finalize_needs, Extent::of(srcShape), typeSize).give(maxValue, minValue);
}

}  // namespace AscendC
