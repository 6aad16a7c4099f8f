#include "model/check/race_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/check/history/unchanged_bytes.h"

namespace vusim {
namespace {

// A UB is reused all the time, so its log is best kept short. GM is mostly streamed through, and never
// searched.
constexpr std::size_t longest_ub_log = 4096;
constexpr std::size_t longest_gm_log = 1 << 18;

constexpr std::array pipes{Pipe::s, Pipe::v, Pipe::mte2, Pipe::mte3};

bool compiler_orders(Pipe earlier, Pipe later) {
  return (earlier == Pipe::v && later == Pipe::v) || (earlier == Pipe::s) != (later == Pipe::s);
}

bool changes_bytes(const AccessKind& kind) { return kind.writes && !kind.idle; }

std::string upper_case(Pipe pipe) {
  return std::array{"S", "V", "MTE2", "MTE3"}[static_cast<unsigned>(pipe)];
}

/// What would order the two, in the language of the code at fault.
std::string remedy(Pipe earlier, Pipe later, bool in_kernel) {
  if (earlier == later) {
    return in_kernel ? fmt::format("PipeBarrier<PIPE_{}>()", upper_case(later))
                     : fmt::format("pipe_barrier {}", name_of(later));
  }
  return in_kernel ? fmt::format("SetFlag<HardEvent::{0}_{1}>(id) and WaitFlag<HardEvent::{0}_{1}>(id)",
                                 upper_case(earlier), upper_case(later))
                   : fmt::format("set_flag {0}, {1}, ID and wait_flag {0}, {1}, ID", name_of(earlier),
                                 name_of(later));
}

[[gnu::noinline]] void note_auto_sync(const Reporter& report, const Reach& bytes, Trail& trail,
                                      std::uint64_t ordered) {
  const Report note =
      report(Rule::auto_sync, "this relies on the compiler to order it after pipe {}", name_of(trail.pipe));
  if (!note.is_first()) return;
  trail.history.search(bytes, ordered, [&](const Access& earlier, Run) {
    note.note("it depends on {} at {}", operation(earlier.op).mnemonic, place_of(earlier.site))
        .note("without auto-sync it needs {}",
              remedy(trail.pipe, report.step.pipe, report.core.chip().runs_kernel()));
    return true;
  });
}

}  // namespace

struct RaceRules::Race {
  Role role;
  Run shared;
  const Trail* trail;
  Access earlier;

  std::string_view kind() const { return !trail->kind.writes ? "WAR" : role == Role::dst ? "WAW" : "RAW"; }

  void describe(const Reporter& report, const Report& finding) const {
    if (!finding.is_first()) return;
    const bool in_kernel = report.core.chip().runs_kernel();
    const bool same_core = trail->core == report.core.index();
    const std::string instruction =
        earlier.first_number == earlier.number
            ? fmt::format("instruction {}", earlier.number)
            : fmt::format("one of instructions {} to {}", earlier.first_number, earlier.number);
    finding.operand(role)
        .touching(role, shared)
        .note("the other {} is at {}: {}",
              trail->kind.atomic ? "atomic update" : access_name(trail->kind.writes ? Role::dst : Role::src0),
              place_of(earlier.site), operation(earlier.op).mnemonic)
        .note("  by core {}, pipe {}, {}, operand {}", trail->core, name_of(trail->pipe), instruction,
              name_of(earlier.role))
        .note("{}to order them, put {} between the two", same_core ? "" : "give each core its own bytes or, ",
              same_core ? remedy(trail->pipe, report.step.pipe, in_kernel)
                        : std::string(in_kernel ? "SyncAll()" : "sync_all"));
  }

  /// The scalar pipe has its value before it issues anything else, whatever the vendor's rules ask for.
  bool follows_scalar_read(const Reporter& report) const {
    return trail->pipe == Pipe::s && !trail->kind.writes && report.core.chip().runs_kernel();
  }

