#include "ascendc/include/vusim/library/broadcast.h"

#include "ascendc/context.h"
#include "ascendc/include/vusim/elementwise.h"
#include "ascendc/library/gather.h"
#include "ascendc/library/rows.h"
#include "isa/number.h"

namespace vusim::ascendc {
namespace {

Extent extent_of(int rank, const std::uint32_t* shape) { return {rank == 2 ? shape[0] : 1, shape[rank - 1]}; }

/// Each element becomes a block, and each block a row.
void repeat_column(const Operand& dst, const Operand& src, Extent extent, const Operand& temporary,
                   Caller caller) {
  const ElementType type = bits_like(src.type);
  const std::int64_t lanes = per_block(type);
  const std::int64_t group = blocks_per_repeat;
  Workspace space(within(for_gathering, temporary), static_cast<std::uint64_t>(lanes) * block_bytes, caller);
  VectorUnit unit(caller);
  const std::int64_t piece = space.piece(std::min<std::int64_t>(extent.rows, 1024), block_bytes, lanes);
  const Operand blocks = space.take(type, piece * lanes);
  RowView spread{blocks, lanes};
  spread.first.block_stride = 0;
  in_pieces(extent.rows, piece, [&](std::int64_t row, std::int64_t rows) {
    unit.issue(unary(Opcode::vbrcb, blocks, slice(to_block_end(as(type, src)), row)), {},
               groups_of(group, rows), {});
    move_rows(unit, {rows, extent.columns}, RowView{dst, extent.columns}.from(row), spread);
  });
}

/// `start + times * step`
std::uint64_t advance(ElementType type, std::uint64_t start, std::uint64_t step, std::int64_t times) {
  if (!is_float(type)) return (start + step * static_cast<std::uint64_t>(times)) & low_bits(bits_of(type));
  return round_to_float(type, to_double(type, start) + to_double(type, step) * static_cast<double>(times));
}

}  // namespace

void broadcast(const Operand& dst, const Operand& src, int rank, const std::uint32_t* dst_shape,
               const std::uint32_t* src_shape, const Operand& temporary, Caller caller) {
  Extent to = extent_of(rank, dst_shape);
  Extent from = extent_of(rank, src_shape);
  if (to.size() == 0 || from.size() == 0 || !holds(dst, to.size(), caller)) return;
  if (from.size() == 1 || from.size() == to.size()) {
    to = {1, to.size()};
    from = {1, from.size()};
  }

  const Operand spare = apart_from(dst, to.size(), apart_from(src, from.size(), temporary));
  const unsigned bits = bits_of(src.type);
  const bool aligned = to.columns % (to.rows == 1 ? (bits == 8 ? 2 : 1) : per_block(src.type)) == 0;
  if (aligned && !overlap(dst, to.size(), src, from.size())) {
    if (from.rows == 1 && from.columns == to.columns) {
      VectorUnit unit(caller);
      return move_rows(unit, to, {dst, to.columns}, {src, 0});
    }
    // On 2002 vbrcb would destroy the scratch area, which may be the workspace.
    if (from.rows == to.rows && from.columns == 1 && (bits == 16 || bits == 32) &&
        current_arch() == Arch::v2201)
      return repeat_column(dst, src, to, spare, caller);
  }
  const IndexMap map = index_map(to.size(), [&](std::int64_t index) {
    return index / to.columns % from.rows * from.columns + index % to.columns % from.columns;
  });
  rearrange(dst, src, map, spare, caller);
}

void progression(const Operand& dst, std::uint64_t first, std::uint64_t step, std::int64_t count,
                 Caller caller) {
  if (count <= 0 || !holds(dst, count, caller)) return;
  Operand terms = to_block_end(dst);
  if (terms.type == ElementType::u32) terms.type = ElementType::s32;
  if (terms.type == ElementType::u16) terms.type = ElementType::s16;
  const std::int64_t block = per_block(terms.type);

  VectorUnit unit(caller);
  unit.hand_over(Pipe::v, Pipe::s);
  for (std::int64_t index = 0; index < std::min(count, block); ++index)
    set_element(terms, index, advance(terms.type, first, step, index), caller);
  unit.hand_over(Pipe::s, Pipe::v);
  for (std::int64_t done = block; done < count; done *= 2) {
    unit.issue(with_scalar(Opcode::vadds, slice(terms, done), terms, advance(terms.type, 0, step, done)),
               std::min(done, padded_to(block, count) - done));
  }
}

}  // namespace vusim::ascendc
