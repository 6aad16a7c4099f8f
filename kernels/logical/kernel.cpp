// Each input becomes a bit per element that says "is zero". The bits are broadcast, combined, and turned
// back into bytes. Testing for equality is what makes NaN true: every comparison with it fails, even NE.
#include "kernels/logical/kernel.h"

#include <algorithm>

#include "kernel_operator.h"
#include "kernels/device/tile_pipeline.h"
#include "kernels/logical/spread.h"

namespace vusim::kernels {
namespace {

using AscendC::HardEvent;
using AscendC::LocalTensor;
using AscendC::RoundMode;

class LogicalKernel {
 public:
  __aicore__ LogicalKernel(AscendC::TPipe& pipe, const LogicalTiling& tiling, GM_ADDR x, GM_ADDR y,
                           GM_ADDR out)
      : tiling_(tiling),
        tiles_(pipe, tiling.schedule, tiling.layout.inputs[0] + tiling.layout.inputs[1],
               tiling.layout.output),
        sources_{global_tensor(x), global_tensor(y)},
        out_(global_tensor(out)) {
    pipe.InitBuffer(floats_, tiling.layout.floats);
    pipe.InitBuffer(zeros_[0], tiling.layout.bits);
    pipe.InitBuffer(zeros_[1], tiling.layout.bits);
    pipe.InitBuffer(spare_bits_, tiling.layout.bits);
    pipe.InitBuffer(constant_, LogicalLayout::constant);
  }

  __aicore__ void run() {
    AscendC::Duplicate(constant_.Get<half>(), value_of_bit(true), LogicalLayout::constant / sizeof(half));
    vector_barrier();

    const Range share = tiling_.schedule.share(AscendC::GetBlockIdx(), tiling_.count, logical_unit);
    const std::uint64_t length = tiling_.layout.output;
    tiles_.stream(
        share.tiles(length),
        [&](std::uint64_t step, const LocalBytes& tile) { fetch(tile, share.tile(step, length)); },
        [&](std::uint64_t step, const LocalBytes& tile) { compute(tile, share.tile(step, length)); });
  }

 private:
  __aicore__ unsigned arity() const { return tiling_.connective == Connective::negation ? 1 : 2; }

  __aicore__ LocalBytes part_of(const LocalBytes& tile, unsigned input) const {
    return tile[input * tiling_.layout.inputs[0]];
  }

  __aicore__ void fetch(const LocalBytes& tile, Range outputs) {
    for (unsigned input = 0; input < arity(); ++input) {
      const std::uint64_t width = tiling_.inputs[input].element_bytes;
      const auto load = [&](std::uint64_t lane, Range window) {
        tiles_.load(part_of(tile, input)[lane * width], sources_[input][window.begin * width],
                    window.size() * width);
      };
      const Windows windows = windows_of(tiling_.inputs[input].broadcast, outputs);
      load(0, windows.low);
      if (windows.high.size() > 0) load(high_lane(windows), windows.high);
    }
  }

  __aicore__ void compute(const LocalBytes& tile, Range outputs) {
    const std::uint64_t lanes = align_up(outputs.size(), logical_unit);
    for (unsigned input = 0; input < arity(); ++input) {
      find_zeros(zeros_[input].Get<std::uint8_t>(), part_of(tile, input), tiling_.inputs[input], outputs);
    }
    combine(lanes);
    expand(lanes);
    tiles_.emit(out_[outputs.begin], outputs.size(), [&](const LocalBytes& result) {
      AscendC::Cast(result, floats_.Get<half>(), RoundMode::CAST_NONE, outputs.size());
      vector_barrier();
    });
  }

  /// Gives each of `outputs` a bit that is set if its element of this input is zero.
  __aicore__ void find_zeros(const LocalBytes& zeros, const LocalBytes& data, const LogicalInput& input,
                             Range outputs) {
    const Windows windows = windows_of(input.broadcast, outputs);
    const bool straight = input.broadcast.is_straight(outputs);
    const LocalBytes bits = straight ? zeros : spare_bits_.Get<std::uint8_t>();
    switch (input.encoding) {
      case Encoding::byte: compare(bits, convert<half>(data, windows), windows); break;
      case Encoding::s32:
        compare(bits, convert<float>(data.ReinterpretCast<std::int32_t>(), windows), windows);
        break;
      case Encoding::f16: compare(bits, data.ReinterpretCast<half>(), windows); break;
      case Encoding::f32: compare(bits, data.ReinterpretCast<float>(), windows); break;
    }
    if (straight) return;

    fence<HardEvent::V_S>();
    spread(zeros.ReinterpretCast<std::uint64_t>(), BitReader(bits.ReinterpretCast<std::uint64_t>(), windows),
           input.broadcast, outputs);
    fence<HardEvent::S_V>();
  }

