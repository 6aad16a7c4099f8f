// What opbase's op_kernel/ headers give a kernel.
#pragma once

#include <cstdint>

#include "runtime/include/vusim/host/rounding.h"

namespace Ops::Base {

constexpr std::uint32_t GetUbBlockSize() { return 32; }
constexpr std::uint32_t GetVRegSize() { return 256; }

// A kernel's two operands may differ in type.
template <class T, class Other>
constexpr T FloorDiv(T value, Other divisor) {
  return FloorDiv(value, static_cast<T>(divisor));
}
template <class T, class Other>
constexpr T CeilDiv(T value, Other divisor) {
  return CeilDiv(value, static_cast<T>(divisor));
}
template <class T, class Other>
constexpr T FloorAlign(T value, Other unit) {
  return FloorAlign(value, static_cast<T>(unit));
}
template <class T, class Other>
constexpr T CeilAlign(T value, Other unit) {
  return CeilAlign(value, static_cast<T>(unit));
}

}  // namespace Ops::Base
