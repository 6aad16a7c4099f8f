#include "model/core.h"

#include <algorithm>
#include <stdexcept>

#include "isa/addressing.h"
#include "model/check/instruction_rules.h"
#include "model/chip.h"
#include "model/exec/execute.h"
#include "model/exec/indirect.h"
#include "model/library.h"
#include "model/scheduler.h"

namespace vusim {
namespace {

Memory* memory_of(Core& core, const Operand& operand) {
  if (operand.position == Position::gm)
    return operand.tensor_begin < operand.tensor_end ? core.chip().gm().find(operand.tensor_begin) : nullptr;
  return in_ub(operand.position) ? &core.ub() : nullptr;
}

/// With a rule turned down, an access outside any memory gets this far. It cannot run.
bool bind_memories(Core& core, Step& step) {
  for (const Role role : roles) {
    const Footprint& footprint = step.footprints[role];
    if (footprint.empty()) continue;
    const Operand& operand = step.instruction.operand(role);
    Memory* memory = operand.position == Position::gm ? memory_of(core, operand) : &core.ub();
    if (operand.position != Position::gm && !memory->holds(footprint.hull())) return false;
    step.memories[static_cast<unsigned>(role)] = memory;
  }
  return true;
}

}  // namespace

Core::Core(Chip& chip, unsigned index) : chip_(&chip), index_(index), ub_({0, chip.config().ub_size_bytes}) {
  const bool always_saturates = chip.config().arch == Arch::v2002;
  registers_.saturation.half = always_saturates || chip.config().float_saturation;
  registers_.saturation.single = always_saturates;
}

std::uint64_t Core::issue(const Instruction& instruction) {
  Step step{instruction, operation(instruction.op), instructions_ + 1, pipe_of(instruction)};
  const std::uint64_t errors_before = chip_->findings().errors();
  step.executed = admit(step);
  if (!step.executed && chip_->findings().errors() == errors_before) {
    Reporter(*this, step)(Rule::not_executed, "this breaks a rule that was turned down, but it cannot run");
  }
  if (step.executed && step.operation.family() == Family::library) {
    expand(step);
    return 0;
  }

  ++instructions_;
  if (step.executed) {
    execute(*this, step);
  } else {
    refuse(step);
  }
  if (has_lanes(step.operation.family()) && (step.executed || mask_argument_is_legal(instruction))) {
    registers_.mask = mask_after(instruction, chip_->config().arch, registers_.mask);
  }
  for (Observer* observer : chip_->observers_) observer->retired(*this, step);
  wait_if_needed(step);
  return step.result;
}

/// Resolves the step as far as each group of rules needs, and says whether it may execute.
bool Core::admit(Step& step) {
  const Instruction& instruction = step.instruction;
  const Family family = step.operation.family();
  const Reporter reporter(*this, step);

  if (has_lanes(family)) step.mask = mask_during(instruction, registers_.mask);
  if (!check_fields(reporter)) return false;
  if (family == Family::control) return check_control(reporter);

  if (has_lanes(family)) step.lanes = active_lanes(instruction, step.mask);
  resolve_footprints(instruction, chip_->config().arch, step.lanes, step.footprints);
  if (!check_placement(reporter) || !check_bounds(reporter) || !check_gm_bounds(reporter)) return false;
  if (!bind_memories(*this, step)) return false;
  if (is_indirect(instruction)) {
    resolve_indirect(*this, step, listed_runs_);
    if (!check_indirect(reporter) || !bind_memories(*this, step)) return false;
  }
  // A library call was judged as a whole, and its work buffer may alias anything.
  return in_library_call_ ||
         (check_overlap(reporter) && check_scratch(reporter) && check_advisories(reporter));
}

/// What a refused instruction would have written counts as defined, so that its loss is not reported again.
void Core::refuse(const Step& step) {
  const Operand& dst = step.instruction.dst;
  Memory* memory = step.operation.family() == Family::control ? nullptr : memory_of(*this, dst);
  if (memory == nullptr) return;
  const Footprint& footprint = step.footprints[Role::dst];
  const bool extent_known = !footprint.empty() && footprint.listed.empty();
  const std::uint64_t begin = std::max(dst.address, dst.tensor_begin);
  const std::uint64_t end = std::min(
      {extent_known ? footprint.hull().end() : dst.tensor_end, dst.tensor_end, memory->range().end()});
  if (begin < end) memory->definedness().define(Run{begin, end - begin});
}

void Core::expand(const Step& step) {
  in_library_call_ = true;
  run_library_call(*this, step);
  in_library_call_ = false;
}

void Core::wait_if_needed(const Step& step) {
  using State = Scheduler::State;
  const Instruction& instruction = step.instruction;
  Scheduler& scheduler = *chip_->scheduler_;
  if (!step.executed) {
    if (blocks_for_ever(step) && scheduler.running()) halt();
  } else if (instruction.op == Opcode::sync_all) {
    scheduler.wait(State::at_barrier, instruction.site);
  } else if (step.operation.family() == Family::control) {
    return;
  } else if (instruction.src0.position == Position::gm && chip_->may_poll_) {
    const PollDetector::Advice advice = polls_.read(instruction.src0.address, chip_->gm_stores_);
    if (advice == PollDetector::Advice::go_on) return;
    scheduler.wait(advice == PollDetector::Advice::let_others_run ? State::ready : State::awaiting_store,
                   instruction.site);
  } else if (instruction.dst.position == Position::gm) {
    ++chip_->gm_stores_;
    scheduler.stored();
    polls_.worked();
  } else if (instruction.dst.present()) {
    polls_.worked();
  }
}

void Core::halt() {
  chip_->scheduler_->wait(Scheduler::State::halted, {});
  throw std::logic_error("a core can halt only inside Chip::run");
}

}  // namespace vusim
