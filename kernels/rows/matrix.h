// Arithmetic on a batch of f32 rows in the UB. Each function ends with a barrier.
#pragma once

#include <algorithm>
#include <cstdint>

#include "kernel_operator.h"
#include "kernels/device/sync.h"
#include "kernels/device/tensors.h"
#include "kernels/schedule.h"

namespace vusim::kernels {

using Floats = AscendC::LocalTensor<float>;

inline constexpr std::uint64_t block_floats = 8;
inline constexpr std::uint64_t repeat_floats = 64;

struct Extent {
  std::uint64_t rows = 1;
  std::uint64_t columns = 1;
};

/// Steps are in elements. One of 0 repeats the same values for every row, or for every block of columns.
struct Matrix {
  Floats data;
  std::uint64_t row_step = 0;
  std::uint64_t column_step = 1;

  __aicore__ Floats at(std::uint64_t row, std::uint64_t column) const {
    return data[row * row_step + column * column_step];
  }
  __aicore__ Matrix from(std::uint64_t column) const { return {at(0, column), row_step, column_step}; }
  __aicore__ std::uint64_t row_blocks() const { return row_step / block_floats; }
};

enum class Arithmetic : std::uint8_t { add, subtract, multiply, divide, maximum };

/// Takes either a count, or a mask, repeats and strides. No barrier follows.
template <typename... Lanes>
__aicore__ void issue(Arithmetic op, const Floats& dst, const Floats& a, const Floats& b,
                      const Lanes&... lanes) {
  switch (op) {
    case Arithmetic::add: return AscendC::Add(dst, a, b, lanes...);
    case Arithmetic::subtract: return AscendC::Sub(dst, a, b, lanes...);
    case Arithmetic::multiply: return AscendC::Mul(dst, a, b, lanes...);
    case Arithmetic::divide: return AscendC::Div(dst, a, b, lanes...);
    case Arithmetic::maximum: return AscendC::Max(dst, a, b, lanes...);
  }
}

__aicore__ inline void combine(Arithmetic op, const Floats& dst, const Floats& a, const Floats& b,
                               std::uint64_t count) {
  issue(op, dst, a, b, count);
  vector_barrier();
}

/// Repeats run down the rows or along them, whichever takes fewer instructions.
__aicore__ inline void combine(Arithmetic op, const Matrix& dst, const Matrix& a, const Matrix& b,
                               Extent extent) {
  const bool down =
      extent.rows >= ceil_div(extent.columns, repeat_floats) && dst.row_blocks() <= max_repeat_stride;
  const auto stride = [&](const Matrix& matrix) {
    return down ? matrix.row_blocks() : 8 * matrix.column_step;
  };
  const AscendC::BinaryRepeatParams strides(dst.column_step, a.column_step, b.column_step, stride(dst),
                                            stride(a), stride(b));
  for (std::uint64_t row = 0; row < extent.rows; row += down ? max_repeats : 1) {
    for (std::uint64_t column = 0; column < extent.columns;) {
      const std::uint64_t lanes = std::min(repeat_floats, extent.columns - column);
      const std::uint64_t repeats =
          std::min(max_repeats, down ? extent.rows - row : (extent.columns - column) / lanes);
      issue(op, dst.at(row, column), a.at(row, column), b.at(row, column), lanes, repeats, strides);
      column += down ? lanes : lanes * repeats;
    }
  }
  vector_barrier();
}

/// Halves the rows until each fits a repeat, which is quicker than reducing every repeat and keeps sums a
/// tree. Returns where the columns that are left lie: in `spare`, unless they were few from the start.
__aicore__ inline Matrix fold(Arithmetic op, Matrix source, const Matrix& spare, Extent& extent) {
  while (extent.columns > repeat_floats) {
    const std::uint64_t kept = align_up(ceil_div(extent.columns, 2), repeat_floats);
    const std::uint64_t paired = extent.columns - kept;
    if (paired < kept && source.data.GetPhyAddr() != spare.data.GetPhyAddr()) {
      const std::uint64_t single = paired - paired % block_floats;
      combine(Arithmetic::maximum, spare.from(single), source.from(single), source.from(single),
              {extent.rows, kept - single});
    }
    combine(op, spare, source, source.from(kept), {extent.rows, paired});
    source = spare;
    extent.columns = kept;
  }
  return source;
}

template <typename Mask>
__aicore__ void reduce_blocks(Arithmetic op, const Floats& dst, const Floats& source, const Mask& mask,
                              std::uint64_t repeats, std::uint64_t repeat_stride) {
  const std::uint64_t stride = repeats > 1 ? repeat_stride : 0;
  if (op == Arithmetic::maximum) {
    AscendC::BlockReduceMax(dst, source, repeats, mask, 1, 1, stride);
  } else {
    AscendC::BlockReduceSum(dst, source, repeats, mask, 1, 1, stride);
  }
}

/// The sum or the maximum of each row, packed into `result`. `blocks` has a block for each row.
__aicore__ inline void reduce_rows(Arithmetic op, const Floats& result, const Matrix& source,
                                   const Matrix& spare, const Floats& blocks, Extent extent) {
  const Matrix folded = fold(op, source, spare, extent);
  for (std::uint64_t row = 0; row < extent.rows; row += max_repeats) {
    reduce_blocks(op, blocks[row * block_floats], folded.at(row, 0), extent.columns,
                  std::min(max_repeats, extent.rows - row), folded.row_blocks());
  }
  vector_barrier();
  const std::uint64_t filled = (std::uint64_t{1} << ceil_div(extent.columns, block_floats)) - 1;
  const std::uint64_t in_every_block[2] = {filled * 0x0101010101010101, 0};
  reduce_blocks(op, result, blocks, in_every_block, ceil_div(extent.rows, 8), 8);
  vector_barrier();
}

/// A matrix that has `values[row]` in every column, made in `blocks`.
__aicore__ inline Matrix spread_rows(const Floats& blocks, const Floats& values, std::uint64_t rows) {
  AscendC::Brcb(blocks, values, ceil_div(rows, 8), {});
  vector_barrier();
  return {blocks, block_floats, 0};
}

}  // namespace vusim::kernels
