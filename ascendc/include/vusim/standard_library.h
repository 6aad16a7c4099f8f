// What kernels use of the standard library without including it. This comes before every other header.
#pragma once

// A device has no Bessel functions, so kernels give these names to their own globals.
#define y0 vusim_bessel_y0
#define y1 vusim_bessel_y1
#define yn vusim_bessel_yn
#define j0 vusim_bessel_j0
#define j1 vusim_bessel_j1
#define jn vusim_bessel_jn
#define gamma vusim_log_gamma
#include <math.h>
#undef y0
#undef y1
#undef yn
#undef j0
#undef j1
#undef jn
#undef gamma

#include <stdint.h>
#include <stdlib.h>

#include <cstdio>
#include <limits>
#include <type_traits>
#include <utility>

#include "ascendc/include/vusim/element.h"

namespace vusim::ascendc {

template <class T>
concept ScalarValue = std::is_convertible_v<T, float>;

/// The larger of two numbers or the smaller: in their own type if they share one, else in that of their sum.
template <class A, class B>
constexpr auto extreme(bool larger, A a, B b) {
  using Common = std::conditional_t<std::is_same_v<A, B>, A, decltype(a + b)>;
  const auto first = static_cast<Common>(a);
  const auto second = static_cast<Common>(b);
  return (larger ? first < second : second < first) ? second : first;
}

}  // namespace vusim::ascendc

// The empty pack makes each of these lose to a template of the kernel's own, and to the one in std.

template <class A, class B, class... None>
  requires(vusim::ascendc::ScalarValue<A> && vusim::ascendc::ScalarValue<B> && sizeof...(None) == 0)
constexpr auto min(A a, B b, None... /*none*/) {
  using vusim::ascendc::value_of;
  return vusim::ascendc::extreme(/*larger=*/false, value_of(std::move(a)), value_of(std::move(b)));
}

template <class A, class B, class... None>
  requires(vusim::ascendc::ScalarValue<A> && vusim::ascendc::ScalarValue<B> && sizeof...(None) == 0)
constexpr auto max(A a, B b, None... /*none*/) {
  using vusim::ascendc::value_of;
  return vusim::ascendc::extreme(/*larger=*/true, value_of(std::move(a)), value_of(std::move(b)));
}

/// The one case that the standard overloads leave ambiguous.
template <class Unsigned, class... None>
  requires(std::is_unsigned_v<Unsigned> && sizeof(Unsigned) >= sizeof(int) && sizeof...(None) == 0)
constexpr Unsigned abs(Unsigned value, None... /*none*/) {
  return value;
}
