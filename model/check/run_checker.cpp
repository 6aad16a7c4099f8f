#include "model/check/run_checker.h"

#include "model/check/instruction_rules.h"

namespace vusim {

RunChecker::RunChecker(const MachineConfig& config, unsigned cores, bool keeps_gm)
    : polls_(cores, cores > 1 && config.severity(Rule::core_race) != Severity::off),
      races_(config, cores, polls_, keeps_gm),
      caches_(cores) {}

void RunChecker::begin_wave(const MachineConfig& config, unsigned first, unsigned end) {
  for (; wave_ < first; ++wave_) caches_.follow_end(wave_);
  races_.begin_wave(first, end);
  orders_.assign(end - first, {});
  arrivals_.assign(end - first + 1, 0);
  cores_.clear();
  cores_.reserve(end - first);
  for (unsigned core = first; core < end; ++core)
    cores_.push_back({orders_[core - first], races_.of_core(core), DeadWriteRule(config)});
}

bool blocks_for_ever(const Step& step) {
  const Instruction& instruction = step.instruction;
  if (instruction.op == Opcode::alloc_tensor || instruction.op == Opcode::deque)
    return !instruction.dst.present();
  return instruction.op == Opcode::wait_flag && instruction.sync.from != instruction.sync.to &&
         instruction.sync.event >= 0 && instruction.sync.event < event_ids;
}

Run RunChecker::clear_around(const Reporter& report, Role role, Run range) {
  const CoreRules& own = of_core(report.core.index());
  Clearing clearing{report.step.reach(role).hull, range};
  if (report.instruction.operand(role).position != Position::gm)
    own.buffers.narrow(clearing, report.instruction.operand(role));
  races_.narrow(clearing, report, role, of_core(report.core.index()).order);
  return clearing.range;
}

void RunChecker::follow_gm(const Reporter& report, CoreRules& own) {
  const Instruction& instruction = report.instruction;
  PipeOrder& order = of_core(report.core.index()).order;
  if (instruction.src0.position == Position::gm && report.step.touches(Role::src0)) {
    follow_gm_read(report, order);
  } else if (instruction.dst.position == Position::gm && report.step.touches(Role::dst)) {
    if (report.step.pipe == Pipe::mte3 && report.core.registers().atomic)
      own.modes.follow_atomic_store(report);
    follow_gm_store(report, order);
  }
}

void RunChecker::follow_gm_read(const Reporter& report, PipeOrder& order) {
  const auto [is_outdated, news] = polls_.follow_read(report, order);
  if (!report.enabled(Rule::cache_stale)) return;
  if (news != nullptr)
    caches_.follow_sighting(news->core, news->bytes, news->number,
                            news->core < wave_ || of_core(news->core).has_ended);
  if (news != nullptr || is_outdated) caches_.follow_contested_read(report);
  if (!is_outdated) caches_.follow(report, order);
}

void RunChecker::follow_gm_store(const Reporter& report, PipeOrder& order) {
  polls_.follow_store(report, order);
  if (!report.enabled(Rule::cache_stale)) return;
  if (const std::optional<Run> line = caches_.line_about_to_be_dirtied(report)) {
    if (const auto copy =
            races_.unordered_copy_to(report.step.memory(Role::dst), *line, report.core.index(), order))
      CacheRules::report_copy_in_line(report, copy->core, copy->site);
  }
  caches_.follow(report, order);
}

std::optional<SourceSite> RunChecker::claim_sync_words(const Core& core, const Memory& memory, Run bytes) {
  polls_.allow_equal_stores(bytes);
  const auto copy = races_.unordered_copy_to(memory, bytes, core.index(), of_core(core.index()).order);
  return copy && !races_.has_stored_to(memory, bytes, core.index()) ? std::optional(copy->site)
                                                                    : std::nullopt;
}

void RunChecker::follow_control(const Reporter& report) {
  using enum Opcode;
  const Instruction& instruction = report.instruction;
  CoreRules& own = of_core(report.core.index());
  PipeOrder& order = of_core(report.core.index()).order;
  if (report.step.operation.gives_result) return own.undefined.check_result_register(report);
  switch (instruction.op) {
    case sync_all: return arrive_at_barrier(report);
    case signal_core:
      signals_[report.step.signal] =
          order.signal_cores(report.core.index(), instruction.sync.from, report.step.number);
      return;
    case wait_core: return order.learn_of_cores(signals_.at(report.step.signal));
    case dcci:
      polls_.follow_dcci(report);
      order.signal(Pipe::s, report.step.number);
      return caches_.follow(report, order);
    case reset_pipe:
      if (!instruction.dst.present()) own.flags.release_all();
      return own.buffers.follow_reset(report);
    case init_buffer: UndefinedRules::follow_new_buffer(report); return own.buffers.follow_new_buffer(report);
    case set_vector_mask:
    case set_mask_count:
    case set_mask_norm:
    case set_atomic:
    case set_atomic_none: return own.modes.follow_control(report);
    default: return;
  }
}

void RunChecker::arrive_at_barrier(const Reporter& report) {
  const unsigned cores = report.core.chip().core_count();
  const unsigned party = party_of(report.instruction, cores);
  of_core(report.core.index()).order.barrier(Pipe::all, report.step.number);
  if (report.core.index() >= party || party > orders_.size() || ++arrivals_[party] < party) return;
  arrivals_[party] = 0;
  PipeOrder::join(std::span(orders_).first(party));
  if (party == cores) polls_.follow_barrier_of_all();
}

LeftoverModes RunChecker::leave(const Core& core) {
  CoreRules& own = of_core(core.index());
  own.has_ended = true;
  return own.modes.leftovers(core);
}

void RunChecker::finish(const Core& core) {
  CoreRules& own = of_core(core.index());
  own.flags.finish(core);
  own.buffers.finish(core);
  own.modes.finish(core);
}

}  // namespace vusim
