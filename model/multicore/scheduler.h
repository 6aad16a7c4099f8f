#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "isa/instruction.h"

namespace vusim {

/// Runs the cores as coroutines. Each runs until it must wait, and they take turns in ascending order, so
/// every run is the same.
class Scheduler {
 public:
  enum class State : std::uint8_t {
    ready,
    at_barrier,
    awaiting_store,
    awaiting_signal,
    finished,
    halted,
    in_later_wave
  };

  struct Status {
    State state = State::ready;
    SourceSite site{};   ///< where it waits
    unsigned party = 0;  ///< at a barrier, how many cores that joins
  };

  Scheduler();
  ~Scheduler();

  /// For a run in which no core has started yet.
  void reset(unsigned cores) {
    statuses_.assign(cores, {State::in_later_wave});
    wave_ = {};
  }
  /// Runs these cores until none can go on, and says whether all have ended. An exception from `body` ends
  /// the run and is passed on.
  bool run_wave(unsigned first, unsigned end, const std::function<void(unsigned)>& body);
  bool running() const { return current_ != nullptr; }
  /// Of the latest run.
  const std::vector<Status>& statuses() const { return statuses_; }

  /// Lets the other cores run, until `status` no longer holds this one back. Outside a run it does nothing.
  void wait(Status status);
  /// After a run: calls `errand` on the stack of a core that is still waiting.
  void visit(unsigned core, const std::function<void()>& errand);
  /// Wakes the cores that await a store.
  void stored();
  /// Wakes the cores that await a signal, on whatever channel.
  void signalled();

 private:
  class Coroutine;

  void open_barriers();
  bool resume_each_ready();

  std::vector<Status> statuses_;
  std::span<Status> wave_;
  std::vector<std::unique_ptr<Coroutine>> coroutines_;  // of the wave
  Coroutine* current_ = nullptr;
  unsigned current_core_ = 0;  // within the wave
  bool any_awaits_store_ = false;
  std::exception_ptr failure_;
};

}  // namespace vusim
