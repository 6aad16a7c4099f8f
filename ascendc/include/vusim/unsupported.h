// The cube unit's calls and register-level programming. Each name exists, so that code which never runs may
// mention it, and stops the compiler once it is instantiated.
#pragma once

#include <cstdint>

#include "ascendc/include/vusim/memory/local_tensor.h"

namespace vusim::ascendc {

template <class...>
inline constexpr bool never = false;

/// Takes any argument, but as a worse match than the parameter of a kernel's own function.
struct Anything {
  template <class... Args>
  constexpr Anything(const Args&... /*args*/) {}
};

}  // namespace vusim::ascendc

#define VUSIM_REFUSE(Name, ...) \
  static_assert(vusim::ascendc::never<__VA_ARGS__>, "not supported by vusim: " #Name)

// clang-format off
#define VUSIM_REFUSING_FUNCTION(Name, Dependent, ...)                                                        \
  template <__VA_ARGS__>                                                                                     \
  void Name(vusim::ascendc::Anything = {}, vusim::ascendc::Anything = {}, vusim::ascendc::Anything = {},     \
            vusim::ascendc::Anything = {}, vusim::ascendc::Anything = {}, vusim::ascendc::Anything = {},     \
            vusim::ascendc::Anything = {}, vusim::ascendc::Anything = {}, vusim::ascendc::Anything = {}) {   \
    VUSIM_REFUSE(Name, Dependent);                                                                           \
  }
// Its template arguments may be types, or up to two types and then values.
#define VUSIM_UNSUPPORTED_CALL(Name)                                                                         \
  VUSIM_REFUSING_FUNCTION(Name, Types..., class... Types)                                                    \
  VUSIM_REFUSING_FUNCTION(Name, decltype(value), auto value, auto...)                                        \
  VUSIM_REFUSING_FUNCTION(Name, decltype(value), class, auto value, auto...)                                 \
  VUSIM_REFUSING_FUNCTION(Name, decltype(value), class, class, auto value, auto...)
// The last arguments are its template parameters, of which one is the type T.
#define VUSIM_UNSUPPORTED_CLASS(Name, ...)                                                                   \
  template <__VA_ARGS__>                                                                                     \
  class Name {                                                                                               \
    VUSIM_REFUSE(Name, T);                                                                                   \
  };
// clang-format on

namespace AscendC {

// clang-format off
VUSIM_UNSUPPORTED_CALL(Mmad) VUSIM_UNSUPPORTED_CALL(MmadWithSparse) VUSIM_UNSUPPORTED_CALL(Gemm)
VUSIM_UNSUPPORTED_CALL(Conv2D) VUSIM_UNSUPPORTED_CALL(LoadData) VUSIM_UNSUPPORTED_CALL(LoadDataWithTranspose)
VUSIM_UNSUPPORTED_CALL(LoadDataWithSparse) VUSIM_UNSUPPORTED_CALL(LoadDataUnzip)
VUSIM_UNSUPPORTED_CALL(LoadUnzipIndex) VUSIM_UNSUPPORTED_CALL(LoadImageToLocal)
VUSIM_UNSUPPORTED_CALL(InitConstValue) VUSIM_UNSUPPORTED_CALL(BroadCastVecToMM)
VUSIM_UNSUPPORTED_CALL(Fixpipe) VUSIM_UNSUPPORTED_CALL(SetFixPipeConfig)
VUSIM_UNSUPPORTED_CALL(SetFixpipeNz2ndFlag) VUSIM_UNSUPPORTED_CALL(SetFixpipePreQuantFlag)
VUSIM_UNSUPPORTED_CALL(SetFmatrix) VUSIM_UNSUPPORTED_CALL(SetLoadDataBoundary)
VUSIM_UNSUPPORTED_CALL(SetLoadDataRepeat) VUSIM_UNSUPPORTED_CALL(SetLoadDataPaddingValue)
VUSIM_UNSUPPORTED_CALL(SetAippFunctions) VUSIM_UNSUPPORTED_CALL(SetHF32Mode)
VUSIM_UNSUPPORTED_CALL(SetHF32TransMode) VUSIM_UNSUPPORTED_CALL(SetMMLayoutTransform)
VUSIM_UNSUPPORTED_CALL(SetMMRowMajor) VUSIM_UNSUPPORTED_CALL(SetMMColumnMajor)
    // clang-format on

    // Their parameters, which code may fill in freely.
    struct MmadParams : vusim::ascendc::Anything {
  using Anything::Anything;
  std::int64_t m{}, n{}, k{}, unitFlag{}, fmOffset{};
  bool cmatrixInitVal{}, cmatrixSource{}, isBias{}, enSsparse{}, enWinogradA{}, enWinogradB{},
      kDirectionAlign{}, disableGemv{};
};
struct LoadData2DParams : vusim::ascendc::Anything {
  using Anything::Anything;
  std::int64_t startIndex{}, repeatTimes{}, srcStride{}, sid{}, dstGap{}, addrMode{};
  bool ifTranspose{};
};
using LoadData2dParams = LoadData2DParams;
struct LoadData2dTransposeParams : vusim::ascendc::Anything {
  using Anything::Anything;
  std::int64_t startIndex{}, repeatTimes{}, srcStride{}, dstGap{}, dstFracGap{}, addrMode{};
};
template <class T>
struct LoadData3DParamsV2 : vusim::ascendc::Anything {
  using Anything::Anything;
  std::int64_t l1H{}, l1W{}, channelSize{}, kExtension{}, mExtension{}, kStartPt{}, mStartPt{}, strideW{},
      strideH{}, filterW{}, filterH{}, dilationFilterW{}, dilationFilterH{}, padList[4]{};
  bool enTranspose{}, enSmallK{}, filterSizeW{}, filterSizeH{}, fMatrixCtrl{};
  T padValue{};
};
template <class T>
struct InitConstValueParams : vusim::ascendc::Anything {
  using Anything::Anything;
  std::int64_t repeatTimes{}, blockNum{}, dstGap{};
  T initValue{};
};
struct FixpipeParamsV220 : vusim::ascendc::Anything {
  using Anything::Anything;
  std::int64_t nSize{}, mSize{}, srcStride{}, dstStride{}, quantPre{}, deqScalar{}, ndNum{}, srcNdStride{},
      dstNdStride{}, unitFlag{};
  bool reluEn{}, isChannelSplit{};
};

enum class CO2Layout : std::uint8_t { NZ, ROW_MAJOR };
struct FixpipeConfig {
  CO2Layout format;
};
inline constexpr FixpipeConfig CFG_NZ{CO2Layout::NZ}, CFG_ROW_MAJOR{CO2Layout::ROW_MAJOR};

namespace Reg {

VUSIM_UNSUPPORTED_CLASS(RegTensor, class T, auto...)
struct MaskReg {
  template <class... Args>
  MaskReg(const Args&... /*args*/) {
    VUSIM_REFUSE(MaskReg, Args...);
  }
};

}  // namespace Reg

// Not an alias, since kernels reopen it.
namespace MicroAPI {
using namespace Reg;
}

namespace Simt {
struct Dim3 : vusim::ascendc::Anything {
  using Anything::Anything;
};
VUSIM_UNSUPPORTED_CALL(VF_CALL)
}  // namespace Simt

VUSIM_UNSUPPORTED_CALL(VF_CALL)

}  // namespace AscendC

VUSIM_UNSUPPORTED_CALL(asc_vf_call)
