// The high-level calls that reduce, sort or move, against their definitions. Auto-sync is off, and every
// tensor is just large enough and starts undefined.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <numeric>
#include <random>
#include <vector>

#include "ascendc/launch.h"
#include "kernel_operator.h"
#include "model/chip.h"
#include "tiling/tiling_api.h"

namespace {

using namespace AscendC;
using std::uint32_t;
using vusim::Arch;
using Values = std::vector<double>;
using Dims = std::array<uint32_t, 2>;

/// One launch: tensors are made, a call runs, and its results are read through the checker.
class Bench {
 public:
  explicit Bench(Arch arch) : chip_(config_for(arch), 1) {}

  template <class T>
  LocalTensor<T> empty(std::size_t count) {
    return memory_.Alloc<T>(vusim::round_up(count, vusim::block_bytes / sizeof(T)));
  }

  /// A NaN stands for an element that stays undefined.
  template <class T>
  LocalTensor<T> with(const Values& values) {
    const LocalTensor<T> tensor = empty<T>(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!std::isnan(values[i])) tensor.SetValue(i, values[i]);
    }
    PipeBarrier<PIPE_ALL>();
    return tensor;
  }

  /// A NaN stands for an element that is not looked at.
  template <class T>
  static void expect(const LocalTensor<T>& tensor, const Values& expected, double tolerance = 0) {
    PipeBarrier<PIPE_ALL>();
    for (std::size_t i = 0; i < expected.size(); ++i) {
      if (std::isnan(expected[i])) continue;
      ASSERT_NEAR(static_cast<double>(tensor.GetValue(i)), expected[i], tolerance) << "element " << i;
    }
    PipeBarrier<PIPE_ALL>();
  }

  /// The findings that are errors or warnings.
  std::vector<std::string> run(const std::function<void(Bench&)>& kernel) {
    vusim::ascendc::launch(chip_, [&] { kernel(*this); });
    std::vector<std::string> found;
    for (const vusim::Finding& finding : chip_.findings().all()) {
      if (finding.severity == vusim::Severity::error || finding.severity == vusim::Severity::warning)
        found.push_back(std::string(name_of(finding.rule)) + ": " + finding.message);
    }
    return found;
  }

 private:
  static vusim::MachineConfig config_for(Arch arch) {
    vusim::MachineConfig config{.arch = arch};
    config.auto_sync = false;
    return config;
  }

  vusim::Chip chip_;
  LocalMemAllocator<> memory_;
};

void on(Arch arch, const std::function<void(Bench&)>& kernel) {
  SCOPED_TRACE(name_of(arch));
  EXPECT_EQ(Bench(arch).run(kernel), std::vector<std::string>{});
}

void on_both(const std::function<void(Bench&)>& kernel) {
  on(Arch::v2201, kernel);
  on(Arch::v2002, kernel);
}

Values table(uint32_t rows, uint32_t columns, const std::function<double(uint32_t, uint32_t)>& at) {
  Values values(std::size_t{rows} * columns);
  for (uint32_t i = 0; i < values.size(); ++i) values[i] = at(i / columns, i % columns);
  return values;
}

/// Whole numbers, on which sums are exact. Columns from `columns` to `pitch` are undefined.
Values random_rows(uint32_t rows, uint32_t columns, uint32_t pitch, int low, int high) {
  std::mt19937 random(rows * 7919 + columns);
  return table(rows, pitch, [&](uint32_t, uint32_t column) {
    return column < columns ? static_cast<double>(low + static_cast<int>(random() % (high - low + 1))) : NAN;
  });
}

Values counting(uint32_t count) {
  return table(1, count, [](uint32_t, uint32_t i) { return i; });
}

template <class T>
uint32_t padded(uint32_t count) {
  return vusim::round_up(count, 32 / sizeof(T));
}

std::string text(Dims dims) { return std::to_string(dims[0]) + " x " + std::to_string(dims[1]); }

const platform_ascendc::PlatformAscendC platform(nullptr);

