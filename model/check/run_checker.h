#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "model/check/cache_rules.h"
#include "model/check/core_rules.h"

namespace vusim {

/// The rules that need to know what has gone before, for one launch. They see instructions in the order of
/// execution and never the clock, so what they find does not depend on timing.
class RunChecker {
 public:
  /// `keeps_gm` is for `move_trails_to`.
  RunChecker(const MachineConfig& config, unsigned cores, bool keeps_gm);

  /// These cores are about to start, and those before them have ended.
  void begin_wave(const MachineConfig& config, unsigned first, unsigned end);
  /// One of the present wave.
  CoreRules& of_core(unsigned core) { return cores_[core - wave_]; }

  /// Just before an admitted step executes. Nothing that is found here refuses it.
  void follow(Core& core, CoreRules& own, Step& step) {
    const Reporter report(core, step);
    if (!step.is_granted) own.buffers.check_access(report);
    own.undefined.follow(report);
    if (has_lanes(step.operation.family())) own.modes.follow_lanes(report);
    if (step.instruction.src0.position == Position::gm || step.instruction.dst.position == Position::gm)
      follow_gm(report, own);
    if (!step.is_granted) step.auto_synced = races_.follow(report, own.accesses, own.order);
    own.dead_writes.follow(report);
  }
  /// The same for one that touches no memory, and is no event of core/events.h.
  void follow_control(const Reporter& report);
  /// Just after.
  void executed() { polls_.put_back(); }

  /// After a scalar access: the part of `range` around it in which more of its kind would break no buffer or
  /// race rule. It is empty if that one did.
  Run clear_around(const Reporter& report, Role role, Run range);
  /// What the race rules have yet to learn of the accesses that were granted on that answer.
  void follow_granted(const Core& core, const Memory& memory, Run bytes, const Access& accesses) {
    races_.remember_scalar(core, memory, bytes, accesses, of_core(core.index()).order);
  }
  /// These three are for a cache line that is lent, as CacheRules and PollRules have them.
  bool enter_line(unsigned core, std::uint64_t address, bool writes) {
    return caches_.enter(core, address, writes);
  }
  void follow_lent_stores(unsigned core, Run bytes, std::uint64_t number, SourceSite site) {
    caches_.follow_lent_stores(core, bytes, number, site);
  }
  bool keeps_stores(const Core& core, SourceSite site) { return polls_.keeps_stores(core, site); }

  /// As PollRules::put_off_pause.
  bool put_off_pause() { return polls_.put_off_pause(); }
  /// After a store to GM: whether the core should let the others run.
  bool take_request_to_pause() { return polls_.take_request_to_pause(); }
  /// As Chip::claim_sync_words.
  std::optional<SourceSite> claim_sync_words(const Core& core, const Memory& memory, Run bytes);

  /// As a core reaches its end, while the others may still run.
  LeftoverModes leave(const Core& core);
  /// After a wave, for each core that has reached its end; and after the run, for the chip.
  void finish(const Core& core);
  void finish(FindingLog& findings) { polls_.finish(findings); }
  void move_trails_to(GmTrails& trails) { races_.move_trails_to(trails); }

 private:
  void arrive_at_barrier(const Reporter& report);
  void follow_gm(const Reporter& report, CoreRules& own);
  void follow_gm_read(const Reporter& report, PipeOrder& order);
  void follow_gm_store(const Reporter& report, PipeOrder& order);

  unsigned wave_ = 0;  // its first core
  std::vector<CoreRules> cores_;
  std::vector<PipeOrder> orders_;
  std::vector<unsigned> arrivals_;  // by the number of cores that a barrier joins
  std::unordered_map<std::uint32_t, ChipKnowledge> signals_;
  PollRules polls_;
  RaceRules races_;
  CacheRules caches_;
};

/// Whether a refused step is one that the hardware would never get past.
bool blocks_for_ever(const Step& step);

}  // namespace vusim
