#include "conformance/golden/number.h"

#include <algorithm>
#include <cmath>

namespace vusim::golden {
namespace {

bool is_larger(Number a, Number b) {
  if (!is_float(a.type)) return a.integer() > b.integer();
  return a.real() == b.real() ? b.has_sign() && !a.has_sign() : a.real() > b.real();
}

bool is_nan(Number a) { return is_float(a.type) && std::isnan(a.real()); }

/// The middle of the one of `cells` equal parts of [0, 1) in which `m` lies.
double cell_middle(double m, double cells) { return (std::floor(cells * m) + 0.5) / cells; }

/// Any longer shift of a 32-bit number has the same result.
int limited(std::int64_t distance) { return static_cast<int>(std::clamp<std::int64_t>(distance, 0, 63)); }

Number cast_float_to_integer(double value, Number target, RoundMode mode) {
  if (std::isnan(value)) return target.with_bits(0);
  if (std::isinf(value)) target.saturating = true;
  // A float this large is beyond every limit, and its low 64 bits are zero.
  constexpr double huge = 0x1p120;
  return target.with_integer(static_cast<Integer>(std::clamp(round_to_whole(value, mode), -huge, huge)));
}

}  // namespace

bool beats(Extreme extreme, Number challenger, Number holder) {
  if (is_nan(holder)) return false;
  if (is_nan(challenger)) return true;
  return extreme == Extreme::max ? is_larger(challenger, holder) : is_larger(holder, challenger);
}

Number as_result(Number a) { return is_float(a.type) ? a.with_real(a.real()) : a; }

Number max(Number a, Number b) { return as_result(beats(Extreme::max, b, a) ? b : a); }
Number min(Number a, Number b) { return as_result(beats(Extreme::min, b, a) ? b : a); }
Number relu(Number a) { return max(a, a.with_bits(0)); }

bool holds(CompareMode mode, Number a, Number b) {
  if (!is_float(a.type)) return a.bits == b.bits;  // equality is the one integer comparison there is
  const double x = a.real();
  const double y = b.real();
  switch (mode) {
    case CompareMode::lt: return x < y;
    case CompareMode::gt: return x > y;
    case CompareMode::le: return x <= y;
    case CompareMode::ge: return x >= y;
    case CompareMode::ne: return std::islessgreater(x, y);  // unlike !=, false on NaN
    case CompareMode::eq: break;
  }
  return x == y;
}

Number reciprocal_estimate(Number a) {
  const double x = a.real();
  if (x == 0 || !std::isfinite(x)) return a.with_real(1 / x);
  int e = 0;
  const double c = cell_middle(std::frexp(std::fabs(x), &e), 512);
  return a.with_real(std::copysign(std::ldexp(std::round(256 / c) / 256, -e), x));
}

Number reciprocal_sqrt_estimate(Number a) {
  const double x = a.real();
  if (x <= 0 || !std::isfinite(x)) return a.with_real(1 / std::sqrt(x));
  int e = 0;
  double m = std::frexp(x, &e);
  if (e % 2 != 0) {
    m /= 2;
    e += 1;
  }
  const double c = cell_middle(m, m < 0.5 ? 512 : 256);
  return a.with_real(std::ldexp(std::round(256 / std::sqrt(c)) / 256, -e / 2));
}

Number shift_left(Number a, std::int64_t distance) {
  const std::uint64_t kept = is_signed(a.type) ? a.sign_bit() : 0;
  return a.with_bits((a.bits & kept) | (a.bits << limited(distance) & ~kept));
}

Number shift_right(Number a, std::int64_t distance, bool round) {
  const int n = limited(distance);
  const Integer last_out = round && is_signed(a.type) && n > 0 ? a.integer() >> (n - 1) & 1 : 0;
  return a.with_integer((a.integer() >> n) + last_out);
}

Number cast(Number a, ElementType to, RoundMode mode, bool saturating) {
  const Number target{0, to, saturating};
  if (is_float(a.type)) {
    return is_float(to) ? target.with_real(a.real(), mode) : cast_float_to_integer(a.real(), target, mode);
  }
  if (!is_float(to)) return target.with_integer(a.integer());
  return as_result(
      target.with_bits(round_integer_to_float(to, static_cast<std::int64_t>(a.integer()), mode)));
}

}  // namespace vusim::golden