  /// Only floats can be compared on both archs, and no integer but zero rounds to zero.
  template <typename Float, typename Integer>
  __aicore__ LocalTensor<Float> convert(const LocalTensor<Integer>& data, const Windows& windows) {
    const LocalTensor<Float> floats = floats_.Get<Float>();
    AscendC::Cast(floats, data, RoundMode::CAST_NONE, lanes_of(windows));
    vector_barrier();
    return floats;
  }

  template <typename Float>
  __aicore__ static void compare(const LocalBytes& bits, const LocalTensor<Float>& data,
                                 const Windows& windows) {
    // The scalar unit may read these bits by the word, so none in a word that it reads may be undefined.
    constexpr std::uint64_t repeat_lanes = AscendC::ONE_REPEAT_BYTE_SIZE / sizeof(Float);
    zero_tail(data, windows.low.size(), repeat_lanes);
    if (windows.high.size() > 0) zero_tail(data, lanes_of(windows), repeat_lanes);
    AscendC::CompareScalar(bits, data, static_cast<Float>(0), AscendC::CMPMODE::EQ,
                           align_up(lanes_of(windows), repeat_lanes));
    vector_barrier();
  }

  __aicore__ static std::uint64_t lanes_of(const Windows& windows) {
    return windows.high.size() > 0 ? high_lane(windows) + windows.high.size() : windows.low.size();
  }

  /// Leaves the result in the first bit vector; value_of_bit says which way up.
  __aicore__ void combine(std::uint64_t lanes) {
    const std::uint64_t count = lanes / 16;
    const auto x = zeros_[0].Get<std::uint16_t>();
    const auto y = zeros_[1].Get<std::uint16_t>();
    const auto both = spare_bits_.Get<std::uint16_t>();
    switch (tiling_.connective) {
      case Connective::conjunction: AscendC::Or(x, x, y, count); break;
      case Connective::disjunction: AscendC::And(x, x, y, count); break;
      case Connective::exclusion:
        AscendC::And(both, x, y, count);
        vector_barrier();
        AscendC::Not(both, both, count);
        AscendC::Or(x, x, y, count);
        vector_barrier();
        AscendC::And(x, x, both, count);
        break;
      case Connective::negation: return;
    }
    vector_barrier();
  }

  /// For `and` and `or` a combined bit still says "is zero"; for `xor` and `not` it is the answer.
  __aicore__ half value_of_bit(bool bit) const {
    const bool inverted =
        tiling_.connective == Connective::conjunction || tiling_.connective == Connective::disjunction;
    return static_cast<half>(bit != inverted ? 1.0F : 0.0F);
  }

  /// Turns the combined bits into 0.0 and 1.0.
  __aicore__ void expand(std::uint64_t lanes) {
    // An even number of repeats keeps the next run's bits on a block boundary.
    constexpr std::uint64_t run_lanes = 254 * logical_unit;
    const AscendC::BinaryRepeatParams same_source_block{1, 0, 1, 8, 0, 8};
    for (std::uint64_t lane = 0; lane < lanes; lane += run_lanes) {
      const auto repeats = static_cast<std::uint8_t>(std::min(run_lanes, lanes - lane) / logical_unit);
      AscendC::Select(floats_.Get<half>()[lane], zeros_[0].Get<std::uint8_t>()[lane / 8],
                      constant_.Get<half>(), value_of_bit(false), AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE,
                      logical_unit, repeats, same_source_block);
      vector_barrier();
    }
  }

  const LogicalTiling& tiling_;
  TilePipeline tiles_;
  GlobalBytes sources_[2];
  GlobalBytes out_;
  Scratch floats_;
  Scratch zeros_[2];
  Scratch spare_bits_;
  Scratch constant_;
};

}  // namespace

__global__ __aicore__ void logical_binary_kernel(GM_ADDR x, GM_ADDR y, GM_ADDR out, GM_ADDR /*workspace*/,
                                                 GM_ADDR tiling_data) {
  const auto tiling = read_tiling<LogicalTiling>(tiling_data);
  AscendC::TPipe pipe;
  LogicalKernel(pipe, tiling, x, y, out).run();
}

__global__ __aicore__ void logical_not_kernel(GM_ADDR x, GM_ADDR out, GM_ADDR /*workspace*/,
                                              GM_ADDR tiling_data) {
  const auto tiling = read_tiling<LogicalTiling>(tiling_data);
  AscendC::TPipe pipe;
  LogicalKernel(pipe, tiling, x, x, out).run();
}

}  // namespace vusim::kernels
