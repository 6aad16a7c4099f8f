#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "model/check/buffer_rules.h"
#include "model/check/cache_rules.h"
#include "model/check/flag_rules.h"
#include "model/check/race_rules.h"
#include "model/check/undefined_rules.h"

namespace vusim {

/// The rules that need to know what has gone before, for one launch. They see instructions in the order of
/// execution and never the clock, so what they find does not depend on timing.
class RunChecker {
 public:
  RunChecker(const MachineConfig& config, unsigned cores);

  /// Whether an instruction that touches no memory may go on.
  bool admit_control(const Reporter& report) const;
  bool check_scratch(const Reporter& report) const {
    return !uses_scratch(report.instruction, report.config.arch) ||
           cores_[report.core.index()].buffers.check_scratch(report);
  }

  /// Just before an admitted step executes. Nothing that is found here refuses it.
  void follow(Core& core, Step& step);
  /// Once the core has reached its end.
  void finish(const Core& core);

 private:
  struct PerCore {
    FlagRules flags{};
    BufferRules buffers{};
    UndefinedRules undefined{};
    std::optional<ByteSet> unread{};           // the UB bytes that nothing has read since they were written
    std::optional<SourceSite> mask_written{};  // where last
    SourceSite mode_written{};
    Run just_dropped{};  // the GM whose cache lines a dcci dropped, with no work but scalar reads since
  };

  void follow_control(const Reporter& report, PerCore& own);
  std::uint8_t follow_races(const Reporter& report, PerCore& own);
  void arrive_at_barrier(const Reporter& report);
  static void follow_mask(const Reporter& report, PerCore& own);
  static void check_dead_write(const Reporter& report, ByteSet& unread);

  std::vector<PerCore> cores_;
  std::vector<PipeOrder> orders_;
  std::vector<unsigned> arrivals_;  // by the number of cores that a barrier joins
  std::unordered_map<std::uint32_t, ChipKnowledge> signals_;
  RaceRules races_;
  CacheRules caches_;
};

/// Whether a refused step is one that the hardware would never get past.
bool blocks_for_ever(const Step& step);

}  // namespace vusim
