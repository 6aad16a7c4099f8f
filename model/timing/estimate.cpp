#include "model/timing/estimate.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>

#include "model/timing/core_clock.h"

namespace vusim {
namespace {

/// Lets each core run ahead on its own, and settles what they share in the order of time.
class ChipClock {
 public:
  ChipClock(const RunRecord& record, const MachineConfig& config, const Canvas* canvas)
      : record_(record),
        config_(config),
        costs_(record, config),
        memory_(config),
        ledger_(record, config, canvas),
        signals_(record.signals),
        listed_(record.cores_used()) {
    cores_.reserve(record.cores_used());
  }

  Profile run() {
    for (unsigned first = 0; first < record_.cores.size(); first += record_.cores_used()) run_wave(first);
    return ledger_.close(memory_, costs_);
  }

  /// As if the waves before it had taken no time. Gives its end.
  double run_alone(unsigned first) {
    std::ranges::fill(signals_, CoreClock::Signal{});
    for (unsigned core = first; core < end_of_wave(first) && !signals_.empty(); ++core) {
      for (const RecordEntry& entry : record_.cores[core].entries) {
        if (entry.kind == RecordEntry::Kind::core_signal) signals_[entry.work].reset();
      }
    }
    run_wave(first);
    return ledger_.end();
  }

  /// Here and below, cores count from the first of their wave.
  double scalar_time(unsigned core) const { return cores_[core].scalar_time(); }

 private:
  using Copy = std::tuple<double, unsigned, Pipe>;  // when it wants a turn, and on which core

  std::size_t end_of_wave(unsigned first) const {
    return std::min(first + record_.cores_used(), record_.cores.size());
  }

  /// It starts when the wave before it has ended.
  void run_wave(unsigned first) {
    const double start = ledger_.end();
    ledger_.begin_wave(first);
    cores_.clear();
    for (unsigned core = first; core < end_of_wave(first); ++core) {
      cores_.emplace_back(core, record_, config_, costs_, ledger_, signals_).start_at(start);
      ready_.push_back(core - first);
    }
    while (!ready_.empty() || !copies_.empty()) {
      if (ready_.empty()) serve_earliest_copy();
      const unsigned core = ready_.back();
      ready_.pop_back();
      advance(core);
    }
  }

  void serve_earliest_copy() {
    const auto [start, core, pipe] = copies_.top();
    copies_.pop();
    listed_[core][static_cast<unsigned>(pipe)] = false;
    cores_[core].serve_copy(pipe, memory_);
    ready_.push_back(core);
  }

  void advance(unsigned core) {
    CoreClock& clock = cores_[core];
    clock.advance();
    for (const Pipe pipe : {Pipe::mte2, Pipe::mte3}) {
      const std::optional<double> start = clock.next_turn(pipe);
      if (start && !std::exchange(listed_[core][static_cast<unsigned>(pipe)], true))
        copies_.emplace(*start, core, pipe);
    }
    if (clock.arrival()) open_barrier_if_full(clock.arrival()->barrier.work);
    if (!clock.has_signalled()) return;
    for (unsigned other = 0; other < cores_.size(); ++other) {
      if (cores_[other].awaits_signal()) ready_.push_back(other);
    }
  }

  void open_barrier_if_full(unsigned party) {
    if (party > cores_.size()) return;
    double last = 0;
    for (unsigned core = 0; core < party; ++core) {
      const std::optional<CoreClock::Arrival>& arrival = cores_[core].arrival();
      if (!arrival || arrival->barrier.work != party) return;
      last = std::max(last, arrival->time);
    }
    for (unsigned core = 0; core < party; ++core) {
      cores_[core].leave_barrier(last + static_cast<double>(config_.sync_core_barrier_cycles));
      ready_.push_back(core);
    }
  }

  const RunRecord& record_;
  const MachineConfig& config_;
  VectorCosts costs_;
  MemorySystem memory_;
  Ledger ledger_;
  CoreClock::CoreSignals signals_;
  std::vector<CoreClock> cores_;  // of the present wave
  std::vector<unsigned> ready_;
  std::priority_queue<Copy, std::vector<Copy>, std::greater<>> copies_;
  std::vector<std::array<bool, pipe_count>> listed_;  // whether a pipe's copy is in copies_
};

}  // namespace

Profile estimate(const RunRecord& record, const MachineConfig& config, Timeline* timeline) {
  if (timeline == nullptr) return ChipClock(record, config, nullptr).run();
  return estimate(record, config, [&](const Timeline::Slice& slice, const DrawnSet* released_by) {
    if (released_by != nullptr) timeline->arrows.push_back({released_by->mark, timeline->slices.size()});
    timeline->slices.push_back(slice);
    return timeline->slices.size() - 1;
  });
}

Profile estimate(const RunRecord& record, const MachineConfig& config, const Canvas& canvas) {
  return ChipClock(record, config, &canvas).run();
}

std::uint64_t scalar_cycle_reached(const RunRecord& record, const MachineConfig& config, unsigned core,
                                   std::vector<std::uint64_t>& wave_starts) {
  const std::size_t wave = core / record.at_once;
  while (wave_starts.size() <= wave) {
    const double cycles =
        ChipClock(record, config, nullptr).run_alone((wave_starts.size() - 1) * record.at_once);
    wave_starts.push_back(wave_starts.back() + static_cast<std::uint64_t>(cycles));
  }
  ChipClock clock(record, config, nullptr);
  clock.run_alone(wave * record.at_once);
  return wave_starts[wave] + static_cast<std::uint64_t>(clock.scalar_time(core % record.at_once));
}

}  // namespace vusim
