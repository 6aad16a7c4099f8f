// Kernels pass calls to templates and functions, as in `Unary<half, Exp>`, where a call must have exactly the
// documented parameters. These forms have whichever parameters are wanted.
#pragma once

#include <type_traits>

#include "ascendc/include/vusim/call.h"
#include "ascendc/include/vusim/compute/elementwise.h"
#include "ascendc/include/vusim/library/math.h"

namespace vusim::ascendc {

/// The user's line that made the call which returns to this address.
Caller caller_before(const void* return_address, Caller otherwise = {});

}  // namespace vusim::ascendc

// `Dst` can be a reference only if it is deduced from a function's type, so no direct call comes here.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define VUSIM_ADDRESSABLE(Name)                                                                         \
  template <class T, auto... options, class Dst, class... Rest>                                         \
    requires std::is_reference_v<Dst>                                                                   \
  [[gnu::noinline]] void Name(Dst dst, const LocalTensor<T>& src, Rest... rest) {                       \
    Name<T, options...>(dst, src, rest..., vusim::ascendc::caller_before(__builtin_return_address(0))); \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace AscendC {

// clang-format off
VUSIM_ADDRESSABLE(Abs) VUSIM_ADDRESSABLE(Exp) VUSIM_ADDRESSABLE(Ln) VUSIM_ADDRESSABLE(Sqrt)
VUSIM_ADDRESSABLE(Reciprocal) VUSIM_ADDRESSABLE(Rsqrt) VUSIM_ADDRESSABLE(Relu) VUSIM_ADDRESSABLE(Not)
VUSIM_ADDRESSABLE(Add) VUSIM_ADDRESSABLE(Sub) VUSIM_ADDRESSABLE(Mul) VUSIM_ADDRESSABLE(Div)
VUSIM_ADDRESSABLE(Max) VUSIM_ADDRESSABLE(Min) VUSIM_ADDRESSABLE(And) VUSIM_ADDRESSABLE(Or)
VUSIM_ADDRESSABLE(Adds) VUSIM_ADDRESSABLE(Muls) VUSIM_ADDRESSABLE(Maxs) VUSIM_ADDRESSABLE(Mins)
VUSIM_ADDRESSABLE(LeakyRelu) VUSIM_ADDRESSABLE(ShiftLeft) VUSIM_ADDRESSABLE(ShiftRight) VUSIM_ADDRESSABLE(Sin)
VUSIM_ADDRESSABLE(Cos) VUSIM_ADDRESSABLE(Tan) VUSIM_ADDRESSABLE(Asin) VUSIM_ADDRESSABLE(Acos)
VUSIM_ADDRESSABLE(Atan) VUSIM_ADDRESSABLE(Sinh) VUSIM_ADDRESSABLE(Cosh) VUSIM_ADDRESSABLE(Tanh)
VUSIM_ADDRESSABLE(Asinh) VUSIM_ADDRESSABLE(Acosh) VUSIM_ADDRESSABLE(Atanh) VUSIM_ADDRESSABLE(Log)
VUSIM_ADDRESSABLE(Log2) VUSIM_ADDRESSABLE(Log10) VUSIM_ADDRESSABLE(Erf) VUSIM_ADDRESSABLE(Erfc)
VUSIM_ADDRESSABLE(Lgamma) VUSIM_ADDRESSABLE(Digamma) VUSIM_ADDRESSABLE(Sign) VUSIM_ADDRESSABLE(Floor)
VUSIM_ADDRESSABLE(Ceil) VUSIM_ADDRESSABLE(Round) VUSIM_ADDRESSABLE(Trunc) VUSIM_ADDRESSABLE(Frac)
VUSIM_ADDRESSABLE(Xor) VUSIM_ADDRESSABLE(Fmod) VUSIM_ADDRESSABLE(Power) VUSIM_ADDRESSABLE(Sigmoid)
VUSIM_ADDRESSABLE(Gelu) VUSIM_ADDRESSABLE(Silu)
// clang-format on

}  // namespace AscendC

#undef VUSIM_ADDRESSABLE
