#include "runtime/acl/tasks.h"

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace vusim::runtime {
namespace {

/// A task's accesses to one allocation.
struct Use {
  const Allocation* allocation;
  std::vector<Trail> trails{};
};

void report(Device& device, const Task& task, std::optional<StreamRaces::Race> race) {
  if (race)
    device.report(Rule::stream_race, task.site, std::move(race->message), std::move(race->notes),
                  race->ceiling);
}

void follow(Device& device, Task task, std::span<Use> uses) {
  const auto shared = std::make_shared<const Task>(std::move(task));
  for (auto& [allocation, trails] : uses) {
    report(device, *shared, device.races.check(*shared, *allocation, trails));
    device.races.remember(shared, *allocation, trails);
  }
}

/// Says whether the rows lie in an allocation, or are none.
bool add_use(Device& device, std::vector<Use>& uses, const Rows& rows, const AccessKind& kind) {
  if (rows.width == 0 || rows.height == 0) return true;
  const Allocation* allocation = device.allocations.find(rows.first);
  if (allocation == nullptr) return false;
  const Footprint bytes{.base = allocation->run_at(rows.first, 0).address,
                        .rows = rows.height,
                        .row_stride = rows.pitch,
                        .body = {0, rows.width},
                        .last = {0, rows.width}};
  if (uses.empty() || uses.back().allocation != allocation) uses.push_back({allocation});
  uses.back().trails.push_back(Trail::of(Reach::of(bytes), kind));
  return true;
}

}  // namespace

void follow_transfer(Device& device, const Transfer& transfer) {
  if (!transfer.stream && device.races.empty()) return;
  std::vector<Use> uses;
  const bool knows_source = add_use(device, uses, transfer.from, {});
  const bool knows_target = add_use(device, uses, transfer.to, {.writes = true, .idle = transfer.is_idle});
  std::string name(transfer.call);
  if (!transfer.stream) return follow(device, {std::move(name), transfer.site}, uses);
  follow(device, device.streams.enqueue(*transfer.stream, std::move(name), transfer.site), uses);
  // With host memory that is not page-locked, the call returns only when the copy is done.
  if (!knows_source || !knows_target) device.await(device.streams.end_of(*transfer.stream));
}

void follow_free(Device& device, std::string_view call, SourceSite site, const Allocation& allocation) {
  const Task task{std::string(call), site};
  report(device, task, device.races.check_free(task, allocation));
  device.races.forget(allocation);
}

void follow_launch(Device& device, Task launch, GmTrails& trails) {
  std::vector<Use> uses;
  for (auto& [memory, own] : trails.by_region) {
    if (const Allocation* allocation = device.allocations.find(memory->at(memory->range().address)))
      uses.push_back({allocation, std::move(own)});
  }
  std::ranges::sort(uses, {}, [](const Use& use) { return use.allocation->buffer.address; });
  follow(device, std::move(launch), uses);
}

}  // namespace vusim::runtime