  void file(const Reporter& report, Rule rule, bool harmless) const {
    const bool in_gm = report.instruction.operand(role).position == Position::gm;
    const std::string other = rule == Rule::core_race ? fmt::format("core {}", trail->core)
                                                      : fmt::format("pipe {}", name_of(trail->pipe));
    const std::string_view excuse = rule == Rule::pipe_race
                                        ? ", though that pipe issues it only after its read"
                                    : kind() == "WAW" ? ", though both store the same bytes"
                                                      : ", though the write leaves them as they were";
    describe(report,
             report.at_most(harmless ? Severity::warning : Severity::error, rule,
                            "{}: {} of {} bytes at {} {:#x} that is not ordered after a {} by {}{}", kind(),
                            access_name(role), shared.size, in_gm ? "gm" : "ub", shared.address,
                            trail->kind.writes ? "write" : "read", other, harmless ? excuse : ""));
  }
};

/// The gravest that a step has with another core.
struct RaceRules::CoreRace {
  std::optional<Race> race{};
  bool harmless = true;
};

RaceRules::RaceRules(const MachineConfig& config, unsigned cores, PollRules& polls, bool keeps_gm)
    : inserts_sync_(config.auto_sync),
      across_cores_(cores > 1 && config.severity(Rule::core_race) != Severity::off),
      keeps_gm_(keeps_gm || across_cores_),
      is_needed_(
          keeps_gm_ || config.severity(Rule::pipe_race) != Severity::off ||
          (config.auto_sync && (config.timing_enabled || config.severity(Rule::auto_sync) != Severity::off))),
      polls_(polls) {}

void RaceRules::begin_wave(unsigned first, unsigned end) {
  for (auto& [memory, history] : gm_) history.close_wave(wave_);
  wave_ = first;
  ubs_.resize(end - first);
  for (unsigned core = first; core < end; ++core) {
    for (const Pipe pipe : pipes) {
      of_core(core)[pipe_count + static_cast<unsigned>(pipe)] = {core, pipe, {.writes = false}};
      of_core(core)[static_cast<unsigned>(pipe)] = {core, pipe, {.writes = true}};
    }
  }
}

void RaceRules::move_trails_to(GmTrails& trails) {
  for (auto& [memory, history] : gm_) history.move_trails_to(trails.by_region[memory]);
}

template <class Visit>
void RaceRules::for_each_touch(const Step& step, Role role, Visit visit) const {
  const Reach& bytes = step.reach(role);
  if (is_one_piece_of_ub(step, role)) {
    visit({role, bytes, step.pipe == Pipe::s});
  } else if (step.instruction.operand(role).position != Position::gm) {
    for (const Run element : bytes.pattern->listed) visit({role, Reach{element}, true});
  } else {
    for (const Reach& part : in_gm_.parts) {
      if (part.hull.size != 0)
        visit({role, part, step.pipe == Pipe::s, in_gm_.history, in_gm_.atomic, &part != &in_gm_.parts[1],
               step.instruction.op == Opcode::set_value && !step.instruction.cache.bypass});
    }
  }
}

template <class Visit>
void RaceRules::for_each_own_suspect(const Reporter& report, const Touch& touch, const PipeOrder& order,
                                     Visit visit) {
  const Pipe pipe = report.step.pipe;
  UbTrails& ub = of_core(report.core.index());
  if (touch.gm == nullptr)
    return for_each_suspect_in(ub, unordered_in(ub, pipe, order), touch, pipe, order, visit);
  touch.gm->for_each_own([&](const AccessKind& kind) { return kind.conflicts_with(touch.kind()); },
                         [&](Trail& trail) {
                           const std::uint64_t ordered = order.known(pipe, trail.pipe);
                           if (trail.history.may_meet(touch.bytes.hull, ordered)) visit(trail, ordered);
                         });
}

template <class Visit>
void RaceRules::for_each_rival(const Touch& touch, const PipeOrder& order, Visit visit) const {
  if (touch.gm == nullptr || !across_cores_ ||
      !touch.gm->footfall().may_conflict(touch.bytes, touch.role == Role::dst))
    return;
  touch.gm->for_each_other(
      touch.bytes.hull, [&](const AccessKind& kind) { return kind.conflicts_with(touch.kind()); },
      [&](Trail& trail) {
        const std::uint64_t ordered = order.known_of_core(trail.core, trail.pipe);
        return trail.history.may_meet(touch.bytes.hull, ordered) && visit(trail, ordered);
      });
}

void RaceRules::examine(const Reporter& report, const Touch& touch, Trail& trail, std::uint64_t ordered,
                        Suspicion& found) const {
  const unsigned bit = 1U << static_cast<unsigned>(trail.pipe);
  if (!inserts_sync_ || report.instruction.by_pointer || !compiler_orders(trail.pipe, report.step.pipe)) {
    found.may_race = found.may_race || trail.history.meets(touch.bytes, ordered);
  } else if ((found.awaited & bit) == 0 && trail.history.meets(touch.bytes, ordered)) {
    found.awaited |= bit;
    if (!report.again(Rule::auto_sync)) note_auto_sync(report, touch.bytes, trail, ordered);
  }
}

[[gnu::flatten]] void RaceRules::examine_in_parts(const Reporter& report, Role role, const PipeOrder& order,
                                                  Suspicion& found) {
  if (report.instruction.operand(role).position == Position::gm) find_gm_operand(report, role);
  for_each_touch(report.step, role, [&](const Touch& touch) {
    for_each_own_suspect(report, touch, order, [&](Trail& trail, std::uint64_t ordered) {
      examine(report, touch, trail, ordered, found);
    });
    for_each_rival(touch, order, [&](Trail&, std::uint64_t) { return found.may_race = true; });
  });
}

void RaceRules::make_room(AccessHistory& history, bool in_ub, Pipe pipe, const PipeOrder& order) const {
  history.make_room(in_ub || !keeps_gm_ ? order.known_to_every_pipe(pipe) : 0,
                    in_ub ? longest_ub_log : longest_gm_log);
}

void RaceRules::remember(unsigned core, Pipe pipe, const Touch& touch, const Access& access,
                         const PipeOrder& order) {
  const bool writes = touch.role == Role::dst;
  Trail& trail = touch.gm == nullptr ? of_core(core)[static_cast<unsigned>(pipe) + (writes ? 0 : pipe_count)]
                                     : touch.gm->own_trail(pipe, touch.kind(), touch.bytes.hull);
  if (touch.gm != nullptr && across_cores_) touch.gm->footfall().add(touch.bytes, writes);
  remember_in(trail.history, pipe, touch, access, order);
}

void RaceRules::remember_in_parts(const Reporter& report, Role role, const PipeOrder& order) {
  const Step& step = report.step;
  const Access access{step.number, step.number, step.instruction.site, step.instruction.op, role};
  for_each_touch(step, role,
                 [&](const Touch& touch) { remember(report.core.index(), step.pipe, touch, access, order); });
}

void RaceRules::narrow(Clearing& clearing, const Reporter& report, Role role, const PipeOrder& order) {
  if (!is_needed_) return;
  const Memory& memory = report.step.memory(role);
  const Reach range{clearing.range};
  const Touch touch{role, range, true,
                    &memory == &report.core.ub() ? nullptr : &history_of(memory, report.core.index())};
  const auto avoid = [&](Trail& trail, std::uint64_t ordered) {
    return clearing.range.size == 0 ||
           trail.history.search({clearing.range}, ordered, [&](const Access&, Run shared) {
             clearing.avoid(shared);
             return clearing.range.size == 0;
           });
  };
  for_each_own_suspect(report, touch, order, avoid);
  for_each_rival(touch, order, avoid);
}

void RaceRules::remember_scalar(const Core& core, const Memory& memory, Run bytes, const Access& accesses,
                                const PipeOrder& order) {
  if (!is_needed_) return;
  const Reach reach{bytes};
  Touch touch{accesses.role, reach, true};
  if (&memory != &core.ub()) {
    touch.gm = &history_of(memory, core.index());
    touch.cached = accesses.role == Role::dst;
  }
  remember(core.index(), Pipe::s, touch, accesses, order);
}

GmHistory& RaceRules::history_of(const Memory& memory, unsigned core) {
  const Run reachable{memory.range().address, memory.range().size + Memory::slack_bytes};
  GmHistory& history = gm_.try_emplace(&memory, reachable).first->second;
  history.turn_to(core, wave_);
  return history;
}

void RaceRules::find_gm_operand(const Reporter& report, Role role) {
  const Step& step = report.step;
  const Operand& operand = report.instruction.operand(role);
  const bool is_stored_by_copy = step.pipe == Pipe::mte3;
  const Reach all{
      step.reach(role).hull.within({operand.tensor_begin, operand.tensor_end - operand.tensor_begin}),
      step.reach(role).pattern};
  in_gm_ = {&history_of(step.memory(role), report.core.index()),
            is_stored_by_copy ? report.core.registers().atomic : std::nullopt,
            {Reach{}, all, Reach{}}};
  if (!is_stored_by_copy || !keeps_gm_ || !report.core.chip().runs_kernel() || in_gm_.atomic ||
      all.pattern != nullptr)
    return;
  // Cores whose windows overlap often store back, at their ends, the very bytes that they loaded.
  const Run changed = changed_part(step, all.hull);
  in_gm_.parts = {Reach{{all.hull.address, changed.address - all.hull.address}}, Reach{changed},
                  Reach{{changed.end(), all.hull.end() - changed.end()}}};
}

std::optional<RaceRules::CoreAccess> RaceRules::unordered_copy_to(const Memory& memory, Run bytes,
                                                                  unsigned core, const PipeOrder& order) {
  std::optional<CoreAccess> found;
  history_of(memory, core).for_each_other(bytes, changes_bytes, [&](Trail& trail) {
    const std::uint64_t ordered = order.known_of_core(trail.core, trail.pipe);
    if (found || trail.pipe == Pipe::s || !trail.history.may_meet(bytes, ordered)) return found.has_value();
    return trail.history.search({bytes}, ordered, [&](const Access& copy, Run) {
      if (!polls_.has_seen(core, trail.core, copy.number)) found = {trail.core, copy.site};
      return found.has_value();
    });
  });
  return found;
}

bool RaceRules::has_stored_to(const Memory& memory, Run bytes, unsigned core) {
  bool found = false;
  history_of(memory, core)
      .for_each_own([](const AccessKind& kind) { return kind.writes; },
                    [&](Trail& trail) { found = found || trail.history.meets({bytes}, 0); });
  return found;
}

void RaceRules::report_races(const Reporter& report, const PipeOrder& order) {
  std::optional<Race> on_this_core;
  CoreRace with_another;
  const bool pipe_races = report.enabled(Rule::pipe_race);
  const bool auto_synced = inserts_sync_ && !report.instruction.by_pointer;
  // Of the gravest, the latest, since ordering that one often orders the rest.
  const auto weight = [&](const Race& race) {
    return std::pair(!race.follows_scalar_read(report), race.earlier.number);
  };
  const auto search = [&](const Touch& touch, Trail& trail, std::uint64_t ordered) {
    // What auto-sync covers has been searched already.
    if (!pipe_races || (on_this_core && on_this_core->role != touch.role) ||
        (auto_synced && compiler_orders(trail.pipe, report.step.pipe)))
      return;
    trail.history.search(touch.bytes, ordered, [&](const Access& earlier, Run shared) {
      const Race race{touch.role, shared, &trail, earlier};
      if (!on_this_core || weight(race) > weight(*on_this_core)) on_this_core = race;
      return true;
    });
  };
  for (const Role role : {Role::src0, Role::src1, Role::aux, Role::dst}) {
    if (!report.step.touches(role)) continue;
    for_each_touch(report.step, role, [&](const Touch& touch) {
      for_each_own_suspect(report, touch, order,
                           [&](Trail& trail, std::uint64_t ordered) { search(touch, trail, ordered); });
      for_each_rival(touch, order, [&](Trail& trail, std::uint64_t) {
        return !with_another.harmless || judge_rival(report, touch, trail, order, with_another);
      });
    });
  }
  if (on_this_core) on_this_core->file(report, Rule::pipe_race, on_this_core->follows_scalar_read(report));
  if (with_another.race) with_another.race->file(report, Rule::core_race, with_another.harmless);
}

/// Says whether the other rivals of its kind need no look. Earlier waves may have left thousands, which can
/// add nothing to what was made of one that has every byte of the touch.
bool RaceRules::judge_rival(const Reporter& report, const Touch& touch, Trail& trail, const PipeOrder& order,
                            CoreRace& found) {
  bool stands_for_all = false;
  const auto judge = [&](const Access& earlier, Run shared) {
    const Race race{touch.role, shared, &trail, earlier};
    const bool harmless = is_harmless(report, touch, race, order);
    stands_for_all |= trail.core < wave_ && shared == touch.bytes.hull &&
                      (harmless || touch.role != Role::dst) &&
                      !polls_.has_seen(report.core.index(), trail.core, earlier.number);
    if (!is_left_to_polls(report, race, harmless)) found = {race, harmless};
    return !found.harmless;
  };
  return trail.history.search(touch.bytes, order.known_of_core(trail.core, trail.pipe), judge) ||
         stands_for_all;
}

/// Whether either order of the two gives the same bytes.
bool RaceRules::is_harmless(const Reporter& report, const Touch& touch, const Race& race,
                            const PipeOrder& order) {
  if (touch.role != Role::dst) return race.trail->kind.idle;
  if (touch.atomic || race.trail->kind.atomic || !leaves_unchanged(report.step, race.shared)) return false;
  if (race.trail->kind.writes) return true;
  if (!report.core.chip().runs_kernel()) return false;
  // The read may have come before the store that gave them their value.
  bool is_contested = false;
  touch.gm->for_each_other(race.shared, changes_bytes, [&](Trail& trail) {
    return is_contested = is_contested ||
                          trail.history.meets({race.shared}, order.known_of_core(trail.core, trail.pipe));
  });
  return !is_contested;
}

/// Whether a race between cores is a hand-over, or may yet turn out to be one.
bool RaceRules::is_left_to_polls(const Reporter& report, const Race& race, bool harmless) {
  if (!report.core.chip().runs_kernel()) return false;
  const unsigned core = report.core.index();
  const bool both_write = race.role == Role::dst && race.trail->kind.writes;
  const PollRules::Look look = race.trail->kind.writes
                                   ? PollRules::Look{core, race.shared, report.instruction.site}
                                   : PollRules::Look{race.trail->core, race.shared, race.earlier.site};
  if (!race.trail->kind.writes && report.core.registers().atomic)
    polls_.follow_overtaken_read(core, race.trail->core, race.earlier.number);
  if (race.trail->kind.writes && polls_.has_seen(core, race.trail->core, race.earlier.number)) return true;
  if (!both_write && polls_.is_poll(look)) return true;
  return (harmless || (!both_write && polls_.may_hand_over())) &&
         polls_.hold_back(report, look, harmless,
                          [&](const Reporter& aside) { race.file(aside, Rule::core_race, harmless); });
}

}  // namespace vusim
