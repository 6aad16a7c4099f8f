// Polynomials whose coefficients are fractions are Taylor or Stirling series. The others interpolate the
// function at the Chebyshev points of the stated interval.
//
// Both sides of a `where` are computed, so arguments are clamped to keep the unused side finite.
#include "ascendc/library/functions.h"

#include <cfloat>
#include <cmath>
#include <numbers>

namespace vusim::ascendc::formula {
namespace {

using enum ElementType;
using std::numbers::pi;

/// For |x| up to 2^22.
Lanes nearest(const Lanes& x) { return x + 0x1.8p23 - 0x1.8p23; }

/// x less the nearest whole number.
Lanes excess(const Lanes& x) {
  const Lanes bounded = clamp(x, 0x1p24);
  return bounded - whole(bounded, RoundMode::rint);
}

/// (-1)^n.
Lanes alternation(const Lanes& n) { return 1 - abs(excess(n * 0.5)) * 4; }

/// For |r| up to a little over pi/2.
Lanes small_sin(const Lanes& r) {
  const Lanes square = r * r;
  return r + r * square *
                 polynomial(square,
                            {-1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800, 1. / 6227020800});
}

/// sin(x - turns * pi). The first four parts of pi have 8 bits, so their products with 16 bits are exact.
Lanes reduced_sin(Lanes x, const Lanes& turns) {
  for (const double part : {0x1.92p1, 0x1.fcp-11, -0x1.58p-20, 0x1.1p-29, 0x1.68c234p-38})
    x = x - turns * part;
  return small_sin(clamp(x, 1.6));
}

/// The angle of a point in the first quadrant.
Lanes angle(const Lanes& y, const Lanes& x) {
  const Lanes t = min(x, y) / max(x, y);
  const Lanes square = t * t;
  // (atan(t) / t - 1) / t^2, for t^2 in [0, 1].
  const Lanes rest = polynomial(square, {-0.333333317, 0.199997393, -0.142785687, 0.110337641, -0.0865688042,
                                         0.0625016943, -0.0358715388, 0.0135077714, -0.0023869973});
  const Lanes lower = t + t * square * rest;
  return where(x < y, pi / 2 - lower, lower);
}

Lanes other_leg(const Lanes& a) { return sqrt((1 - a) * (a + 1)); }

/// ln(1 + y), corrected for the rounding of the sum.
Lanes log1p(const Lanes& y) {
  const Lanes bounded = min(y, 0x1p23);
  const Lanes sum = y + 1;
  return ln(sum) + (bounded - (bounded + 1 - 1)) / sum;
}

/// Beyond this, asinh and acosh grow as the logarithm does.
constexpr double logarithmic = 0x1p20;
Lanes log_of_surplus(const Lanes& a) { return ln(max(a * (1 / logarithmic), 1)); }

/// For x >= 0.
Lanes positive_erfc(const Lanes& x) {
  const Lanes a = min(x, 10.1);  // where it rounds to 0
  // erfc(a) exp(a^2) (1 + 2a), for a in [0, 10.1].
  const Lanes scaled = polynomial(
      (a - 2) / (a + 2), {1.27697838, -0.0927639562, -0.166030427, 0.16405506, -0.0542140764, -0.00806145042,
                          0.00866313716, 0.00132829174, -0.0012623772, -0.000423322257});
  const Lanes high = high_part(a);
  return scaled / (a * 2 + 1) * exp((high - a) * (high + a)) * exp(-high * high);
}

/// For x >= 0.
Lanes positive_lgamma(const Lanes& x) {
  constexpr double stirling_from = 3.5;
  const Lanes large = max(x, stirling_from);
  const Lanes inverse = 1 / large;
  const Lanes series = inverse * polynomial(inverse * inverse, {1. / 12, -1. / 360, 1. / 1260, -1. / 1680});
  const Lanes stirling = (large - 0.5) * (ln(large) - 1) + (series + (std::log(2 * pi) / 2 - 0.5));

  // Gamma(a + 1) = a Gamma(a) takes a to 2 + t.
  const Lanes a = min(x, stirling_from);
  const Lanes n = nearest(a);
  const Lanes t = a - n;
  // lgamma(2 + t) / t, for t in [-1/2, 1/2].
  const Lanes near_two =
      t * polynomial(t, {0.422784335, 0.322467033, -0.0673522815, 0.0205807995, -0.00738617415, 0.00289079533,
                         -0.00118586005, 0.000506517086, -0.000253817067, 0.000113472921});
  const Lanes one = constant(1);
  const Lanes steps = ln(where(n > 2, a - 1, one)) - ln(where(n < 2, a, one)) - log1p(where(n < 1, a));
  return where(x < stirling_from, near_two + steps, stirling);
}

struct TwoParts {
  Lanes high;  ///< of 12 bits
  Lanes low;
};

/// The logarithm of a positive finite number, to some 30 bits.
TwoParts precise_ln(const Lanes& x) {
  // x = m 2^e, with m between the roots of 1/2 and 2.
  constexpr double root_of_half_bits = 0x3F35'04F3;
  const Condition subnormal = x < FLT_MIN;
  const Lanes bits = as(s32, where(subnormal, min(x, FLT_MIN) * 0x1p23, x));
  const Lanes exponent_bits = (bits - root_of_half_bits) & 0xFF80'0000;
  const Lanes m = as(f32, bits - exponent_bits);
  const Lanes e = convert(f32, exponent_bits) * 0x1p-23 - where(subnormal, constant(23));

  // ln(m) = 2 atanh(s), where s = (m - 1) / (m + 1).
  const Lanes below = m - 1;
  const Lanes above = m + 1;
  const Lanes above_high = high_part(above);
  const Lanes s = below / above;
  const Lanes s_high = high_part(s);
  const Lanes s_low = (below - s_high * above_high - s_high * (m - (above_high - 1))) / above;
  const Lanes square = s * s;
  const Lanes series = s * square * polynomial(square, {2. / 3, 2. / 5, 2. / 7, 2. / 9, 2. / 11});

  constexpr double ln2_high = 0x1.63p-1;
  const Lanes octaves = e * ln2_high;
  const Lanes leading = s_high * 2;
  const Lanes rest = s_low * 2 + series + e * (std::numbers::ln2 - ln2_high);
  const Lanes high = high_part(octaves + leading + rest);
  return {high, octaves - high + leading + rest};
}

/// a^y, for a >= 0.
Lanes positive_pow(const Lanes& a, const Lanes& exponent) {
  const Lanes y = clamp(exponent, 0x1p35);  // enough to overflow from any base but 1
  const auto [log_high, log_low] = precise_ln(a);
  const Lanes y_high = high_part(y);
  const Lanes exact = y_high * log_high;
  const Lanes rest = (y - y_high) * log_high + y * log_low;
  const Lanes sum = min(exact + rest, 88.72283);  // only the correction may overflow
  const Lanes rough = exp(sum);
  const Lanes ordinary = rough + rough * clamp(exact - sum + rest, 0x1p-10);

  const Condition zero_or_not_finite = is_zero(a) | (as(s32, a) > 0x7F7F'FFFF);
  const Lanes limit = exp(y * ln(where(zero_or_not_finite, a, constant(1))));
  return where(zero_or_not_finite, limit, ordinary);
}

Lanes integer_pow(const Lanes& x, const Lanes& y) {
  const Lanes less_one = x - 1;
  Lanes power = constant(1, s32);
  for (int bit = 30; bit >= 0; --bit) power = power * power * (min(y & (1U << bit), 1) * less_one + 1);
  // Below 0 the result is a fraction, which is cut off, unless x is 1 or -1.
  const Lanes small = clamp(x, 2);
  return where(~(sign_set(y) & (small * small > 1)), power);
}

}  // namespace

Lanes sin(const Lanes& x) {
  const Lanes a = abs(x);
  const Lanes n = whole(a * (1 / pi), RoundMode::rint);
  // The last term is 0, or NaN for an infinity.
  return (reduced_sin(a, n) * alternation(n) + a * 0) * with_sign(constant(1), x);
}

Lanes cos(const Lanes& x) {
  const Lanes a = abs(x);
  const Lanes n = whole(a * (1 / pi), RoundMode::floor);
  return a * 0 - reduced_sin(a, n + 0.5) * alternation(n);
}

Lanes asin(const Lanes& x) {
  const Lanes a = abs(x);
  return with_sign(angle(a, other_leg(a)), x);
}

Lanes acos(const Lanes& x) {
  const Lanes a = abs(x);
  const Lanes acute = angle(other_leg(a), a);
  return where(sign_set(x), pi - acute, acute);
}

Lanes atan(const Lanes& x) { return with_sign(angle(abs(x), constant(1)), x); }

Lanes sinh(const Lanes& x) {
  const Lanes a = abs(x);
  const Lanes small = min(a, 1);
  const Lanes square = small * small;
  const Lanes series =
      small + small * square * polynomial(square, {1. / 6, 1. / 120, 1. / 5040, 1. / 362880, 1. / 39916800});
  const Lanes root = exp(a * 0.5);  // exp(a) overflows before sinh does
  return with_sign(where(a < 1, series, root * 0.5 * root - exp(-a) * 0.5), x);
}

Lanes cosh(const Lanes& x) {
  const Lanes a = abs(x);
  const Lanes root = exp(a * 0.5);
  return root * 0.5 * root + exp(-a) * 0.5;
}

Lanes tanh(const Lanes& x) {
  const Lanes a = min(abs(x), 10);  // where it rounds to 1
  const Lanes square = a * a;
  // Lambert's continued fraction, a / (1 + a^2 / (3 + a^2 / (5 + ...))), as far as 9.
  const Lanes small = a - a * square * (square * 14 + 315) / polynomial(square, {945, 420, 15});
  return with_sign(where(a < 0.8, small, 1 - 2 / (exp(a * 2) + 1)), x);
}

Lanes asinh(const Lanes& x) {
  const Lanes a = abs(x);
  const Lanes bounded = min(a, logarithmic);
  const Lanes square = bounded * bounded;
  return with_sign(log1p(bounded + square / (sqrt(square + 1) + 1)) + log_of_surplus(a), x);
}

Lanes acosh(const Lanes& x) {
  const Lanes t = min(x, logarithmic) - 1;
  return log1p(t + sqrt(t) * sqrt(t + 2)) + log_of_surplus(x);
}

Lanes atanh(const Lanes& x) {
  const Lanes a = abs(x);
  return with_sign(log1p(a * 2 / (1 - a)) * 0.5, x);
}

Lanes erf(const Lanes& x) {
  const Lanes a = abs(x);
  const Lanes small = min(a, 1);
  // erf(a) / a, for a^2 in [0, 1].
  const Lanes ratio = polynomial(small * small, {1.12837917, -0.376126267, 0.112835947, -0.026854212,
                                                 0.00518908742, -0.000801686429, 7.87587508e-05});
  return with_sign(where(a < 1, small * ratio, 1 - positive_erfc(a)), x);
}

Lanes erfc(const Lanes& x) {
  const Lanes tail = positive_erfc(abs(x));
  return where(sign_set(x), 2 - tail, tail);
}

Lanes lgamma(const Lanes& x) {
  // Gamma(-a) Gamma(a) = -pi / (a sin(pi a)). From 2^23 on, every a is a pole.
  const Condition reflected = x < 0;
  const Lanes a = abs(max(x, -0x1p23));
  const Lanes direct = positive_lgamma(a);
  const Lanes mirror = where(reflected, a, constant(0.5));
  const Lanes sine = small_sin(abs(excess(mirror)) * pi);
  return where(reflected, -ln(sine * (1 / pi)) - ln(mirror) - direct, direct);
}

Lanes digamma(const Lanes& x) {
  // psi(x) = psi(1 - x) - pi cot(pi x), and psi(a) = psi(a + 1) - 1 / a.
  const Condition reflected = x < 0;
  const Lanes a = where(reflected, 1 - x, x);
  const Lanes large = a + 4;
  const Lanes inverse = 1 / large;
  const Lanes square = inverse * inverse;
  Lanes sum = inverse * 0.5 + square * polynomial(square, {1. / 12, -1. / 120, 1. / 252, -1. / 240});
  for (const double step : {3, 2, 1}) sum = sum + 1 / (a + step);

  const Lanes r = where(reflected, excess(x), constant(0.5));
  // NOLINTNEXTLINE(misc-redundant-expression): r / r is NaN at a pole
  const Lanes cotangent = small_sin((0.5 - abs(r)) * pi) / small_sin(r * pi) * (r / r);
  return ln(large) - sum - 1 / a - cotangent * pi;
}

Lanes pow(const Lanes& x, const Lanes& y) {
  if (x.type == s32) return integer_pow(x, y);
  const Lanes a = abs(x);
  const Lanes one = constant(1);
  const Lanes magnitude = where(is_zero(y) | is_zero(x - 1), one, positive_pow(a, y));
  const Condition odd = is_zero(abs(excess(y * 0.5)) - 0.5);
  const Condition no_real_root = (x < 0) & (as(s32, a) < 0x7F80'0000) & ~is_zero(excess(y));
  return with_sign(magnitude, where(odd, x)) | where(no_real_root, constant(0x7FFF'FFFF, s32));
}

Lanes fmod(const Lanes& x, const Lanes& y, ElementType origin) {
  // Each step takes 11 bits off the remainder, exactly: it divides by y times a power of two that keeps the
  // quotient within 12 bits.
  const int octaves = origin == f16 ? 15 + 24 : 127 + 149;
  const Lanes a = abs(x);
  const Lanes b = abs(y);
  const Lanes mantissa = (where(b < FLT_MIN, min(b, FLT_MIN) * 0x1p23, b) & 0x007F'FFFF) | constant(0x1p-11);
  Lanes rest = a;
  for (int step = 0; step <= octaves / 11; ++step) {
    const Lanes divisor = max(b, (rest & 0x7F80'0000) * mantissa);
    const Lanes quotient = whole(rest / divisor, RoundMode::trunc);
    const Lanes high = high_part(divisor);
    rest = rest - quotient * high - quotient * (divisor - high);
  }
  // A quotient that rounded up left the remainder below 0.
  // NOLINTNEXTLINE(misc-redundant-expression): b / b is NaN for a divisor of 0
  return with_sign(where(a < b, a, abs(rest + where(rest < 0, b)) * (b / b)), x);
}

}  // namespace vusim::ascendc::formula