template <class T>
void check_broadcast(Dims from, Dims to, bool in_place = false) {
  SCOPED_TRACE(text(from) + " to " + text(to) + ", bytes " + std::to_string(sizeof(T)));
  const Values src = random_rows(from[0], from[1], from[1], std::is_unsigned_v<T> ? 0 : -128, 127);
  on_both([&](Bench& bench) {
    uint32_t most = 0, least = 0;
    GetBroadCastMaxMinTmpSize(platform, ge::Shape({from[0], from[1]}), ge::Shape({to[0], to[1]}), sizeof(T),
                              false, most, least);
    Values stored = src;
    if (in_place) stored.resize(std::size_t{to[0]} * to[1], NAN);
    const LocalTensor<T> x = bench.with<T>(stored);
    const LocalTensor<T> y = in_place ? x : bench.empty<T>(to[0] * to[1]);
    Broadcast<T, 2, 1>(y, x, to.data(), from.data(), bench.empty<std::uint8_t>(least));
    Bench::expect(y, table(to[0], to[1], [&](uint32_t row, uint32_t column) {
                    return src[row % from[0] * from[1] + column % from[1]];
                  }));
  });
}

TEST(Shapes, BroadcastRepeatsRowsAndColumns) {
  for (const Dims to : {Dims{3, 32}, {300, 32}, {37, 5}, {2, 2080}, {5, 161}, {1, 77}}) {
    for (const Dims from : {Dims{to[0], 1}, {1, to[1]}, {1, 1}, to}) {
      check_broadcast<float>(from, to);
      check_broadcast<half>(from, to);
      check_broadcast<std::int8_t>(from, to);
    }
  }
  check_broadcast<std::int64_t>({9, 1}, {9, 12});
  check_broadcast<float>({9, 1}, {9, 16}, true);
}

template <class T>
void check_arange(double first, double step, uint32_t count, double tolerance) {
  on_both([&](Bench& bench) {
    const LocalTensor<T> y = bench.empty<T>(count);
    ArithProgression<T>(y, static_cast<T>(first), static_cast<T>(step), count);
    Bench::expect(y, table(1, count, [&](uint32_t, uint32_t i) { return first + step * i; }), tolerance);
  });
}

TEST(Shapes, ArangeCounts) {
  for (const uint32_t count : {1, 7, 17, 100, 1000}) {
    check_arange<half>(-5, 2, count, 0);
    check_arange<std::int16_t>(9, -3, count, 0);
    check_arange<std::int32_t>(1 << 30, 1001, count, 0);
    check_arange<float>(0.3F, 0.7F, count, std::log2(2 * count) * (0.7 * count) * 0x1p-24);
  }
}

using Fold = std::function<double(double, double)>;

Values folded(const Values& src, Dims shape, uint32_t pitch, bool last_axis, const Fold& fold) {
  return table(1, shape[last_axis ? 0 : 1], [&](uint32_t, uint32_t kept) {
    const auto at = [&](uint32_t i) { return last_axis ? src[kept * pitch + i] : src[i * pitch + kept]; };
    double result = at(0);
    for (uint32_t i = 1; i < shape[last_axis ? 1 : 0]; ++i) result = fold(result, at(i));
    return result;
  });
}

Values scaled(Values values, double factor) {
  for (double& value : values) value *= factor;
  return values;
}

const std::vector<Dims> matrices{{1, 1}, {3, 5}, {300, 33}, {7, 200}, {2, 4500}, {70, 130}};

TEST(Shapes, SumAndMeanReduceRows) {
  for (const Dims shape : matrices) {
    SCOPED_TRACE(text(shape));
    const uint32_t inner = padded<half>(shape[1]);
    const Values src = random_rows(shape[0], shape[1], inner, -3, 3);
    const Values sums = folded(src, shape, inner, true, std::plus());
    on_both([&](Bench& bench) {
      uint32_t most = 0, least = 0;
      GetMeanMaxMinTmpSize(shape[1], 2, 4, false, most, least);
      const auto tmp = bench.empty<std::uint8_t>(least);
      const auto floats = bench.empty<float>(shape[0]);
      const auto halves = bench.empty<half>(shape[0]);
      const auto x = bench.with<half>(src);
      Sum(floats, bench.with<float>(src), tmp, {shape[0], inner, shape[1]});
      Bench::expect(floats, sums);
      Sum(halves, x, tmp, {shape[0], inner, shape[1]});
      Bench::expect(halves, sums);
      Mean<half, float>(halves, x, tmp, {shape[0], inner, shape[1]});
      Bench::expect(halves, scaled(sums, 1.0 / shape[1]), 3 * 0x1p-11);
    });
  }
}

