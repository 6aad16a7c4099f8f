#include "model/check/run_checker.h"

#include <fmt/format.h>

#include "model/check/instruction_rules.h"

namespace vusim {
namespace {

Run lines_dropped_by(const Instruction& dcci) {
  constexpr std::uint64_t line = CacheRules::line_bytes;
  return dcci.flag ? Run{0, ~0ULL} : Run{dcci.dst.address / line * line, line};
}

inline void check_dead_write(const Reporter& report, ByteSet& unread) {
  const Step& step = report.step;
  const auto in_ub = [&](Role role) {
    return step.memories[static_cast<unsigned>(role)] == &report.core.ub();
  };
  for (const Role role : roles) {
    if (step.reads(role) && in_ub(role) && unread.meets(step.reach(role)))
      unread.assign(step.reach(role), false);
  }
  if (!in_ub(Role::dst)) return;
  if (const std::optional<std::uint64_t> lost = unread.first(step.reach(Role::dst)))
    report(Rule::dead_write, "write over bytes from {:#x} that nothing has read", *lost).operand(Role::dst);
  unread.assign(step.reach(Role::dst), true);
}

}  // namespace

RunChecker::RunChecker(const MachineConfig& config, unsigned cores)
    : cores_(cores),
      orders_(cores, PipeOrder(cores)),
      arrivals_(cores + 1),
      races_(config, cores),
      caches_(cores) {
  if (config.severity(Rule::dead_write) == Severity::off) return;
  for (PerCore& core : cores_) core.unread.emplace(Run{0, config.ub_size_bytes}, false);
}

bool RunChecker::admit_control(const Reporter& report) const {
  switch (report.instruction.op) {
    case Opcode::init_buffer: return check_new_buffer(report);
    case Opcode::alloc_tensor:
    case Opcode::deque: return cores_[report.core.index()].buffers.admit_queue_event(report);
    case Opcode::wait_flag: return cores_[report.core.index()].flags.admit_wait(report);
    default: return true;
  }
}

bool blocks_for_ever(const Step& step) {
  const Instruction& instruction = step.instruction;
  if (instruction.op == Opcode::alloc_tensor || instruction.op == Opcode::deque)
    return !instruction.dst.present();
  return instruction.op == Opcode::wait_flag && instruction.from != instruction.to &&
         instruction.argument >= 0 && instruction.argument < event_ids;
}

void RunChecker::follow(Core& core, Step& step) {
  const Reporter report(core, step);
  PerCore& own = cores_[core.index()];
  if (step.operation.family() == Family::control) {
    own.undefined.follow(report, step);
    return follow_control(report, own);
  }
  own.buffers.check_access(report);
  own.undefined.follow(report, step);
  if (has_lanes(step.operation.family())) follow_mask(report, own);
  step.auto_synced = follow_races(report, own);
  follow_caches(report);
  if (own.unread) check_dead_write(report, *own.unread);
}

void RunChecker::follow_vector(Core& core, Step& step) {
  const Reporter report(core, step);
  PerCore& own = cores_[core.index()];
  own.buffers.check_access(report);
  if (!step.inputs_defined || UndefinedRules::uses_more_than_operands(step))
    own.undefined.follow(report, step);
  follow_mask(report, own);
  own.just_dropped = {};
  PipeOrder& order = orders_[core.index()];
  const std::optional<std::uint8_t> auto_synced =
      races_.follow_quietly(core, step.instruction, step.resolution, order);
  step.auto_synced = auto_synced ? *auto_synced : races_.follow(report, order);
  if (own.unread) check_dead_write(report, *own.unread);
}

std::optional<std::uint8_t> RunChecker::follow_shortcut(Core& core, const Instruction& instruction,
                                                        const Resolution& resolution,
                                                        const Shortcut& shortcut) {
  PerCore& own = cores_[core.index()];
  FindingLog& findings = core.chip().findings();
  const ByteSet& undefined = core.ub().definedness().undefined();
  const bool writes_mask = instruction.mask.form != MaskForm::none;
  const bool loses_writes = own.unread && !shortcut.reads_dst && own.unread->meets(shortcut.dst);
  if (undefined.meets(shortcut.dst) || undefined.meets(shortcut.sources[0]) ||
      undefined.meets(shortcut.sources[1]) || !own.buffers.holds_all(instruction) ||
      !(writes_mask || own.mask_written) ||
      (loses_writes && !findings.has_just_had(Rule::dead_write, instruction.site)))
    return std::nullopt;
  const std::optional<std::uint8_t> auto_synced =
      races_.follow_shortcut(core, instruction, resolution, orders_[core.index()]);
  if (!auto_synced) return std::nullopt;

  if (writes_mask) own.mask_written = instruction.site;
  own.just_dropped = {};
  if (loses_writes) findings.add_again(Rule::dead_write, instruction.site);
  if (own.unread) {
    for (const ByteSet::Blocks& source : shortcut.sources) own.unread->assign(source, false);
    own.unread->assign(shortcut.dst, true);
  }
  return auto_synced;
}

Run RunChecker::clear_around(const Reporter& report, Role role, Run range) {
  const PerCore& own = cores_[report.core.index()];
  Clearing clearing{report.step.reach(role).hull, range};
  if (report.instruction.operand(role).position == Position::gm) {
    clearing.avoid(own.just_dropped);
  } else {
    own.buffers.narrow(clearing, report.instruction.operand(role).buffer);
  }
  races_.narrow(clearing, report, orders_[report.core.index()]);
  return clearing.range;
}

void RunChecker::follow_in_window(Core& core, Step& step) {
  const Reporter report(core, step);
  PerCore& own = cores_[core.index()];
  if (!step.inputs_defined) own.undefined.follow(report, step);
  follow_caches(report);
  if (own.unread && step.touches(Role::dst)) check_dead_write(report, *own.unread);
}

void RunChecker::follow_window(const Core& core, const Memory& memory, Run bytes, const Access& accesses) {
  races_.remember_scalar(core, memory, bytes, accesses, orders_[core.index()]);
  std::optional<ByteSet>& unread = cores_[core.index()].unread;
  if (unread && &memory == &core.ub() && accesses.role != Role::dst) unread->assign(bytes, false);
}

inline void RunChecker::follow_caches(const Reporter& report) {
  const Instruction& instruction = report.instruction;
  const bool touches_gm =
      instruction.dst.position == Position::gm || instruction.src0.position == Position::gm;
  if (touches_gm && report.enabled(Rule::cache_stale)) caches_.follow(report, orders_[report.core.index()]);
}

/// A kernel polls when it takes care to read GM afresh. A program cannot, since it does not branch on data.
std::uint8_t RunChecker::follow_races(const Reporter& report, PerCore& own) {
  const Instruction& instruction = report.instruction;
  PipeOrder& order = orders_[report.core.index()];
  if (instruction.op != Opcode::get_value) {
    own.just_dropped = {};
    const std::uint8_t inserted = races_.follow(report, order);
    // A core that polls must be able to tell this store from later ones.
    if (instruction.op == Opcode::set_value && instruction.flag) order.signal(Pipe::s, report.step.number);
    return inserted;
  }
  const bool polls = instruction.src0.position == Position::gm && report.core.chip().runs_kernel() &&
                     (instruction.flag || own.just_dropped.meets({instruction.src0.address, 1}));
  return polls ? races_.follow_poll(report, orders_) : races_.follow(report, order);
}

void RunChecker::follow_control(const Reporter& report, PerCore& own) {
  using enum Opcode;
  const Instruction& instruction = report.instruction;
  PipeOrder& order = orders_[report.core.index()];
  switch (instruction.op) {
    case set_flag:
    case wait_flag:
    case alloc_event:
    case release_event: return own.flags.follow(report, order);
    case pipe_barrier: return order.barrier(instruction.from, report.step.number);
    case sync_all: return arrive_at_barrier(report);
    case signal_core:
      signals_[report.step.signal] =
          order.signal_cores(report.core.index(), instruction.from, report.step.number);
      return;
    case wait_core: return order.learn_of_cores(signals_.at(report.step.signal));
    case dcci:
      own.just_dropped = lines_dropped_by(instruction);
      order.signal(Pipe::s, report.step.number);
      return caches_.follow(report, order);
    case reset_pipe:
      if (!instruction.dst.present()) own.flags.follow(report, order);
      [[fallthrough]];
    case init_buffer:
    case alloc_tensor:
    case enque:
    case deque:
    case free_tensor: return own.buffers.follow_event(report);
    case set_vector_mask: own.mask_written = instruction.site; return;
    case set_mask_count: own.mode_written = instruction.site; return;
    default: return;
  }
}

void RunChecker::arrive_at_barrier(const Reporter& report) {
  const unsigned party = party_of(report.instruction, static_cast<unsigned>(cores_.size()));
  orders_[report.core.index()].barrier(Pipe::all, report.step.number);
  if (report.core.index() >= party || ++arrivals_[party] < party) return;
  arrivals_[party] = 0;
  PipeOrder::join(std::span(orders_).first(party));
}

inline void RunChecker::follow_mask(const Reporter& report, PerCore& own) {
  const Instruction& instruction = report.instruction;
  if (instruction.mask.form != MaskForm::none || writes_mask(instruction, report.config.arch)) {
    own.mask_written = instruction.site;
  } else if (!own.mask_written && !ignores_mask(instruction) && report.core.chip().runs_kernel()) {
    report(Rule::mask_state, "this uses the mask register, which holds whatever the last kernel left there");
  }
}

void RunChecker::finish(const Core& core) {
  PerCore& own = cores_[core.index()];
  own.flags.finish(core);
  own.buffers.finish(core);

  const MaskState mask = core.registers().mask;
  if (!core.chip().runs_kernel() || mask == MaskState{}) return;
  Finding* finding = report_at_end(
      core, Rule::mask_state, mask.counter ? own.mode_written : own.mask_written.value_or(SourceSite{}),
      mask.counter ? "the kernel ends in Counter mode, which is set here"
                   : fmt::format("the kernel ends with the mask {:#x}, which is set here", mask.bits));
  if (finding != nullptr)
    finding->notes.emplace_back("the next kernel would inherit it; end with SetMaskNorm() and ResetMask()");
}

}  // namespace vusim
