// The softmax and normalisation calls against their definitions in doubles. Each gets exactly the temporary
// memory that its host function reports, on a core with no auto-sync and no other memory to fall back on.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <numeric>
#include <random>
#include <vector>

#include "ascendc/launch.h"
#include "kernel_operator.h"
#include "model/chip.h"
#include "tiling/tiling_api.h"

namespace {

using namespace AscendC;
using Row = std::vector<double>;
using Table = std::vector<Row>;

struct Case {
  const char* name;
  vusim::Arch arch;
  std::uint32_t rows, columns, valid;
  bool least_memory;
};

constexpr Case cases[] = {
    {"OneBlock", vusim::Arch::v2201, 1, 16, 16, true},
    {"Padded", vusim::Arch::v2002, 19, 48, 37, false},
    {"RowByRow", vusim::Arch::v2201, 5, 208, 201, true},
    {"ManyStrips", vusim::Arch::v2002, 9, 144, 144, false},
    {"ManyRows", vusim::Arch::v2201, 260, 16, 13, false},
    {"LongRows", vusim::Arch::v2201, 2, 2064, 2050, false},
};

template <class Formula>
Row row_of(std::size_t count, const Formula& formula) {
  Row row(count);
  for (std::size_t i = 0; i < count; ++i) row[i] = formula(i);
  return row;
}

double sum_of(const Row& row) { return std::accumulate(row.begin(), row.end(), 0.0); }
double mean_of(const Row& row) { return sum_of(row) / static_cast<double>(row.size()); }
double variance_of(const Row& row) {
  const double mean = mean_of(row);
  return mean_of(row_of(row.size(), [&](std::size_t i) { return std::pow(row[i] - mean, 2); }));
}
Row powers(const Row& row, double max) {
  return row_of(row.size(), [&](std::size_t i) { return std::exp(row[i] - max); });
}

/// A matrix in the UB, which the test reads and writes behind the core's back.
template <class T>
struct Tensor : LocalTensor<T> {
  T* data;
  std::size_t rows, columns, valid;
  bool fractal = false;

  double at(std::size_t row, std::size_t column = 0) const {
    return data[fractal ? (column / 16 * rows + row) * 16 + column % 16 : row * columns + column];
  }
  Row row(std::size_t index) const {
    return row_of(valid, [&](std::size_t column) { return at(index, column); });
  }
};

constexpr float epsilon = 0.125F;
constexpr SoftmaxConfig packed{.mode = SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};
constexpr NormalizeConfig no_beta{.isNoBeta = true};
constexpr WelfordUpdateConfig in_place{true};

class Norms : public testing::TestWithParam<Case> {
 protected:
  /// Runs a kernel, which makes its own tensors and checks them, once for each type.
  template <class Kernel>
  void for_each_type(const Kernel& kernel) {
    run([&] { kernel(half{}); });
    run([&] { kernel(float{}); });
  }

  void run(const std::function<void()>& kernel) {
    chip_ =
        std::make_unique<vusim::Chip>(vusim::MachineConfig{.arch = GetParam().arch, .auto_sync = false}, 1);
    next_ = 0;
    vusim::ascendc::launch(*chip_, kernel);
    for (const vusim::Finding& finding : chip_->findings().all()) {
      EXPECT_EQ(finding.severity, vusim::Severity::note)
          << name_of(finding.rule) << " at " << finding.line << ": " << finding.message;
    }
  }

  /// Undefined, and just as long as its shape.
  template <class T>
  Tensor<T> output(std::size_t rows, std::size_t columns, std::size_t valid) {
    const LocalTensor<T> tensor(TPosition::VECCALC, next_, static_cast<std::int64_t>(rows * columns));
    next_ += vusim::round_up(rows * columns * sizeof(T), vusim::block_bytes);
    return {tensor, reinterpret_cast<T*>(tensor.GetPhyAddr()), rows, columns, valid};
  }

  /// Random numbers, each repeated `copies` times.
  template <class T>
  Tensor<T> filled(const Tensor<T>& tensor, double low = -3, double high = 3, std::size_t copies = 1) {
    std::vector<T> values(tensor.rows * tensor.columns);
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = i % copies != 0 ? values[i - 1] : T(std::uniform_real_distribution(low, high)(random_));
    }
    chip_->load(tensor.operand().buffer, std::as_bytes(std::span(values)));
    return tensor;
  }

