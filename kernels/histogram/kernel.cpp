// Each core counts its share of x on the scalar unit, into a row of the workspace. After a barrier each core
// sums its share of the bins over all the rows, on the vector pipe. Atomic adds would need y to start at
// zero, and 2002 has none for s32.
#include "kernels/histogram/kernel.h"

#include <algorithm>
#include <limits>
#include <type_traits>

#include "kernel_operator.h"
#include "kernels/device/tile_pipeline.h"
#include "kernels/histogram/binning.h"

namespace vusim::kernels {
namespace {

using AscendC::HardEvent;

struct Arguments {
  GM_ADDR x;
  GM_ADDR min;
  GM_ADDR max;
  GM_ADDR workspace;
};

/// Fills this core's row of the workspace.
template <typename Sample>
class Counter {
 public:
  __aicore__ Counter(TilePipeline& tiles, const HistogramTiling& tiling, const Arguments& arguments)
      : tiles_(tiles), tiling_(tiling), arguments_(arguments), core_(AscendC::GetBlockIdx()) {}

  __aicore__ void run() {
    Bounds bounds{static_cast<Value>(global_tensor<Sample>(arguments_.min).GetValue(0)),
                  static_cast<Value>(global_tensor<Sample>(arguments_.max).GetValue(0))};
    if (bounds.low == bounds.high) bounds = range_of_data();
    GM_ADDR row = arguments_.workspace + tiling_.row_offset(core_);
    if (tiling_.counts_in_ub != 0) {
      count_in_ub(row, bounds);
    } else {
      count_in_gm(row, bounds);
    }
  }

 private:
  static constexpr bool is_integer = std::is_integral_v<Sample>;
  using Value = std::conditional_t<is_integer, std::int64_t, float>;
  using Binning = std::conditional_t<is_integer, IntegerBinning, FloatBinning>;
  using Limits = std::numeric_limits<Value>;

  /// Holds nothing until it is given something.
  struct Bounds {
    Value low = Limits::max();
    Value high = Limits::lowest();

    __aicore__ bool holds(Value value) const { return low <= value && value <= high; }
    __aicore__ void extend(const Bounds& other) {
      *this = {std::min(low, other.low), std::max(high, other.high)};
    }
  };

  /// Visits this core's samples that lie within the bounds.
  template <typename Visit>
  __aicore__ void scan(const Bounds& bounds, const Visit& visit) {
    const Range share = tiling_.schedule.share(core_, tiling_.x_bytes, cache_line_bytes);
    tiles_.stream(global_tensor(arguments_.x), share, [&](Range bytes, const LocalBytes& tile) {
      // The vector pipe has waited for this tile alone; MTE2_S would also wait for those loading behind it.
      fence<HardEvent::V_S>();
      const auto samples = tile.ReinterpretCast<Sample>();
      for (std::uint64_t index = 0; index < bytes.size() / sizeof(Sample); ++index) {
        // NOLINTNEXTLINE(bugprone-signed-char-misuse): an s8 sample is a number, and keeps its sign
        const auto value = static_cast<Value>(samples.GetValue(index));
        if (bounds.holds(value)) visit(value);
      }
      fence<HardEvent::S_MTE2>();
    });
  }

  __aicore__ Bounds range_of_data() {
    const auto extremes_of = [&](std::uint64_t core) {
      return global_tensor<Value>(arguments_.workspace + tiling_.extremes_offset(core));
    };
    const Bounds finite{Limits::lowest(), Limits::max()};
    Bounds range;
    scan(finite, [&](Value value) { range.extend({value, value}); });
    auto own = extremes_of(core_);
    own.SetValue(0, range.low);
    own.SetValue(1, range.high);
    flush_line(own);

    AscendC::SyncAll();
    for (std::uint64_t core = 0; core < tiling_.schedule.cores; ++core) {
      range.extend({extremes_of(core).GetValue(0), extremes_of(core).GetValue(1)});
    }
    return range;
  }

  template <typename Counts>
  __aicore__ void count(Counts counts, const Bounds& bounds) {
    const Binning binning(bounds.low, bounds.high, tiling_.bins);
    scan(bounds, [&](Value value) {
      const std::uint32_t bin = binning.bin_of(value);
      counts.SetValue(bin, counts.GetValue(bin) + 1);
    });
  }

