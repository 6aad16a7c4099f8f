// Arithmetic for tiling functions. A divisor of 0 is no fault.
#pragma once

#include <limits>
#include <type_traits>

namespace Ops::Base {

template <class T>
constexpr T FloorDiv(T value, T divisor) {
  return divisor == 0 ? value : value / divisor;
}

template <class T>
constexpr T CeilDiv(T value, T divisor) {
  if (divisor == 0) return value;
  const bool rounded_down = value % divisor != 0 && (value > 0) == (divisor > 0);
  return value / divisor + (rounded_down ? 1 : 0);
}

template <class T>
constexpr T FloorAlign(T value, T unit) {
  return FloorDiv(value, unit) * unit;
}

template <class T>
constexpr T CeilAlign(T value, T unit) {
  return CeilDiv(value, unit) * unit;
}

/// The margin is assumed.
template <class T, class = std::enable_if_t<std::is_floating_point_v<T>>>
constexpr bool IsFloatEqual(T first, T second) {
  return first == second ||
         (first < second ? second - first : first - second) <= std::numeric_limits<T>::epsilon();
}

}  // namespace Ops::Base
