// Vector instructions over matrices in the UB, with broadcasts and reductions along their rows.
#pragma once

#include <cstdint>

#include "ascendc/include/vusim/library/row_needs.h"
#include "ascendc/library/workspace.h"

namespace vusim::ascendc::norms {

/// A view of a tensor. Steps are in elements, and one of 0 repeats the same data.
struct Matrix {
  Operand origin{};
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  std::int64_t row_step = 0;
  std::int64_t strip_step = strip_columns;
  std::int64_t block_step = block_columns;

  /// A number for each row, which fills a block and stands for every column.
  static Matrix of_values(const Operand& blocks, std::int64_t rows);
  /// One row, which stands for every row.
  static Matrix of_vector(const Operand& row, std::int64_t columns) { return {row, 1, columns, 0}; }

  Matrix part(std::int64_t first_column, std::int64_t count) const;
  Matrix left(std::int64_t count) const { return part(0, count); }
  /// Its first row, standing for every row.
  Matrix first_row() const;
};

/// Element-wise work covers the columns of `dst`, and the rows of the operand that has most: up to most_rows.
class MatrixUnit {
 public:
  explicit MatrixUnit(Caller caller) : unit_(caller) {}

  void apply(Opcode op, const Matrix& dst, const Matrix& a, const Matrix& b = {});
  /// On f32 only.
  void apply(Opcode op, const Matrix& dst, const Matrix& a, double scalar);
  void fill(const Matrix& dst, std::uint64_t bits);
  /// To or from f32. It does nothing in place.
  void convert(const Matrix& dst, const Matrix& src);

  /// Gives each row's sum (vadd) or maximum (vmax) as `values`. `partials` needs a strip of each row, unless
  /// `x` is no wider than that, and may be `x` itself.
  void reduce(Opcode op, const Matrix& values, const Matrix& x, const Matrix& partials);
  /// Combines each strip of `x` into the one strip of `partials`.
  void fold(Opcode op, const Matrix& partials, const Matrix& x);
  /// Reduces each block of a single strip to one column of `dst`.
  void reduce_blocks(Opcode op, const Matrix& dst, const Matrix& strip);
  /// Fills 8 columns of `dst` with the reduction of `count` columns of the first block of `src`.
  void spread(Opcode op, const Matrix& dst, const Matrix& src, std::int64_t first_column, std::int64_t count);

  /// Between values and a tensor that has one element for each row. `spare` is a block for each row.
  void pack(const Operand& dst, const Matrix& values, const Matrix& spare);
  void unpack(const Matrix& values, const Operand& src, const Matrix& spare);

  VectorUnit& unit() { return unit_; }

 private:
  void issue(const Instruction& call, const Matrix& dst, const Matrix& a, const Matrix& b);

  VectorUnit unit_;
};

}  // namespace vusim::ascendc::norms
