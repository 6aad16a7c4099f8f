#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "isa/addressing/footprint.h"
#include "model/memory/interval_map.h"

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
/// near its end. They are sorted by address only when searches have cost more than that would, or the log
/// stays long without its repetitions.
class AccessHistory {
 public:
  /// Told the bytes that are shared with an earlier access; returns true to end the search.
  using Visitor = std::function<bool(const Access& earlier, Run shared)>;

  bool is_full() const { return length_ == room_; }
  /// Accesses up to `forgettable` are ordered before anything to come.
  void make_room(std::uint64_t forgettable, std::size_t longest_log);

  /// It must not be full, and `bytes` has no listed pattern. Accesses after `last_signal` are alike to every
  /// clock.
  void add(const Reach& bytes, const Access& access, std::uint64_t last_signal) {
    log_[length_++] = {bytes.hull, bytes.pattern == nullptr ? unbroken : keep_shape(*bytes.pattern), access};
    ++added_;
    cover(bytes.hull, access.number, last_signal);
  }
  /// For the elements of a scalar loop or of a gather, which join the one before where they continue it.
  void add_element(Run bytes, Access access, std::uint64_t last_signal);

  std::uint64_t latest() const { return recent_.latest; }
  /// A quick test of whether a search could find anything.
  bool may_meet(Run hull, std::uint64_t ordered_up_to) const {
    return latest() > ordered_up_to &&
           (recent_.meets(hull) || (older_.latest > ordered_up_to && older_.meets(hull)));
  }
  /// Visits the accesses after `ordered_up_to` that share bytes with `bytes`. Says whether the visitor ended
  /// it.
  bool search(const Reach& bytes, std::uint64_t ordered_up_to, const Visitor& visit);
  /// Whether a search would find anything.
  bool meets(const Reach& bytes, std::uint64_t ordered_up_to);

  /// From the lowest byte of all its accesses to the highest.
  Run hull() const;
  /// Visits every byte that it has, with an access to it; some more than once.
  void for_each_run(const std::function<void(Run, const Access&)>& visit);
  /// Frees the room for further accesses.
  void shrink();

 private:
  static constexpr std::uint32_t unbroken = ~0U;

  struct Logged {
    Run hull;
    std::uint32_t shape;  ///< indexes `shapes_`
    Access access;
  };
  /// What some accesses span.
  struct Extent {
    std::uint64_t begin = ~0ULL;
    std::uint64_t end = 0;
    std::uint64_t latest = 0;

    bool meets(Run run) const { return run.address < end && begin < run.end(); }
    void add(const Extent& later) {
      begin = std::min(begin, later.begin);
      end = std::max(end, later.end);
      latest = later.latest;
    }
  };

  void cover(Run hull, std::uint64_t number, std::uint64_t last_signal) {
    if (latest() <= last_signal) {
      older_.add(recent_);
      recent_ = {};
    }
    recent_.add({hull.address, hull.end(), number});
  }
  std::uint32_t keep_shape(const Footprint& pattern);
  /// It is good until the next call.
  Reach reach_of(const Logged& entry);
  template <class Visit>
  bool search_with(const Reach& bytes, std::uint64_t ordered_up_to, const Visit& visit);
  void drop_needless(std::uint64_t forgettable);
  void sort_by_address();

  Extent recent_;  // since the pipe's last signal, which is often all that is not ordered
  Extent older_;
  std::vector<Logged> log_;  // with room to spare
  std::size_t length_ = 0;
  std::size_t room_ = 0;
  std::uint64_t added_ = 0;
  std::uint64_t scanned_ = 0;  // by searches that went far back
  std::vector<Footprint> shapes_;
  std::array<std::uint32_t, 16> recent_shapes_{};
  IntervalMap<Access> sorted_;
  std::uint64_t latest_sorted_ = 0;
};

}  // namespace vusim
