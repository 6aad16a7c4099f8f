#include "ascendc/library/norms/matrix.h"

#include <algorithm>
#include <array>

namespace vusim::ascendc::norms {
namespace {

constexpr std::int64_t longest_repeat_stride = 255;

std::int64_t lanes_of_block(const Operand& tensor) {
  return static_cast<std::int64_t>(block_bytes / bytes_of(tensor.type));
}

/// The operands of one instruction. Those that it lacks are empty, and so fit any form.
struct Views {
  std::array<Matrix, 3> all;

  bool are_contiguous(std::int64_t rows, std::int64_t columns) const {
    return std::ranges::all_of(all, [&](const Matrix& view) {
      const bool within_rows = (columns <= block_columns || view.block_step != 0) &&
                               (columns <= strip_columns || view.strip_step != 0);
      return !view.origin.present() || (within_rows && (rows == 1 || view.row_step == columns));
    });
  }

  bool can_repeat_over_rows() const {
    return std::ranges::all_of(all, [](const Matrix& view) {
      const std::int64_t lanes = lanes_of_block(view.origin);
      return view.row_step % lanes == 0 && view.row_step / lanes <= longest_repeat_stride;
    });
  }

  Instruction at(Instruction call, std::int64_t row, std::int64_t strip) const {
    for (const Role role : {Role::dst, Role::src0, Role::src1}) {
      const Matrix& view = all[static_cast<unsigned>(role)];
      call.operand(role) = slice(view.origin, row * view.row_step + strip * view.strip_step);
    }
    return call;
  }

