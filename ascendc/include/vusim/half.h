// The scalar types that the host's compiler lacks.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include "isa/types/element_type.h"

namespace vusim::ascendc {

std::uint16_t round_to_16_bits(ElementType type, double value);

/// The same rounding, for `constexpr half` constants, which cannot call into isa/types/number.h.
constexpr std::uint16_t round_constant(int fraction_bits, double value) {
  if (__builtin_isnan(value)) return 0x7fff;
  constexpr std::uint64_t one = 1;
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const std::uint64_t sign = bits >> 63 << 15;
  const int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1023 + (1 << (14 - fraction_bits)) - 1;
  const int dropped = 52 - fraction_bits + (exponent < 1 ? 1 - exponent : 0);
  if (dropped > 53) return sign;

  const std::uint64_t significand = (bits & ((one << 52) - 1)) | one << 52;
  const std::uint64_t kept =
      (significand + (one << (dropped - 1)) - 1 + (significand >> dropped & 1)) >> dropped;
  const std::uint64_t magnitude = kept + (exponent < 1 ? 0 : (exponent - one) << fraction_bits);
  const std::uint64_t infinity = 0x7fff >> fraction_bits << fraction_bits;
  return sign | (magnitude < infinity ? magnitude : infinity);
}

template <class T>
class ElementReference;

/// It converts implicitly to float and to nothing else, and its own operators take exact matches only, so an
/// expression that mixes it with another type is never ambiguous: it is computed in float.
template <ElementType type>
class Float16 {
 public:
  Float16() = default;

  template <class Number>
    requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
  constexpr Float16(Number value)
      : bits_(std::is_constant_evaluated() ? round_constant(fraction_bits, static_cast<double>(value))
                                           : round_to_16_bits(type, static_cast<double>(value))) {}

  template <ElementType other>
  constexpr explicit Float16(Float16<other> value) : Float16(static_cast<float>(value)) {}

  template <class Other>
    requires(!std::is_same_v<Other, Float16>)
  Float16(ElementReference<Other>&& element) : Float16(std::move(element).operator Other()) {}

  // What a `volatile half*` needs. As templates, they leave the type trivial.
  template <class Same>
    requires std::is_same_v<Same, Float16>
  Float16(const volatile Same& other) : bits_(other.bits_) {}
  template <class = void>
  void operator=(Float16 other) volatile {
    bits_ = other.bits_;
  }
  operator float() const volatile { return Float16(*this); }

  constexpr operator float() const {
    if constexpr (type == ElementType::bf16) return std::bit_cast<float>(std::uint32_t{bits_} << 16);
    const std::uint32_t fields = (bits_ & 0x8000U) << 16 | (bits_ & 0x7fffU) << 13;
    if ((bits_ & 0x7c00) == 0x7c00) return std::bit_cast<float>(fields | 0x7f800000);
    return std::bit_cast<float>(fields) * 0x1p112F;  // the difference between the two exponent biases
  }

  constexpr Float16 operator+() const { return *this; }
  constexpr Float16 operator-() const { return std::bit_cast<Float16, std::uint16_t>(bits_ ^ 0x8000); }
  constexpr Float16& operator+=(float other) { return *this = *this + other; }
  constexpr Float16& operator-=(float other) { return *this = *this - other; }
  constexpr Float16& operator*=(float other) { return *this = *this * other; }
  constexpr Float16& operator/=(float other) { return *this = *this / other; }
  constexpr Float16& operator++() { return *this += 1; }
  constexpr Float16& operator--() { return *this -= 1; }
  constexpr Float16 operator++(int) { return std::exchange(*this, Float16(*this + 1)); }
  constexpr Float16 operator--(int) { return std::exchange(*this, Float16(*this - 1)); }

 private:
  static constexpr int fraction_bits = type == ElementType::f16 ? 10 : 7;

  std::uint16_t bits_;
};

// A float has enough digits for these to round as if they did so once.
template <ElementType type>
constexpr Float16<type> operator+(Float16<type> a, Float16<type> b) {
  return static_cast<float>(a) + static_cast<float>(b);
}
template <ElementType type>
constexpr Float16<type> operator-(Float16<type> a, Float16<type> b) {
  return static_cast<float>(a) - static_cast<float>(b);
}
template <ElementType type>
constexpr Float16<type> operator*(Float16<type> a, Float16<type> b) {
  return static_cast<float>(a) * static_cast<float>(b);
}
template <ElementType type>
constexpr Float16<type> operator/(Float16<type> a, Float16<type> b) {
  return static_cast<float>(a) / static_cast<float>(b);
}

}  // namespace vusim::ascendc

template <vusim::ElementType type>
// NOLINTNEXTLINE(bugprone-std-namespace-modification): a specialisation for a type of ours
struct std::numeric_limits<vusim::ascendc::Float16<type>> : std::numeric_limits<float> {
 private:
  using Number = vusim::ascendc::Float16<type>;
  static constexpr bool is_half = type == vusim::ElementType::f16;
  static constexpr Number of(std::uint16_t half_bits, std::uint16_t bfloat16_bits) {
    return std::bit_cast<Number>(is_half ? half_bits : bfloat16_bits);
  }

 public:
  static constexpr bool is_iec559 = is_half;
  static constexpr int digits = is_half ? 11 : 8;
  static constexpr int digits10 = is_half ? 3 : 2, max_digits10 = is_half ? 5 : 4;
  static constexpr int min_exponent = is_half ? -13 : -125, max_exponent = is_half ? 16 : 128;
  static constexpr int min_exponent10 = is_half ? -4 : -37, max_exponent10 = is_half ? 4 : 38;

  static constexpr Number min() { return of(0x0400, 0x0080); }
  static constexpr Number max() { return of(0x7bff, 0x7f7f); }
  static constexpr Number lowest() { return -max(); }
  static constexpr Number epsilon() { return of(0x1400, 0x3c00); }
  static constexpr Number round_error() { return 0.5; }
  static constexpr Number infinity() { return of(0x7c00, 0x7f80); }
  static constexpr Number quiet_NaN() { return of(0x7e00, 0x7fc0); }
  static constexpr Number signaling_NaN() { return of(0x7d00, 0x7fa0); }
  static constexpr Number denorm_min() { return of(1, 1); }
};

using half = vusim::ascendc::Float16<vusim::ElementType::f16>;
using bfloat16_t = vusim::ascendc::Float16<vusim::ElementType::bf16>;

namespace AscendC {

/// Names the element type of a tensor with two elements to a byte. It has no scalar arithmetic.
struct int4b_t {
  std::uint8_t pair;
};

template <class T, class U = float>
constexpr U ToFloat(T value) {
  return static_cast<U>(std::move(value));
}
constexpr bfloat16_t ToBfloat16(float value) { return value; }

}  // namespace AscendC

namespace vusim::ascendc {
using AscendC::int4b_t;
}
