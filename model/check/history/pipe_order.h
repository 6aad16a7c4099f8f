// Happens-before among the pipes of a chip, as vector clocks over instruction numbers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "model/check/history/chip_knowledge.h"

namespace vusim {

/// One core's part. Each method takes the number of the instruction that does the deed.
class PipeOrder {
 public:
  PipeOrder() { clocks_[scalar][scalar] = ~0ULL; }

  /// How far `other`'s work is complete before anything that is issued on `pipe` from now on starts.
  std::uint64_t known(Pipe pipe, Pipe other) const {
    return clocks_[static_cast<unsigned>(pipe)][static_cast<unsigned>(other)];
  }
  std::uint64_t known_to_every_pipe(Pipe other) const;
  std::uint64_t known_of_core(unsigned core, Pipe pipe) const { return other_cores_.of(core, pipe); }
  const ChipKnowledge& other_cores() const { return other_cores_; }
  /// No clock tells apart the instructions of `pipe` that come after this one.
  std::uint64_t last_signal(Pipe pipe) const { return signalled_[static_cast<unsigned>(pipe)]; }

  /// What a set on `pipe` tells the pipe that waits for it.
  Clock signal(Pipe pipe, std::uint64_t number) {
    const auto own = static_cast<unsigned>(pipe);
    signalled_[own] = number;
    const auto part = [&](unsigned other) { return other == own ? number : clocks_[own][other]; };
    return {part(0), part(1), part(2), part(3)};
  }
  void learn(Pipe pipe, const Clock& clock) {
    if (pipe != Pipe::s) return advance(clocks_[static_cast<unsigned>(pipe)], clock);
    // The scalar pipe issues everything, so the other pipes' work that it has waited for, all that follows
    // has.
    for (Clock& own : clocks_) advance(own, {0, clock[1], clock[2], clock[3]});
  }
  void barrier(Pipe pipe, std::uint64_t number) {
    if (pipe == Pipe::all) return drain_all(number);
    const auto own = static_cast<unsigned>(pipe);
    signalled_[own] = number;
    clocks_[own][own] = std::max(clocks_[own][own], number);
  }

  /// What a signal_core of this core, on `pipe`, tells the cores that wait for it.
  ChipKnowledge signal_cores(unsigned core, Pipe pipe, std::uint64_t number);
  void learn_of_cores(const ChipKnowledge& knowledge) { other_cores_.learn(knowledge); }
  void learn_of_core(unsigned core, const Clock& clock) { other_cores_.learn(core, clock); }

  /// Makes the work of the first cores of a chip, whose pipes have drained, known to each of them.
  static void join(std::span<PipeOrder> cores);

 private:
  static constexpr auto scalar = static_cast<unsigned>(Pipe::s);  // which is always in order with itself

  void drain_all(std::uint64_t number);

  std::array<Clock, pipe_count> clocks_{};
  Clock signalled_{};
  ChipKnowledge other_cores_;
  std::uint64_t drained_at_ = 0;
};

}  // namespace vusim
