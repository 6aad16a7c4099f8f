// The way of an instruction that works on memory: plan, bind, check, execute, record.
#include "model/core/core.h"

#include <algorithm>
#include <stdexcept>

#include "model/check/instruction_rules.h"
#include "model/check/run_checker.h"
#include "model/check/stray_lanes.h"
#include "model/chip.h"
#include "model/core/library.h"
#include "model/core/plan_table.h"
#include "model/core/scalar_grants.h"
#include "model/exec/execute.h"
#include "model/exec/indirect.h"
#include "model/multicore/scheduler.h"
#include "model/timing/recorder.h"

namespace vusim {
namespace {

Memory* memory_of(Core& core, const Operand& operand) {
  if (operand.position == Position::gm)
    return operand.tensor_begin < operand.tensor_end ? core.chip().gm().find(operand.tensor_begin) : nullptr;
  return in_ub(operand.position) ? &core.ub() : nullptr;
}

/// With a rule turned down, an access outside any memory gets this far. It cannot run.
bool bind_memories(Core& core, Step& step) {
  bool can_run = true;
  for_each_role([&](Role role) {
    const Run bytes = step.reach(role).hull;
    if (bytes.size == 0) return;
    const Operand& operand = step.instruction.operand(role);
    const bool is_in_gm = operand.position == Position::gm;
    can_run = can_run && (is_in_gm || core.ub().holds(bytes));
    step.memories[static_cast<unsigned>(role)] = is_in_gm ? memory_of(core, operand) : &core.ub();
  });
  return can_run;
}

/// The host's memory is slow to answer, so a copy's first lines and its last are asked for before the rules
/// run.
void prefetch_gm(const Step& copy) {
  constexpr std::uint64_t line_bytes = 64;
  const Role role = copy.pipe == Pipe::mte2 ? Role::src0 : Role::dst;
  if (!copy.touches(role)) return;
  const Run bytes = copy.reach(role).hull.within(copy.memory(role).range());
  if (bytes.size == 0) return;
  __builtin_prefetch(copy.memory(role).at(bytes.end() - 1));
  for (std::uint64_t offset = 0; offset < std::min(bytes.size, 8 * line_bytes); offset += line_bytes)
    __builtin_prefetch(copy.memory(role).at(bytes.address + offset));
}

/// What a reduction leaves in its work tensor is not documented, but for a result that lies there.
void undefine_work(Core& core, const Step& call) {
  if (call.instruction.op == Opcode::reduce_sum && call.lanes.repeats == 1) return;  // it needs no room
  const Run work = call.reach(Role::aux).hull;
  const Run result =
      call.reach(Role::dst).hull.meets(work) ? call.reach(Role::dst).hull.within(work) : Run{work.end(), 0};
  for (const Run part :
       {Run{work.address, result.address - work.address}, Run{result.end(), work.end() - result.end()}}) {
    if (part.size == 0) continue;
    core.ub().definedness().undefine(part);
    core.ub().origins().assign(part, {.kind = Origin::Kind::temporary,
                                      .buffer = call.instruction.aux.buffer,
                                      .site = call.instruction.site,
                                      .call = "a reduction"});
  }
}

}  // namespace

Core::Core(Chip& chip, unsigned index, std::byte* ub_storage)
    : chip_(&chip), index_(index), ub_({0, chip.config().ub_size_bytes}, ub_storage) {
  const bool always_saturates = traits_of(chip.config().arch).always_saturates;
  registers_.saturation.half = always_saturates || chip.config().float_saturation;
  registers_.saturation.single = always_saturates;
}

[[gnu::flatten]] std::uint64_t Core::issue_work(const Instruction& instruction) {
  const Operation& op = operation(instruction.op);
  const Family family = op.family();
  ScalarGrants& grants = *chip_->grants_;
  ScalarGrants::Grant* grant = nullptr;
  family == Family::scalar_access ? void(grant = grants.use(*this, instruction)) : grants.withdraw();

  // A library call's own plan must outlast those of its instructions.
  PlanTable& plans = in_library_call_ ? *chip_->library_plans_ : *chip_->plans_;
  Plan& plan = plans.plan_for(instruction, registers_, chip_->config().arch);
  Step step{instruction, op, instructions_ + 1, plan.pipe, plan};
  step.is_granted = grant != nullptr;

  const std::uint64_t findings_before = chip_->findings().total();
  const std::uint64_t errors_before = chip_->findings().errors();
  step.executed = admit(step);
  const bool was_quiet = chip_->findings().total() == findings_before;
  if (!step.executed) {
    refuse(step, errors_before);
    return 0;
  }
  if (!plan.is_settled && was_quiet && !is_indirect(instruction)) plan.settle();
  if (family == Family::library) {
    expand(step);
    return 0;
  }

  if (plan.pipe == Pipe::mte2 || plan.pipe == Pipe::mte3) prefetch_gm(step);
  step.inputs_defined = inputs_defined(step);
  chip_->checker_->follow(*this, *rules_, step);
  ++instructions_;
  for (Observer* observer : chip_->observers_of(instruction)) observer->issued(*this, step);
  execute(*this, step);
  if (recorder_ != nullptr) recorder_->add(step);
  chip_->checker_->executed();
  if (step.has_stray_lanes) undefine_stray_lanes(*this, step);
  if (has_lanes(family)) registers_.mask = plan.mask_after;
  if (family == Family::scalar_access && was_quiet && !in_library_call_) grants.renew(*this, step, grant);
  for (Observer* observer : chip_->observers_of(instruction)) observer->retired(*this, step);
  give_way_if_polling(instruction);
  return step.result;
}

/// Binds the step to its addresses, and says whether it may execute. The rules come in the order in which
/// they are documented; those on arguments are skipped once they have passed.
inline bool Core::admit(Step& step) {
  const Instruction& instruction = step.instruction;
  const Reporter report(*this, step);
  Plan& plan = step.plan;
  if (plan.is_settled) {
    for_each_role([&](Role role) { plan.move_to(role, instruction.operand(role).address); });
  } else if (!admit_unsettled(step)) {
    return false;
  }
  if (!check_addresses(report) || !bind_memories(*this, step)) return false;
  if (!plan.is_settled && is_indirect(instruction) && !admit_indirect(step)) return false;
  // A library call was judged as a whole, and its work buffer may alias anything.
  if (in_library_call_) return true;
  return check_overlap(report) && (!plan.uses_scratch || rules_->buffers.check_scratch(report)) &&
         (plan.is_settled || check_advisories(report)) &&
         (instruction.op != Opcode::vshl || check_shift_sign(report));
}

bool Core::admit_unsettled(Step& step) {
  const Reporter report(*this, step);
  if (!check_fields(report)) return false;
  step.plan.resolve(step.instruction, chip_->config().arch);
  return check_scope(report);
}

bool Core::admit_indirect(Step& step) {
  const Reporter report(*this, step);
  resolve_indirect(*this, step, listed_runs_);
  step.plan.find_reaches();
  step.plan.harmless_distances = {};  // other offsets may clash at the same distance
  if (!check_indirect(report) || !bind_memories(*this, step)) return false;
  if (may_stray(report)) set_aside_stray_lanes(*this, step, kept_runs_);
  return true;
}

void Core::refuse(const Step& step, std::uint64_t errors_before) {
  if (chip_->findings().errors() == errors_before)
    Reporter(*this, step)(Rule::not_executed, "this breaks a rule that was turned down, but it cannot run");
  ++instructions_;
  if (step.operation.family() != Family::control) define_lost_result(step);
  if (has_lanes(step.operation.family()) && mask_argument_is_legal(step.instruction))
    registers_.mask = step.plan.mask_after;
  for (Observer* observer : chip_->observers_of(step.instruction)) observer->retired(*this, step);
  if (blocks_for_ever(step) && chip_->scheduler_->running()) halt();
}

/// What a refused instruction would have written counts as defined, so that its loss is not reported again.
void Core::define_lost_result(const Step& step) {
  const Operand& dst = step.instruction.dst;
  Memory* memory = memory_of(*this, dst);
  if (memory == nullptr) return;
  const Footprint& footprint = step.footprints[Role::dst];
  const bool extent_known = !footprint.empty() && footprint.listed.empty();
  const std::uint64_t begin = std::max(dst.address, dst.tensor_begin);
  const std::uint64_t end = std::min(
      {extent_known ? footprint.hull().end() : dst.tensor_end, dst.tensor_end, memory->range().end()});
  if (begin < end) memory->definedness().define(Run{begin, end - begin});
}

void Core::expand(const Step& step) {
  for (Observer* observer : chip_->observers_of_all_) observer->called(*this, step);
  in_library_call_ = true;
  run_library_call(*this, step);
  in_library_call_ = false;
  if (chip_->runs_kernel()) undefine_work(*this, step);
}

void Core::note_gm_store() {
  ++chip_->gm_stores_;
  chip_->scheduler_->stored();
  polls_.stored();
}

inline void Core::give_way_if_polling(const Instruction& instruction) {
  using State = Scheduler::State;
  Scheduler& scheduler = *chip_->scheduler_;
  if (instruction.src0.position == Position::gm && chip_->runs_kernel()) {
    const PollDetector::Advice advice = polls_.read(instruction.src0.address, chip_->gm_stores_);
    if (advice == PollDetector::Advice::go_on || chip_->checker_->put_off_pause()) return;
    scheduler.wait({advice == PollDetector::Advice::let_others_run ? State::ready : State::awaiting_store,
                    instruction.site});
  } else if (instruction.dst.position == Position::gm) {
    note_gm_store();
    if (chip_->checker_->take_request_to_pause()) scheduler.wait({State::ready, instruction.site});
  } else if (instruction.dst.present()) {
    polls_.worked();
  }
}

void Core::halt() {
  chip_->scheduler_->wait({Scheduler::State::halted});
  throw std::logic_error("a core can halt only inside Chip::run");
}

}  // namespace vusim