  template <class T>
  Tensor<T> matrix() {
    return output<T>(m, k, n);
  }
  template <class T>
  Tensor<T> weights() {
    return filled(output<T>(1, k, n));
  }
  template <class T>
  Tensor<T> scalars() {
    return output<T>(m, 1, 1);
  }
  template <class T>
  Tensor<T> blocks() {
    return output<T>(m, 32 / sizeof(T), 32 / sizeof(T));
  }

  /// The temporary tensor, of one of the sizes that `ask(most, least)` gives.
  template <class Ask>
  LocalTensor<std::uint8_t> work(const Ask& ask) {
    std::uint32_t most = 0;
    std::uint32_t least = 0;
    ask(most, least);
    return work(most, least);
  }
  LocalTensor<std::uint8_t> work(std::uint32_t most, std::uint32_t least) {
    const std::uint32_t bytes = GetParam().least_memory ? least : most;
    const LocalTensor<std::uint8_t> tensor = output<std::uint8_t>(1, bytes, bytes);
    const LocalTensor<std::uint8_t> leaves_no_free_top(TPosition::VECCALC, chip_->config().ub_size_bytes - 32,
                                                       32);
    return tensor;
  }

  /// The tolerance is that of docs/ascendc_library.md.
  template <class T>
  static void expect_row(const Tensor<T>& tensor, std::size_t index, const Row& expected,
                         vusim::ascendc::Caller caller = {}) {
    const double tolerance = sizeof(T) == 2 ? 1e-3 : 1e-5;
    const double scale = std::abs(std::ranges::max(expected, {}, [](double x) { return std::abs(x); }));
    for (std::size_t column = 0; column < tensor.valid; ++column) {
      ASSERT_NEAR(tensor.at(index, column), expected[column % expected.size()],
                  tolerance * std::max(scale, 1.0 / static_cast<double>(expected.size())))
          << "line " << caller.site().line << ", " << sizeof(T) << " bytes, row " << index << ", column "
          << column;
    }
  }

  template <class Formula>
  Row columns(const Formula& formula) const {
    return row_of(n, formula);
  }

  template <class T, class U>
  void expect_normalized(const Tensor<T>& y, std::size_t row, const Row& x, double mean, double variance,
                         const Tensor<U>& gamma, const Row& beta) {
    expect_row(y, row, columns([&](auto i) {
                 return (x[i] - mean) / std::sqrt(variance + epsilon) * gamma.at(0, i) + beta[i];
               }));
  }

  const std::uint32_t m = GetParam().rows, k = GetParam().columns, n = GetParam().valid;
  const SoftMaxShapeInfo info{m, k, m, n};
  const ge::Shape shape{{1, m, k}}, original{{1, m, n}}, both{{1, m, k, n}};

 private:
  std::unique_ptr<vusim::Chip> chip_;
  std::uint64_t next_ = 0;
  std::mt19937 random_{7};
};

INSTANTIATE_TEST_SUITE_P(, Norms, testing::ValuesIn(cases), [](const auto& test) { return test.param.name; });

TEST_P(Norms, SoftMaxInBothLayouts) {
  for (const bool fractal : {false, true}) {
    for_each_type([&]<class T>(T) {
      auto x = filled(matrix<T>()), y = matrix<T>(), again = matrix<T>();
      const auto sum = blocks<float>(), max = blocks<float>();
      x.fractal = y.fractal = again.fractal = fractal;
      const auto tmp = work(GetSoftMaxMaxTmpSize(shape, 4, false), GetSoftMaxMinTmpSize(shape, 4, false));
      if (fractal) {
        SoftMax<T, false, false, true>(y, sum, max, x, tmp, {}, info);
        SimpleSoftMax<T, false, false, true>(again, sum, max, x, tmp, {}, info);
      } else {
        SoftMax(y, sum, max, x, tmp, {}, info);
        SimpleSoftMax(again, sum, max, x, tmp, {}, info);
      }
      for (std::size_t r = 0; r < m; ++r) {
        const double top = std::ranges::max(x.row(r));
        const Row e = powers(x.row(r), top);
        const Row expected = powers(x.row(r), top + std::log(sum_of(e)));
        expect_row(max, r, {top});
        expect_row(sum, r, {sum_of(e)});
        expect_row(y, r, expected);
        expect_row(again, r, expected);
      }
    });
  }
}

