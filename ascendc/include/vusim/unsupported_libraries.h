// The matrix, convolution and communication libraries. Only their own headers bring these names in, since
// other kernels have a Matmul of their own.
#pragma once

#include <cstdint>

#include "ascendc/include/vusim/unsupported.h"

enum class CubeFormat : std::uint8_t { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR };
enum class LayoutMode : std::uint8_t { NONE, BSNGD, SBNGD, BNGS1S2, NORMAL };
struct MatmulConfig {};
inline constexpr MatmulConfig CFG_NORM{}, CFG_MDL{}, CFG_IBSHARE_NORM{};

namespace AscendC {

template <TPosition position, CubeFormat format, class Element, auto...>
struct MatmulType {
  using T = Element;
};

VUSIM_UNSUPPORTED_CLASS(Matmul, class T, class, class, class = void, auto = 0, class...)
VUSIM_UNSUPPORTED_CLASS(MatmulImpl, class T, class, class, class = void, auto = 0, class...)
VUSIM_UNSUPPORTED_CALL(REGIST_MATMUL_OBJ)

enum HcclServerType : std::uint8_t { HCCL_SERVER_TYPE_AICPU, HCCL_SERVER_TYPE_CCU };
VUSIM_UNSUPPORTED_CLASS(Hccl, HcclServerType type = HCCL_SERVER_TYPE_AICPU, class T = decltype(type))

}  // namespace AscendC

namespace matmul {
using AscendC::Matmul, AscendC::MatmulImpl, AscendC::MatmulType;
}

#define REGIST_MATMUL_OBJ(...) AscendC::REGIST_MATMUL_OBJ()

namespace Conv3dApi {
VUSIM_UNSUPPORTED_CLASS(Conv3D, class T, class...)
}

namespace ConvBackpropApi {
VUSIM_UNSUPPORTED_CLASS(Conv3DBackpropInput, class T, class...)
VUSIM_UNSUPPORTED_CLASS(Conv3DBackpropFilter, class T, class...)
}  // namespace ConvBackpropApi
