#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "model/machine/config.h"
#include "model/timing/profile.h"
#include "model/timing/record.h"

namespace vusim {

/// Every instruction's place in time, in cycles, for a trace viewer.
struct Timeline {
  struct Slice {
    unsigned core;
    Pipe pipe;
    /// Slices on one lane never overlap: where instructions do, each starts when the one before it has ended.
    double begin;
    double end;
    std::string_view name;  ///< a mnemonic, or "scalar"; or for a stall its name
    bool stall;
    std::uint32_t line;  ///< indexes RunRecord::lines
    double conflict_cycles;
    std::uint64_t bytes;
  };
  /// From the slice of a set_flag to that of its wait_flag, by index. Either may have no length.
  struct Arrow {
    std::size_t from;
    std::size_t to;
  };

  std::vector<Slice> slices;
  std::vector<Arrow> arrows;
};

/// The slice of a set_flag or a signal, and what the Canvas made of it.
struct DrawnSet {
  unsigned core = 0;
  Pipe pipe = Pipe::s;
  std::uint64_t mark = 0;
};

/// Is given a timeline slice by slice, where one would be too long to hold. For a wait, it also gets the set
/// that released it, with the mark that it returned for that.
using Canvas = std::function<std::uint64_t(const Timeline::Slice& slice, const DrawnSet* released_by)>;

/// Times a recorded run. `config` may differ from the run's own in any timing-only key.
Profile estimate(const RunRecord& record, const MachineConfig& config, Timeline* timeline = nullptr);
Profile estimate(const RunRecord& record, const MachineConfig& config, const Canvas& canvas);
/// How far a core's scalar pipe gets in the record of a run that is still going on. So that no wave is
/// timed twice, each is timed by itself, and its end joins `wave_starts`, which begins as {0}.
std::uint64_t scalar_cycle_reached(const RunRecord& record, const MachineConfig& config, unsigned core,
                                   std::vector<std::uint64_t>& wave_starts);

}  // namespace vusim
