#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

namespace vusim {

/// Random choices that are the same with every standard library, as its distributions are not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  /// Both ends included.
  std::uint64_t between(std::uint64_t low, std::uint64_t high) { return low + engine_() % (high - low + 1); }
  bool chance(std::uint64_t percent) { return between(0, 99) < percent; }
  std::uint64_t bits() { return engine_(); }

  template <typename T = std::uint64_t>
  T one_of(std::initializer_list<std::type_identity_t<T>> choices) {
    return choices.begin()[between(0, choices.size() - 1)];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace vusim
