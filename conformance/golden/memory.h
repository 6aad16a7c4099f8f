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

inline Element load(std::span<Byte> memory, Place place) {
  Element all{0, 0};
  for (unsigned shift = 0; const Byte byte : slice(memory, place.address, place.bytes())) {
    all.value |= std::uint64_t{byte.value} << shift;
    all.undefined |= std::uint64_t{byte.undefined} << shift;
    shift += 8;
  }
  if (place.bits >= 8) return all;
  const std::uint64_t field = low_ones(place.bits);
  return {all.value >> place.first_bit & field, all.undefined >> place.first_bit & field};
}

inline void store(std::span<Byte> memory, Place place, Element element) {
  if (place.bits < 8) {
    const Element old = load(memory, {place.address});
    const std::uint64_t field = low_ones(place.bits) << place.first_bit;
    element = {(old.value & ~field) | (element.value << place.first_bit & field),
               (old.undefined & ~field) | (element.undefined << place.first_bit & field)};
  }
  for (unsigned index = 0; Byte & byte : slice(memory, place.address, place.bytes())) {
    byte = element.byte(index++);
  }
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
