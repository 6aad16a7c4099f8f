// The vector pipe's reads and writes against the UB's banks, for one instruction on an idle pipe.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/config.h"
#include "model/timing/profile.h"
#include "model/timing/record.h"

namespace vusim {

/// In cycles from the instruction's first.
struct BankTiming {
  std::uint64_t reading = 0;  ///< until its last repeat has left the read stage
  std::uint64_t writing = 0;  ///< from its first write to its last, inclusive
  std::uint64_t total = 0;    ///< to its last write, inclusive
  /// By Conflict. They add up to what `total` would lose if no two accesses ever collided.
  std::array<std::uint64_t, conflict_names.size()> conflicts{};
};

class Banks {
 public:
  struct Place {
    std::uint32_t group;
    std::uint32_t bank;
  };

  explicit Banks(const MachineConfig& config);

  /// `unit_cycles` is the least that a repeat stays in the read stage.
  BankTiming time(const VectorWork& work, std::uint64_t unit_cycles);

 private:
  class Pass;

  std::vector<Place> places_;  // by block
  std::uint64_t write_delay_;
  // The cycle in which each was last used, counted across instructions so that nothing needs clearing.
  std::uint64_t clock_ = 1;
  std::vector<std::uint64_t> group_read_;
  std::vector<std::uint64_t> group_written_;
  std::vector<std::uint64_t> bank_written_;
  std::vector<std::uint8_t> group_load_;
};

}  // namespace vusim
