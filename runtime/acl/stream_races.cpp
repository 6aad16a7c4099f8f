#include "runtime/acl/stream_races.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/check/cache_rules.h"

namespace vusim::runtime {
namespace {

using Mark = PendingAccesses::Mark;

Run whole_lines(Run bytes) {
  const std::uint64_t begin = bytes.address - bytes.address % CacheRules::line_bytes;
  return {begin, round_up(bytes.end(), CacheRules::line_bytes) - begin};
}

std::string_view verb_of(const AccessKind& kind) {
  return kind.atomic ? "updates" : kind.writes ? "writes" : "reads";
}

std::string access_note(std::string_view whose, const AccessKind& kind, const Mark& mark) {
  return fmt::format("{} {} is at {}: {}, by core {}", whose,
                     kind.atomic   ? "atomic update"
                     : kind.writes ? "write"
                                   : "read",
                     place_of(mark.site), operation(mark.op).mnemonic, mark.core);
}

}  // namespace

/// Between an access of the latest task and an earlier task's.
struct StreamRaces::Clash {
  enum class Harm : std::uint8_t { none, same_line, same_bytes };

  Harm harm;
  Run bytes;  ///< of the earlier access
  AccessKind kind;
  Mark mark;
  AccessKind earlier_kind;
  Mark earlier;
};

/// Calls `visit(accesses, how many tasks of their stream are complete)`.
template <class Visit>
void StreamRaces::for_each_unordered(const Task& task, const Allocation& allocation, Visit visit) {
  for (auto& [stream, own] : pending_) {
    const std::uint64_t complete = streams_.complete_before(task, stream);
    const auto found = own.by_allocation.find(&allocation);
    if (found == own.by_allocation.end()) continue;
    for (PendingAccesses& accesses : found->second) {
      if (accesses.latest() > complete) visit(accesses, complete);
    }
  }
}

bool StreamRaces::may_change(const Task& task, const Allocation& allocation, Run bytes) {
  bool found = false;
  for_each_unordered(task, allocation, [&](PendingAccesses& accesses, std::uint64_t complete) {
    found = found || (accesses.kind().writes && !accesses.kind().idle &&
                      accesses.search(bytes, complete, [](Run, const Mark&) { return true; }));
  });
  return found;
}

/// An idle store gives the bytes the value that they had after the earlier task, but perhaps not during it.
bool StreamRaces::is_harmless(const Task& task, const Allocation& allocation, const Clash& clash) {
  const AccessKind& earlier = clash.earlier_kind;
  if (!clash.kind.writes) return earlier.idle;
  return clash.kind.idle && !earlier.atomic && (earlier.writes || !may_change(task, allocation, clash.bytes));
}

void StreamRaces::compare(const Task& task, const Allocation& allocation, Trail& trail,
                          PendingAccesses& accesses, std::uint64_t complete, std::optional<Clash>& gravest) {
  using Harm = Clash::Harm;
  const auto is_settled = [&] { return gravest && gravest->harm == Harm::same_bytes; };
  const AccessKind& kind = trail.kind;
  const AccessKind& earlier = accesses.kind();
  // A write-back stores the whole line, and may undo another's store to the rest of it.
  const bool by_line = kind.writes && earlier.writes && (kind.cached || earlier.cached);
  const auto reach_of = [&](Run bytes) { return by_line ? whole_lines(bytes) : bytes; };
  if (is_settled() || !kind.conflicts_with(earlier) || !reach_of(trail.history.hull()).meets(accesses.hull()))
    return;
  for_each_stretch(trail, [&](Run bytes, const Access& access) {
    if (is_settled()) return;
    accesses.search(reach_of(bytes), complete, [&](Run part, const Mark& mark) {
      Clash clash{Harm::same_line, part, kind, {nullptr, trail.core, access.site, access.op}, earlier, mark};
      if (part.meets(bytes)) {
        clash.bytes = part.within(bytes);
        clash.harm = is_harmless(task, allocation, clash) ? Harm::none : Harm::same_bytes;
      }
      if (!gravest || clash.harm > gravest->harm) gravest = clash;
      return is_settled();
    });
  });
}

std::optional<StreamRaces::Clash> StreamRaces::find_clash(const Task& task, const Allocation& allocation,
                                                          std::span<Trail> trails) {
  std::optional<Clash> gravest;
  // Reads come first, so that a true dependence is the one that gets reported.
  for (const bool writes : {false, true}) {
    for_each_unordered(task, allocation, [&](PendingAccesses& accesses, std::uint64_t complete) {
      for (Trail& trail : trails) {
        if (trail.kind.writes == writes) compare(task, allocation, trail, accesses, complete, gravest);
      }
    });
  }
  return gravest;
}

StreamRaces::Race StreamRaces::describe(const Task& task, std::string_view verb, const Allocation& allocation,
                                        const Clash& clash) const {
  const Task& other = *clash.earlier.task;
  const StreamId other_stream = other.stream.value_or(0);
  const bool is_idle = clash.harm == Clash::Harm::none;
  Race race{fmt::format("{} {} {} that {} may still be {}{}", task.name, verb,
                        clash.harm == Clash::Harm::same_line ? "in a 64-byte cache line" : "memory",
                        other.name, clash.earlier_kind.writes ? "writing" : "reading",
                        is_idle ? ", though either order gives the same bytes" : ""),
            {fmt::format("they meet at byte {} of {}", clash.bytes.address - allocation.buffer.address,
                         runtime::describe(allocation))},
            is_idle ? Severity::warning : Severity::error};
  std::vector<std::string>& notes = race.notes;
  notes.push_back(task.stream ? "this is on " + streams_.describe(*task.stream) : "this waits for no stream");
  if (clash.mark.site.line != 0) notes.push_back(access_note("  its", clash.kind, clash.mark));
  notes.push_back(fmt::format("the other is {}on {}",
                              other.site.line == 0 ? "" : "at " + place_of(other.site) + ", ",
                              streams_.describe(other_stream)));
  if (clash.earlier.site.line != 0) notes.push_back(access_note("  its", clash.earlier_kind, clash.earlier));
  notes.push_back(fmt::format("to order them, call aclrtSynchronizeStream on {} between the two{}",
                              streams_.name_of(other_stream),
                              task.stream ? ", or aclrtRecordEvent and aclrtStreamWaitEvent" : ""));
  return race;
}

std::optional<StreamRaces::Race> StreamRaces::check(const Task& task, const Allocation& allocation,
                                                    std::span<Trail> trails) {
  const std::optional<Clash> clash = find_clash(task, allocation, trails);
  return clash ? std::optional(describe(task, verb_of(clash->kind), allocation, *clash)) : std::nullopt;
}

std::optional<StreamRaces::Race> StreamRaces::check_free(const Task& task, const Allocation& allocation) {
  if (empty()) return std::nullopt;
  Trail all = Trail::of({{allocation.buffer.address, allocation.buffer.padded_size()}}, {.writes = true});
  const std::optional<Clash> clash = find_clash(task, allocation, {&all, 1});
  return clash ? std::optional(describe(task, "frees", allocation, *clash)) : std::nullopt;
}

void StreamRaces::remember(const std::shared_ptr<const Task>& task, const Allocation& allocation,
                           std::span<Trail> trails) {
  // GmAlloc belongs to debugging on a CPU, where every launch has ended when its call returns.
  if (!task->stream || allocation.heap == Heap::shared) return;
  OfStream& own = pending_[*task->stream];
  own.latest = task->number;
  std::vector<PendingAccesses>& kinds = own.by_allocation[&allocation];
  for (Trail& trail : trails) {
    const auto found = std::ranges::find(kinds, trail.kind, &PendingAccesses::kind);
    (found != kinds.end() ? *found : kinds.emplace_back(trail.kind)).add(task, std::move(trail));
  }
}

void StreamRaces::forget(const Allocation& allocation) {
  for (auto& [stream, own] : pending_) own.by_allocation.erase(&allocation);
}

void StreamRaces::forget_awaited() {
  std::erase_if(pending_,
                [&](const auto& entry) { return entry.second.latest <= streams_.awaited(entry.first); });
}

bool StreamRaces::has_pending(const Allocation& allocation) const {
  return std::ranges::any_of(pending_, [&](const auto& entry) {
    const auto found = entry.second.by_allocation.find(&allocation);
    return found != entry.second.by_allocation.end() &&
           std::ranges::any_of(found->second, [&](const PendingAccesses& accesses) {
             return accesses.latest() > streams_.awaited(entry.first);
           });
  });
}

}  // namespace vusim::runtime