  Strides repeating_by(std::int64_t Matrix::* step) const {
    const auto stride = [&](const Matrix& view) {
      return Stride{view.block_step / block_columns, view.*step / lanes_of_block(view.origin)};
    };
    return {stride(all[0]), stride(all[1]), stride(all[2])};
  }
};

/// A reduction by blocks counts the stride of its dst in groups of 8 results.
void issue_block_reduction(VectorUnit& unit, Opcode op, const Matrix& dst, const Matrix& src,
                           const Mask& mask, std::int64_t block_stride) {
  const Opcode by_blocks = op == Opcode::vadd ? Opcode::vcgadd : Opcode::vcgmax;
  unit.issue({.op = by_blocks, .dst = dst.origin, .src0 = src.origin}, mask, src.rows,
             {{1, dst.row_step / block_columns}, {block_stride, src.row_step / lanes_of_block(src.origin)}});
}

/// Room for 8 elements of each row in a tensor's type: the values themselves for f32, or else in `spare`.
Matrix in_type(ElementType type, const Matrix& values, const Matrix& spare) {
  const Operand blocks = type == ElementType::f32 ? values.origin : as(type, spare.origin);
  return {blocks, values.rows, block_columns, lanes_of_block(blocks)};
}

}  // namespace

Matrix Matrix::of_values(const Operand& blocks, std::int64_t rows) {
  return {blocks, rows, block_columns, block_columns, 0, 0};
}

Matrix Matrix::part(std::int64_t first_column, std::int64_t count) const {
  Matrix view = *this;
  view.origin = slice(origin, first_column);
  view.columns = count;
  return view;
}

Matrix Matrix::first_row() const { return {origin, 1, columns, 0, strip_step, block_step}; }

void MatrixUnit::apply(Opcode op, const Matrix& dst, const Matrix& a, const Matrix& b) {
  issue({.op = op}, dst, a, b);
}

void MatrixUnit::apply(Opcode op, const Matrix& dst, const Matrix& a, double scalar) {
  issue({.op = op, .scalar = to_bits(static_cast<float>(scalar))}, dst, a, {});
}

void MatrixUnit::fill(const Matrix& dst, std::uint64_t bits) {
  issue({.op = Opcode::vector_dup, .scalar = bits}, dst, {}, {});
}

void MatrixUnit::convert(const Matrix& dst, const Matrix& src) {
  if (dst.origin.type != src.origin.type) {
    const RoundMode round = dst.origin.type == ElementType::bf16 ? RoundMode::rint : RoundMode::none;
    issue({.op = Opcode::vconv, .round = round}, dst, src, {});
  } else if (dst.origin.address != src.origin.address) {
    apply(Opcode::vmuls, dst, src, 1.0);
  }
}

void MatrixUnit::reduce(Opcode op, const Matrix& values, const Matrix& x, const Matrix& partials) {
  Matrix strip = x;
  if (x.columns > strip_columns) {
    strip = partials.left(strip_columns);
    convert(strip, x);
    fold(op, strip, x.part(strip_columns, x.columns - strip_columns));
  }
  reduce_blocks(op, values, strip);
  spread(op, values, values, 0, whole_blocks(strip.columns) / block_columns);
}

void MatrixUnit::fold(Opcode op, const Matrix& partials, const Matrix& x) {
  Matrix total = partials.left(x.columns);
  total.strip_step = 0;
  apply(op, total, x, total);
}

void MatrixUnit::reduce_blocks(Opcode op, const Matrix& dst, const Matrix& strip) {
  issue_block_reduction(unit_, op, dst, strip, strip.columns, 1);
}

// With a block stride of 0, all 8 blocks of a repeat give the same result. Unlike vbrcb, that needs neither
// whole groups of 8 rows nor, on 2002, the scratch area.
void MatrixUnit::spread(Opcode op, const Matrix& dst, const Matrix& src, std::int64_t first_column,
                        std::int64_t count) {
  LaneMask lanes = 0;
  for (int block = 0; block < 8; ++block) {
    lanes |= first_lanes(count) << (block * lanes_of_block(src.origin) + first_column);
  }
  const std::uint64_t words[] = {static_cast<std::uint64_t>(lanes), static_cast<std::uint64_t>(lanes >> 64)};
  issue_block_reduction(unit_, op, dst, src, words, 0);
}

// The sum of a single lane is the one instruction that can put an element anywhere in a block.
void MatrixUnit::pack(const Operand& dst, const Matrix& values, const Matrix& spare) {
  const Matrix typed = in_type(dst.type, values, spare);
  convert(typed, values);
  unit_.issue({.op = Opcode::vcadd, .dst = dst, .src0 = typed.origin}, 1, values.rows, {{1, 1}, {1, 1}});
}

void MatrixUnit::unpack(const Matrix& values, const Operand& src, const Matrix& spare) {
  const std::int64_t lanes = lanes_of_block(src);
  const Matrix typed = in_type(src.type, values, spare);
  // Rows that are a block apart in src have the same lane, and share an instruction.
  for (std::int64_t row = 0; row < std::min(lanes, values.rows); ++row) {
    const Operand element = slice(src, row);
    const auto lane = static_cast<std::int64_t>(element.address % block_bytes / bytes_of(src.type));
    const std::int64_t count = (values.rows - row + lanes - 1) / lanes;
    spread(Opcode::vmax, {slice(typed.origin, row * lanes), count, block_columns, lanes * lanes},
           {slice(element, -lane), count, lanes, lanes}, lane, 1);
  }
  convert(values, typed);
}

// One instruction if the operands are contiguous; otherwise one for each strip or for each row, whichever are
// fewer.
void MatrixUnit::issue(const Instruction& call, const Matrix& dst, const Matrix& a, const Matrix& b) {
  const Views views{{dst, a, b}};
  const std::int64_t rows = std::max({dst.rows, a.rows, b.rows});
  const std::int64_t columns = dst.columns;
  const std::int64_t strips = columns / strip_columns;
  if (columns <= 0) return;
  if (views.are_contiguous(rows, columns)) return unit_.issue(views.at(call, 0, 0), rows * columns);

  if (strips <= rows && views.can_repeat_over_rows()) {
    return in_pieces(columns, strip_columns, [&](std::int64_t first, std::int64_t lanes) {
      unit_.issue(views.at(call, 0, first / strip_columns), lanes, rows,
                  views.repeating_by(&Matrix::row_step));
    });
  }
  const Strides strides = views.repeating_by(&Matrix::strip_step);
  const std::int64_t tail = columns % strip_columns;
  for (std::int64_t row = 0; row < rows; ++row) {
    in_pieces(strips, most_rows, [&](std::int64_t first, std::int64_t repeats) {
      unit_.issue(views.at(call, row, first), strip_columns, repeats, strides);
    });
    if (tail != 0) unit_.issue(views.at(call, row, strips), tail, 1, strides);
  }
}

}  // namespace vusim::ascendc::norms
