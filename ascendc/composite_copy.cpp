// The copies that software builds from several instructions.
#include <algorithm>
#include <vector>

#include "ascendc/context.h"
#include "ascendc/include/vusim/copy.h"
#include "ascendc/include/vusim/state.h"
#include "ascendc/library/workspace.h"
#include "model/chip.h"

namespace vusim::ascendc {
namespace {

constexpr auto block = static_cast<std::int64_t>(block_bytes);
constexpr std::int64_t fractal_side = 16;

std::int64_t width_of(const Operand& tensor) { return static_cast<std::int64_t>(bytes_of(tensor.type)); }

/// Where each piece starts, in elements, with the innermost axis running fastest.
std::vector<std::int64_t> piece_offsets(const Sliced& side, std::uint32_t rank) {
  std::vector<std::int64_t> offsets{0};
  std::int64_t pitch = 1;
  for (std::uint32_t axis = 0; axis < rank; ++axis) {
    const AscendC::SliceInfo& info = side.axes[axis];
    const std::int64_t length = axis == 0 ? std::max(info.burstLen, 1U) * block / width_of(side.tensor) : 1;
    std::vector<std::int64_t> wider;
    for (std::int64_t at = info.startIndex; at <= info.endIndex; at += length + info.stride) {
      for (const std::int64_t inner : offsets) wider.push_back(at * pitch + inner);
    }
    offsets = std::move(wider);
    pitch *= info.shapeValue != 0 ? info.shapeValue : side.shape.shape[axis];
  }
  return offsets;
}

/// `rows` runs of `blocks` each, whose starts are a pitch apart, in elements.
void copy_rows(const Operand& dst, std::int64_t dst_pitch, const Operand& src, std::int64_t src_pitch,
               std::int64_t rows, std::int64_t blocks, Caller caller) {
  constexpr std::int64_t most_bursts = 4095;
  const std::int64_t lanes = block / width_of(src);
  const std::int64_t src_gap = src_pitch / lanes - blocks;
  const std::int64_t dst_gap = dst_pitch / lanes - blocks;
  const bool as_bursts = src_pitch % lanes == 0 && dst_pitch % lanes == 0 && src_gap >= 0 && dst_gap >= 0;
  in_pieces(rows, as_bursts ? most_bursts : 1, [&](std::int64_t first, std::int64_t count) {
    copy(slice(dst, first * dst_pitch), slice(src, first * src_pitch),
         as_bursts ? Transfer{count, blocks, src_gap, dst_gap} : Transfer{1, blocks}, caller);
  });
}

/// The last `count` elements of a row, in a block that zeros complete.
void copy_row_tail(const Operand& dst, const Operand& src, std::int64_t count, Caller caller) {
  const std::int64_t lanes = block / width_of(src);
  if (current_arch() == Arch::v2201)
    return copy_pad(dst, src, {1, count * width_of(src)}, {true, 0, lanes - count, 0}, caller);
  copy(dst, src, Transfer{1, 1}, caller);
  AscendC::PipeBarrier<PIPE_ALL>(caller);
  for (std::int64_t lane = count; lane < lanes; ++lane) set_element(dst, lane, 0, caller);
  AscendC::PipeBarrier<PIPE_ALL>(caller);
}

/// The hardware duplicates 32 bits at most, so a wider value takes a call for each half.
void fill_ub(const Operand& words, std::int64_t repeats, ElementType type, std::uint64_t bits,
             VectorUnit& unit) {
  for (unsigned width = bits_of(type); width < 64; width *= 2)
    bits = (bits & ~(~0ULL << width)) * (1 + (1ULL << width));
  const auto low = static_cast<std::uint32_t>(bits);
  const auto high = static_cast<std::uint32_t>(bits >> 32);
  const std::uint64_t odd_lanes[2]{0xAAAA'AAAA'AAAA'AAAA, 0};
  unit.issue({.op = Opcode::vector_dup, .dst = words, .scalar = low}, 64, repeats, {});
  if (high != low)
    unit.issue({.op = Opcode::vector_dup, .dst = words, .scalar = high}, odd_lanes, repeats, {});
}

void fill_by_scalar(const Operand& dst, std::int64_t count, std::uint64_t bits, Caller caller) {
  for (std::int64_t index = 0; index < count; ++index)
    caller.issue({.op = Opcode::set_value, .flag = true, .dst = slice(dst, index), .scalar = bits});
}

/// Returns how many elements it filled: 2002 copies only whole blocks, and the UB may be full.
std::int64_t fill_by_copies(const Operand& dst, std::int64_t total, std::uint64_t bits, Caller caller) {
  Workspace space({}, repeat_bytes, caller);
  const std::int64_t width = width_of(dst);
  const std::uint64_t bytes = std::min({round_up(total * width, repeat_bytes), space.bytes_left(),
                                        std::uint64_t{MachineConfig::scratch_bytes}});
  const auto repeats = static_cast<std::int64_t>(bytes / repeat_bytes);
  if (repeats == 0) return 0;

  VectorUnit unit(caller);
  const Operand source = as(dst.type, space.take(ElementType::u32, repeats * 64));
  fill_ub(as(ElementType::u32, source), repeats, dst.type, bits, unit);
  AscendC::PipeBarrier<PIPE_ALL>(caller);
  const std::int64_t whole = total * width / block * block / width;
  in_pieces(whole, repeats * 256 / width, [&](std::int64_t first, std::int64_t piece) {
    copy(slice(dst, first), source, piece, /*bypass_l2=*/false, caller);
  });
  if (whole == total || current_arch() != Arch::v2201) return whole;
  copy_pad(slice(dst, whole), source, {1, (total - whole) * width}, {}, caller);
  return total;
}

}  // namespace

void copy_slices(const Sliced& dst, const Sliced& src, std::uint32_t rank, Caller caller) {
  rank = std::min<std::uint32_t>(rank, AscendC::K_MAX_DIM);
  const std::vector<std::int64_t> to = piece_offsets(dst, rank);
  const std::vector<std::int64_t> from = piece_offsets(src, rank);
  for (std::size_t piece = 0; piece < std::min(to.size(), from.size()); ++piece)
    copy(slice(dst.tensor, to[piece]), slice(src.tensor, from[piece]), Transfer{1, src.axes->burstLen},
         caller);
}

void copy_to_fractals(const Operand& dst, const Operand& src, const AscendC::Nd2NzParams& shape,
                      Caller caller) {
  const std::int64_t lanes = block / width_of(src);
  const std::int64_t row_pitch = shape.dstNzNStride * lanes;
  for (std::int64_t matrix = 0; matrix < shape.ndNum; ++matrix) {
    in_pieces(shape.dValue, lanes, [&](std::int64_t column, std::int64_t count) {
      const Operand to = slice(dst, matrix * shape.dstNzMatrixStride + column * shape.dstNzC0Stride);
      const Operand from = slice(src, matrix * shape.srcNdMatrixStride + column);
      if (count == lanes) return copy_rows(to, row_pitch, from, shape.srcDValue, shape.nValue, 1, caller);
      for (std::int64_t row = 0; row < shape.nValue; ++row)
        copy_row_tail(slice(to, row * row_pitch), slice(from, row * shape.srcDValue), count, caller);
    });
  }
}

void copy_from_fractals(const Operand& dst, const Operand& src, const AscendC::Nz2NdParamsFull& shape,
                        Caller caller) {
  for (std::int64_t matrix = 0; matrix < shape.ndNum; ++matrix) {
    for (std::int64_t column = 0; column < shape.dValue; column += fractal_side) {
      copy_rows(slice(dst, matrix * shape.dstNdMatrixStride + column), shape.dstDStride,
                slice(src, matrix * shape.srcNdMatrixStride * fractal_side * fractal_side +
                               column * shape.srcNStride),
                fractal_side, shape.nValue, fractal_side * width_of(src) / block, caller);
    }
  }
}

void fill_gm(const Operand& dst, std::uint64_t count, std::uint64_t bits, Caller caller) {
  if (count == 0) return;
  // One element too many is enough for the checker to refuse a count that is far too large.
  const auto total = static_cast<std::int64_t>(std::min(count, elements_left(dst) + 1));
  AscendC::PipeBarrier<PIPE_ALL>(caller);
  const std::int64_t filled = fill_by_copies(dst, total, bits, caller);
  fill_by_scalar(slice(dst, filled), total - filled, bits, caller);
  AscendC::PipeBarrier<PIPE_ALL>(caller);
}

}  // namespace vusim::ascendc
