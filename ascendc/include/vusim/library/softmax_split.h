#pragma once

#include <algorithm>
#include <cstdint>

#include "ascendc/include/kernel_tiling/kernel_tiling.h"
#include "ascendc/include/vusim/library/row_needs.h"

namespace vusim::ascendc::norms {

/// The tiling of `rows` in `work_bytes`, with sums and maxima of `value_bytes` each. A piece of more than 8
/// rows is a multiple of 8, as a basic block must be.
constexpr AscendC::SoftMaxTiling split_softmax(const RowNeeds& needs, std::uint32_t rows,
                                               std::uint32_t columns, std::uint32_t value_bytes,
                                               std::uint32_t work_bytes) {
  const auto fitting = static_cast<std::uint32_t>(work_bytes / needs.bytes_per_row(columns, true));
  std::uint32_t piece = std::max(std::min(rows, fitting), 1U);
  if (piece > 8) piece -= piece % 8;
  const std::uint32_t lanes = 32 / std::max(value_bytes, 1U);
  const std::uint32_t tail = rows % piece;
  return {.srcM = rows,
          .srcK = columns,
          .srcSize = rows * columns,
          .outMaxM = rows,
          .outMaxK = lanes,
          .outMaxSize = rows * lanes,
          .splitM = piece,
          .splitK = columns,
          .splitSize = piece * columns,
          .reduceM = piece,
          .reduceK = lanes,
          .reduceSize = piece * lanes,
          .rangeM = rows / piece,
          .tailM = tail,
          .tailSplitSize = tail * columns,
          .tailReduceSize = tail * lanes};
}

}  // namespace vusim::ascendc::norms
