#include "ascendc/include/vusim/library/math.h"

#include <numbers>

#include "ascendc/context.h"
#include "ascendc/library/functions.h"

namespace vusim::ascendc {
namespace {

using namespace formula;
using enum ElementType;

Lanes swish(const Lanes& x, double beta) { return x / (exp(x * -beta) + 1); }

/// The approximation by tanh.
Lanes gelu(const Lanes& x) {
  constexpr double slope = 2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
  return x / (exp(x * polynomial(x * x, {-slope, -slope * 0.044715})) + 1);
}

/// Two parabolas stand in for the normal distribution.
Lanes faster_gelu_v2(const Lanes& x) {
  const Lanes a = min(abs(x), 3);
  const Lanes gap = min(a * 0.7071 - 1.769, 0);
  return max(x, 0) - gap * gap * 0.1444 * a;
}

Lanes rounded(const Lanes& x, RoundMode round) { return with_sign(whole(x, round), x); }

Lanes formula_of(const MathCall& call, const Lanes& x, const Lanes& y) {
  switch (call.function) {
    case MathFunction::sin: return sin(x);
    case MathFunction::cos: return cos(x);
    case MathFunction::tan: return sin(x) / cos(x);
    case MathFunction::asin: return asin(x);
    case MathFunction::acos: return acos(x);
    case MathFunction::atan: return atan(x);
    case MathFunction::sinh: return sinh(x);
    case MathFunction::cosh: return cosh(x);
    case MathFunction::tanh: return tanh(x);
    case MathFunction::asinh: return asinh(x);
    case MathFunction::acosh: return acosh(x);
    case MathFunction::atanh: return atanh(x);
    case MathFunction::exp: return exp(x);
    case MathFunction::log: return ln(x);
    case MathFunction::log2: return ln(x) / constant(std::numbers::ln2);
    case MathFunction::log10: return ln(x) / constant(std::numbers::ln10);
    case MathFunction::erf: return erf(x);
    case MathFunction::erfc: return erfc(x);
    case MathFunction::lgamma: return lgamma(x);
    case MathFunction::digamma: return digamma(x);
    case MathFunction::sign: return convert(f32, (x < 0).bits - (x > 0).bits);
    case MathFunction::floor: return rounded(x, RoundMode::floor);
    case MathFunction::ceil: return rounded(x, RoundMode::ceil);
    case MathFunction::round: return rounded(x, RoundMode::rint);
    case MathFunction::trunc: return rounded(x, RoundMode::trunc);
    case MathFunction::frac: return x - whole(x, RoundMode::trunc);
    case MathFunction::power: return pow(x, y);
    case MathFunction::fmod: return fmod(x, y, call.dst.type);
    case MathFunction::exclusive_or: return (x | y) & ~(x & y);
    case MathFunction::axpy: return x * call.scalar + y;
    case MathFunction::clamp_max: return min(x, call.scalar);
    case MathFunction::clamp_min: return max(x, call.scalar);
    case MathFunction::sigmoid: return 1 / (exp(-x) + 1);
    case MathFunction::swish: return swish(x, call.scalar);
    case MathFunction::gelu: return gelu(x);
    case MathFunction::faster_gelu: return swish(x, 1.702);
    case MathFunction::faster_gelu_v2: return faster_gelu_v2(x);
    case MathFunction::swiglu: return x * swish(y, call.scalar);
    case MathFunction::geglu: return x * gelu(y);
    case MathFunction::reglu: break;
  }
  return x * max(y, 0);
}

/// For a full UB: a less exact method, if there is one, that needs no memory but `dst`.
Lanes formula_within_dst(const MathCall& call) {
  if (!call.a.present() || (call.a.type != f32 && call.a.type != f16)) return {};
  const Lanes x = lanes_of(call.a);
  if (call.function == MathFunction::swish) return swish(x, call.scalar);
  if (call.function == MathFunction::log2) return ln(x) * std::numbers::log2e;
  if (call.function == MathFunction::log10) return ln(x) * std::numbers::log10e;
  if (x.type == f16 && current_arch() == Arch::v2002) return {};
  switch (call.function) {
    case MathFunction::floor: return whole(x, RoundMode::floor);
    case MathFunction::ceil: return whole(x, RoundMode::ceil);
    case MathFunction::round: return whole(x, RoundMode::rint);
    case MathFunction::trunc: return whole(x, RoundMode::trunc);
    case MathFunction::frac: return x - whole(x, RoundMode::trunc);
    default: return {};
  }
}

/// 16-bit floats are worked on as f32, unless one instruction does it all.
ElementType working_type(const MathCall& call) {
  using enum MathFunction;
  const MathFunction function = call.function;
  const bool direct = function == exp || function == log || function == clamp_max || function == clamp_min;
  return !is_float(call.dst.type) || (direct && call.dst.type == f16) ? call.dst.type : f32;
}

}  // namespace

void compute(const MathCall& call, Caller caller) {
  const ElementType type = working_type(call);
  const auto argument = [&](const Operand& tensor) {
    return tensor.present() ? convert(type, lanes_of(tensor)) : constant(call.scalar, type);
  };
  const auto size = static_cast<std::int64_t>(elements_left(call.a.present() ? call.a : call.b));
  VectorUnit unit(caller);
  evaluate(unit, call.dst, convert(call.dst.type, formula_of(call, argument(call.a), argument(call.b))),
           call.temporary, call.count == whole_tensor ? size : call.count, formula_within_dst(call));
}

}  // namespace vusim::ascendc