template <class Axes>
void check_patterns(Dims shape) {
  SCOPED_TRACE(text(shape));
  const auto larger = [](double a, double b) { return std::max(a, b); };
  const auto smaller = [](double a, double b) { return std::min(a, b); };
  const auto check = [&]<class T>(T /*type*/, const Values& src, const Fold& fold, auto call,
                                  double factor = 1) {
    on(Arch::v2201, [&](Bench& bench) {
      const Values expected = scaled(folded(src, shape, padded<T>(shape[1]), Axes::last_axis, fold), factor);
      const LocalTensor<T> y = bench.empty<T>(expected.size());
      call(y, bench.with<T>(src), bench.empty<std::uint8_t>(vusim::ascendc::for_scanning.least), shape.data(),
           true, vusim::ascendc::Caller());
      Bench::expect(y, expected, factor == 1 ? 0 : 100 * 0x1p-23);
    });
  };
  const Values floats = random_rows(shape[0], shape[1], padded<float>(shape[1]), -99, 99);
  const Values halves = random_rows(shape[0], shape[1], padded<half>(shape[1]), -999, 999);
  Values factors = floats;
  for (double& value : factors) value = std::isnan(value) ? value : value > 97 ? 2 : value < -97 ? -0.5 : 1;
  Values rare = random_rows(shape[0], shape[1], padded<std::uint8_t>(shape[1]), 0, 40);
  for (double& value : rare) value = std::isnan(value) ? value : value == 0 ? 1 : 0;
  Values common = rare;
  for (double& value : common) value = 1 - value;

  check(0.F, floats, std::plus(), [](auto... all) { ReduceSum<float, Axes>(all...); });
  check(
      0.F, floats, std::plus(), [](auto... all) { ReduceMean<float, Axes>(all...); },
      1.0 / shape[Axes::last_axis ? 1 : 0]);
  check(0.F, factors, std::multiplies(), [](auto... all) { ReduceProd<float, Axes>(all...); });
  check(0.F, floats, smaller, [](auto... all) { ReduceMin<float, Axes, true>(all...); });
  check(half(), halves, larger, [](auto... all) { ReduceMax<half, Axes>(all...); });
  check(std::uint8_t(), rare, larger, [](auto... all) { ReduceAny<std::uint8_t, Axes>(all...); });
  check(std::uint8_t(), common, smaller, [](auto... all) { ReduceAll<std::uint8_t, Axes>(all...); });
}

TEST(Shapes, PatternsReduceEitherAxis) {
  for (const Dims shape : matrices) {
    check_patterns<Pattern::Reduce::AR>(shape);
    check_patterns<Pattern::Reduce::RA>(shape);
  }
}

TEST(Shapes, TemporariesStayWithinTheReportedSizeAndOffTheOperands) {
  const Dims shape{70, 136};
  const Values src = random_rows(shape[0], shape[1], shape[1], -9, 9);
  on(Arch::v2201, [&](Bench& bench) {
    uint32_t most = 0, least = 0;
    GetSumMaxMinTmpSize(shape[1], 4, false, most, least);
    const Values neighbours(4096, 7);
    const auto shared = bench.with<std::uint8_t>(neighbours);
    const auto x = bench.with<float>(src);
    const auto y = bench.empty<float>(shape[0]);
    for (const auto& tmp : {shared, x.ReinterpretCast<std::uint8_t>()}) {
      ReduceSum<float, Pattern::Reduce::AR, true>(y, x, tmp, shape.data(), true);
      Bench::expect(y, folded(src, shape, shape[1], true, std::plus()));
    }
    Bench::expect(shared[most], Values(neighbours.size() - most, 7));
  });
}

