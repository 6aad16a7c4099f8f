#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/findings/rule.h"
#include "runtime/acl/allocations.h"
#include "runtime/acl/pending_accesses.h"

namespace vusim::runtime {

/// stream-race: two tasks use the same bytes, and no stream, event or wait of the host's orders them.
class StreamRaces {
 public:
  struct Race {
    std::string message;
    std::vector<std::string> notes;
    Severity ceiling;
  };

  explicit StreamRaces(const Streams& streams) : streams_(streams) {}

  /// The gravest that these accesses of the latest task have.
  std::optional<Race> check(const Task& task, const Allocation& allocation, std::span<Trail> trails);
  std::optional<Race> check_free(const Task& task, const Allocation& allocation);
  /// For a task on a stream.
  void remember(const std::shared_ptr<const Task>& task, const Allocation& allocation,
                std::span<Trail> trails);
  void forget(const Allocation& allocation);
  /// Drops the streams whose tasks the host has all waited for.
  void forget_awaited();

  bool empty() const { return pending_.empty(); }
  /// Whether a task that the host has not waited for uses it.
  bool has_pending(const Allocation& allocation) const;

 private:
  struct OfStream {
    std::uint64_t latest = 0;
    std::map<const Allocation*, std::vector<PendingAccesses>> by_allocation{};
  };
  struct Clash;

  template <class Visit>
  void for_each_unordered(const Task& task, const Allocation& allocation, Visit visit);
  std::optional<Clash> find_clash(const Task& task, const Allocation& allocation, std::span<Trail> trails);
  void compare(const Task& task, const Allocation& allocation, Trail& trail, PendingAccesses& accesses,
               std::uint64_t complete, std::optional<Clash>& gravest);
  bool is_harmless(const Task& task, const Allocation& allocation, const Clash& clash);
  bool may_change(const Task& task, const Allocation& allocation, Run bytes);
  Race describe(const Task& task, std::string_view verb, const Allocation& allocation,
                const Clash& clash) const;

  const Streams& streams_;
  std::map<StreamId, OfStream> pending_;
};

}  // namespace vusim::runtime
