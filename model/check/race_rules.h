#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "model/check/clearing.h"
#include "model/check/history/gm_history.h"
#include "model/check/history/pipe_order.h"
#include "model/check/poll_rules.h"
#include "model/check/reporter.h"

namespace vusim {

/// pipe-race, core-race, and the synchronisation that the compiler would insert.
class RaceRules {
 public:
  /// One UB's: by Pipe, its writes and then its reads.
  using UbTrails = std::array<Trail, 2 * pipe_count>;

  /// With `keeps_gm` it forgets no access to GM, even if no rule of its own needs it.
  RaceRules(const MachineConfig& config, unsigned cores, PollRules& polls, bool keeps_gm);

  /// The cores before these have ended.
  void begin_wave(unsigned first, unsigned end);
  UbTrails& of_core(unsigned core) { return ubs_[core - wave_]; }
  /// After the run.
  void move_trails_to(GmTrails& trails);

  /// Checks the step's accesses and remembers them. Returns Step::auto_synced.
  std::uint8_t follow(const Reporter& report, UbTrails& ub, PipeOrder& order);

  /// To where the step's scalar access would need no ordering that it does not have.
  void narrow(Clearing& clearing, const Reporter& report, Role role, const PipeOrder& order);
  void remember_scalar(const Core& core, const Memory& memory, Run bytes, const Access& accesses,
                       const PipeOrder& order);

  struct CoreAccess {
    unsigned core;
    SourceSite site;
  };
  /// A copy by another core that changed some of these GM bytes, and that this core is not ordered after.
  std::optional<CoreAccess> unordered_copy_to(const Memory& memory, Run bytes, unsigned core,
                                              const PipeOrder& order);
  bool has_stored_to(const Memory& memory, Run bytes, unsigned core);

 private:
  /// One operand of the step at hand, a part of one, or one element that it gathers or scatters.
  struct Touch {
    Role role;
    const Reach& bytes;
    bool is_element = false;
    GmHistory* gm = nullptr;
    std::optional<AtomicMode> atomic{};
    bool idle = false;
    bool cached = false;

    AccessKind kind() const { return {role == Role::dst, atomic, idle, cached}; }
  };
  /// The step's operand in GM, if it has one. Only the ends of a store are ever idle.
  struct GmOperand {
    GmHistory* history = nullptr;
    std::optional<AtomicMode> atomic{};
    std::array<Reach, 3> parts{};
  };
  struct Race;
  struct CoreRace;

  /// What the trails that a step may conflict with have shown.
  struct Suspicion {
    std::uint8_t awaited = 0;  ///< as Step::auto_synced
    bool may_race = false;
  };

  static bool is_one_piece_of_ub(const Step& step, Role role) {
    const Footprint* pattern = step.reach(role).pattern;
    return step.instruction.operand(role).position != Position::gm &&
           (pattern == nullptr || pattern->listed.empty());
  }
  /// A bit for each trail with accesses that the pipe's next instruction is not ordered after.
  static unsigned unordered_in(const UbTrails& ub, Pipe pipe, const PipeOrder& order);
  /// These call `visit(trail, ordered_up_to)` for each trail that could hold a conflict with the touch.
  template <class Visit>
  static void for_each_suspect_in(UbTrails& ub, unsigned unordered, const Touch& touch, Pipe pipe,
                                  const PipeOrder& order, Visit visit);
  template <class Visit>
  void for_each_own_suspect(const Reporter& report, const Touch& touch, const PipeOrder& order, Visit visit);
  /// Among those of other cores. `visit` returns true if it has seen enough of that kind.
  template <class Visit>
  void for_each_rival(const Touch& touch, const PipeOrder& order, Visit visit) const;
  template <class Visit>
  void for_each_touch(const Step& step, Role role, Visit visit) const;
  void examine(const Reporter& report, const Touch& touch, Trail& trail, std::uint64_t ordered,
               Suspicion& found) const;
  void examine_in_parts(const Reporter& report, Role role, const PipeOrder& order, Suspicion& found);
  GmHistory& history_of(const Memory& memory, unsigned core);
  void find_gm_operand(const Reporter& report, Role role);
  [[gnu::cold]] void report_races(const Reporter& report, const PipeOrder& order);
  bool judge_rival(const Reporter& report, const Touch& touch, Trail& trail, const PipeOrder& order,
                   CoreRace& found);
  static bool is_harmless(const Reporter& report, const Touch& touch, const Race& race,
                          const PipeOrder& order);
  bool is_left_to_polls(const Reporter& report, const Race& race, bool harmless);
  void remember_in(AccessHistory& history, Pipe pipe, const Touch& touch, const Access& access,
                   const PipeOrder& order) const;
  void remember(unsigned core, Pipe pipe, const Touch& touch, const Access& access, const PipeOrder& order);
  void remember_in_parts(const Reporter& report, Role role, const PipeOrder& order);
  void make_room(AccessHistory& history, bool in_ub, Pipe pipe, const PipeOrder& order) const;