TEST(Shapes, XorSumSaturates) {
  for (const auto& [count, high] : {std::pair{5U, 100}, {333U, 63}, {900U, 1000}}) {
    const Values a = random_rows(1, count, count, 0, high);
    const Values b = random_rows(count, 1, 1, 0, high);
    const int sum = std::inner_product(a.begin(), a.end(), b.begin(), 0, std::plus(), std::bit_xor<int>());
    on_both([&](Bench& bench) {
      const auto y = bench.empty<std::int16_t>(1);
      ReduceXorSum(y, bench.with<std::int16_t>(a), bench.with<std::int16_t>(b),
                   bench.empty<std::uint8_t>(vusim::ascendc::for_gathering.least), a.size());
      Bench::expect(y, {std::min(sum, 32767) * 1.0});
    });
  }
}

template <class T, bool last_axis>
void check_cumsum(Dims shape) {
  SCOPED_TRACE(text(shape));
  static constexpr CumSumConfig config{last_axis, false, true};
  const Values src = random_rows(shape[0], shape[1], shape[1], -999, 999);
  Values sums = src;
  for (uint32_t i = 0; i < sums.size(); ++i) {
    if (last_axis ? i % shape[1] != 0 : i >= shape[1]) sums[i] += sums[i - (last_axis ? 1 : shape[1])];
  }
  for (double& sum : sums) sum = static_cast<T>(sum);
  on_both([&](Bench& bench) {
    const auto y = bench.empty<T>(src.size());
    const auto last = bench.empty<T>(shape[1]);
    CumSum<T, config>(y, last, bench.with<T>(src),
                      bench.empty<std::uint8_t>(vusim::ascendc::for_scanning.least), {shape[0], shape[1]});
    Bench::expect(y, sums);
    Bench::expect(last, Values(sums.end() - shape[1], sums.end()));
  });
}

TEST(Shapes, CumSumRunsAlongEitherAxisAndRoundsOnce) {
  for (const Dims shape : {Dims{1, 16}, {37, 48}, {3, 560}}) {
    check_cumsum<half, true>(shape);
    check_cumsum<half, false>(shape);
    check_cumsum<float, true>({shape[0], shape[1] + 8});
    check_cumsum<float, false>(shape);
  }
}

template <class T, class U>
void check_select(uint32_t rows, uint32_t columns, uint32_t pitch) {
  const Values src = random_rows(rows, columns, columns, -99, 99);
  const Values mask = random_rows(rows, columns, pitch, std::is_signed_v<U> ? -1 : 0, 1);
  on_both([&](Bench& bench) {
    const auto x = bench.with<T>(src);
    const auto flags = bench.with<U>(mask);
    const auto tmp = bench.empty<std::uint8_t>(vusim::ascendc::for_selecting.least);
    const auto y = bench.empty<T>(src.size());
    const auto picked = [&](bool by_zero) {
      return table(rows, columns, [&](uint32_t row, uint32_t column) {
        return (mask[row * pitch + column] == 0) == by_zero ? src[row * columns + column] : 500;
      });
    };
    SelectWithBytesMask(y, x, T(500), flags, tmp, {rows, columns, pitch});
    Bench::expect(y, picked(true));
    Select(x, T(500), x, flags, tmp, {rows, columns, pitch});
    Bench::expect(x, picked(false));
  });
}

TEST(Shapes, SelectFollowsWholeMaskElements) {
  check_select<float, bool>(3, 8, 32);
  check_select<half, std::int8_t>(5, 96, 96);
  check_select<float, std::int16_t>(2, 304, 320);
  check_select<half, std::int32_t>(3, 80, 80);
}

TEST(Shapes, DropOutTellsBytesFromBitsByShape) {
  for (const DropOutShapeInfo info : {DropOutShapeInfo{3, 64, 64}, {3, 40, 64}, {3, 256, 32}, {3, 80, 32}}) {
    const bool bits = info.maskLastAxis < info.srcLastAxis;
    const Values src = random_rows(3, info.srcLastAxis, info.srcLastAxis, -99, 99);
    const Values mask =
        random_rows(3, info.srcLastAxis / (bits ? 8 : 1), info.maskLastAxis, 0, bits ? 255 : 1);
    on_both([&](Bench& bench) {
      const auto y = bench.empty<float>(src.size());
      DropOut(y, bench.with<float>(src), bench.with<std::uint8_t>(mask), bench.empty<std::uint8_t>(512),
              0.25F, info);
      Bench::expect(y, table(3, info.srcLastAxis, [&](uint32_t row, uint32_t column) {
                      const auto byte =
                          static_cast<int>(mask[row * info.maskLastAxis + column / (bits ? 8 : 1)]);
                      return (byte >> (bits ? column % 8 : 0) & 1) * 4 * src[row * info.srcLastAxis + column];
                    }));
    });
  }
}

