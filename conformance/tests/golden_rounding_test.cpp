// The golden reference's rounding, held against MPFR.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

// After <cstdint>, or MPFR leaves out its intmax_t functions.
#include <mpfr.h>

#include "conformance/golden/number.h"
#include "conformance/golden/reference.h"

namespace vusim::golden {
namespace {

using enum ElementType;

struct Format {
  ElementType type;
  int precision;
  int max_exponent;

  int smallest_exponent() const { return 2 - max_exponent - precision; }
};

constexpr Format binary16{f16, 11, 15};
constexpr Format binary32{f32, 24, 127};
constexpr std::array formats{binary16, Format{bf16, 8, 127}, binary32};
constexpr std::array round_modes{RoundMode::none,  RoundMode::rint,  RoundMode::floor, RoundMode::ceil,
                                 RoundMode::round, RoundMode::trunc, RoundMode::odd};
constexpr double infinity = std::numeric_limits<double>::infinity();

class Real {
 public:
  explicit Real(double value, int precision = 64) {
    mpfr_init2(value_, precision);
    mpfr_set_d(value_, value, MPFR_RNDN);
  }
  Real(const Real&) = delete;
  Real& operator=(const Real&) = delete;
  ~Real() { mpfr_clear(value_); }

  mpfr_ptr get() { return &value_[0]; }