TEST_P(Norms, SoftMaxFindsItsShapeInTheTensorOrTheTiling) {
  run([&] {
    auto x = filled(matrix<float>());
    auto whole = x;
    whole.valid = k;
    const auto by_tensor = matrix<float>(), by_tiling = output<float>(m, k, k);
    SoftMaxTiling tiling;
    SoftMaxTilingFunc(shape, 4, 0, tiling);
    SoftMax<float>(by_tiling, x, tiling);
    const std::uint32_t padded[] = {1, m, k}, unpadded[] = {1, m, n};
    x.SetShapeInfo(ShapeInfo(3, padded, 3, unpadded, DataFormat::ND));
    SoftMax<float>(by_tensor, x, SoftMaxTiling{});
    const auto softmax = [](const Row& row) { return powers(row, std::log(sum_of(powers(row, 0)))); };
    for (std::size_t r = 0; r < m; ++r) {
      expect_row(by_tensor, r, softmax(x.row(r)));
      expect_row(by_tiling, r, softmax(whole.row(r)));
    }
  });
}

TEST_P(Norms, LogSoftMaxIsToBaseTen) {
  for_each_type([&]<class T>(T) {
    const auto x = filled(matrix<T>()), y = matrix<T>(), sum = blocks<T>(), max = blocks<T>();
    LogSoftMax<T>(y, sum, max, x,
                  work(GetLogSoftMaxMaxTmpSize(shape, sizeof(T), false),
                       GetLogSoftMaxMinTmpSize(shape, sizeof(T), false)),
                  {}, info);
    for (std::size_t r = 0; r < m; ++r) {
      const double top = std::ranges::max(x.row(r));
      const Row e = powers(x.row(r), top);
      const double total = sum_of(e);
      expect_row(y, r, columns([&](auto i) { return std::log10(e[i] / total); }));
      expect_row(sum, r, {total});
      expect_row(max, r, {top});
    }
  });
}

TEST_P(Norms, SoftmaxFlashUpdatesInPlace) {
  for_each_type([&]<class T>(T) {
    const auto x = filled(matrix<T>()), decay = blocks<T>();
    const auto sum = filled(blocks<float>(), 1, 9, 8), max = filled(blocks<float>(), 2, 4, 8);
    Table before(m);
    for (std::size_t r = 0; r < m; ++r) before[r] = x.row(r);
    const Row old_sum = row_of(m, [&](auto r) { return sum.at(r); });
    const Row old_max = row_of(m, [&](auto r) { return max.at(r); });
    const auto tmp = work(GetSoftMaxFlashMaxTmpSize(shape, 4, true, false),
                          GetSoftMaxFlashMinTmpSize(shape, 4, true, false));
    SoftmaxFlash<T>(x, sum, max, x, decay, sum, max, tmp, {}, true, info);
    for (std::size_t r = 0; r < m; ++r) {
      const double top = std::max(old_max[r], std::ranges::max(before[r]));
      const double kept = std::exp(old_max[r] - top) * old_sum[r];
      const double total = kept + sum_of(powers(before[r], top));
      expect_row(x, r, powers(before[r], top + std::log(total)));
      expect_row(max, r, {top});
      expect_row(sum, r, {total});
      expect_row(decay, r, {kept / total});
    }
  });
}

TEST_P(Norms, SoftmaxFlashV2WithOneElementForEachRow) {
  for_each_type([&]<class T>(T) {
    const auto x = filled(matrix<T>()), y = matrix<T>();
    const auto old_sum = filled(scalars<T>(), 1, 9), old_max = filled(scalars<T>(), 2, 4);
    const auto sum = scalars<T>(), max = scalars<T>(), own_max = scalars<T>(), decay = scalars<T>();
    const auto tmp = work(GetSoftMaxFlashV2MaxTmpSize(shape, sizeof(T), sizeof(T), true),
                          GetSoftMaxFlashV2MinTmpSize(shape, sizeof(T), sizeof(T), true));
    SoftmaxFlashV2<T, true, false, false, false, packed>(y, own_max, sum, max, x, decay, old_sum, old_max,
                                                         tmp, {}, info);
    for (std::size_t r = 0; r < m; ++r) {
      const double top = std::max(old_max.at(r), std::ranges::max(x.row(r)));
      const Row e = powers(x.row(r), top);
      expect_row(y, r, e);
      expect_row(own_max, r, {std::ranges::max(x.row(r))});
      expect_row(max, r, {top});
      expect_row(decay, r, {std::exp(old_max.at(r) - top)});
      expect_row(sum, r, {std::exp(old_max.at(r) - top) * old_sum.at(r) + sum_of(e)});
    }
  });
}

