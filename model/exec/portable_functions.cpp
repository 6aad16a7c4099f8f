#include "model/exec/element_functions.h"
#include "model/exec/scalar_math.h"

namespace vusim {
namespace {

/// The hardware's 9-bit estimate of 1 / x.
double reciprocal_estimate(double x) {
  if (x == 0 || !std::isfinite(x)) return 1 / x;
  int exponent = 0;
  const double centre = (std::floor(512 * std::frexp(std::abs(x), &exponent)) + 0.5) / 512;
  return std::copysign(std::ldexp(std::round(256 / centre) / 256, -exponent), x);
}

/// Likewise of 1 / sqrt(x).
double reciprocal_root_estimate(double x) {
  if (x <= 0 || !std::isfinite(x)) return 1 / std::sqrt(x);
  int exponent = 0;
  double fraction = std::frexp(x, &exponent);
  if (exponent % 2 != 0) {
    fraction /= 2;
    ++exponent;
  }
  const double steps = fraction < 0.5 ? 512 : 256;
  const double centre = (std::floor(steps * fraction) + 0.5) / steps;
  return std::ldexp(std::round(256 / std::sqrt(centre)) / 256, -exponent / 2);
}

bool holds(CompareMode mode, double a, double b) {
  switch (mode) {
    case CompareMode::lt: return a < b;
    case CompareMode::gt: return a > b;
    case CompareMode::eq: return a == b;
    case CompareMode::le: return a <= b;
    case CompareMode::ge: return a >= b;
    case CompareMode::ne: break;
  }
  return a < b || a > b;  // false on NaN, unlike C++'s !=
}

template <class Math>
void compare(const LaneOperation& operation, const LaneArrays& arrays) {
  for (std::size_t first = 0; first < arrays.lanes; first += 8) {
    unsigned bits = 0;
    for (std::size_t lane = first; lane < first + 8; ++lane) {
      const std::size_t at = lane * Math::element_bytes;
      const double b = arrays.b != nullptr ? Math::load(arrays.b + at) : Math::splat(operation.scalar);
      bits |= (holds(operation.compare, Math::load(arrays.a + at), b) ? 1U : 0U) << lane % 8;
    }
    arrays.dst[first / 8] = static_cast<std::byte>(bits);
  }
}

template <class Bits>
void select(const LaneOperation& operation, const LaneArrays& arrays) {
  for (std::size_t lane = 0; lane < arrays.lanes; ++lane) {
    const std::size_t at = lane * sizeof(Bits);
    const std::byte* chosen =
        (arrays.selector[lane / 8 & arrays.selector_wrap] >> lane % 8 & std::byte{1}) != std::byte{0}
            ? arrays.a
            : arrays.b;
    store_as(arrays.dst + at,
             chosen != nullptr ? load_as<Bits>(chosen + at) : static_cast<Bits>(operation.scalar));
  }
}

template <class Math>
void find_winners(const LaneOperation& operation, const LaneArrays& arrays) {
  constexpr std::size_t per_repeat = repeat_bytes / Math::element_bytes;
  for (std::size_t first = 0; first < arrays.lanes; first += per_repeat) {
    const auto element = [&](std::size_t lane) {
      return load_as<typename Math::Bits>(arrays.a + (first + lane) * Math::element_bytes);
    };
    const auto rank = [&](std::size_t lane) {
      return Math::rank(element(lane), operation.op == Opcode::vcmax);
    };
    std::uint32_t winner = 0;
    for (std::uint32_t lane = 1; lane < per_repeat; ++lane)
      winner = rank(lane) > rank(winner) ? lane : winner;
    store_as(arrays.dst + first / per_repeat * sizeof(Winner), Winner{element(winner), winner});
  }
}

double to_whole_number(double value, RoundMode mode) {
  switch (mode) {
    case RoundMode::floor: return std::floor(value);
    case RoundMode::ceil: return std::ceil(value);
    case RoundMode::round: return std::round(value);
    case RoundMode::trunc: return std::trunc(value);
    default: return std::nearbyint(value);
  }
}

std::uint64_t cast_to_integer(const LaneOperation& operation, std::uint64_t bits) {
  const ElementType to = operation.dst_type;
  bool clamps = operation.saturation.casts;
  int128 whole = 0;
  if (is_float(operation.type)) {
    const double value = to_whole_number(to_double(operation.type, bits), operation.round);
    clamps |= std::isinf(value);
    // From 2^100 up the low 64 bits are all zero, so nothing is lost.
    whole = std::isnan(value) ? 0 : static_cast<int128>(std::clamp(value, -0x1p100, 0x1p100));
  } else {
    whole = to_integer(operation.type, bits);
  }
  return static_cast<std::uint64_t>(clamps ? std::clamp(whole, lowest_integer(to), highest_integer(to))
                                           : whole);
}

std::uint64_t cast_to_float(const LaneOperation& operation, std::uint64_t bits) {
  const ElementType from = operation.type;
  const ElementType to = operation.dst_type;
  if (from == ElementType::s32 && to == ElementType::f16) {
    const auto scale = static_cast<float>(to_double(ElementType::f16, operation.scalar));
    return round_to_float(to, static_cast<float>(to_integer(from, bits)) * 0x1p-17F * scale * 0x1p17F);
  }
  if (!is_float(from))
    return round_integer_to_float(to, static_cast<std::int64_t>(to_integer(from, bits)), operation.round);
  // Adding +0 turns -0 into +0.
  if (from == to) return round_to_float(to, to_whole_number(to_double(from, bits), operation.round) + 0.0);
  return round_to_float(to, to_double(from, bits), operation.round);
}

void cast(const LaneOperation& operation, const LaneArrays& arrays) {
  const ElementType to = operation.dst_type;
  const bool saturating = is_float(to) && to != ElementType::f32 && operation.saturation.half;
  for (std::size_t lane = 0; lane < arrays.lanes; ++lane) {
    const std::uint64_t source = load_element(operation.type, arrays.a, lane);
    const std::uint64_t result =
        is_float(to) ? cast_to_float(operation, source) : cast_to_integer(operation, source);
    store_element(to, arrays.dst, lane, saturating ? saturate(to, result) : result);
  }
}

template <class Math>
LaneFunction float_operation(Opcode op) {
  using enum Opcode;
  using enum Inputs;
  switch (op) {
    case vexp:
      return lanewise<Math, one>([](const Math& m, double a, float) { return m.narrowed(std::exp(a)); });
    case vln:
      return lanewise<Math, one>([](const Math& m, double a, float) { return m.narrowed(std::log(a)); });
    case vrec:
      return lanewise<Math, one>(
          [](const Math& m, double a, float) { return m.narrowed(reciprocal_estimate(a)); });
    case vrsqrt:
      return lanewise<Math, one>(
          [](const Math& m, double a, float) { return m.narrowed(reciprocal_root_estimate(a)); });
    case vcmpv: return compare<Math>;
    case vcmax:
    case vcmin: return find_winners<Math>;
    case vsel: return select<typename Math::Bits>;
    default: return element_function<Math>(op);
  }
}

template <class Math>
LaneFunction integer_operation(Opcode op) {
  using V = typename Math::Value;
  switch (op) {
    case Opcode::vshl:
      return lanewise<Math, Inputs::one>([](const Math& m, V a, V) { return m.shifted_left(a); });
    case Opcode::vshr:
      return lanewise<Math, Inputs::one>([](const Math& m, V a, V) { return m.shifted_right(a); });
    case Opcode::vcmpv: return compare<Math>;
    default: return element_function<Math>(op);
  }
}

}  // namespace

LaneFunction find_portable_function(const LaneOperation& operation) {
  if (operation.op == Opcode::vconv) return cast;
  switch (operation.type) {
    case ElementType::f16: return float_operation<ScalarFloat<ElementType::f16>>(operation.op);
    case ElementType::f32: return float_operation<ScalarFloat<ElementType::f32>>(operation.op);
    case ElementType::s16: return integer_operation<ScalarInteger<std::int16_t>>(operation.op);
    case ElementType::u16: return integer_operation<ScalarInteger<std::uint16_t>>(operation.op);
    case ElementType::s32: return integer_operation<ScalarInteger<std::int32_t>>(operation.op);
    case ElementType::u32: return integer_operation<ScalarInteger<std::uint32_t>>(operation.op);
    default: return nullptr;
  }
}

}  // namespace vusim
