// Operations that make one result of each lane: arithmetic, casts and compares.
#include <algorithm>

#include "isa/number.h"
#include "model/exec/execute.h"
#include "model/exec/lane_operation.h"
#include "model/exec/plane.h"
#include "model/exec/scalar_math.h"

namespace vusim {
namespace {

/// The lanes of a repeat's shadow that have any undefined bit.
LaneMask undefined_lanes(const std::byte* shadow, ElementType type, unsigned lanes) {
  static constexpr Staging all_defined{};
  if (shadow == nullptr || std::memcmp(shadow, all_defined.data(), bytes_of(type, lanes)) == 0) return 0;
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

void spread_undefined(const Step& step, bool registers_defined) {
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
    } else {
      for (; undefined != 0; undefined &= undefined - 1)
        store_element(instruction.dst_type, result.data(), lowest_lane(undefined), ~0ULL);
    }
    dst.write(repeat, result.data());
  }
}

/// How many of the first repeats are whole, side by side, and safe to compute straight into memory.
std::uint64_t direct_repeats(const Step& step) {
  const LaneMask whole = first_lanes(step.lanes.per_repeat);
  const Reach& dst = step.reach(Role::dst);
  if (step.lanes.body != whole || dst.pattern != nullptr) return 0;
  for (const Role role : {Role::src0, Role::src1}) {
    const Reach& source = step.reach(role);
    if (source.pattern != nullptr || (source.hull != dst.hull && source.hull.meets(dst.hull))) return 0;
  }
  return step.lanes.repeats - (step.lanes.last == whole ? 0 : 1);
}

void compute(Core& core, const Step& step) {
  const LaneOperation operation = lane_operation(core, step.instruction);
  const LaneFunction function = find_lane_function(operation);
  const unsigned lanes = step.lanes.per_repeat;

  const std::uint64_t direct = direct_repeats(step);
  if (direct != 0) {
    const auto start = [&](Role role) {
      return step.footprints[role].rows == 0 ? nullptr : core.ub().at(step.footprints[role].base);
    };
    function(operation, {start(Role::dst), start(Role::src0), start(Role::src1), direct * lanes});
    if (direct == step.lanes.repeats) return;
  }

  Rows dst(step, Role::dst, Plane::values);
  Rows src0(step, Role::src0, Plane::values);
  Rows src1(step, Role::src1, Plane::values);
  Staging result{};
  for (std::uint64_t repeat = direct; repeat < step.lanes.repeats; ++repeat) {
    if (step.operation.reads_dst) std::memcpy(result.data(), dst.read(repeat), repeat_bytes);
    function(operation, {result.data(), src0.read(repeat), src1.read(repeat), lanes});
    dst.write(repeat, result.data());
  }
}

}  // namespace

void execute_elementwise(Core& core, const Step& step) {
  if (step.lanes.repeats == 0) return;
  const Instruction& instruction = step.instruction;
  const bool scaled = instruction.type == ElementType::s32 && instruction.dst_type == ElementType::f16;
  const bool registers_defined = !scaled || core.registers().deq_scale.has_value();
  on_both_planes(step, registers_defined, [&](Plane plane) {
    plane == Plane::shadow ? spread_undefined(step, registers_defined) : compute(core, step);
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