TEST_P(Norms, SoftmaxFlashV3ShiftsEachEighthByItsMean) {
  const std::uint32_t rows = std::min(m, 8U);
  const std::uint32_t width = 512 + k / 64 * 64;
  run([&] {
    const auto stat = [&] { return output<float>(rows, 8, 8); };
    const auto x = filled(output<half>(rows, width, width)), y = output<half>(rows, width, width),
               decay = output<half>(rows, 16, 16);
    const auto old_mean = filled(stat(), 0, 0.1, 8), old_sum = filled(stat(), 1, 9, 8),
               old_max = filled(stat(), 2, 9, 8);
    const auto mean = stat(), sum = stat(), max = stat();
    const auto tmp = work([&](auto& most, auto& least) {
      GetSoftMaxFlashV3MaxMinTmpSize(ge::Shape({rows, width}), 2, 4, most, least, true);
    });
    SoftmaxFlashV3<half, float, true>(y, mean, sum, max, x, decay, old_mean, old_sum, old_max, tmp, {},
                                      {rows, width, rows, width, 3, 8, 0.9375F});
    for (std::size_t r = 0; r < rows; ++r) {
      Row local(8);
      for (std::size_t i = 0; i < width; ++i) local[i < 512 ? i / 64 : i % 64 / 8] += x.at(r, i) * 8 / width;
      const double own = mean_of(local);
      const double running = (own + 2 * old_mean.at(r)) / 3;
      const Row shifted = row_of(width, [&](auto i) {
        return x.at(r, i) - (own - local[i * 8 / width]) * 15 + (own - running) * 15;
      });
      const double earlier = old_max.at(r) + (old_mean.at(r) - running) * 15;
      const double top = std::max(earlier, std::ranges::max(shifted));
      expect_row(y, r, powers(shifted, top));
      expect_row(mean, r, {running});
      expect_row(max, r, {top});
      expect_row(decay, r, {std::exp(earlier - top)});
      expect_row(sum, r, {std::exp(earlier - top) * old_sum.at(r) + sum_of(powers(shifted, top))});
    }
  });
}

TEST_P(Norms, SoftmaxGradAndItsFront) {
  for_each_type([&]<class T>(T) {
    const auto grad = filled(matrix<T>()), x = filled(matrix<T>(), 0, 1), y = matrix<T>(),
               front = blocks<T>();
    const auto tmp = work(GetSoftMaxGradMaxTmpSize(shape, sizeof(T), false, false),
                          GetSoftMaxGradMinTmpSize(shape, sizeof(T), false, false));
    SoftmaxGrad<T>(y, grad, x, tmp, {}, false, info);
    SoftmaxGradFront<T>(front, grad, x, tmp, {}, info);
    for (std::size_t r = 0; r < m; ++r) {
      const double total = sum_of(columns([&](auto i) { return grad.at(r, i) * x.at(r, i); }));
      expect_row(front, r, {total});
      expect_row(y, r, columns([&](auto i) { return (grad.at(r, i) - total) * x.at(r, i); }));
    }
  });
}

TEST_P(Norms, AdjustSoftMaxResReplacesTheRowsWithOneMaximum) {
  for_each_type([&]<class T>(T) {
    const auto y = filled(matrix<T>());
    const auto max = filled(blocks<float>(), 0, 1, 8);
    const Row first = y.row(0);
    EXPECT_FALSE(AdjustSoftMaxRes(y, max, 0xFF7FFFFF, 2, info));
    expect_row(y, 0, first);
    EXPECT_TRUE(
        AdjustSoftMaxRes(y, max, std::bit_cast<std::uint32_t>(static_cast<float>(max.at(m - 1))), 2, info));
    expect_row(y, m - 1, {2});
    if (m > 1) expect_row(y, 0, first);
  });
}

