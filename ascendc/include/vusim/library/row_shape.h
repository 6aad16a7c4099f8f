#pragma once

#include <cstdint>

namespace vusim::ascendc::norms {

/// How a softmax or normalisation call's tensors are laid out.
struct RowShape {
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  /// The columns that count in a sum or a maximum, or 0 for all. The rest are padding.
  std::int64_t valid = 0;
  /// NZ: the first 16 columns of every row, then the next 16, and so on.
  bool fractal = false;
  /// A tensor of one number for each row has just that, not a block of copies.
  bool packed = false;
  /// From one row to the next, or 0 for `columns`.
  std::int64_t pitch = 0;
};

}  // namespace vusim::ascendc::norms
