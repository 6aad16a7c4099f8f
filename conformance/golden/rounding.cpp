#include "conformance/golden/rounding.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace vusim::golden {
namespace {

struct Format {
  int exponent_bits;
  int fraction_bits;

  /// Of the smallest normal number.
  constexpr int min_exponent() const { return 2 - (1 << (exponent_bits - 1)); }
  constexpr std::uint64_t sign() const { return std::uint64_t{1} << (exponent_bits + fraction_bits); }
  constexpr std::uint64_t infinity() const { return low_ones(exponent_bits) << fraction_bits; }
  constexpr std::uint64_t nan() const { return sign() - 1; }
};

constexpr Format binary64{11, 52};

constexpr Format format_of(ElementType type) {
  if (type == ElementType::f16) return {5, 10};
  return type == ElementType::bf16 ? Format{8, 7} : Format{8, 23};
}

/// The number ±significand * 2^exponent.
struct Finite {
  bool negative;
  std::uint64_t significand;
  int exponent;
};

inline Finite unpack(Format format, std::uint64_t bits) {
  const bool negative = (bits & format.sign()) != 0;
  const auto field = static_cast<int>((bits & format.infinity()) >> format.fraction_bits);
  const std::uint64_t fraction = bits & low_ones(format.fraction_bits);
  const int subnormal_exponent = format.min_exponent() - format.fraction_bits;
  if (field == 0) return {negative, fraction, subnormal_exponent};
  return {negative, fraction | std::uint64_t{1} << format.fraction_bits, subnormal_exponent + field - 1};
}

Finite unpack(double value) { return unpack(binary64, std::bit_cast<std::uint64_t>(value)); }

double power_of_two(int exponent) {
  const std::uint64_t field = exponent - binary64.min_exponent() + 1;
  return std::bit_cast<double>(field << binary64.fraction_bits);
}

/// The magnitude of `x` as a whole number of units of 2^unit. All rounding happens here.
std::uint64_t round_to_units(Finite x, int unit, RoundMode mode) {
  int dropped = unit - x.exponent;
  if (dropped <= 0) return x.significand << -dropped;
  // Only a double loses 64 bits or more. All of it is then less than half a unit, however many it loses.
  if (dropped > 64) dropped = 64;
  const std::uint64_t half = std::uint64_t{1} << (dropped - 1);
  const std::uint64_t rest = x.significand & low_ones(dropped);
  const std::uint64_t kept = x.significand >> (dropped - 1) >> 1;
  switch (mode) {
    case RoundMode::none:
    case RoundMode::rint: return kept + (rest + kept % 2 > half ? 1 : 0);
    case RoundMode::round: return kept + (rest >= half ? 1 : 0);
    case RoundMode::floor: return kept + (rest != 0 && x.negative ? 1 : 0);
    case RoundMode::ceil: return kept + (rest != 0 && !x.negative ? 1 : 0);
    case RoundMode::odd: return kept | (rest != 0 ? 1 : 0);
    case RoundMode::trunc: break;
  }
  return kept;
}

bool overflows_to_infinity(bool negative, RoundMode mode) {
  const RoundMode inward = negative ? RoundMode::ceil : RoundMode::floor;
  return mode != inward && mode != RoundMode::trunc && mode != RoundMode::odd;
}

std::uint64_t pack(Format format, Finite x, RoundMode mode) {
  const std::uint64_t sign = x.negative ? format.sign() : 0;
  if (x.significand == 0) return sign;
  const int leading_bit = x.exponent + static_cast<int>(std::bit_width(x.significand)) - 1;
  const int exponent = std::max(leading_bit, format.min_exponent());
  // The units include a normal number's hidden bit, and any carry out of the fraction: both belong in the
  // exponent field, and adding puts them there.
  const std::uint64_t binades = exponent - format.min_exponent();
  const std::uint64_t magnitude =
      (binades << format.fraction_bits) + round_to_units(x, exponent - format.fraction_bits, mode);
  if (magnitude < format.infinity()) return sign | magnitude;
  return sign | (overflows_to_infinity(x.negative, mode) ? format.infinity() : format.infinity() - 1);
}

std::uint64_t pack(Format format, double value, RoundMode mode) {
  if (std::isnan(value)) return format.nan();
  if (std::isinf(value)) return (value < 0 ? format.sign() : 0) | format.infinity();
  return pack(format, unpack(value), mode);
}

double value_of(Format format, std::uint64_t bits) {
  const std::uint64_t magnitude = bits & (format.sign() - 1);
  if (magnitude > format.infinity()) return std::numeric_limits<double>::quiet_NaN();
  const Finite x = unpack(format, bits);
  const double size =
      magnitude == format.infinity()
          ? std::numeric_limits<double>::infinity()
          : static_cast<double>(static_cast<std::int64_t>(x.significand)) * power_of_two(x.exponent);
  // With no branch, which random signs would defeat.
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) |
                               std::uint64_t{x.negative} * binary64.sign());
}

}  // namespace

// These two are flattened, with a call for each common type, so that the format's constants fold.
[[gnu::flatten]] double short_float_value(ElementType type, std::uint64_t bits) {
  if (type == ElementType::f16) return value_of(format_of(ElementType::f16), bits);
  return value_of(format_of(type), bits);
}

[[gnu::flatten]] std::uint64_t round_to_float(ElementType type, double value, RoundMode mode) {
  if (type == ElementType::f32) return pack(format_of(ElementType::f32), value, mode);
  if (type == ElementType::f16) return pack(format_of(ElementType::f16), value, mode);
  return pack(format_of(type), value, mode);
}

std::uint64_t round_integer_to_float(ElementType type, std::int64_t value, RoundMode mode) {
  const auto bits = static_cast<std::uint64_t>(value);
  return pack(format_of(type), {value < 0, value < 0 ? -bits : bits, 0}, mode);
}

std::uint64_t saturate_float(ElementType type, std::uint64_t bits) {
  const Format format = format_of(type);
  const std::uint64_t magnitude = bits & (format.sign() - 1);
  if (magnitude > format.infinity()) return 0;
  return magnitude == format.infinity() ? bits - 1 : bits;
}

double round_to_whole(double value, RoundMode mode) {
  const Finite x = unpack(value);
  if (x.exponent >= 0) return value;
  const auto units = static_cast<std::int64_t>(round_to_units(x, 0, mode));
  return static_cast<double>(x.negative ? -units : units);
}

}  // namespace vusim::golden
