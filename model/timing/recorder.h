#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "model/step.h"
#include "model/timing/record.h"

namespace vusim {

/// Boils a run's executed steps down to a RunRecord.
class Recorder {
 public:
  explicit Recorder(unsigned cores) : states_(cores) { record_.cores.resize(cores); }

  void add(const Core& core, const Step& step);
  /// Each reading on a core is later than the one before.
  std::uint64_t read_clock(const Core& core);
  const RunRecord& record() const { return record_; }

 private:
  struct CoreState {
    bool mask_written = false;  // since the last vector instruction
    std::array<std::uint64_t, 4> recent_lines{CoreRecord::every_line, CoreRecord::every_line,
                                              CoreRecord::every_line, CoreRecord::every_line};
    std::array<std::uint32_t, pipe_count * pipe_count*(event_ids + 1)> unanswered_sets{};
    std::uint64_t clock = 0;  // as last read
    unsigned timings = 0;     // of the run so far, to read it
    std::uint64_t timed_instructions = 0;
  };
  struct SiteHash {
    std::size_t operator()(SourceSite site) const {
      return reinterpret_cast<std::uintptr_t>(site.file) + 31 * site.line;
    }
  };

  RecordEntry entry_for(const Step& step, RecordEntry::Kind kind);
  void add_scalar(unsigned core, const Step& step);
  void add_control(const Core& core, const Step& step);
  void add_vector(unsigned core, const Step& step);
  void add_dma(unsigned core, const Step& step);
  std::uint32_t intern(const Step& step);

  RunRecord record_;
  std::vector<CoreState> states_;
  std::unordered_map<SourceSite, std::uint32_t, SiteHash> lines_;
  std::unordered_multimap<std::uint64_t, std::uint32_t> work_by_hash_;
};

}  // namespace vusim