  __aicore__ void count_in_ub(GM_ADDR row, const Bounds& bounds) {
    const std::uint64_t length = tiling_.row_bytes() / sizeof(std::int32_t);
    GetTPipePtr()->InitBuffer(counts_, tiling_.row_bytes());
    const auto counts = counts_.Get<std::int32_t>();
    AscendC::Duplicate(counts, std::int32_t{0}, length);
    fence<HardEvent::V_S>();
    count(counts, bounds);
    fence<HardEvent::S_MTE3>();
    AscendC::DataCopy(global_tensor<std::int32_t>(row), counts, length);
  }

  /// One pass however many bins there are. The row is cleared through the same cache that counts in it.
  __aicore__ void count_in_gm(GM_ADDR row, const Bounds& bounds) {
    auto pairs = global_tensor<std::uint64_t>(row);
    for (std::uint64_t pair = 0; pair < tiling_.row_bytes() / sizeof(std::uint64_t); ++pair)
      pairs.SetValue(pair, 0);
    count(global_tensor<std::int32_t>(row), bounds);
    AscendC::DataCacheCleanAndInvalid<std::uint64_t, AscendC::CacheLine::ENTIRE_DATA_CACHE>(pairs);
  }

  TilePipeline& tiles_;
  const HistogramTiling& tiling_;
  const Arguments& arguments_;
  std::uint64_t core_;
  Scratch counts_;
};

__aicore__ void count_share(TilePipeline& tiles, const HistogramTiling& tiling, const Arguments& arguments) {
  switch (tiling.type) {
    case SampleType::f16: return Counter<half>(tiles, tiling, arguments).run();
    case SampleType::f32: return Counter<float>(tiles, tiling, arguments).run();
    case SampleType::s8: return Counter<std::int8_t>(tiles, tiling, arguments).run();
    case SampleType::u8: return Counter<std::uint8_t>(tiles, tiling, arguments).run();
    case SampleType::s16: return Counter<std::int16_t>(tiles, tiling, arguments).run();
    case SampleType::s32: return Counter<std::int32_t>(tiles, tiling, arguments).run();
    case SampleType::s64: return Counter<std::int64_t>(tiles, tiling, arguments).run();
  }
}

/// Computes these bytes of y.
__aicore__ void sum_rows(const LocalBytes& result, TilePipeline& tiles, const HistogramTiling& tiling,
                         const GlobalBytes& workspace, Range bytes) {
  const std::uint64_t bins = bytes.size() / sizeof(std::int32_t);
  const auto sums = result.ReinterpretCast<std::int32_t>();
  AscendC::Duplicate(sums, std::int32_t{0}, bins);
  vector_barrier();
  tiles.stream(
      tiling.schedule.cores,
      [&](std::uint64_t core, const LocalBytes& tile) {
        tiles.load(tile, workspace[tiling.row_offset(core) + bytes.begin], bytes.size());
      },
      [&](std::uint64_t /*core*/, const LocalBytes& tile) {
        AscendC::Add(sums, sums, tile.ReinterpretCast<std::int32_t>(), bins);
        vector_barrier();
      });
  if (tiling.float_output != 0)
    AscendC::Cast(result.ReinterpretCast<float>(), sums, AscendC::RoundMode::CAST_NONE, bins);
}

}  // namespace

__global__ __aicore__ void histogram_kernel(GM_ADDR x, GM_ADDR min, GM_ADDR max, GM_ADDR y, GM_ADDR workspace,
                                            GM_ADDR tiling_data) {
  const auto tiling = read_tiling<HistogramTiling>(tiling_data);
  const Schedule& schedule = tiling.schedule;
  AscendC::TPipe pipe;
  TilePipeline tiles(pipe, schedule, schedule.tile_bytes, schedule.tile_bytes);

  count_share(tiles, tiling, {x, min, max, workspace});
  AscendC::SyncAll();

  const Range share = schedule.share(AscendC::GetBlockIdx(), tiling.y_bytes(), cache_line_bytes);
  for (std::uint64_t step = 0; step < share.tiles(schedule.tile_bytes); ++step) {
    const Range bytes = share.tile(step, schedule.tile_bytes);
    tiles.emit(global_tensor(y)[bytes.begin], bytes.size(), [&](const LocalBytes& result) {
      sum_rows(result, tiles, tiling, global_tensor(workspace), bytes);
    });
  }
}

}  // namespace vusim::kernels
