// The temporary memory of the element-wise high-level calls. They work in pieces, so one rule serves all.
#pragma once

#include <cstdint>

#include "ascendc/include/vusim/host/graph_types.h"
#include "ascendc/include/vusim/host/platform.h"

namespace vusim::ascendc {

/// Enough for a piece of any of the calls.
inline constexpr std::uint32_t least_math_bytes = 2048;

/// Suggests `copies` times the size of the source, and no memory if that is 0.
inline void math_sizes(const ge::Shape& shape, std::uint32_t type_size, std::uint32_t copies,
                       std::uint32_t& most, std::uint32_t& least) {
  const std::int64_t bytes = (shape.GetShapeSize() * type_size + 31) / 32 * 32 * copies;
  least = copies == 0 ? 0 : least_math_bytes;
  most = bytes > least ? static_cast<std::uint32_t>(bytes) : least;
}

inline void math_factors(std::uint32_t copies, std::uint32_t& live_nodes, std::uint32_t& extra_bytes) {
  live_nodes = copies;
  extra_bytes = 0;
}

}  // namespace vusim::ascendc

// clang-format off
#define VUSIM_RANGE std::uint32_t& maxValue, std::uint32_t& minValue
#define VUSIM_FACTORS std::uint32_t& maxLiveNodeCount, std::uint32_t& extraBuf
#define VUSIM_GET_SIZES(Function, copies)                                                                    \
  inline bool Function(const ge::Shape& srcShape, std::uint32_t typeSize, bool /*isReuseSource*/, VUSIM_RANGE) { \
    vusim::ascendc::math_sizes(srcShape, typeSize, copies, maxValue, minValue);                              \
    return true;                                                                                             \
  }
#define VUSIM_GET_FACTORS(Name, copies)                                                                      \
  inline void Get##Name##TmpBufferFactorSize(std::uint32_t /*typeSize*/, VUSIM_FACTORS) {                    \
    vusim::ascendc::math_factors(copies, maxLiveNodeCount, extraBuf);                                        \
  }
#define VUSIM_NEEDS(Name, copies) VUSIM_GET_SIZES(Get##Name##MaxMinTmpSize, copies) VUSIM_GET_FACTORS(Name, copies)

namespace AscendC {

VUSIM_NEEDS(Sin, 1)     VUSIM_NEEDS(Cos, 1)     VUSIM_NEEDS(Tan, 1)
VUSIM_NEEDS(Asin, 1)    VUSIM_NEEDS(Acos, 1)    VUSIM_NEEDS(Atan, 1)
VUSIM_NEEDS(Sinh, 1)    VUSIM_NEEDS(Cosh, 1)    VUSIM_NEEDS(Tanh, 1)
VUSIM_NEEDS(Asinh, 1)   VUSIM_NEEDS(Acosh, 1)   VUSIM_NEEDS(Atanh, 1)
VUSIM_NEEDS(Log, 0)     VUSIM_NEEDS(Log2, 1)    VUSIM_NEEDS(Log10, 1)
VUSIM_NEEDS(Erf, 1)     VUSIM_NEEDS(Erfc, 1)    VUSIM_NEEDS(Exp, 1)
VUSIM_NEEDS(Lgamma, 1)  VUSIM_NEEDS(Digamma, 1) VUSIM_NEEDS(Sign, 1)
VUSIM_NEEDS(Floor, 1)   VUSIM_NEEDS(Ceil, 1)    VUSIM_NEEDS(Trunc, 1)
VUSIM_NEEDS(Frac, 1)    VUSIM_NEEDS(Fmod, 1)    VUSIM_NEEDS(Round, 1)
VUSIM_NEEDS(Xor, 1)     VUSIM_NEEDS(Axpy, 1)    VUSIM_NEEDS(Clamp, 1)
VUSIM_NEEDS(Sigmoid, 1) VUSIM_NEEDS(GeGLU, 1)   VUSIM_NEEDS(ReGlu, 1)
VUSIM_GET_SIZES(GetSiluTmpSize, 0)
VUSIM_GET_SIZES(GetSwishTmpSize, 0)
VUSIM_GET_FACTORS(SwiGLU, 1)
    // clang-format on

    inline void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/,
                                      const ge::Shape& srcShape, std::uint32_t typeSize, bool isReuseSource,
                                      VUSIM_RANGE) {
  GetRoundMaxMinTmpSize(srcShape, typeSize, isReuseSource, maxValue, minValue);
}
inline void GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& /*platform*/,
                                        std::uint32_t typeSize, VUSIM_FACTORS) {
  GetRoundTmpBufferFactorSize(typeSize, maxLiveNodeCount, extraBuf);
}

