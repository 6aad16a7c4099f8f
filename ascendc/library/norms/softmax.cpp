#include "ascendc/include/vusim/library/softmax.h"

#include <numbers>

#include "ascendc/library/norms/rows.h"

namespace vusim::ascendc::norms {
namespace {

using enum Opcode;

/// One piece of a softmax, which works in `y`. If `old_max` is there, it continues from an earlier call.
void exponentiate(Rows& rows, const Softmax& call, const Matrix& y, const Matrix& x, const Matrix& old_max) {
  const bool continues = old_max.origin.present();
  const Matrix partials = rows.partials();
  const Matrix max = rows.values();
  const Matrix sum = rows.values();

  rows.find_max(max, x, partials);
  if (continues) {
    rows.write_values(call.own_max, max);
    rows.apply(vmax, max, max, old_max);
  }
  rows.apply(vsub, y, x, max);
  rows.apply(vexp, y, y);
  rows.find_sum(sum, y, partials);

  if (continues) {
    const Matrix& decay = old_max;
    const Matrix old_sum = rows.read_values(call.old_sum);
    rows.apply(vsub, decay, old_max, max);
    rows.apply(vexp, decay, decay);
    rows.apply(vmul, old_sum, old_sum, decay);
    rows.apply(vadd, sum, sum, old_sum);
    if (call.divides) rows.apply(vdiv, decay, old_sum, sum);
    rows.write_values(call.decay, decay);
  }
  if (call.divides) rows.apply(vdiv, y, y, sum);
  rows.write(call.dst, y);
  rows.write_values(call.max, max);
  rows.write_values(call.sum, sum);
}

/// SoftmaxFlashV3's 8 partial means of each row, in the 8 columns of a block. Mean i covers strip i, and
/// block i of each strip after the eighth.
Matrix partial_means(Rows& rows, const Matrix& x) {
  constexpr std::int64_t head = block_columns * strip_columns;
  const Matrix partials = rows.partials();
  const Matrix means = rows.values();
  for (std::int64_t strip = 0; strip < block_columns; ++strip) {
    rows.reduce_blocks(vadd, partials.part(strip * block_columns, block_columns),
                       x.part(strip * strip_columns, strip_columns));
  }
  rows.fold(vadd, partials, x.part(head, x.columns - head));
  rows.reduce_blocks(vadd, means, partials);
  rows.apply(vmuls, means, means, double{block_columns} / static_cast<double>(x.columns));
  return means;
}

/// All dimensions but the last make the rows.
RowShape flattened(const AscendC::ShapeInfo& info) {
  RowShape shape{.rows = 1, .columns = info.shape[info.shapeDim - 1]};
  for (int axis = 0; axis + 1 < info.shapeDim; ++axis) shape.rows *= info.shape[axis];
  if (info.originalShapeDim != 0) shape.valid = info.originalShape[info.originalShapeDim - 1];
  return shape;
}

}  // namespace

RowShape softmax_shape(const AscendC::SoftMaxShapeInfo& given, const AscendC::SoftmaxConfig& config,
                       const AscendC::ShapeInfo& src, const AscendC::SoftMaxTiling& tiling, ElementType type,
                       bool fractal) {
  RowShape shape{tiling.srcM, tiling.srcK};
  if (given.srcM != 0 || given.srcK != 0) {
    shape = {given.srcM, given.srcK, given.oriSrcK};
  } else if (config.oriSrcM != 0 && config.oriSrcK != 0) {
    const std::uint64_t padded =
        round_up(config.oriSrcK, fractal ? fractal_columns : block_bytes / bytes_of(type));
    shape = {config.oriSrcM, static_cast<std::int64_t>(padded), config.oriSrcK};
  } else if (src.shapeDim != 0) {
    shape = flattened(src);
  }
  shape.fractal = fractal;
  return shape;
}

void softmax(const Softmax& call, const RowShape& shape, Caller caller) {
  const bool continues = call.old_max.present();
  const RowNeeds& needs = continues || shape.packed ? softmax_flash_needs : softmax_needs;
  Rows rows(shape, call.src.type, needs, call.work, caller);
  rows.each_piece([&] {
    const Matrix y = rows.place(call.dst);
    const Matrix x = rows.read(call.src, y);
    exponentiate(rows, call, y, x, continues ? rows.read_values(call.old_max) : Matrix{});
  });
}

void shifted_softmax(const Softmax& call, const Operand& mean, const Operand& old_mean,
                     const AscendC::SoftMaxParams& params, Caller caller) {
  const double gain = params.alpha / (1.0 - params.alpha);
  const double turns = params.loopCnt;
  Rows rows({params.srcM, params.srcK}, call.src.type, softmax_flash_v3_needs, call.work, caller);
  rows.each_piece([&] {
    const Matrix y = rows.place(call.dst);
    const Matrix x = rows.read(call.src, y);
    const Matrix shifts = partial_means(rows, x);
    const Matrix new_mean = rows.values();
    const Matrix shift = rows.values();
    rows.spread(vadd, new_mean, shifts, 0, block_columns);
    rows.apply(vmuls, new_mean, new_mean, 1.0 / block_columns);

    Matrix old_max;
    if (call.old_max.present()) {
      const Matrix before = rows.read_values(old_mean);
      rows.apply(vaxpy, new_mean, before, turns - 1);
      rows.apply(vmuls, new_mean, new_mean, 1 / turns);
      old_max = rows.read_values(call.old_max);
      rows.apply(vsub, before, before, new_mean);
      rows.apply(vaxpy, old_max, before, gain);
    }

    // Each eighth of a row moves by gain * (its partial mean - the running mean).
    rows.apply(vsub, shifts, shifts, new_mean);
    rows.apply(vmuls, shifts, shifts, gain);
    const std::int64_t width = x.columns / block_columns;
    for (std::int64_t eighth = 0; eighth < block_columns; ++eighth) {
      rows.spread(vadd, shift, shifts, eighth, 1);
      rows.apply(vadd, y.part(eighth * width, width), x.part(eighth * width, width), shift);
    }
    exponentiate(rows, call, y, y, old_max);
    rows.write_values(mean, new_mean);
  });
}

void simple_softmax(const Softmax& call, const RowShape& shape, Caller caller) {
  Rows rows(shape, call.src.type, softmax_needs, call.work, caller);
  rows.each_piece([&] {
    const Matrix y = rows.place(call.dst);
    const Matrix x = rows.read(call.src, y);
    rows.apply(vsub, y, x, rows.read_values(call.max));
    rows.apply(vexp, y, y);
    rows.apply(vdiv, y, y, rows.read_values(call.sum));
    rows.write(call.dst, y);
  });
}

void log_softmax(const Softmax& call, const RowShape& shape, Caller caller) {
  Rows rows(shape, call.src.type, log_softmax_needs, call.work, caller);
  rows.each_piece([&] {
    const Matrix y = rows.place(call.dst);
    const Matrix x = rows.read(call.src, y);
    const Matrix powers = rows.matrix();
    const Matrix max = rows.values();
    const Matrix sum = rows.values();
    rows.find_max(max, x, powers);
    rows.apply(vsub, y, x, max);
    rows.apply(vexp, powers, y);
    rows.find_sum(sum, powers, powers);
    rows.write_values(call.max, max);
    rows.write_values(call.sum, sum);
    rows.apply(vln, sum, sum);
    rows.apply(vsub, y, y, sum);
    rows.apply(vmuls, y, y, std::numbers::log10e);
    rows.write(call.dst, y);
  });
}

void softmax_grad(const Operand& dst, const Operand& grad, const Operand& src, const Operand& work,
                  bool only_sum, const RowShape& shape, Caller caller) {
  Rows rows(shape, src.type, softmax_grad_needs, work, caller);
  rows.each_piece([&] {
    const Matrix x = rows.read(src, rows.place(src));
    const Matrix y = rows.matrix();
    const Matrix sum = rows.values();
    rows.apply(vmul, y, rows.read(grad, y), x);
    rows.find_sum(sum, y, y);
    if (only_sum) return rows.write_values(dst, sum);
    rows.apply(vsub, y, rows.read(grad, y), sum);
    rows.apply(vmul, y, y, x);
    rows.write(dst, y);
  });
}

bool replace_rows(const Operand& dst, const Operand& max, std::uint64_t from, std::uint64_t to,
                  const RowShape& shape, Caller caller) {
  MatrixUnit matrices(caller);
  const auto step = static_cast<std::int64_t>(shape.packed ? 1 : block_bytes / bytes_of(max.type));
  bool replaced = false;
  for (std::int64_t row = 0; row < shape.rows; ++row) {
    if (matrices.unit().get(max, row * step) != from) continue;
    each_slab(shape, dst, row, 1, [&](const Matrix& slab, std::int64_t) { matrices.fill(slab, to); });
    replaced = true;
  }
  return replaced;
}

}  // namespace vusim::ascendc::norms
