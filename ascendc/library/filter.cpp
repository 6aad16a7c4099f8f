#include "ascendc/include/vusim/library/filter.h"

#include "ascendc/include/vusim/compare.h"
#include "ascendc/library/rows.h"

namespace vusim::ascendc {
namespace {

using enum ElementType;

/// In the order of `dropOutMode`. A padded mask has more in each row than the source needs.
enum class DropMode : std::uint8_t { by_shape, padded_bytes, bytes, bits, padded_bits };

DropMode mode_for(const AscendC::DropOutShapeInfo& shape) {
  if (shape.maskLastAxis >= shape.srcLastAxis) return DropMode::padded_bytes;
  return shape.maskLastAxis * 8 == shape.srcLastAxis ? DropMode::bits : DropMode::padded_bits;
}

void select_by_bits(VectorUnit& unit, const Operand& dst, const Operand& src, std::uint64_t scalar,
                    const Operand& bits, std::int64_t count) {
  unit.issue(selection(dst, bits, src, scalar, AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE), count);
}

}  // namespace

void select_by_elements(const Operand& dst, const Operand& src, std::uint64_t scalar, const Operand& mask,
                        CompareMode keep, const AscendC::SelectWithBytesMaskShapeInfo& shape,
                        const Operand& temporary, Caller caller) {
  Extent extent{shape.firstAxis, shape.srcLastAxis};
  if (extent.size() == 0 || !holds(src, extent.size(), caller)) return;
  if (shape.maskLastAxis == shape.srcLastAxis) extent = {1, extent.size()};
  // Only floats compare, and a cast keeps zero apart from the rest whatever the sign.
  const unsigned width = bits_of(mask.type);
  const RowView flags{as(width == 8 ? u8 : width == 16 ? s16 : s32, mask), shape.maskLastAxis};
  const ElementType compared = width == 32 ? f32 : f16;
  const std::int64_t lanes = per_repeat(compared);

  Workspace space(within(for_selecting, temporary), 2 * repeat_bytes, caller);
  VectorUnit unit(caller);
  const std::int64_t piece = space.piece(extent.columns, bytes_of(compared) + 1, lanes);
  const Operand numbers = space.take(compared, piece);
  const Operand bits = space.take(u8, piece / 8);
  for (std::int64_t row = 0; row < extent.rows; ++row) {
    in_pieces(extent.columns, piece, [&](std::int64_t column, std::int64_t count) {
      const std::int64_t first = row * extent.columns + column;
      unit.convert(numbers, flags.at(row, column), count);
      unit.issue(comparison(bits, numbers, 0, static_cast<AscendC::CMPMODE>(keep)), padded_to(lanes, count));
      select_by_bits(unit, slice(dst, first), slice(src, first), scalar, bits, count);
    });
  }
}

void drop_out(const Operand& dst, const Operand& src, const Operand& mask, std::uint32_t mode, float kept,
              const AscendC::DropOutShapeInfo& shape, const Operand& temporary, Caller caller) {
  const Extent extent{shape.firstAxis, shape.srcLastAxis};
  if (extent.size() == 0 || !holds(src, extent.size(), caller)) return;
  const DropMode layout = mode == 0 ? mode_for(shape) : static_cast<DropMode>(mode);
  if (layout < DropMode::bits) {
    const std::uint32_t pitch = layout == DropMode::bytes ? shape.srcLastAxis : shape.maskLastAxis;
    select_by_elements(dst, src, 0, mask, CompareMode::ne, {shape.firstAxis, shape.srcLastAxis, pitch},
                       temporary, caller);
  }
  VectorUnit unit(caller);
  if (layout == DropMode::bits) select_by_bits(unit, dst, src, 0, mask, extent.size());
  for (std::int64_t row = 0; layout == DropMode::padded_bits && row < extent.rows; ++row) {
    select_by_bits(unit, slice(dst, row * extent.columns), slice(src, row * extent.columns), 0,
                   slice(mask, row * shape.maskLastAxis), extent.columns);
  }
  unit.scalar(Opcode::vmuls, dst, dst, 1.0F / kept, extent.size());
}

}  // namespace vusim::ascendc