inline void GetPowerMaxMinTmpSize(const ge::Shape& base, const ge::Shape& exponent, bool /*typeIsInt*/,
                                  std::uint32_t typeSize, bool /*isReuseSource*/, VUSIM_RANGE) {
  const ge::Shape& larger = base.GetShapeSize() < exponent.GetShapeSize() ? exponent : base;
  vusim::ascendc::math_sizes(larger, typeSize, 1, maxValue, minValue);
}
inline void GetPowerTmpBufferFactorSize(bool /*baseIsTensor*/, bool /*expIsTensor*/, bool /*typeIsInt*/,
                                        std::uint32_t /*typeSize*/, VUSIM_FACTORS) {
  vusim::ascendc::math_factors(1, maxLiveNodeCount, extraBuf);
}

inline void GetSwiGLUMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t typeSize, VUSIM_RANGE,
                                   bool /*isReuseSource*/ = false) {
  vusim::ascendc::math_sizes(srcShape, typeSize, 1, maxValue, minValue);
}

inline void GetGeluMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t typeSize, VUSIM_RANGE) {
  vusim::ascendc::math_sizes(srcShape, typeSize, 1, maxValue, minValue);
}
inline std::uint32_t GetGeluMaxTmpSize(const ge::Shape& srcShape, std::uint32_t typeSize) {
  std::uint32_t most = 0, least = 0;
  GetGeluMaxMinTmpSize(srcShape, typeSize, most, least);
  return most;
}
inline std::uint32_t GetGeluMinTmpSize(const ge::Shape& /*srcShape*/, std::uint32_t /*typeSize*/) {
  return vusim::ascendc::least_math_bytes;
}

inline void GetAscendQuantMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t typeSize, VUSIM_RANGE) {
  vusim::ascendc::math_sizes(srcShape, typeSize, 1, maxValue, minValue);
}
inline void GetAscendQuantTmpBufferFactorSize(VUSIM_FACTORS) {
  vusim::ascendc::math_factors(1, maxLiveNodeCount, extraBuf);
}

inline void GetAscendDequantMaxMinTmpSize(const ge::Shape& srcShape, std::uint32_t typeSize, VUSIM_RANGE) {
  vusim::ascendc::math_sizes(srcShape, typeSize, 1, maxValue, minValue);
}
inline void GetAscendDequantTmpBufferFactorSize(const ge::Shape& /*srcShape*/, VUSIM_FACTORS) {
  vusim::ascendc::math_factors(1, maxLiveNodeCount, extraBuf);
}

inline std::uint32_t GetAscendAntiQuantMaxTmpSize(const ge::Shape& srcShape, const ge::Shape& /*scaleShape*/,
                                                  bool /*isTranspose*/, ge::DataType /*input*/,
                                                  ge::DataType /*output*/) {
  std::uint32_t most = 0, least = 0;
  vusim::ascendc::math_sizes(srcShape, 1, 1, most, least);
  return most;
}
inline std::uint32_t GetAscendAntiQuantMinTmpSize(const ge::Shape& /*srcShape*/,
                                                  const ge::Shape& /*scaleShape*/, bool /*isTranspose*/,
                                                  ge::DataType /*input*/, ge::DataType /*output*/) {
  return vusim::ascendc::least_math_bytes;
}
inline void GetAscendAntiQuantMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& /*scaleShape*/,
                                            bool /*isTranspose*/, ge::DataType /*input*/,
                                            ge::DataType /*output*/, VUSIM_RANGE) {
  vusim::ascendc::math_sizes(srcShape, 1, 1, maxValue, minValue);
}
inline void GetAscendAntiQuantTmpBufferFactorSize(const ge::Shape& /*srcShape*/,
                                                  const ge::Shape& /*scaleShape*/, bool /*isTranspose*/,
                                                  ge::DataType /*input*/, ge::DataType /*output*/,
                                                  VUSIM_FACTORS) {
  vusim::ascendc::math_factors(1, maxLiveNodeCount, extraBuf);
}

}  // namespace AscendC

#undef VUSIM_RANGE
#undef VUSIM_FACTORS
#undef VUSIM_GET_SIZES
#undef VUSIM_GET_FACTORS
#undef VUSIM_NEEDS