TEST_P(Norms, LayerNormAndDeepNorm) {
  for (const bool deep : {false, true}) {
    for_each_type([&]<class T>(T) {
      const auto x = filled(matrix<T>()), gx = filled(matrix<T>()), y = matrix<T>();
      const auto gamma = weights<T>(), beta = weights<T>(), mean = scalars<T>(), variance = scalars<T>();
      DeepNormTiling tiling;
      if (deep) {
        const auto tmp = work([&](auto& most, auto& least) {
          GetDeepNormMaxMinTmpSize(shape, sizeof(T), false, false, most, least);
        });
        EXPECT_TRUE(GetDeepNormTilingInfo(shape, original, tmp.GetSize(), sizeof(T), false, false, tiling));
        DeepNorm<T>(y, mean, variance, x, gx, beta, gamma, tmp, 1.5, epsilon, tiling);
      } else {
        const auto tmp = work(
            [&](auto& most, auto& least) { GetLayerNormMaxMinTmpSize(both, sizeof(T), false, most, least); });
        GetLayerNormNDTilingInfo(both, tmp.GetSize(), sizeof(T), false, tiling);
        LayerNorm<T>(y, mean, variance, x, gamma, beta, tmp, epsilon, tiling);
      }
      for (std::size_t r = 0; r < m; ++r) {
        const Row row = deep ? columns([&](auto i) { return 1.5 * x.at(r, i) + gx.at(r, i); }) : x.row(r);
        expect_row(mean, r, {mean_of(row)});
        expect_row(variance, r, {variance_of(row)});
        expect_normalized(y, r, row, mean_of(row), variance_of(row), gamma, beta.row(0));
      }
    });
  }
}

TEST_P(Norms, LayerNormWithRstdAndNormalize) {
  for_each_type([&]<class T>(T) {
    const auto x = filled(matrix<T>()), y = matrix<T>(), z = matrix<T>();
    const auto gamma = filled(output<float>(1, n, n)), beta = filled(output<float>(1, n, n));
    const auto mean = scalars<float>(), rstd = scalars<float>(), given_rstd = scalars<float>();
    const auto given_mean = filled(scalars<float>()), given_variance = filled(scalars<float>(), 1, 4);
    const auto tmp = work([&](auto& most, auto& least) {
      GetNormalizeMaxMinTmpSize(ge::Shape({m, n}), 4, sizeof(T), false, true, false, most, least);
    });
    LayerNorm<float, T>(y, mean, rstd, x, gamma, beta, epsilon, tmp, {m, n, k}, {});
    Normalize<float, T, false, no_beta>(z, given_rstd, given_mean, given_variance, x, gamma, beta, tmp,
                                        epsilon, {m, n, k});
    for (std::size_t r = 0; r < m; ++r) {
      const Row row = x.row(r);
      expect_row(mean, r, {mean_of(row)});
      expect_row(rstd, r, {1 / std::sqrt(variance_of(row) + epsilon)});
      expect_normalized(y, r, row, mean_of(row), variance_of(row), gamma, beta.row(0));
      expect_row(given_rstd, r, {1 / std::sqrt(given_variance.at(r) + epsilon)});
      expect_normalized(z, r, row, given_mean.at(r), given_variance.at(r), gamma, Row(n));
    }
  });
}

TEST_P(Norms, RmsNorm) {
  for_each_type([&]<class T>(T) {
    const auto x = filled(matrix<T>()), y = matrix<T>(), gamma = weights<T>();
    const auto tmp =
        work([&](auto& most, auto& least) { GetRmsNormMaxMinTmpSize(shape, sizeof(T), most, least); });
    RmsNormTiling tiling;
    EXPECT_FALSE(GetRmsNormTilingInfo(shape, original, 32, sizeof(T), tiling));
    EXPECT_TRUE(GetRmsNormTilingInfo(shape, original, tmp.GetSize(), sizeof(T), tiling));
    RmsNorm<T>(y, x, gamma, tmp, epsilon, tiling);
    for (std::size_t r = 0; r < m; ++r) {
      const double square = mean_of(columns([&](auto i) { return x.at(r, i) * x.at(r, i); }));
      expect_normalized(y, r, x.row(r), 0, square, gamma, Row(n));
    }
  });
}

