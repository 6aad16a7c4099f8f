#include "kernels/rows/kernel.h"

#include <array>

#include "kernel_operator.h"
#include "kernels/rows/row_stream.h"

namespace vusim::kernels {
namespace {

/// The maximum is taken off first, so that no exponential overflows.
struct Softmax {
  static constexpr std::array statistics{Statistic::maximum, Statistic::sum};

  __aicore__ static void settle(const RowTiling& /*tiling*/, std::uint64_t stage, const Floats& values,
                                const Floats& spare, std::uint64_t rows) {
    if (statistics[stage] != Statistic::sum) return;
    // One division for each row leaves the elements a cheaper product.
    AscendC::Duplicate(spare, 1.0F, rows);
    vector_barrier();
    combine(Arithmetic::divide, values, spare, values, rows);
  }

  __aicore__ static void apply(std::uint64_t stage, const Matrix& result, const Batch& batch,
                               const Matrix& statistic) {
    if (statistics[stage] == Statistic::sum) {
      combine(Arithmetic::multiply, result, batch.values, statistic, batch.extent);
      return;
    }
    combine(Arithmetic::subtract, result, batch.values, statistic, batch.extent);
    AscendC::Exp(result.data, result.data, batch.count());
    vector_barrier();
  }
};

/// The mean is taken off twice. The second is the rounding error of the first, which matters in a row that
/// lies far from 0.
struct LayerNorm {
  static constexpr std::array statistics{Statistic::sum, Statistic::sum, Statistic::sum_of_squares};

  __aicore__ static void settle(const RowTiling& tiling, std::uint64_t stage, const Floats& values,
                                const Floats& spare, std::uint64_t rows) {
    AscendC::Duplicate(spare, static_cast<float>(tiling.columns), rows);
    vector_barrier();
    combine(Arithmetic::divide, values, values, spare, rows);
    if (statistics[stage] == Statistic::sum) return;
    AscendC::Adds(values, values, tiling.epsilon, rows);
    vector_barrier();
    AscendC::Sqrt(values, values, rows);
    vector_barrier();
  }

  __aicore__ static void apply(std::uint64_t stage, const Matrix& result, const Batch& batch,
                               const Matrix& statistic) {
    if (statistics[stage] == Statistic::sum) {
      combine(Arithmetic::subtract, result, batch.values, statistic, batch.extent);
      return;
    }
    const auto& [gamma, beta] = batch.weights;
    combine(Arithmetic::divide, result, batch.values, statistic, batch.extent);
    combine(Arithmetic::multiply, result, result, gamma, batch.extent);
    combine(Arithmetic::add, result, result, beta, batch.extent);
  }
};

}  // namespace

__global__ __aicore__ void softmax_kernel(GM_ADDR x, GM_ADDR y, GM_ADDR /*workspace*/, GM_ADDR tiling_data) {
  AscendC::TPipe pipe;
  RowStream<Softmax>(pipe, read_tiling<RowTiling>(tiling_data), x, y).run();
}

__global__ __aicore__ void layer_norm_kernel(GM_ADDR x, GM_ADDR gamma, GM_ADDR beta, GM_ADDR y,
                                             GM_ADDR /*workspace*/, GM_ADDR tiling_data) {
  AscendC::TPipe pipe;
  RowStream<LayerNorm>(pipe, read_tiling<RowTiling>(tiling_data), x, y,
                       {global_tensor(gamma), global_tensor(beta)})
      .run();
}

}  // namespace vusim::kernels
