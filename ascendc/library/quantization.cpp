#include "ascendc/include/vusim/library/quantization.h"

#include "ascendc/context.h"
#include "ascendc/library/formula.h"
#include "isa/number.h"

namespace vusim::ascendc {
namespace {

using namespace formula;
using enum ElementType;

std::int64_t size_of(const Operand& tensor) { return static_cast<std::int64_t>(elements_left(tensor)); }

/// The factor from its element `first` on.
Factor from(Factor factor, std::int64_t first) {
  factor.tensor = slice(factor.tensor, first);
  return factor;
}

Lanes times(const Lanes& x, const Factor& scale) {
  return scale.tensor.present() ? x * convert(x.type, lanes_of(scale.tensor)) : x * scale.scalar;
}

Lanes plus(const Lanes& x, const Factor& offset) {
  if (offset.tensor.present()) return x + convert(x.type, lanes_of(offset.tensor));
  return offset.scalar == 0 ? x : x + offset.scalar;
}

/// Sets `count` elements from `first` on to scale * (src + offset).
void restore(VectorUnit& unit, const Scaling& call, std::int64_t first, std::int64_t count,
             const Factor& scale, const Factor& offset) {
  const Lanes x = convert(call.dst.type == f16 ? f16 : f32, lanes_of(slice(call.src, first)));
  evaluate(unit, slice(call.dst, first), convert(call.dst.type, times(plus(x, offset), scale)),
           call.temporary, count);
}

std::int64_t first_given(std::initializer_list<std::int64_t> sizes) {
  for (const std::int64_t size : sizes) {
    if (size > 0) return size;
  }
  return 1;
}

}  // namespace

void quantize(const Scaling& call, std::int64_t channels, std::int64_t count, Caller caller) {
  if (count == whole_tensor) count = size_of(call.src);
  if (channels == whole_tensor) channels = size_of(call.scale.tensor);
  VectorUnit unit(caller);
  const auto row = [&](std::int64_t first, std::int64_t length) {
    const Lanes x = convert(f16, lanes_of(slice(call.src, first)));
    evaluate(unit, slice(call.dst, first), convert(s8, plus(times(x, call.scale), call.offset)),
             call.temporary, length);
  };
  // A count that is wrong goes to the checker as the author gave it.
  if (channels <= 0 || count <= 0 || count > size_of(call.src)) return row(0, count);
  in_pieces(count, channels, row);
}

void dequantize(const Scaling& call, AscendC::DequantParams shape, AscendC::DeQuantMode mode, Caller caller) {
  const std::uint32_t block = block_bytes / bytes_of(call.dst.type);
  const bool folds =
      shape.m == 1 && shape.calCount != 0 && shape.calCount % block == 0 && shape.n % shape.calCount == 0;
  if (folds && mode == AscendC::DEQUANT_WITH_SINGLE_ROW)
    shape = {shape.n / shape.calCount, shape.calCount, shape.calCount};
  const auto dst_row = static_cast<std::int64_t>(round_up(shape.n, block));

  VectorUnit unit(caller);
  const auto columns = [&](std::int64_t first, std::int64_t count, const Factor& scale,
                           const Operand& temporary) {
    for (std::int64_t row = 0; row < shape.m; ++row) {
      const Lanes x = convert(f32, lanes_of(slice(call.src, row * shape.n + first)));
      evaluate(unit, slice(call.dst, row * dst_row + first), convert(call.dst.type, times(x, scale)),
               temporary, count);
    }
  };
  if (bits_of(call.scale.tensor.type) != 64) return columns(0, shape.calCount, call.scale, call.temporary);

  // A 64-bit scale has an f32 in its low half.
  constexpr std::uint64_t bytes_each = 2 * sizeof(float);
  constexpr std::int64_t even_lanes = 1;
  const Opcode pick = current_arch() == Arch::v2201 ? Opcode::vreducev2 : Opcode::vreduce;
  Workspace workspace(call.temporary, bytes_each * block, caller);
  const std::int64_t piece = workspace.piece(shape.calCount, bytes_each, block);
  Factor scale = 0;
  scale.tensor = workspace.take(f32, piece);
  const Operand rest = workspace.take(f32, piece);
  in_pieces(shape.calCount, piece, [&](std::int64_t first, std::int64_t count) {
    const Operand pairs = as(f32, slice(call.scale.tensor, first));
    unit.issue({.op = pick, .dst = scale.tensor, .src0 = pairs, .argument = even_lanes}, 2 * count);
    columns(first, count, scale, rest);
  });
}

void antiquantize(const Scaling& call, bool transposed, std::int64_t k,
                  const AscendC::AntiQuantShapeInfo& shape, Caller caller) {
  VectorUnit unit(caller);
  const Factor& scale = call.scale;
  const Factor& offset = call.offset;
  if (!scale.tensor.present() || k <= 0) return restore(unit, call, 0, size_of(call.src), scale, offset);

  // The factors are n long one way, and have one entry for each group of k the other.
  const auto height = [&](std::int64_t otherwise) {
    return first_given({shape.scaleHeight, shape.offsetHeight, scale.height, offset.height, otherwise});
  };
  const auto width = [&](std::int64_t otherwise) {
    return first_given({shape.scaleWidth, shape.offsetWidth, scale.width, offset.width, otherwise});
  };
  const std::int64_t n = transposed ? height(size_of(call.src) / k) : width(size_of(call.src) / k);
  const std::int64_t groups =
      transposed ? width(size_of(scale.tensor) / n) : height(size_of(scale.tensor) / n);
  const std::int64_t group = (k + groups - 1) / groups;

  if (!transposed) {
    for (std::int64_t row = 0; row < k; ++row)
      restore(unit, call, row * n, n, from(scale, row / group * n), from(offset, row / group * n));
    return;
  }
  const auto element = [&](const Operand& tensor, std::int64_t index) {
    return tensor.present() ? static_cast<float>(to_double(tensor.type, unit.get(tensor, index))) : 0;
  };
  for (std::int64_t row = 0; row < n; ++row) {
    in_pieces(k, group, [&](std::int64_t first, std::int64_t count) {
      const std::int64_t index = row * groups + first / group;
      const float factor = element(scale.tensor, index);
      restore(unit, call, row * k + first, count, factor, element(offset.tensor, index));
    });
  }
}

}  // namespace vusim::ascendc
