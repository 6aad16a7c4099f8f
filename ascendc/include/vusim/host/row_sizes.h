// What the softmax and normalisation calls' host functions make of a shape.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "ascendc/include/vusim/host/graph_types.h"
#include "ascendc/include/vusim/library/row_needs.h"

namespace vusim::ascendc::norms {

/// The product of the dimensions from `first` up to `end`.
inline std::uint32_t dims(const ge::Shape& shape, std::size_t first, std::size_t end) {
  std::int64_t product = 1;
  for (std::size_t axis = first; axis < std::min(end, shape.GetDimNum()); ++axis)
    product *= shape.GetDim(axis);
  return static_cast<std::uint32_t>(product);
}

/// A number of elements, rounded up to whole blocks.
constexpr std::uint32_t padded(std::uint32_t count, std::uint32_t type_size) {
  const std::uint32_t lanes = 32 / std::clamp(type_size, 1U, 32U);
  return (count + lanes - 1) / lanes * lanes;
}

struct Extent {
  std::uint32_t rows;
  std::uint32_t columns;

  /// The last dimension makes the columns, and the others the rows.
  static Extent of(const ge::Shape& shape) {
    const std::size_t last = std::max<std::size_t>(shape.GetDimNum(), 1) - 1;
    return {dims(shape, 0, last), dims(shape, last, last + 1)};
  }
};

/// The temporary memory for one row at a time, and for as many as an instruction can take.
struct TmpSizes {
  TmpSizes(const RowNeeds& needs, Extent extent, std::uint32_t type_size) {
    const auto bytes = [&](std::int64_t rows) {
      return static_cast<std::uint32_t>(
          needs.bytes(rows, padded(extent.columns, type_size), type_size != sizeof(float)));
    };
    least = bytes(1);
    most = bytes(std::clamp<std::int64_t>(extent.rows, 1, most_rows));
  }

  void give(std::uint32_t& max_value, std::uint32_t& min_value) const {
    max_value = most;
    min_value = least;
  }

  std::uint32_t least = 0;
  std::uint32_t most = 0;
};

}  // namespace vusim::ascendc::norms
