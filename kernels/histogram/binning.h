// Which bin a value between the bounds falls in. Equal bounds are widened by 1 each way.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "kernel_operator.h"

namespace vusim::kernels {

class IntegerBinning {
 public:
  __aicore__ IntegerBinning(std::int64_t low, std::int64_t high, std::uint32_t bins)
      : low_(low), width_(static_cast<std::uint64_t>(high) - low_), bins_(bins) {}

  __aicore__ std::uint32_t bin_of(std::int64_t value) const {
    if (width_ == 0) return bins_ / 2;
    const __uint128_t offset = static_cast<std::uint64_t>(value) - low_;
    return std::min(static_cast<std::uint32_t>(offset * bins_ / width_), bins_ - 1);
  }

 private:
  // Unsigned, so that differences are exact over the whole range of s64.
  std::uint64_t low_;
  std::uint64_t width_;
  std::uint32_t bins_;
};

/// Subtracts, multiplies and divides in f32, in that order, or in double where f32 cannot span the bounds.
class FloatBinning {
 public:
  __aicore__ FloatBinning(float low, float high, std::uint32_t bins)
      : single_(low, high, bins), double_(low, high, bins), bins_(bins) {}

  __aicore__ std::uint32_t bin_of(float value) const {
    if (single_.usable) return single_.bin_of(value);
    return double_.usable ? double_.bin_of(value) : bins_ / 2;
  }

 private:
  template <typename Real>
  struct Steps {
    __aicore__ Steps(Real min, Real max, std::uint32_t count)
        : low(min == max ? min - 1 : min),
          width((min == max ? max + 1 : max) - low),
          bins(count),
          usable(width != 0 && std::isfinite(width * bins)) {}

    __aicore__ std::uint32_t bin_of(Real value) const {
      const Real index = (value - low) * bins / width;
      return index > 0 ? static_cast<std::uint32_t>(std::min(index, bins - 1)) : 0;
    }

    Real low;
    Real width;
    Real bins;
    bool usable;
  };

  Steps<float> single_;
  Steps<double> double_;
  std::uint32_t bins_;
};

}  // namespace vusim::kernels