TEST_P(Norms, LayerNormGradWithAnyMeanAndVariance) {
  for_each_type([&]<class T>(T) {
    const auto x = filled(matrix<T>()), dy = filled(matrix<T>()), dx = matrix<T>(), z = matrix<T>();
    const auto gamma = weights<T>(), mean = filled(scalars<T>(), -1, 1),
               variance = filled(scalars<T>(), 1, 4);
    const auto tmp = work(
        [&](auto& most, auto& least) { GetLayerNormGradMaxMinTmpSize(both, sizeof(T), false, most, least); });
    LayerNormGradTiling tiling;
    GetLayerNormGradNDTilingInfo(both, tmp.GetSize(), sizeof(T), false, tiling);
    LayerNormGrad<T>(dx, z, dy, x, variance, mean, gamma, tmp, epsilon, tiling);
    for (std::size_t r = 0; r < m; ++r) {
      const double rstd = 1 / std::sqrt(variance.at(r) + epsilon);
      const Row g = columns([&](auto i) { return dy.at(r, i) * gamma.at(0, i); });
      const Row d = columns([&](auto i) { return x.at(r, i) - mean.at(r); });
      const double by_variance =
          -0.5 * std::pow(rstd, 3) * std::inner_product(g.begin(), g.end(), d.begin(), 0.0);
      const double by_mean = -rstd * sum_of(g) - 2 * by_variance * mean_of(d);
      expect_row(dx, r,
                 columns([&](auto i) { return g[i] * rstd + (2 * by_variance * d[i] + by_mean) / n; }));
      expect_row(z, r, columns([&](auto i) { return d[i] * rstd; }));
    }
  });
}

TEST_P(Norms, LayerNormGradBetaSumsColumns) {
  for_each_type([&]<class T>(T) {
    const auto z = filled(matrix<T>()), dy = filled(matrix<T>()), gamma = output<T>(1, k, n),
               beta = output<T>(1, k, n);
    const auto tmp = work([&](auto& most, auto& least) {
      GetLayerNormGradBetaMaxMinTmpSize(both, sizeof(T), false, most, least);
    });
    LayerNormGradBetaTiling tiling;
    GetLayerNormGradBetaNDTilingInfo(both, tmp.GetSize(), sizeof(T), false, tiling);
    LayerNormGradBeta<T>(gamma, beta, z, dy, tmp, tiling);
    expect_row(gamma, 0, columns([&](auto i) {
                 return sum_of(row_of(m, [&](auto r) { return dy.at(r, i) * z.at(r, i); }));
               }));
    expect_row(beta, 0,
               columns([&](auto i) { return sum_of(row_of(m, [&](auto r) { return dy.at(r, i); })); }));
  });
}

TEST_P(Norms, BatchNormWorksDownColumns) {
  for_each_type([&]<class T>(T) {
    const auto x = filled(matrix<T>()), y = matrix<T>(), mean = output<T>(1, k, n),
               variance = output<T>(1, k, n);
    const auto gamma = filled(scalars<T>()), beta = filled(scalars<T>());
    const ge::Shape batch({m, 2, k / 2});
    const auto tmp = work([&](auto& most, auto& least) {
      GetBatchNormMaxMinTmpSize(batch, batch, sizeof(T), false, most, least);
    });
    BatchNormTiling tiling;
    EXPECT_TRUE(GetBatchNormNDTilingInfo(batch, batch, tmp.GetSize(), sizeof(T), false, tiling));
    BatchNorm<T>(y, mean, variance, x, gamma, beta, tmp, epsilon, tiling);
    const auto column = [&](std::size_t i) { return row_of(m, [&](auto r) { return x.at(r, i); }); };
    const Row means = columns([&](auto i) { return mean_of(column(i)); });
    const Row variances = columns([&](auto i) { return variance_of(column(i)); });
    expect_row(mean, 0, means);
    expect_row(variance, 0, variances);
    for (std::size_t r = 0; r < m; ++r) {
      expect_row(y, r, columns([&](auto i) {
                   return (x.at(r, i) - means[i]) / std::sqrt(variances[i] + epsilon) * gamma.at(r) +
                          beta.at(r);
                 }));
    }
  });
}

