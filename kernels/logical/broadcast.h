// Which elements of an input a stretch of the flat output draws on. Host and device code both include this.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/schedule.h"

namespace vusim::kernels {

inline constexpr std::uint32_t max_rank = 8;

/// How one input stretches over the output. Neighbouring axes of one kind are merged, so stretched axes
/// (stride 0) and kept ones alternate. The last two are always a stretched one and a kept one, of extent 1 if
/// need be: the output is a series of input rows, each repeated some number of times.
struct Broadcast {
  struct Axis {
    std::uint64_t extent = 1;
    std::uint64_t stride = 0;
  };
  /// An index on each axis.
  using Place = std::array<std::uint64_t, max_rank + 1>;

  std::uint64_t rank = 0;
  std::array<Axis, max_rank + 1> axes{};

  constexpr std::uint64_t row_length() const { return axes[rank - 1].extent; }
  constexpr std::uint64_t row_repeats() const { return axes[rank - 2].extent; }

  constexpr Place place_of(std::uint64_t output_index) const {
    Place place{};
    for (std::uint64_t axis = rank; axis-- > 0; output_index /= axes[axis].extent) {
      place[axis] = output_index % axes[axis].extent;
    }
    return place;
  }

  /// The input index at which the row of this place starts.
  constexpr std::uint64_t row_start(const Place& place) const {
    std::uint64_t index = 0;
    for (std::uint64_t axis = 0; axis + 2 < rank; ++axis) index += place[axis] * axes[axis].stride;
    return index;
  }

  /// Moves past the remaining repeats of a row.
  constexpr void next_row(Place& place) const {
    place[rank - 1] = place[rank - 2] = 0;
    for (std::uint64_t axis = rank - 2; axis-- > 0; place[axis] = 0) {
      if (++place[axis] < axes[axis].extent) return;
    }
  }

  /// Whether these outputs take consecutive input elements, one each.
  constexpr bool is_straight(Range outputs) const {
    return outputs.begin % row_length() + outputs.size() <= row_length();
  }
};

/// The input elements behind a range of outputs, never more than there are outputs. They form one range,
/// unless the outputs take the end of a slab and then start it again: that leaves a gap.
struct Windows {
  Range low{};
  Range high{};  ///< empty without a gap
};

constexpr Windows windows_of(const Broadcast& broadcast, Range outputs) {
  const auto& axes = broadcast.axes;
  const Broadcast::Place first = broadcast.place_of(outputs.begin);
  const Broadcast::Place last = broadcast.place_of(outputs.end - 1);

  std::uint64_t split = 0;
  std::uint64_t base = 0;
  for (; split + 1 < broadcast.rank && first[split] == last[split]; ++split)
    base += first[split] * axes[split].stride;

  // Below the axis where the two places part, the outputs hold the end of one slab and the start of another.
  // Either takes in all of the inner axes as soon as it spans two steps of a stretched one.
  std::uint64_t lowest = base + first[split] * axes[split].stride;
  std::uint64_t highest = base + last[split] * axes[split].stride;
  std::uint64_t slab = 1;
  bool end_is_whole = false;
  bool start_is_whole = false;
  for (std::uint64_t axis = split + 1; axis < broadcast.rank; ++axis) {
    const auto [extent, stride] = axes[axis];
    if (stride == 0) {
      end_is_whole |= first[axis] + 1 < extent;
      start_is_whole |= last[axis] > 0;
    } else {
      lowest += (end_is_whole ? 0 : first[axis]) * stride;
      highest += (start_is_whole ? extent - 1 : last[axis]) * stride;
      slab *= extent;
    }
  }

  if (axes[split].stride != 0) return {{lowest, highest + 1}};
  if (last[split] - first[split] > 1 || lowest <= highest + 1) return {{base, base + slab}};
  return {{base, highest + 1}, {lowest, base + slab}};
}

}  // namespace vusim::kernels
