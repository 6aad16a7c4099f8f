#include "formats/generators.h"

#include <algorithm>

namespace vusim {
namespace {

class SplitMix64 {
 public:
  explicit SplitMix64(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
  }

  /// From 0 to `highest`, each as likely as any other.
  std::uint64_t up_to(std::uint64_t highest) {
    const std::uint64_t size = highest + 1;
    if (size == 0) return next();
    const std::uint64_t surplus = -size % size;
    std::uint64_t draw = next();
    while (draw < surplus) draw = next();
    return draw % size;
  }

  /// From 0 to 1, both included.
  double fraction() { return static_cast<double>(next() >> 11) / (0x1p53 - 1); }

 private:
  std::uint64_t state_;
};

template <class Element>
std::vector<std::byte> generate(ElementType type, std::uint64_t count, Element element) {
  std::vector<std::byte> bytes(bytes_of(type, count));
  const std::uint64_t mask = low_bits(bits_of(type));
  for (std::uint64_t i = 0; i < count; ++i) store_element(type, bytes.data(), i, element(i) & mask);
  return bytes;
}

}  // namespace

std::vector<std::byte> generate_fill(ElementType type, std::uint64_t count, std::uint64_t bits) {
  return generate(type, count, [&](std::uint64_t) { return bits; });
}

std::vector<std::byte> generate_ramp(ElementType type, std::uint64_t count, double start, double step) {
  return generate(type, count, [&](std::uint64_t i) {
    return from_double(type, start + static_cast<double>(i) * step).value();
  });
}

std::vector<std::byte> generate_ramp(ElementType type, std::uint64_t count, int128 start, int128 step) {
  return generate(type, count, [&](std::uint64_t i) { return static_cast<std::uint64_t>(start + i * step); });
}

std::vector<std::byte> generate_uniform(ElementType type, std::uint64_t count, std::uint64_t low,
                                        std::uint64_t high, std::uint64_t seed) {
  SplitMix64 random(seed);
  if (is_float(type)) {
    const double first = to_double(type, low);
    const double last = to_double(type, high);
    return generate(type, count, [&](std::uint64_t) {
      return round_to_float(type, std::min(first + random.fraction() * (last - first), last));
    });
  }
  const int128 first = to_integer(type, low);
  const auto span = static_cast<std::uint64_t>(to_integer(type, high) - first);
  return generate(type, count,
                  [&](std::uint64_t) { return static_cast<std::uint64_t>(first + random.up_to(span)); });
}

}  // namespace vusim
