// The arithmetic of one lane.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "conformance/golden/rounding.h"

namespace vusim::golden {

/// An element and the way its arithmetic behaves. Every operation rounds, and saturates or wraps, to the
/// type of its left operand, so `a * b + d` is the hardware's unfused multiply-add.
struct Number {
  std::uint64_t bits = 0;
  ElementType type = ElementType::u8;
  bool saturating = false;

  double real() const { return float_value(type, bits); }
  Integer integer() const { return Integer{bits} - (is_signed(type) ? 2 * Integer{bits & sign_bit()} : 0); }
  std::uint64_t sign_bit() const { return std::uint64_t{1} << (bits_of(type) - 1); }
  bool has_sign() const { return (bits & sign_bit()) != 0; }

  /// Another number of this kind.
  Number with_bits(std::uint64_t other) const { return {other & low_ones(bits_of(type)), type, saturating}; }

  Number with_real(double exact, RoundMode mode = RoundMode::rint) const {
    const std::uint64_t rounded = round_to_float(type, exact, mode);
    return {saturating ? saturate_float(type, rounded) : rounded, type, saturating};
  }

  Number with_integer(Integer exact) const {
    if (saturating) {
      const Integer lowest = is_signed(type) ? -Integer{sign_bit()} : 0;
      exact = std::clamp(exact, lowest, lowest + low_ones(bits_of(type)));
    }
    return with_bits(static_cast<std::uint64_t>(exact));
  }
};

/// A double has more than twice the precision of any element, so rounding a sum, product or quotient first
/// to double and then to the element gives what one rounding would.
template <class Operation>
inline Number combine(Number a, Number b, Operation exact) {
  return is_float(a.type) ? a.with_real(exact(a.real(), b.real()))
                          : a.with_integer(exact(a.integer(), b.integer()));
}

inline Number operator+(Number a, Number b) { return combine(a, b, std::plus{}); }
inline Number operator-(Number a, Number b) { return combine(a, b, std::minus{}); }
inline Number operator*(Number a, Number b) { return combine(a, b, std::multiplies{}); }
inline Number operator/(Number a, Number b) { return a.with_real(a.real() / b.real()); }

enum class Extreme : std::uint8_t { max, min };

/// Whether `challenger` takes the place of an earlier `holder`: the first NaN wins, +0 is larger than -0,
/// and the holder keeps a tie.
bool beats(Extreme extreme, Number challenger, Number holder);
/// What is stored when an operation's result is simply `a`: a NaN loses its payload, and saturation applies.
Number as_result(Number a);

Number max(Number a, Number b);
Number min(Number a, Number b);
Number relu(Number a);
bool holds(CompareMode mode, Number a, Number b);

Number reciprocal_estimate(Number a);
Number reciprocal_sqrt_estimate(Number a);

Number shift_left(Number a, std::int64_t distance);
Number shift_right(Number a, std::int64_t distance, bool round);

/// The value of `a` in the type `to`.
Number cast(Number a, ElementType to, RoundMode mode, bool saturating);

}  // namespace vusim::golden