/// The places of the `count` values from `first` on, best first, and the earlier of equals first.
Values ranking(const Values& values, uint32_t first, uint32_t count, bool largest) {
  Values places = counting(count);
  std::ranges::sort(places, {}, [&](double place) {
    return std::pair(values[first + static_cast<uint32_t>(place)] * (largest ? -1 : 1), place);
  });
  return places;
}

template <class T>
void check_sort(Arch arch, uint32_t count) {
  SCOPED_TRACE(count);
  const Values src = random_rows(1, count, count, -200, 200);
  const Values places = ranking(src, 0, count, true);
  const uint32_t repeat = count / (arch == Arch::v2201 ? 32 : 16);
  on(arch, [&](Bench& bench) {
    const auto records = [&] { return bench.empty<T>(GetSortLen<T>(count)); };
    const auto sorted = records();
    const auto spare = records();
    const auto x = bench.with<T>(src);
    const auto indices = bench.with<uint32_t>(scaled(counting(count), 70001));
    LocalTensor<T> scores;
    Concat(scores, x, spare, count / 16);
    Sort<T, true>(sorted, scores, indices, spare, repeat);
    Extract(x, indices, sorted, repeat);
    Bench::expect(indices, scaled(places, 70001));
    Bench::expect(
        x, table(1, count, [&](uint32_t, uint32_t i) { return src[static_cast<uint32_t>(places[i])]; }));
  });
}

TEST(Shapes, SortIsStableForAnyNumberOfRuns) {
  for (const Arch arch : {Arch::v2201, Arch::v2002}) {
    for (const uint32_t runs : {1, 2, 4, 5, 7, 17, 39}) {
      check_sort<float>(arch, 32 * runs);
      check_sort<half>(arch, 32 * runs);
    }
  }
  check_sort<half>(Arch::v2201, 32 * 255);
}

TEST(Shapes, MrgSortSaysHowFarEachListGot) {
  on(Arch::v2201, [](Bench& bench) {
    const auto lists = bench.with<float>({9, 0, 7, 0, 2, 0, 1, 0, 8, 0, 6, 0, 5, 0, 4, 0});
    const auto merged = bench.empty<float>(16);
    const std::uint16_t lengths[4] = {4, 4};
    std::array<uint32_t, 4> taken{};
    MrgSort<float, true>(merged, {lists, lists[GetSortOffset<float>(4)], {}, {}}, lengths, taken.data(), 0b11,
                         1);
    EXPECT_EQ(taken, (std::array<uint32_t, 4>{2, 4, 0, 0}));
    Bench::expect(merged, {9, 0, 8, 0, 7, 0, 6, 0, 5, 0, 4, 0});
  });
}

template <class T, TopKMode mode>
void check_top_k(TopKInfo info, uint32_t k, bool largest) {
  constexpr bool small = mode == TopKMode::TOPK_NSMALL;
  const Values src = random_rows(info.outter, info.n, info.inner, -50, 50);
  const auto best = [&](uint32_t row, uint32_t i) {
    return static_cast<uint32_t>(ranking(src, row * info.inner, info.n, largest)[i]);
  };
  on_both([&](Bench& bench) {
    const uint32_t value_pitch = small ? k : padded<T>(k);
    const uint32_t index_pitch = small ? k : padded<int>(k);
    const auto values = bench.empty<T>(info.outter * value_pitch);
    const auto indices = bench.empty<int>(info.outter * index_pitch);
    TopK<T, small, !small, false, mode>(
        values, indices, bench.with<T>(src), bench.with<int>(counting(info.outter * info.inner)),
        bench.with<bool>({0, 1, 0}), bench.empty<std::uint8_t>(16 * sizeof(T) * info.inner + 1024), k, {},
        info, largest);
    Bench::expect(values, table(info.outter, value_pitch, [&](uint32_t row, uint32_t i) {
                    return i < k ? src[row * info.inner + best(row, i)] : NAN;
                  }));
    Bench::expect(indices, table(info.outter, index_pitch, [&](uint32_t row, uint32_t i) -> double {
                    if (i >= k) return NAN;
                    return small ? row * info.inner + best(row, i) : row == 1 ? info.n : best(row, i);
                  }));
  });
}

