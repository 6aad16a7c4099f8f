// What each element-wise operation does to a lane, written once for any arithmetic. `Math` is one lane of
// scalar_math.h or a register of avx2/registers.h. Its operators are exact or nearly so; `store` and
// `rounded` round, wrap or saturate to the element type.
#pragma once

#include <type_traits>

#include "model/exec/lane_function.h"

namespace vusim {

enum class Inputs : std::uint8_t { none, one, with_scalar, two };

/// The loop around `function(math, a, b)`, or `function(math, a, b, d)` if it takes the old dst.
template <class Math, Inputs inputs, class Function>
LaneFunction lanewise(Function /*stateless*/) {
  return [](const LaneOperation& operation, const LaneArrays& arrays) {
    using Value = typename Math::Value;
    const Math math(operation);
    const Value scalar = math.splat(operation.scalar);
    const LaneArrays local = arrays;
    const auto result = [&](std::size_t at) -> Value {
      const Value first = inputs == Inputs::none ? scalar : math.load(local.a + at);
      const Value second = inputs == Inputs::two ? math.load(local.b + at) : scalar;
      if constexpr (std::is_invocable_v<Function, Math, Value, Value>) {
        return Function{}(math, first, second);
      } else {
        return Function{}(math, first, second, math.load(local.dst + at));
      }
    };
    const std::size_t bytes = local.lanes * Math::element_bytes;
    if constexpr (requires { Math::store_all(local.dst, bytes, result); }) {
      Math::store_all(local.dst, bytes, result);
    } else {
      for (std::size_t at = 0; at < bytes; at += Math::step_bytes) math.store(local.dst + at, result(at));
    }
  };
}

/// The loop around `function(math, even, odd)` for each pair of neighbours: one level of a reduction's tree.
template <class Math, class Function>
LaneFunction pairwise(Function /*stateless*/) {
  return [](const LaneOperation& operation, const LaneArrays& arrays) {
    const Math math(operation);
    const LaneArrays local = arrays;
    for (std::size_t at = 0; at < local.lanes * Math::element_bytes; at += Math::step_bytes) {
      const std::byte* pairs = local.a + 2 * at;
      math.store(local.dst + at, Function{}(math, Math::template load_alternate<false>(pairs),
                                            Math::template load_alternate<true>(pairs)));
    }
  };
}

template <class Math>
LaneFunction float_function(Opcode op) {
  using enum Opcode;
  using enum Inputs;
  using V = typename Math::Value;
  constexpr auto multiply_add = [](const Math& m, V a, V b, V d) -> V { return m.rounded(a * b) + d; };
  switch (op) {
    case vdiv: return lanewise<Math, two>([](const Math&, V a, V b) -> V { return a / b; });
    case vmla: return lanewise<Math, two>(multiply_add);
    case vaxpy: return lanewise<Math, with_scalar>(multiply_add);
    case vmadd:
      return lanewise<Math, two>([](const Math& m, V a, V b, V d) -> V { return m.rounded(a * d) + b; });
    case vmaddrelu:
      return lanewise<Math, two>(
          [](const Math& m, V a, V b, V d) -> V { return m.max(m.rounded(m.rounded(a * d) + b), V{}); });
    case vlrelu:
      return lanewise<Math, with_scalar>([](const Math& m, V a, V s) -> V { return m.by_sign(a, a * s, a); });
    case vabs: return lanewise<Math, one>([](const Math& m, V a, V) -> V { return m.abs(a); });
    case vsqrt: return lanewise<Math, one>([](const Math& m, V a, V) -> V { return m.sqrt(a); });
    case vcpadd: return pairwise<Math>([](const Math&, V a, V b) -> V { return a + b; });
    case vcgmax: return pairwise<Math>([](const Math& m, V a, V b) -> V { return m.max(a, b); });
    case vcgmin: return pairwise<Math>([](const Math& m, V a, V b) -> V { return m.min(a, b); });
    default: return nullptr;
  }
}

template <class Math>
LaneFunction integer_function(Opcode op) {
  using enum Opcode;
  using enum Inputs;
  using V = typename Math::Value;
  switch (op) {
    case vand: return lanewise<Math, two>([](const Math&, V a, V b) -> V { return a & b; });
    case vor: return lanewise<Math, two>([](const Math&, V a, V b) -> V { return a | b; });
    case vnot: return lanewise<Math, one>([](const Math&, V a, V) -> V { return ~a; });
    case vector_dup: return lanewise<Math, none>([](const Math&, V s, V) -> V { return s; });
    default: return nullptr;
  }
}

/// Null for an operation that is not plain arithmetic within one type.
template <class Math>
LaneFunction element_function(Opcode op) {
  using enum Opcode;
  using enum Inputs;
  using V = typename Math::Value;
  constexpr auto add = [](const Math&, V a, V b) -> V { return a + b; };
  constexpr auto multiply = [](const Math&, V a, V b) -> V { return a * b; };
  constexpr auto larger = [](const Math& m, V a, V b) -> V { return m.max(a, b); };
  constexpr auto smaller = [](const Math& m, V a, V b) -> V { return m.min(a, b); };
  switch (op) {
    case vadd: return lanewise<Math, two>(add);
    case vadds: return lanewise<Math, with_scalar>(add);
    case vsub: return lanewise<Math, two>([](const Math&, V a, V b) -> V { return a - b; });
    case vmul: return lanewise<Math, two>(multiply);
    case vmuls: return lanewise<Math, with_scalar>(multiply);
    case vmax: return lanewise<Math, two>(larger);
    case vmaxs: return lanewise<Math, with_scalar>(larger);
    case vmin: return lanewise<Math, two>(smaller);
    case vmins: return lanewise<Math, with_scalar>(smaller);
    case vrelu: return lanewise<Math, one>([](const Math& m, V a, V) -> V { return m.max(a, V{}); });
    case vaddrelu:
      return lanewise<Math, two>([](const Math& m, V a, V b) -> V { return m.max(m.rounded(a + b), V{}); });
    case vsubrelu:
      return lanewise<Math, two>([](const Math& m, V a, V b) -> V { return m.max(m.rounded(a - b), V{}); });
    default: break;
  }
  if constexpr (Math::floating) {
    return float_function<Math>(op);
  } else {
    return integer_function<Math>(op);
  }
}

}  // namespace vusim
