// Operations that make one result of each lane: arithmetic, casts and compares.
#include <algorithm>
#include <utility>

#include "isa/types/number.h"
#include "model/chip.h"
#include "model/exec/execute.h"
#include "model/exec/lane_operation.h"
#include "model/exec/plane.h"
#include "model/exec/scalar_math.h"

namespace vusim {
namespace {

/// The lanes of a repeat's shadow that have any undefined bit.
LaneMask undefined_lanes(const std::byte* shadow, ElementType type, unsigned lanes) {
  const std::uint64_t bytes = bytes_of(type, lanes);
  if (shadow == nullptr || all_are(std::byte{0}, shadow, bytes)) return 0;
  if (all_are(std::byte{0xFF}, shadow, bytes)) return first_lanes(lanes);
  LaneMask undefined = 0;
  for (unsigned lane = 0; lane < lanes; ++lane)
    undefined |= LaneMask{load_element(type, shadow, lane) != 0 ? 1U : 0U} << lane;
  return undefined;
}

/// A defined 0 decides an AND. The values are still the old ones, since the shadow goes first.
void define_masked_bits(const Step& step, Role role, std::uint64_t repeat, Staging& undefined) {
  Rows values(step, role, Plane::values);
  Rows shadows(step, role, Plane::shadow);
  const std::byte* value = values.read(repeat);
  const std::byte* shadow = shadows.read(repeat);
  for (std::size_t at = 0; at < repeat_bytes; ++at) undefined[at] &= value[at] | shadow[at];
}

[[gnu::noinline]] void spread_undefined(const Step& step, bool registers_defined) {
  const Instruction& instruction = step.instruction;
  const unsigned lanes = step.lanes.per_repeat;
  const bool bitwise =
      instruction.op == Opcode::vand || instruction.op == Opcode::vor || instruction.op == Opcode::vnot;
  Rows dst(step, Role::dst, Plane::shadow);
  Rows src0(step, Role::src0, Plane::shadow);
  Rows src1(step, Role::src1, Plane::shadow);
  for (std::uint64_t repeat = 0; repeat < step.lanes.repeats; ++repeat) {
    const std::byte* a = src0.read(repeat);
    const std::byte* b = src1.read(repeat);
    Staging result{};
    if (bitwise) {
      std::transform(a, a + repeat_bytes, b != nullptr ? b : a, result.begin(), std::bit_or());
      if (instruction.op == Opcode::vand) {
        define_masked_bits(step, Role::src0, repeat, result);
        define_masked_bits(step, Role::src1, repeat, result);
      }
      dst.write(repeat, result.data());
      continue;
    }
    LaneMask undefined =
        undefined_lanes(a, instruction.type, lanes) | undefined_lanes(b, instruction.type, lanes);
    if (step.operation.reads_dst) undefined |= undefined_lanes(dst.read(repeat), instruction.dst_type, lanes);
    if (!registers_defined) undefined = first_lanes(lanes);
    if (step.operation.family() == Family::compare) {
      store_as(result.data(), undefined);
    } else if (undefined == first_lanes(lanes)) {
      result.fill(std::byte{0xFF});
    } else {
      for (; undefined != 0; undefined &= undefined - 1)
        store_element(instruction.dst_type, result.data(), lowest_lane(undefined), ~0ULL);
    }
    dst.write(repeat, result.data());
  }
}

/// Out of line, so that the usual case has no staging to make room for.
[[gnu::noinline]] void compute_in_batches(const Step& step, const LaneOperation& operation,
                                          LaneFunction function, std::uint64_t first) {
  const unsigned lanes = step.lanes.per_repeat;
  const std::uint64_t result_bytes =
      step.operation.family() == Family::compare ? lanes / 8 : bytes_of(operation.dst_type, lanes);
  Rows dst(step, Role::dst, Plane::values, result_bytes);
  Rows src0(step, Role::src0, Plane::values, bytes_of(operation.type, lanes));
  Rows src1(step, Role::src1, Plane::values, bytes_of(operation.type, lanes));
  BatchStaging result;
  for_each_batch(step, first, [&](Batch batch) {
    if (step.operation.reads_dst) std::memcpy(result.data(), dst.read(batch), batch.count * result_bytes);
    function(operation, {result.data(), src0.read(batch), src1.read(batch), batch.count * lanes});
    dst.write(batch, result.data());
  });
}

/// A source's repeats, one after another, where they lie if they can be read there.
class SourceRows {
 public:
  SourceRows(const Step& step, Role role, std::uint64_t width, bool may_be_dst)
      : next_(start_of(step, role)),
        footprint_(step.footprints[role]),
        width_(width),
        may_be_dst_(may_be_dst) {}

