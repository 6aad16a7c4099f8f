#include <algorithm>

#include "model/exec/execute.h"
#include "model/exec/lane_operation.h"
#include "model/exec/plane.h"
#include "model/exec/scalar_math.h"

namespace vusim {
namespace {

/// How many neighbouring lanes make one result.
unsigned group_size(const Step& step) {
  const Family family = step.operation.family();
  return family == Family::reduce_pair
             ? 2
             : step.lanes.per_repeat / (family == Family::reduce_block ? blocks_per_repeat : 1);
}

void spread_undefined(const Step& step) {
  const std::uint64_t group_bytes = bytes_of(step.instruction.type, group_size(step));
  const std::uint64_t result_bytes = step.footprints[Role::dst].lane_bytes;
  Rows dst(step, Role::dst, Plane::shadow);
  Rows source(step, Role::src0, Plane::shadow);
  for (std::uint64_t repeat = 0; repeat < step.footprints[Role::dst].rows; ++repeat) {
    const std::byte* shadow = source.read(repeat);
    Staging result{};
    for (std::uint64_t group = 0; group < repeat_bytes / group_bytes; ++group, shadow += group_bytes) {
      const bool undefined =
          std::any_of(shadow, shadow + group_bytes, [](std::byte bits) { return bits != std::byte{0}; });
      std::memset(&result[group * result_bytes], undefined ? 0xFF : 0, result_bytes);
    }
    dst.write(repeat, result.data());
  }
}

template <class Math>
class Reduction {
 public:
  Reduction(Core& core, const Step& step)
      : step_(step),
        op_(step.instruction.op),
        wants_max_(op_ == Opcode::vcmax || op_ == Opcode::vcgmax),
        group_(group_size(step)),
        adder_(as_add(lane_operation(core, step.instruction))),
        add_(find_lane_function(adder_)),
        math_(adder_) {}

  void run() {
    const bool sums =
        op_ == Opcode::vcadd || op_ == Opcode::vcadd_acc || op_ == Opcode::vcgadd || op_ == Opcode::vcpadd;
    Rows dst(step_, Role::dst, Plane::values);
    Rows source(step_, Role::src0, Plane::values);
    Staging result{};
    for (std::uint64_t repeat = 0; repeat < step_.lanes.repeats; ++repeat) {
      sums ? add_up(source.read(repeat), repeat, result) : pick_extremes(source.read(repeat), repeat, result);
      if (op_ != Opcode::vcadd_acc) dst.write(repeat, result.data());
    }
  }

  /// Over all repeats: the sum, or the extreme and its lane.
  std::uint64_t overall_bits() const { return math_.bits(overall_); }
  std::uint64_t overall_lane() const { return overall_lane_; }

 private:
  using Bits = typename Math::Bits;
  static constexpr std::size_t width = Math::element_bytes;
  static constexpr unsigned lanes = repeat_bytes / width;

  static LaneOperation as_add(LaneOperation operation) { return operation.op = Opcode::vadd, operation; }

  /// Each level of the tree adds neighbours with the ordinary vadd, so it rounds and saturates at every node.
  void add_up(const std::byte* source, std::uint64_t repeat, Staging& sums) {
    sums.fill(std::byte{0});
    for_each_lane_run(step_.lanes.of(repeat), [&](unsigned first, unsigned end) {
      std::memcpy(&sums[first * width], source + first * width, (end - first) * width);
    });
    for (unsigned pairs = lanes / 2; pairs * group_ >= lanes; pairs /= 2) {
      for (unsigned pair = 0; pair < pairs; ++pair) {
        std::memcpy(&left_[pair * width], &sums[2 * pair * width], width);
        std::memcpy(&right_[pair * width], &sums[(2 * pair + 1) * width], width);
      }
      add_(adder_, {sums.data(), left_.data(), right_.data(), round_up(pairs, 8)});
    }
    overall_ = repeat == 0 ? Math::load(sums.data()) : math_.rounded(overall_ + Math::load(sums.data()));
  }

  /// The first NaN wins, and otherwise the first of the best.
  bool beats(float challenger, float holder) const {
    if (std::isnan(holder) || std::isnan(challenger)) return !std::isnan(holder);
    if (challenger == holder)
      return std::signbit(challenger) != std::signbit(holder) && std::signbit(holder) == wants_max_;
    return (challenger > holder) == wants_max_;
  }

  void pick_extremes(const std::byte* source, std::uint64_t repeat, Staging& result) {
    for (unsigned first = 0; first < lanes; first += group_) {
      const LaneMask active = step_.lanes.of(repeat) & first_lanes(group_) << first;
      if (active == 0) continue;
      unsigned winner = lowest_lane(active);
      float best = Math::load(source + winner * width);
      for_each_lane_run(active, [&](unsigned lane, unsigned end) {
        for (; lane < end; ++lane) {
          const float value = Math::load(source + lane * width);
          if (!beats(value, best)) continue;
          best = value;
          winner = lane;
        }
      });
      if (group_ != lanes) {
        math_.store(&result[first / group_ * width], best);
        continue;
      }
      store_with_index(result.data(), best, winner);
      if (repeat == 0 || beats(math_.rounded(best), overall_)) {
        overall_ = math_.rounded(best);
        overall_lane_ = repeat * lanes + winner;
      }
    }
  }

  void store_with_index(std::byte* result, float value, std::uint32_t lane) const {
    const ReduceOrder order = step_.instruction.order;
    if (order == ReduceOrder::index) return store_as(result, lane);
    const bool index_first = order == ReduceOrder::index_value;
    math_.store(result + (index_first ? width : 0), value);
    store_as(result + (index_first ? 0 : width), static_cast<Bits>(lane));
  }

  const Step& step_;
  Opcode op_;
  bool wants_max_;
  unsigned group_;
  LaneOperation adder_;
  LaneFunction add_;
  Math math_;
  Staging left_{};
  Staging right_{};
  float overall_ = 0;
  std::uint64_t overall_lane_ = 0;
};

template <class Math>
void reduce(Core& core, const Step& step) {
  Reduction<Math> reduction(core, step);
  bool defined = true;
  on_both_planes(step, true, [&](Plane plane) {
    if (plane == Plane::values) return reduction.run();
    defined = false;
    spread_undefined(step);
  });

  const Opcode op = step.instruction.op;
  if (op == Opcode::vcadd_acc) core.registers().accumulator = {reduction.overall_bits(), defined};
  if (op == Opcode::vcmax || op == Opcode::vcmin) {
    const std::uint64_t lane = core.chip().config().arch == Arch::v2201 ? reduction.overall_lane() : 0;
    core.registers().max_min_count = {lane << 32 | reduction.overall_bits(),
                                      defined && step.lanes.repeats != 0};
  }
}

}  // namespace

void execute_reduction(Core& core, const Step& step) {
  if (step.instruction.type == ElementType::f16) return reduce<ScalarFloat<ElementType::f16>>(core, step);
  reduce<ScalarFloat<ElementType::f32>>(core, step);
}

}  // namespace vusim
