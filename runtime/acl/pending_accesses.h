#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "model/check/history/trail.h"
#include "runtime/acl/streams.h"

namespace vusim::runtime {

/// The accesses of one kind that one stream's tasks have made to one allocation, exact to the byte. Only the
/// latest task at a byte matters: whatever waits for that one has waited for the earlier ones too.
///
/// Most are never asked about before the host has waited, so a task's trails are kept as they come, and
/// sorted by address only for a search or to bound their number.
class PendingAccesses {
 public:
  struct Mark {
    std::shared_ptr<const Task> task;
    unsigned core;
    SourceSite site;
    Opcode op;
  };

  explicit PendingAccesses(const AccessKind& kind) : kind_(kind) {}

  const AccessKind& kind() const { return kind_; }
  /// Spans them all.
  Run hull() const { return hull_; }
  /// The number of the latest task.
  std::uint64_t latest() const { return latest_; }

  void add(const std::shared_ptr<const Task>& task, Trail trail);
  /// Visits the parts of `bytes` that a task after the first `complete` has, until `visit` returns true.
  bool search(Run bytes, std::uint64_t complete, const std::function<bool(Run, const Mark&)>& visit);

 private:
  struct Unsorted {
    std::shared_ptr<const Task> task;
    std::vector<Trail> trails{};
  };

  void sort_oldest();

  AccessKind kind_;
  Run hull_{};
  std::uint64_t latest_ = 0;
  std::deque<Unsorted> unsorted_;  // all later than the sorted ones
  IntervalMap<Mark> sorted_;
};

/// Visits a trail's bytes in as few runs as is cheap: neighbours from one line are joined.
void for_each_stretch(Trail& trail, const std::function<void(Run, const Access&)>& visit);

}  // namespace vusim::runtime
