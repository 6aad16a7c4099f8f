// A piece of work, as an instruction for the model and as a native loop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace vusim::bench {

struct Arrays {
  std::byte* dst;
  const std::byte* a;
  const std::byte* b;
  const std::byte* selector;
  std::size_t elements;
};

enum class Data : std::uint8_t {
  wide,      ///< from -100 to 100
  narrow,    ///< from -10 to 10
  positive,  ///< from 0 to 100
  digits,    ///< whole numbers from -8 to 8, whose sums are exact in any order
  bits,      ///< any pattern
};

struct Work {
  const char* name;
  /// A line of a program over the tensors d, a, b and s. It is given 8192 elements' worth of repeats.
  const char* line;
  void (*native)(Arrays);
  Data data = Data::wide;
  unsigned ulps = 0;  ///< how far the native loop's results may lie from the model's
};

// The loops need AVX2, F16C and FMA.
extern const std::span<const Work> plain_works, masked_works, cast_works, choice_works, reduction_works,
    math_works;

}  // namespace vusim::bench