  bool inserts_sync_;
  bool across_cores_;
  bool keeps_gm_;  // and tells idle stores from others
  bool is_needed_;
  PollRules& polls_;
  unsigned wave_ = 0;  // its first core
  std::vector<UbTrails> ubs_;
  std::unordered_map<const Memory*, GmHistory> gm_;
  GmOperand in_gm_;
};

inline unsigned RaceRules::unordered_in(const UbTrails& ub, Pipe pipe, const PipeOrder& order) {
  unsigned trails = 0;
#pragma GCC unroll 8
  for (unsigned nth = ub.size(); nth-- != 0;)
    trails = 2 * trails +
             (ub[nth].history.latest() > order.known(pipe, static_cast<Pipe>(nth % pipe_count)) ? 1 : 0);
  return trails;
}

template <class Visit>
void RaceRules::for_each_suspect_in(UbTrails& ub, unsigned unordered, const Touch& touch, Pipe pipe,
                                    const PipeOrder& order, Visit visit) {
  constexpr unsigned writers = (1U << pipe_count) - 1;
  for (unsigned rest = touch.role == Role::dst ? unordered : unordered & writers; rest != 0;
       rest &= rest - 1) {
    Trail& trail = ub[std::countr_zero(rest)];
    const std::uint64_t ordered = order.known(pipe, trail.pipe);
    if (trail.history.may_meet(touch.bytes.hull, ordered)) visit(trail, ordered);
  }
}

inline void RaceRules::remember_in(AccessHistory& history, Pipe pipe, const Touch& touch,
                                   const Access& access, const PipeOrder& order) const {
  if (history.is_full()) make_room(history, touch.gm == nullptr, pipe, order);
  touch.is_element ? history.add_element(touch.bytes.hull, access, order.last_signal(pipe))
                   : history.add(touch.bytes, access, order.last_signal(pipe));
}

/// dst comes last, so that a true dependence is the one that gets reported. An operation that also reads its
/// dst needs no read of its own: whatever would conflict with that conflicts with the write.
inline std::uint8_t RaceRules::follow(const Reporter& report, UbTrails& ub, PipeOrder& order) {
  if (!is_needed_) return 0;
  const Step& step = report.step;
  const Pipe pipe = step.pipe;
  const unsigned unordered = unordered_in(ub, pipe, order);
  Suspicion found;
  for_each_role([&](Role role) {
    if (!step.touches(role)) return;
    if (!is_one_piece_of_ub(step, role)) return examine_in_parts(report, role, order, found);
    for_each_suspect_in(ub, unordered, {role, step.reach(role)}, pipe, order,
                        [&](Trail& trail, std::uint64_t ordered) {
                          examine(report, {role, step.reach(role)}, trail, ordered, found);
                        });
  });
  for (unsigned rest = found.awaited; rest != 0; rest &= rest - 1)
    order.learn(pipe, order.signal(static_cast<Pipe>(std::countr_zero(rest)), step.number - 1));
  if (found.may_race) report_races(report, order);

  for_each_role([&](Role role) {
    if (!step.touches(role)) return;
    if (!is_one_piece_of_ub(step, role)) return remember_in_parts(report, role, order);
    remember_in(ub[static_cast<unsigned>(pipe) + (role == Role::dst ? 0 : pipe_count)].history, pipe,
                {role, step.reach(role), pipe == Pipe::s},
                {step.number, step.number, step.instruction.site, step.instruction.op, role}, order);
  });
  return found.awaited;
}

}  // namespace vusim