TEST(Shapes, TopKIgnoresPaddingAndMarksFinishedRows) {
  for (const bool largest : {true, false}) {
    check_top_k<float, TopKMode::TOPK_NORMAL>({3, 160, 150}, 70, largest);
    check_top_k<half, TopKMode::TOPK_NORMAL>({3, 32, 32}, 1, largest);
    check_top_k<float, TopKMode::TOPK_NSMALL>({11, 32, 17}, 5, largest);
    check_top_k<half, TopKMode::TOPK_NSMALL>({11, 32, 30}, 13, largest);
  }
}

TEST(Shapes, PadFillsRowsToWholeBlocksAndUnPadPacksThem) {
  on_both([](Bench& bench) {
    const auto tmp = bench.empty<std::uint8_t>(1024);
    const auto wide = bench.empty<half>(20 * 32);
    PadTiling padding;
    PadTilingFunc(ge::Shape({20, 29}), ge::Shape({20, 29}), 0, 2, padding);
    Pad(wide, bench.with<half>(counting(20 * 29)), {1, 2, -7}, tmp, padding);
    const auto expected = [](uint32_t kept, double filler) {
      return [=](uint32_t row, uint32_t column) {
        return column == 0 ? -7 : column < kept ? row * 29.0 + column - 1 : filler;
      };
    };
    Bench::expect(wide, table(20, 32, expected(30, -7)));

    PadTilingFunc(ge::Shape({20, 32}), ge::Shape({20, 27}), 0, 2, padding);
    Pad(wide, wide, {0, 5, 9}, padding);
    Bench::expect(wide, table(20, 32, expected(27, 9)));

    UnPadTiling packing;
    UnPadTilingFunc(ge::Shape({20, 32}), 0, 2, packing);
    const auto narrow = bench.empty<half>(20 * 29);
    UnPad(narrow, wide, {0, 3}, tmp, packing);
    Bench::expect(narrow, table(20, 29, expected(27, 9)));
  });
}

/// NumPy's `reshape(shape).transpose(axes)`.
Values permuted(const Values& src, const std::vector<uint32_t>& shape, const std::vector<uint32_t>& axes) {
  std::vector<uint32_t> strides(shape.size());
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), 1U, std::multiplies());
  return table(1, src.size(), [&](uint32_t, uint32_t index) {
    uint32_t source = 0;
    for (auto axis = axes.rbegin(); axis != axes.rend(); index /= shape[*axis], ++axis)
      source += index % shape[*axis] * strides[*axis];
    return src[source];
  });
}

template <DataFormat format, class Layout>
void check_trans_data(uint32_t volumes, const std::vector<uint32_t>& axes, Layout layout) {
  static constexpr TransDataConfig there{DataFormat::NCDHW, format};
  static constexpr TransDataConfig back{format, DataFormat::NCDHW};
  const auto plain = MakeLayout(MakeShape(3, 20, 2, 3, 5), MakeStride());
  const Values src = random_rows(3 * 20 * 2, 15, 16, 1, 2000);
  const Values zero_padded = table(volumes * 32, 2 * 15, [&](uint32_t row, uint32_t i) {
    return row / 32 < 3 && row % 32 < 20 ? src[((row / 32 * 20 + row % 32) * 2 + i / 15) * 16 + i % 15] : 0;
  });
  on_both([&](Bench& bench) {
    const auto tmp = bench.empty<std::uint8_t>(1024);
    const auto y = bench.empty<half>(zero_padded.size());
    const auto again = bench.empty<half>(src.size());
    TransData<there>(y, bench.with<half>(src), tmp, TransDataParams<decltype(plain), Layout>{plain, layout});
    Bench::expect(y, permuted(zero_padded, {volumes, 2, 16, 2, 15}, axes));
    TransData<back>(again, y, tmp, TransDataParams<Layout, decltype(plain)>{layout, plain});
    Bench::expect(again, src);
  });
}

