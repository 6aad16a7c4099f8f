#include "runtime/acl/host_access.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <set>

#include "ascendc/raw/host_memory.h"
#include "runtime/acl/device.h"

namespace vusim::runtime {
namespace {

using ascendc::Provenance;
using ascendc::run_at;

/// Undefined bytes between the load that copies them and its store.
thread_local Provenance carried;

const void* pointer_to(std::uint64_t address) { return std::bit_cast<const void*>(address); }

class HostAccesses final : public ascendc::HostMemory {
 public:
  Run unwatched_around(std::uint64_t address) override {
    const DeviceLock device;
    if (carried) return {};
    const auto [around, allocation] = device->allocations.around(address);
    const Run unmarked = device->shadow.bytes().unmarked_around(address);
    const bool is_watched =
        allocation != nullptr && (allocation->heap == Heap::device || device->races.has_pending(*allocation));
    return is_watched || unmarked.size == 0 ? Run{} : around.within(unmarked);
  }

  bool follow(Use use, Run bytes, SourceSite site) override {
    const DeviceLock device;
    check_allocation(*device, use, bytes, site);
    ascendc::UndefinedBytes& undefined = device->shadow.bytes();
    if (use == Use::store) {
      const Provenance provenance = std::exchange(carried, {});
      provenance ? undefined.mark(bytes, provenance) : undefined.forget(bytes);
      if (provenance) ascendc::watch_more_of_host();
      return !provenance;
    }
    if (use == Use::receive) return true;  // it may get fewer bytes than it has room for
    const auto stretches = undefined.within(bytes);
    if (stretches.empty()) return true;
    if (use == Use::send) {
      // Whoever reads the file may know which part of it counts.
      const Severity ceiling = cover(stretches, bytes.size) ? Severity::error : Severity::note;
      return report_use(*device, stretches.front(), site, "writes out", ceiling), true;
    }
    if (use == Use::load) return report_use(*device, stretches.front(), site), true;
    carried = stretches.front().provenance;
    ascendc::watch_more_of_host();
    return true;
  }

  void copy(void* to, const void* from, std::uint64_t size, bool is_followed, SourceSite site) override {
    const DeviceLock device;
    check_allocation(*device, Use::load, run_at(from, size), site);
    check_allocation(*device, Use::store, run_at(to, size), site);
    ascendc::UndefinedBytes& undefined = device->shadow.bytes();
    auto stretches = undefined.within(run_at(from, size));
    std::memmove(to, from, size);
    if (!is_followed && cover(stretches, size))
      report_use(*device, std::exchange(stretches, {}).front(), site);
    undefined.follow_copy(run_at(from, size), run_at(to, size).address, stretches);
    if (!stretches.empty()) ascendc::watch_more_of_host();
  }

 private:
  /// A loop would make the same finding for each element, and one takes a walk of the stack.
  bool is_news(SourceSite site, const void* subject) {
    return told_.emplace(site.file, site.line, subject).second;
  }

  void check_allocation(Device& device, Use use, Run bytes, SourceSite site) {
    const Allocation* const allocation = device.allocations.around(bytes.address).second;
    if (allocation == nullptr) return;
    const bool writes = use == Use::store || use == Use::receive;
    const void* const first = pointer_to(bytes.address);
    if (allocation->heap == Heap::device && is_news(site, allocation)) {
      device.report(
          Rule::acl_misuse, site,
          fmt::format("the host {} device memory, which it cannot address", writes ? "writes" : "reads"),
          {fmt::format("that is byte {} of {}", allocation->offset_of(first), describe(*allocation)),
           "move the bytes with aclrtMemcpy"});
    } else if (allocation->heap == Heap::host && device.races.has_pending(*allocation) &&
               !told_.contains({site.file, site.line, allocation})) {
      Trail trail = Trail::of({allocation->run_at(first, bytes.size)}, {.writes = writes});
      const auto race = device.races.check({"the host", site}, *allocation, {&trail, 1});
      if (race && is_news(site, allocation))
        device.report(Rule::stream_race, site, race->message, race->notes, race->ceiling);
    }
  }

  void report_use(Device& device, const ascendc::UndefinedBytes::Stretch& stretch, SourceSite site,
                  std::string_view verb = "uses", Severity ceiling = Severity::error) {
    if (is_news(site, stretch.provenance.get())) {
      device.report(Rule::uninit_read, site, fmt::format("the host {} undefined bytes", verb),
                    *stretch.provenance, ceiling);
    }
  }

  std::set<std::tuple<const char*, std::uint32_t, const void*>> told_;
};

}  // namespace

// Never destroyed, since the host's own static destructors have hooks too.
void watch_host_code() { ascendc::watch_host(*new HostAccesses); }

}  // namespace vusim::runtime
