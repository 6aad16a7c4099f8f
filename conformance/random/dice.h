// Random choices that are the same on every machine, as the standard library's distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>
#include <span>
#include <type_traits>

namespace vusim::conformance {

/// Roll at most once among the operands of an operator or the arguments of a call: compilers order those
/// differently.
class Dice {
 public:
  /// Each `stream` of a seed is a sequence of its own.
  explicit Dice(std::uint64_t seed, std::uint64_t stream = 0) {
    std::seed_seq words{seed, seed >> 32, stream, stream >> 32};
    engine_.seed(words);
  }

  std::uint64_t bits() { return engine_(); }
  /// `limit` is not 0.
  std::uint64_t below(std::uint64_t limit) { return engine_() % limit; }
  /// Both ends included.
  std::uint64_t between(std::uint64_t low, std::uint64_t high) { return low + below(high - low + 1); }
  bool chance(std::uint64_t percent) { return below(100) < percent; }

  template <typename T = std::uint64_t>
  T one_of(std::initializer_list<std::type_identity_t<T>> choices) {
    return choices.begin()[below(choices.size())];
  }
  /// An element of a range that has some.
  template <typename Range>
  const auto& pick(const Range& choices) {
    return choices[below(std::size(choices))];
  }
  /// An index, as likely as its weight. If every weight is 0, all are alike.
  std::size_t weighted(std::span<const std::uint64_t> weights) {
    std::uint64_t total = 0;
    for (const std::uint64_t weight : weights) total += weight;
    if (total == 0) return below(weights.size());
    std::size_t index = 0;
    for (std::uint64_t roll = below(total); roll >= weights[index]; ++index) roll -= weights[index];
    return index;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace vusim::conformance
