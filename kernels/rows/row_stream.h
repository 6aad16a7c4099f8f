// Takes a core's rows through the stages of a row operator.
//
// A stage measures a statistic of each row, and then applies it to the row. Rows that fit a tile are batched,
// and pass every stage in one visit. A longer row is read once for each stage and once more for the result,
// and each visit first applies the statistics that are known by then.
#pragma once

#include <array>
#include <cstdint>

#include "kernel_operator.h"
#include "kernels/device/row_copies.h"
#include "kernels/device/tile_pipeline.h"
#include "kernels/rows/kernel.h"
#include "kernels/rows/matrix.h"

namespace vusim::kernels {

enum class Statistic : std::uint8_t { maximum, sum, sum_of_squares };

/// A tile as f32, and what a stage may use on it.
struct Batch {
  Matrix values;
  Extent extent;
  std::array<Matrix, 2> weights;

  /// With the padding between the rows.
  __aicore__ std::uint64_t count() const { return extent.rows * values.row_step; }
};

/// `Stages` has an array `statistics`; `settle(tiling, stage, values, spare, rows)`, which finishes a
/// complete statistic in place; and `apply(stage, result, batch, statistic)`.
template <typename Stages>
class RowStream {
 public:
  __aicore__ RowStream(AscendC::TPipe& pipe, const RowTiling& tiling, GM_ADDR x, GM_ADDR y,
                       std::array<GlobalBytes, 2> weights = {})
      : tiling_(tiling),
        layout_(tiling.layout),
        tiles_(pipe, tiling.schedule, layout_.input(), layout_.output()),
        x_(global_tensor(x)),
        y_(global_tensor(y)),
        weights_(weights),
        share_(tiling.schedule.share(AscendC::GetBlockIdx(), tiling.rows, tiling.share_rows)),
        parts_(ceil_div(tiling.columns, layout_.width)) {
    if (layout_.widens()) pipe.InitBuffer(widened_, layout_.floats());
    pipe.InitBuffer(spare_, layout_.floats());
    if (layout_.weights > 0) pipe.InitBuffer(float_weights_, layout_.float_weights());
    pipe.InitBuffer(vectors_, row_vectors * layout_.row_vector());
    pipe.InitBuffer(blocks_, layout_.row_blocks());
  }

  __aicore__ void run() {
    tiles_.stream(
        share_.tiles(layout_.rows) * passes() * parts_,
        [&](std::uint64_t step, const LocalBytes& tile) { fetch(visit_at(step), tile); },
        [&](std::uint64_t step, const LocalBytes& tile) { use(visit_at(step), tile); });
    AscendC::ResetMask();
  }

 private:
  static constexpr std::uint64_t stages = Stages::statistics.size();
  static_assert(stages + 3 <= row_vectors);

  struct Visit {
    Range rows;
    Range columns;
    std::uint64_t pass;
    bool brings_weights;
  };

  __aicore__ bool whole_rows() const { return parts_ == 1; }
  __aicore__ std::uint64_t passes() const { return whole_rows() ? 1 : stages + 1; }
  __aicore__ std::uint64_t bytes(std::uint64_t elements) const { return elements * layout_.element_bytes; }
  __aicore__ std::uint64_t offset(const Visit& visit) const {
    return bytes(visit.rows.begin * tiling_.columns + visit.columns.begin);
  }
  __aicore__ Floats vector(std::uint64_t index) {
    return vectors_.Get<float>()[index * layout_.row_vector() / sizeof(float)];
  }

  __aicore__ Visit visit_at(std::uint64_t step) const {
    const std::uint64_t pass = step / parts_ % passes();
    return {share_.tile(step / parts_ / passes(), layout_.rows),
            Range{0, tiling_.columns}.tile(step % parts_, layout_.width), pass,
            whole_rows() ? step == 0 : pass == stages};
  }

  __aicore__ void fetch(const Visit& visit, const LocalBytes& tile) const {
    const std::uint64_t run = bytes(visit.columns.size());
    load_rows(tiling_.schedule, tile, x_[offset(visit)], visit.rows.size(), run, bytes(tiling_.columns));
    for (std::uint64_t index = 0; visit.brings_weights && index < layout_.weights; ++index)
      tiles_.load(tile[layout_.weight_offset(index)], weights_[index][bytes(visit.columns.begin)], run);
  }

  __aicore__ void widen(const Floats& floats, const LocalBytes& source, std::uint64_t count) const {
    if (layout_.widens()) {
      AscendC::Cast(floats, source.ReinterpretCast<half>(), AscendC::RoundMode::CAST_NONE, count);
    } else {
      AscendC::DataCopy(floats, source.ReinterpretCast<float>(), count);
    }
    vector_barrier();
  }

