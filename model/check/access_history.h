#pragma once

#include <cstdint>
#include <forward_list>
#include <functional>
#include <vector>

#include "isa/footprint.h"
#include "model/interval_map.h"

namespace vusim {

struct Access {
  std::uint64_t number = 0;        ///< of its instruction
  std::uint64_t first_number = 0;  ///< lower where a scalar loop's accesses have been merged
  SourceSite site{};
  Opcode op = Opcode::copy;
  Role role = Role::dst;
};

/// The reads, or the writes, that one pipe of one core has made to one memory, exact to the byte. Only the
/// latest access to a byte matters: whatever is ordered after that one is ordered after the earlier ones too.
///
/// Accesses go into a log, which costs nothing to extend and in well-synchronised code is only ever searched
/// at its very end. They are sorted by address only when a search would go far back, or the log grows long.
class AccessHistory {
 public:
  AccessHistory() = default;
  AccessHistory(AccessHistory&&) = default;
  AccessHistory& operator=(AccessHistory&&) = default;

  /// Told the bytes that are shared with an earlier access; returns true to end the search.
  using Visitor = std::function<bool(const Access& earlier, Run shared)>;

  /// `bytes` has no listed pattern. Accesses after `last_signal` are alike to every clock, and may be merged.
  void add(const Reach& bytes, const Access& access, std::uint64_t last_signal);
  std::size_t log_length() const { return log_.size(); }
  /// Empties the log. Accesses up to `forgettable` are ordered before anything to come.
  void settle(std::uint64_t forgettable);

  /// A quick test of whether a search could find anything.
  bool may_meet(Run hull, std::uint64_t ordered_up_to) const {
    return latest_ > ordered_up_to && hull_.meets(hull);
  }
  /// Visits the accesses after `ordered_up_to` that share bytes with `bytes`. Says whether the visitor ended
  /// it.
  bool search(const Reach& bytes, std::uint64_t ordered_up_to, const Visitor& visit);

 private:
  struct Logged {
    Reach bytes;
    Access access;
  };

  std::vector<Logged> log_;
  std::forward_list<Footprint> patterns_;  // of the log's entries
  IntervalMap<Access> settled_;
  Run hull_{};
  std::uint64_t latest_ = 0;
  std::uint64_t latest_settled_ = 0;
};

}  // namespace vusim
