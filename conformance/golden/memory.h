// Bytes that know which of their bits are defined, and the elements that lie in them.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "conformance/golden/reference.h"
#include "conformance/golden/rounding.h"

namespace vusim::golden {

/// Up to 64 bits, in the manner of a Byte.
struct Element {
  std::uint64_t value = 0;
  std::uint64_t undefined = ~std::uint64_t{0};

  static constexpr Element known(std::uint64_t value) { return {value, 0}; }
  /// Wholly undefined if any bit that it was computed from is.
  static constexpr Element computed(std::uint64_t value, std::uint64_t undefined_inputs) {
    return {value, undefined_inputs != 0 ? ~std::uint64_t{0} : 0};
  }
  constexpr Byte byte(std::uint64_t index) const {
    return {static_cast<std::uint8_t>(value >> 8 * index), static_cast<std::uint8_t>(undefined >> 8 * index)};
  }
};

/// Where an element lies: in whole bytes, or in part of one, as an s4 lane or a compare's bit does.
struct Place {
  std::uint64_t address = 0;
  unsigned bits = 8;
  unsigned first_bit = 0;

  constexpr unsigned bytes() const { return (bits + 7) / 8; }
};

/// Element `index` of an array without gaps.
constexpr Place packed(std::uint64_t base, unsigned bits, std::uint64_t index = 0) {
  return {base + index * bits / 8, bits, static_cast<unsigned>(index * bits % 8)};
}

[[noreturn]] void throw_outside_memory(std::uint64_t address, std::uint64_t size);

/// Throws std::out_of_range unless all of the range is there.
inline std::span<Byte> slice(std::span<Byte> memory, std::uint64_t address, std::uint64_t size) {
  if (address > memory.size() || size > memory.size() - address) throw_outside_memory(address, size);
  return memory.subspan(address, size);
}

/// Little-endian. The size is a constant, since these two are the reference's innermost loops.
template <unsigned size>
inline Element join(const Byte* bytes) {
  if constexpr (size == 1) {
    return {bytes->value, bytes->undefined};
  } else {
    const Element low = join<size / 2>(bytes);
    const Element high = join<size / 2>(bytes + size / 2);
    return {low.value | high.value << 4 * size, low.undefined | high.undefined << 4 * size};
  }
}

template <unsigned size>
inline void split(Element element, Byte* bytes) {
  if constexpr (size > 1) split<size - 1>(element, bytes);
  bytes[size - 1] = element.byte(size - 1);
}

inline Element load(std::span<Byte> memory, Place place) {
  const Byte* bytes = slice(memory, place.address, place.bytes()).data();
  if (place.bits == 32) return join<4>(bytes);
  if (place.bits == 16) return join<2>(bytes);
  if (place.bits == 64) return join<8>(bytes);
  const std::uint64_t field = low_ones(place.bits);
  return {bytes->value >> place.first_bit & field, bytes->undefined >> place.first_bit & field};
}

inline void store(std::span<Byte> memory, Place place, Element element) {
  Byte* bytes = slice(memory, place.address, place.bytes()).data();
  if (place.bits == 32) return split<4>(element, bytes);
  if (place.bits == 16) return split<2>(element, bytes);
  if (place.bits == 64) return split<8>(element, bytes);
  const std::uint64_t field = low_ones(place.bits) << place.first_bit;
  split<1>({(bytes->value & ~field) | (element.value << place.first_bit & field),
            (bytes->undefined & ~field) | (element.undefined << place.first_bit & field)},
           bytes);
}

/// Leaves the values as they stand.
void make_undefined(std::span<Byte> bytes);

class GlobalMemory {
 public:
  /// Bytes that were mapped already keep their contents, but may move.
  void map(std::uint64_t address, std::uint64_t size);
  /// From `address` to the first byte that is not mapped.
  std::span<Byte> from(std::uint64_t address);
  /// Throws std::out_of_range unless all of the range is mapped.
  std::span<Byte> range(std::uint64_t address, std::uint64_t size);

 private:
  std::map<std::uint64_t, std::vector<Byte>> regions_;  // by address; no two meet
};

}  // namespace vusim::golden
