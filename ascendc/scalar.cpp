#include "ascendc/include/vusim/scalar.h"

#include <algorithm>
#include <cmath>

#include "isa/number.h"

namespace vusim::ascendc {
namespace {

double whole_number(double value, RoundMode round) {
  switch (round) {
    case RoundMode::floor: return std::floor(value);
    case RoundMode::ceil: return std::ceil(value);
    case RoundMode::round: return std::round(value);
    case RoundMode::trunc: return std::trunc(value);
    default: return std::nearbyint(value);
  }
}

}  // namespace

std::uint64_t convert_scalar(ElementType to, double value, RoundMode round) {
  if (is_float(to)) return round_to_float(to, value, round == RoundMode::none ? RoundMode::rint : round);
  if (std::isnan(value)) return 0;
  const auto whole = static_cast<int128>(std::clamp(whole_number(value, round), -0x1p64, 0x1p64));
  return static_cast<std::uint64_t>(std::clamp(whole, lowest_integer(to), highest_integer(to)));
}

}  // namespace vusim::ascendc