TEST(Shapes, TransDataPadsWithZerosAndGoesBack) {
  check_trans_data<DataFormat::NDC1HWC0>(3, {0, 3, 1, 4, 2},
                                         MakeLayout(MakeShape(3, 2, 2, 3, 5, 16), MakeStride()));
  check_trans_data<DataFormat::FRACTAL_Z_3D>(16, {3, 1, 4, 0, 2},
                                             MakeLayout(MakeShape(2, 2, 3, 5, 1, 16, 16), MakeStride()));
}

TEST(Shapes, TransposeMovesAxes) {
  using enum TransposeType;
  using Axes = std::vector<uint32_t>;
  // Of b, n, s, h / 16 and h % 16.
  const Axes shape{2, 3, 16, 2, 16};
  const Axes split_nz{0, 1, 3, 2, 4};
  const Axes swapped_nd{0, 2, 1, 3, 4};
  const Values logical = counting(2 * 3 * 16 * 32);
  const auto check = [](TransposeType type, const ge::Shape& dims, const Values& src,
                        const Values& expected) {
    SCOPED_TRACE(static_cast<int>(type));
    on_both([&](Bench& bench) {
      ConfusionTransposeTiling tiling;
      GetTransposeTilingInfo(dims, 0, 4, static_cast<uint32_t>(type), tiling);
      const auto y = bench.empty<float>(expected.size());
      Transpose(y, bench.with<float>(src), bench.empty<std::uint8_t>(1024), type, tiling);
      Bench::expect(y, expected);
    });
  };
  const ge::Shape dims({2, 3, 16, 32});
  const Values src = permuted(logical, shape, split_nz);
  check(TRANSPOSE_NZ2ND_0213, dims, src, permuted(logical, shape, swapped_nd));
  check(TRANSPOSE_NZ2NZ_0213, dims, src, permuted(logical, shape, {0, 2, 3, 1, 4}));
  check(TRANSPOSE_NZ2ND_012_WITH_N, dims, src, logical);
  check(TRANSPOSE_NZ2ND_012_WITHOUT_N, dims, src, permuted(logical, shape, swapped_nd));
  check(TRANSPOSE_ND2ND_ONLY, ge::Shape({32, 96}), logical, permuted(logical, {32, 96}, {1, 0}));

  // Four heads of 8 features fill two strips when merged, and half a strip each when split.
  const Values merged = counting(16 * 32);
  const Values by_head = permuted(merged, {2, 16, 2, 8}, {0, 2, 1, 3});
  const Values split =
      table(4 * 16, 16, [&](uint32_t row, uint32_t h) { return h < 8 ? by_head[row * 8 + h] : 0; });
  check(TRANSPOSE_NZ2NZ_012_WITH_N, ge::Shape({1, 4, 16, 8}), merged, split);
  check(TRANSPOSE_NZ2NZ_012_WITHOUT_N, ge::Shape({1, 4, 16, 8}), split, merged);
}

TEST(Shapes, AShapeBeyondItsTensorIsReportedOnce) {
  const Dims huge{0xffffffff, 0xffffffff};
  const Dims one{1, 1};
  const std::vector<std::function<void(const LocalTensor<float>&)>> calls{
      [&](const auto& x) { Broadcast<float, 2, 0>(x, x, huge.data(), one.data()); },
      [&](const auto& x) { ReduceSum<float, Pattern::Reduce::RA>(x, x, huge.data(), true); },
      [&](const auto& x) { CumSum<float>(x, x, x, CumSumInfo{huge[0], huge[1]}); },
      [&](const auto& x) { UnPad(x, x, {0, 1}, UnPadTiling{huge[0], huge[1]}); },
      [&](const auto& x) { Arange<float>(x, 0, 1, 9); }};
  for (const auto& call : calls) {
    const auto found = Bench(Arch::v2201).run([&](Bench& bench) { call(bench.with<float>(counting(8))); });
    ASSERT_EQ(found.size(), 1);
    EXPECT_TRUE(found[0].starts_with("operand-bounds")) << found[0];
  }
}

}  // namespace