TEST_P(Norms, GroupNormOfTwoSamplesWithTwoGroups) {
  const std::size_t depth = std::min(m, 19U);
  for_each_type([&]<class T>(T) {
    const ge::Shape images({2, static_cast<std::int64_t>(2 * depth), 1, n});
    GroupNormTiling tiling;
    GetGroupNormNDTilingInfo(images, 0, sizeof(T), false, 2, tiling);
    const auto x = filled(output<T>(4 * depth, tiling.hwAlignSize, n)),
               y = output<T>(4 * depth, tiling.hwAlignSize, n);
    const auto gamma = filled(output<T>(2 * depth, 1, 1)), beta = filled(output<T>(2 * depth, 1, 1));
    const auto mean = output<T>(4, 1, 1), variance = output<T>(4, 1, 1);
    const auto tmp = work([&](auto& most, auto& least) {
      GetGroupNormMaxMinTmpSize(images, sizeof(T), false, 2, most, least);
    });
    GroupNorm<T>(y, mean, variance, x, gamma, beta, tmp, epsilon, tiling);
    for (std::size_t r = 0; r < 4 * depth; ++r) {
      const Row group = row_of(depth * n, [&](auto i) { return x.at(r - r % depth + i / n, i % n); });
      const double centre = mean_of(group);
      const double spread = variance_of(group);
      const std::size_t channel = r % (2 * depth);
      expect_row(mean, r / depth, {centre});
      expect_row(variance, r / depth, {spread});
      expect_row(y, r, columns([&](auto i) {
                   return (x.at(r, i) - centre) / std::sqrt(spread + epsilon) * gamma.at(channel) +
                          beta.at(channel);
                 }));
    }
  });
}

// Three turns fill all k lanes, and a fourth only the first n.
TEST_P(Norms, WelfordGivesTheMomentsOfAllSamples) {
  for_each_type([&]<class T>(T) {
    const auto x = filled(output<T>(4, k, k));
    const auto lane = [&] { return filled(output<float>(1, k, k), 0, 0); };
    const auto means = lane(), squares = lane(), last_means = lane(), last_squares = lane();
    const auto mean = output<float>(1, 1, 1), variance = output<float>(1, 1, 1);
    const auto counts = output<std::int32_t>(1, k, k);
    const auto update_tmp = work([&](auto& most, auto& least) {
      GetWelfordUpdateMaxMinTmpSize(ge::Shape({1, k}), sizeof(T), 4, false, true, most, least);
    });
    const auto tmp = work([&](auto& most, auto& least) {
      GetWelfordFinalizeMaxMinTmpSize(ge::Shape({1, k}), 4, false, most, least);
    });
    const auto inverse = [](std::uint32_t count) { return 1 / static_cast<float>(count); };
    const auto expect_moments = [&](std::size_t count) {
      const Row samples = row_of(count, [&](auto i) { return x.at(0, i); });
      expect_row(mean, 0, {mean_of(samples)});
      expect_row(variance, 0, {variance_of(samples)});
    };

    for (std::uint32_t turn = 0; turn < 3; ++turn) {
      WelfordUpdate<T, float>(means, squares, means, squares, x[turn * k], update_tmp,
                              {1, k, k, inverse(turn + 1)});
    }
    WelfordFinalize(mean, variance, means, squares, tmp, {3, k, 3, k, 0, 0, inverse(k), inverse(3 * k)});
    expect_moments(3 * k);

    WelfordUpdate<T, float, false, in_place>(last_means, last_squares, means, squares, x[3 * k], update_tmp,
                                             {1, k, n, inverse(4)});
    const WelfordFinalizePara para{4, k, 4, n, 3, k - n, inverse(k), inverse(3 * k + n)};
    WelfordFinalize(mean, variance, last_means, last_squares, tmp, para);
    expect_moments(3 * k + n);

    Duplicate<std::int32_t>(counts, 3, k);
    PipeBarrier<PIPE_V>();
    Duplicate<std::int32_t>(counts, 4, n);
    Duplicate<float>(mean, 9, 1);
    PipeBarrier<PIPE_V>();
    WelfordFinalize(mean, variance, last_means, last_squares, counts, tmp, para);
    expect_moments(3 * k + n);
  });
}

TEST(SoftMaxTiling, SplitsRowsByTheMemoryGiven) {
  const ge::Shape shape({5, 4, 128});
  optiling::SoftMaxTiling tiling;
  SoftMaxTilingFunc(shape, 2, 11 * GetSoftMaxMinTmpSize(shape, 2, false), tiling);
  EXPECT_EQ(std::tuple(tiling.get_srcM(), tiling.splitM, tiling.rangeM, tiling.tailM),
            std::tuple(20, 8, 2, 4));
  EXPECT_FALSE(IsBasicBlockInSoftMax(tiling));
  SoftMaxTilingFunc(ge::Shape({24, 128}), 2, 11 * GetSoftMaxMinTmpSize(shape, 2, false), tiling);
  EXPECT_TRUE(IsBasicBlockInSoftMax(tiling));
}

}  // namespace