  const std::byte* next(const std::byte* dst) {
    if (next_ == nullptr) return nullptr;
    const std::byte* const row = std::exchange(next_, next_ + footprint_.row_stride);
    const std::uint64_t block_stride = footprint_.block_stride;
    const bool is_apart = static_cast<std::uint64_t>(row - dst + repeat_bytes - 1) >= 2 * repeat_bytes - 1;
    if (block_stride == block_bytes && (is_apart || (row == dst && may_be_dst_))) return row;
    for (std::uint64_t block = 0; block < blocks_per_repeat; ++block) {
      if (block * block_bytes < width_)
        std::memcpy(&staging_[block * block_bytes], row + block * block_stride, block_bytes);
    }
    return staging_.data();
  }

 private:
  const std::byte* next_;
  const Footprint& footprint_;
  std::uint64_t width_;
  bool may_be_dst_;
  Staging staging_;
};

/// Computes whole repeats straight into memory, one at a time, if dst has each in one piece. Says how many.
[[gnu::noinline]] std::uint64_t compute_by_rows(const Step& step, const LaneOperation& operation,
                                                LaneFunction function) {
  const Footprint& dst = step.footprints[Role::dst];
  const unsigned lanes = step.lanes.per_repeat;
  if (step.lanes.body != first_lanes(lanes) || dst.block_stride != block_bytes) return 0;
  const std::uint64_t whole = step.lanes.repeats - (step.lanes.last == step.lanes.body ? 0 : 1);
  const std::uint64_t width = bytes_of(operation.type, lanes);
  SourceRows src0(step, Role::src0, width, width == dst.body.bytes);
  SourceRows src1(step, Role::src1, width, width == dst.body.bytes);
  std::byte* row = start_of(step, Role::dst);
  for (std::uint64_t repeat = 0; repeat < whole; ++repeat, row += dst.row_stride)
    function(operation, {row, src0.next(row), src1.next(row), lanes});
  return whole;
}

void compute(Core& core, const Step& step) {
  Plan& plan = step.plan;
  if (plan.function == nullptr) {
    plan.operation = lane_operation(core, step.instruction);
    plan.function = find_lane_function(plan.operation);
  }
  plan.operation.scalar = lane_scalar(core, step.instruction);
  std::uint64_t done = direct_repeats(step);
  if (done != 0) {
    plan.function(plan.operation, {start_of(step, Role::dst), start_of(step, Role::src0),
                                   start_of(step, Role::src1), done * step.lanes.per_repeat});
  } else if (step.lanes.repeats > 1) {
    done = compute_by_rows(step, plan.operation, plan.function);
  }
  if (done != step.lanes.repeats) compute_in_batches(step, plan.operation, plan.function, done);
}

/// Kernels clear a buffer of integers by subtracting it from itself, which gives 0 whatever it held.
bool cancels(const Core& core, const Step& step) {
  return step.instruction.op == Opcode::vsub && !is_float(step.instruction.type) &&
         core.chip().runs_kernel() && step.footprints[Role::src0].same_walk(step.footprints[Role::src1]);
}

}  // namespace

void execute_elementwise(Core& core, const Step& step) {
  if (step.lanes.repeats == 0) return;
  const Instruction& instruction = step.instruction;
  const bool scaled = instruction.type == ElementType::s32 && instruction.dst_type == ElementType::f16;
  const bool registers_defined = !scaled || core.registers().deq_scale.has_value();
  on_both_planes(step, registers_defined, [&](Plane plane) {
    if (plane == Plane::values) return compute(core, step);
    if (cancels(core, step)) return step.memory(Role::dst).definedness().define(step.reach(Role::dst));
    spread_undefined(step, registers_defined);
  });
}

void execute_compare_to_register(Core& core, const Step& step) {
  if (step.lanes.repeats == 0) return;
  const unsigned lanes = step.lanes.per_repeat;
  const LaneOperation operation = lane_operation(core, step.instruction);
  Staging bits{};
  find_lane_function(operation)(operation, {bits.data(), Rows(step, Role::src0, Plane::values).read(0),
                                            Rows(step, Role::src1, Plane::values).read(0), lanes});
  const LaneMask undefined =
      undefined_lanes(Rows(step, Role::src0, Plane::shadow).read(0), operation.type, lanes) |
      undefined_lanes(Rows(step, Role::src1, Plane::shadow).read(0), operation.type, lanes);

  Registers& registers = core.registers();
  const LaneMask active = step.lanes.last;
  registers.compare_mask = (registers.compare_mask & ~active) | (load_as<LaneMask>(bits.data()) & active);
  registers.compare_mask_undefined = (registers.compare_mask_undefined & ~active) | undefined;
}

}  // namespace vusim
