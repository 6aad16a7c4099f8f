// The part of the tiling data that every kernel has. Host and device code both include this.
#pragma once

#include <algorithm>
#include <cstdint>

namespace vusim::kernels {

/// A line of the scalar unit's GM cache. No two writers share one, so outputs are cut at multiples of it.
inline constexpr std::uint64_t cache_line_bytes = 64;
/// A queue has an event id for each buffer.
inline constexpr std::uint32_t max_buffers = 8;

constexpr std::uint64_t ceil_div(std::uint64_t value, std::uint64_t unit) {
  return (value + unit - 1) / unit;
}
constexpr std::uint64_t align_up(std::uint64_t value, std::uint64_t unit) {
  return ceil_div(value, unit) * unit;
}

/// The indices from `begin` up to, but without, `end`.
struct Range {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  constexpr std::uint64_t size() const { return end - begin; }
  constexpr std::uint64_t tiles(std::uint64_t length) const { return ceil_div(size(), length); }
  constexpr Range tile(std::uint64_t index, std::uint64_t length) const {
    return {begin + index * length, std::min(end, begin + (index + 1) * length)};
  }
};

struct Schedule {
  std::uint32_t cores = 1;
  std::uint32_t buffers = 1;      ///< of each queue
  std::uint32_t tile_bytes = 0;   ///< of the widest input
  std::uint32_t padded_copy = 0;  ///< whether the chip has DataCopyPad

  /// A core's part of `count` elements, cut at multiples of `unit`. It may be empty.
  constexpr Range share(std::uint64_t core, std::uint64_t count, std::uint64_t unit) const {
    const std::uint64_t units = ceil_div(count, unit);
    return {units * core / cores * unit, std::min(count, units * (core + 1) / cores * unit)};
  }
};

}  // namespace vusim::kernels