 private:
  mpfr_t value_;
};

/// `compute(result, direction)` with the precision, the exponent range and the subnormals of `format`.
template <class Compute>
double in_format(Format format, mpfr_rnd_t direction, Compute compute) {
  Real result(0, format.precision);
  const int inexact = compute(result.get(), direction);
  const mpfr_exp_t usual_min = mpfr_get_emin();
  const mpfr_exp_t usual_max = mpfr_get_emax();
  mpfr_set_emin(format.smallest_exponent() + 1);
  mpfr_set_emax(format.max_exponent + 1);
  mpfr_subnormalize(result.get(), mpfr_check_range(result.get(), inexact, direction), direction);
  mpfr_set_emin(usual_min);
  mpfr_set_emax(usual_max);
  return mpfr_get_d(result.get(), MPFR_RNDN);
}

mpfr_rnd_t direction_of(RoundMode mode) {
  switch (mode) {
    case RoundMode::floor: return MPFR_RNDD;
    case RoundMode::ceil: return MPFR_RNDU;
    case RoundMode::trunc: return MPFR_RNDZ;
    default: return MPFR_RNDN;
  }
}

/// MPFR has neither ties-away nor round-to-odd for this, so those are chosen from the two neighbours.
double expected_float(Format format, Real& x, RoundMode mode) {
  const auto towards = [&](mpfr_rnd_t direction) {
    return in_format(format, direction,
                     [&](mpfr_ptr to, mpfr_rnd_t how) { return mpfr_set(to, x.get(), how); });
  };
  if (mode != RoundMode::round && mode != RoundMode::odd) return towards(direction_of(mode));
  const double inner = towards(MPFR_RNDZ);
  const double outer = towards(MPFR_RNDA);
  if (inner == outer || std::isnan(inner)) return inner;
  if (mode == RoundMode::round)
    return mpfr_cmp_d(x.get(), (inner + outer) / 2) == 0 ? outer : towards(MPFR_RNDN);
  return std::isinf(outer) || std::fmod(inner / (outer - inner), 2) == 1 ? inner : outer;
}

bool same(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

/// Elements at both ends of the range and at random, each with the tie above it and that tie's neighbours.
std::vector<double> awkward_values(Format format) {
  const std::uint64_t largest = round_to_float(format.type, infinity, RoundMode::rint) - 1;
  const std::uint64_t smallest_normal = std::uint64_t{1} << (format.precision - 1);
  std::vector<std::uint64_t> patterns{0, 1, 2, smallest_normal - 1, smallest_normal, largest - 1, largest};
  std::mt19937_64 random(1);
  while (patterns.size() < 1000) patterns.push_back(random() % largest);

  std::vector<double> values{1e-300, 5e-324, 1e300, infinity, std::nan("")};
  for (const std::uint64_t bits : patterns) {
    const double x = float_value(format.type, bits);
    const double next =
        bits == largest ? std::ldexp(2, format.max_exponent) : float_value(format.type, bits + 1);
    const double tie = (x + next) / 2;
    values.insert(values.end(),
                  {x, std::nextafter(x, next), std::nextafter(tie, x), tie, std::nextafter(tie, next), next});
  }
  for (std::size_t k = 0, n = values.size(); k < n; ++k) values.push_back(-values[k]);
  return values;
}

TEST(GoldenRounding, DecodesLandmarks) {
  EXPECT_EQ(float_value(f16, 0x0001), 0x1p-24);
  EXPECT_EQ(float_value(f16, 0x3C01), 1 + 0x1p-10);
  EXPECT_EQ(float_value(f16, 0xFBFF), -65504);
  EXPECT_EQ(float_value(f16, 0x7C00), infinity);
  EXPECT_EQ(round_to_float(f16, -std::nan(""), RoundMode::rint), 0x7FFF);
  EXPECT_EQ(round_to_float(f32, std::nan(""), RoundMode::rint), 0x7FFFFFFF);
  for (std::uint32_t bits = 0; bits <= 0xFFFF; ++bits) {
    ASSERT_TRUE(same(float_value(bf16, bits), std::bit_cast<float>(bits << 16))) << bits;
  }
}

TEST(GoldenRounding, RoundsDoublesAsMpfrDoes) {
  for (const Format format : formats) {
    for (const double value : awkward_values(format)) {
      Real x(value);
      for (const RoundMode mode : round_modes) {
        ASSERT_PRED2(same, float_value(format.type, round_to_float(format.type, value, mode)),
                     expected_float(format, x, mode))
            << std::hexfloat << value << " to " << name_of(format.type) << ", " << name_of(mode);
      }
    }
  }
}

TEST(GoldenRounding, CastsIntegersToFloatsAsMpfrDoes) {
  std::mt19937_64 random(2);
  std::vector<std::int64_t> values{0, INT64_MIN, INT64_MAX, 65519, 65520};
  while (values.size() < 4000) {
    // Few leading bits and a last one far below make ties, and the near ties that a double would lose.
    const std::int64_t leading = static_cast<std::int64_t>(random()) >> (38 + random() % 20);
    values.push_back(leading * (std::int64_t{1} << random() % 38) + static_cast<int>(random() % 3) - 1);
  }
  for (const std::int64_t value : values) {
    Real x(0);
    mpfr_set_sj(x.get(), value, MPFR_RNDN);
    for (const Format format : formats) {
      for (const RoundMode mode : round_modes) {
        ASSERT_PRED2(same, cast({static_cast<std::uint64_t>(value), s64}, format.type, mode, false).real(),
                     expected_float(format, x, mode))
            << value << " to " << name_of(format.type) << ", " << name_of(mode);
      }
    }
  }
}

void expect_integer_casts(Number a, RoundMode mode) {
  Real whole(a.real());
  if (mode == RoundMode::round) {
    mpfr_round(whole.get(), whole.get());
  } else {
    mpfr_rint(whole.get(), whole.get(), direction_of(mode));
  }
  const std::int64_t clamped = mpfr_get_sj(whole.get(), MPFR_RNDN);
  ASSERT_EQ(cast(a, s64, mode, true).integer(), clamped);
  ASSERT_EQ(cast(a, s32, mode, true).integer(), std::clamp<std::int64_t>(clamped, INT32_MIN, INT32_MAX));
  ASSERT_EQ(cast(a, u8, mode, true).integer(), std::clamp<std::int64_t>(clamped, 0, 255));
  ASSERT_EQ(cast(a, s4, mode, true).integer(), std::clamp<std::int64_t>(clamped, -8, 7));
  if (!std::isfinite(a.real())) return;
  mpfr_fmod(whole.get(), whole.get(), Real(0x1p32).get(), MPFR_RNDN);
  ASSERT_EQ(cast(a, s32, mode, false).bits, static_cast<std::uint32_t>(mpfr_get_sj(whole.get(), MPFR_RNDN)));
}

TEST(GoldenRounding, CastsFloatsToIntegersAsMpfrDoes) {
  std::vector<double> values = awkward_values(binary32);
  for (int quarters = -1100; quarters <= 1100; ++quarters) values.push_back(quarters / 4.0);
  values.insert(values.end(), {0x1p31, -0x1p31, 0x1p63, -0x1p63, 0x1p23 - 0.5});
  for (const double value : values) {
    for (const RoundMode mode : std::span(round_modes).first(6)) {  // no cast to an integer rounds to odd
      ASSERT_NO_FATAL_FAILURE(expect_integer_casts(Number{0, f32}.with_real(value), mode))
          << value << ", " << name_of(mode);
    }
  }
}

/// Executes `op` on lanes of `format`, and compares each with `compute(result, a, b, direction)`.
template <class Compute>
void expect_correctly_rounded(Opcode op, Format format, const std::vector<std::uint64_t>& a,
                              const std::vector<std::uint64_t>& b, Compute compute) {
  const std::uint64_t w = bytes_of(format.type);
  const std::uint64_t size = a.size() * w;
  Reference reference(Arch::v2201, 1, 2 * size, false);
  const std::span<Byte> ub = reference.bytes({}, 0, 2 * size);
  for (std::uint64_t k = 0; k < size; ++k) {
    ub[k] = {static_cast<std::uint8_t>(a[k / w] >> k % w * 8), 0};
    ub[size + k] = {static_cast<std::uint8_t>(b[k / w] >> k % w * 8), 0};
  }
  const Operand in_place{.position = Position::veccalc};
  reference.execute(0, {.op = op,
                        .type = format.type,
                        .dst_type = format.type,
                        .dst = in_place,
                        .src0 = in_place,
                        .src1 = {.position = Position::veccalc, .address = size},
                        .mask = MaskArgument::of_count(std::ssize(a))});

  for (std::size_t k = 0; k < a.size(); ++k) {
    std::uint64_t bits = 0;
    for (std::uint64_t byte = 0; byte < w; ++byte) bits |= std::uint64_t{ub[k * w + byte].value} << 8 * byte;
    Real x(float_value(format.type, a[k]));
    Real y(float_value(format.type, b[k]));
    const double expected = in_format(
        format, MPFR_RNDN, [&](mpfr_ptr to, mpfr_rnd_t how) { return compute(to, x.get(), y.get(), how); });
    ASSERT_PRED2(same, float_value(format.type, bits), expected)
        << "opcode " << static_cast<int>(op) << " on " << std::hex << a[k] << " and " << b[k];
  }
}

void expect_correctly_rounded_functions(Format format, const std::vector<std::uint64_t>& a) {
  const auto unary = [](auto function) {
    return [function](mpfr_ptr to, mpfr_ptr x, mpfr_ptr, mpfr_rnd_t how) { return function(to, x, how); };
  };
  expect_correctly_rounded(Opcode::vexp, format, a, a, unary(mpfr_exp));
  expect_correctly_rounded(Opcode::vln, format, a, a, unary(mpfr_log));
  expect_correctly_rounded(Opcode::vsqrt, format, a, a, unary(mpfr_sqrt));
}

TEST(GoldenRounding, FunctionsOfEveryF16AreCorrectlyRounded) {
  std::vector<std::uint64_t> all;
  while (all.size() <= 0xFFFF) all.push_back(all.size());
  expect_correctly_rounded_functions(binary16, all);
}

TEST(GoldenRounding, FunctionsOfRandomF32AreCorrectlyRounded) {
  std::mt19937 random(3);
  std::vector<std::uint64_t> some(20000);
  std::ranges::generate(some, random);
  expect_correctly_rounded_functions(binary32, some);
}

TEST(GoldenRounding, ArithmeticIsCorrectlyRounded) {
  std::mt19937_64 random(4);
  for (const Format format : formats) {
    const std::uint64_t ones = low_ones(bits_of(format.type));
    std::vector<std::uint64_t> a;
    std::vector<std::uint64_t> b;
    while (a.size() < 20000) {
      a.push_back(random() & ones);
      // Operands that share their leading bits cancel and tie.
      b.push_back(a.back() ^ (random() & ones) >> random() % 12);
    }
    expect_correctly_rounded(Opcode::vadd, format, a, b, mpfr_add);
    expect_correctly_rounded(Opcode::vsub, format, a, b, mpfr_sub);
    expect_correctly_rounded(Opcode::vmul, format, a, b, mpfr_mul);
    expect_correctly_rounded(Opcode::vdiv, format, a, b, mpfr_div);
  }
}

}  // namespace
}  // namespace vusim::golden
