#include "runtime/acl/pending_accesses.h"

#include <algorithm>
#include <utility>

namespace vusim::runtime {
namespace {

constexpr std::size_t most_unsorted = 4;

}  // namespace

void for_each_stretch(Trail& trail, const std::function<void(Run, const Access&)>& visit) {
  Run stretch;
  Access first;
  trail.history.for_each_run([&](Run run, const Access& access) {
    if (stretch.size != 0 && run.address == stretch.end() && access.site == first.site) {
      stretch.size += run.size;
      return;
    }
    if (stretch.size != 0) visit(stretch, first);
    stretch = run;
    first = access;
  });
  if (stretch.size != 0) visit(stretch, first);
}

void PendingAccesses::add(const std::shared_ptr<const Task>& task, Trail trail) {
  hull_ = latest_ == 0 ? trail.history.hull() : hull_of(hull_, trail.history.hull());
  if (std::exchange(latest_, task->number) != task->number) {
    if (unsorted_.size() == most_unsorted) sort_oldest();
    unsorted_.push_back({task});
  }
  unsorted_.back().trails.push_back(std::move(trail));
}

void PendingAccesses::sort_oldest() {
  Unsorted& oldest = unsorted_.front();
  for (Trail& trail : oldest.trails) {
    for_each_stretch(trail, [&](Run bytes, const Access& access) {
      sorted_.assign(bytes, {oldest.task, trail.core, access.site, access.op});
    });
  }
  unsorted_.pop_front();
}

bool PendingAccesses::search(Run bytes, std::uint64_t complete,
                             const std::function<bool(Run, const Mark&)>& visit) {
  if (latest_ <= complete || !hull_.meets(bytes)) return false;
  while (!unsorted_.empty()) sort_oldest();
  return sorted_.any_of(
      bytes, [&](Run part, const Mark& mark) { return mark.task->number > complete && visit(part, mark); });
}

}  // namespace vusim::runtime