  /// f32 rows are worked on where they landed.
  __aicore__ Batch open(const Visit& visit, const LocalBytes& tile) {
    const std::uint64_t pitch = align_up(visit.columns.size(), AscendC::ONE_BLK_SIZE / layout_.element_bytes);
    Batch batch{{layout_.widens() ? widened_.Get<float>() : tile.ReinterpretCast<float>(), pitch},
                {visit.rows.size(), visit.columns.size()},
                {}};
    if (layout_.widens()) widen(batch.values.data, tile, batch.count());
    for (std::uint64_t index = 0; index < layout_.weights; ++index) {
      batch.weights[index].data = float_weights_.Get<float>()[index * layout_.width];
      if (visit.brings_weights) widen(batch.weights[index].data, tile[layout_.weight_offset(index)], pitch);
    }
    return batch;
  }

  __aicore__ void use(const Visit& visit, const LocalBytes& tile) {
    const Batch batch = open(visit, tile);
    for (std::uint64_t stage = 0; stage < stages; ++stage) {
      if (whole_rows() || stage == visit.pass) {
        measure(stage, visit, batch);
        if (!whole_rows()) return;
      }
      if (stage + 1 < stages) apply(stage, batch.values.data, batch);
    }
    emit(visit, batch);
  }

  __aicore__ void measure(std::uint64_t stage, const Visit& visit, const Batch& batch) {
    const Statistic statistic = Stages::statistics[stage];
    const Arithmetic op = statistic == Statistic::maximum ? Arithmetic::maximum : Arithmetic::add;
    const Matrix spare{spare_.Get<float>(), batch.values.row_step};
    const bool squares = statistic == Statistic::sum_of_squares;
    if (squares)
      combine(Arithmetic::multiply, spare.data, batch.values.data, batch.values.data, batch.count());

    const bool first = visit.columns.begin == 0;
    const Floats total = vector(stage);
    const Floats part = vector(stages);
    reduce_rows(op, first ? total : part, squares ? spare : batch.values, spare, blocks_.Get<float>(),
                batch.extent);
    if (!first && op == Arithmetic::maximum) combine(op, total, total, part, 1);
    if (!first && op == Arithmetic::add) accumulate(total, part, visit.columns.begin > layout_.width);
    if (visit.columns.end == tiling_.columns) Stages::settle(tiling_, stage, total, part, batch.extent.rows);
  }

  /// Kahan's summation, so that the error does not grow with the number of tiles in a row.
  __aicore__ void accumulate(const Floats& total, const Floats& part, bool has_excess) {
    const Floats excess = vector(stages + 1);
    const Floats next = vector(stages + 2);
    if (has_excess) combine(Arithmetic::subtract, part, part, excess, 1);
    combine(Arithmetic::add, next, total, part, 1);
    combine(Arithmetic::subtract, excess, next, total, 1);
    combine(Arithmetic::subtract, excess, excess, part, 1);
    combine(Arithmetic::add, total, total, part, 1);
  }

  __aicore__ void apply(std::uint64_t stage, const Floats& result, const Batch& batch) {
    Stages::apply(stage, {result, batch.values.row_step}, batch,
                  spread_rows(blocks_.Get<float>(), vector(stage), batch.extent.rows));
  }

  /// Applies the last stage on the way out.
  __aicore__ void emit(const Visit& visit, const Batch& batch) {
    tiles_.emit(
        [&](const LocalBytes& tile) {
          apply(stages - 1, layout_.widens() ? batch.values.data : tile.ReinterpretCast<float>(), batch);
          if (!layout_.widens()) return;
          AscendC::Cast(tile.ReinterpretCast<half>(), batch.values.data, AscendC::RoundMode::CAST_NONE,
                        batch.count());
          vector_barrier();
        },
        [&](const LocalBytes& tile) {
          store_rows(tiling_.schedule, y_[offset(visit)], tile, visit.rows.size(),
                     bytes(visit.columns.size()), bytes(share_.end * tiling_.columns) - offset(visit));
        });
  }

  RowTiling tiling_;
  RowLayout layout_;
  TilePipeline tiles_;
  GlobalBytes x_;
  GlobalBytes y_;
  std::array<GlobalBytes, 2> weights_;
  Range share_;
  std::uint64_t parts_;  // tiles in a row
  Scratch widened_;
  Scratch spare_;
  Scratch float_weights_;
  Scratch vectors_;
  Scratch blocks_;
};

}  // namespace vusim::kernels
