#include "runtime/acl/host_shadow.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "ascendc/raw/host_memory.h"
#include "model/check/reporter.h"

namespace vusim::runtime {
namespace {

using ascendc::Provenance;
using ascendc::run_at;

Provenance provenance_of(std::vector<std::string> lines) {
  std::erase(lines, "");
  return std::make_shared<const std::vector<std::string>>(std::move(lines));
}

std::vector<std::string> history_of(const Allocation& source, const UndefinedStore* store) {
  const std::string name = describe_by_allocation(source);
  if (store != nullptr) {
    return {fmt::format("{} {} them in {}, at {}", store->launch, store->dropped ? "left" : "stored", name,
                        place_of(store->site)),
            store->origin};
  }
  const std::string& launch = source.last_writer.empty() ? source.last_user : source.last_writer;
  return {launch.empty() ? fmt::format("origin: bytes of {} that nothing has written", name)
                         : fmt::format("origin: bytes of {} that {} left unwritten", name, launch)};
}

/// A byte of a comparison's result may have some good bits, which the host must get.
template <class Visit>
void for_each_wholly_undefined(const Definedness& definedness, Run stretch, Visit visit) {
  std::vector<std::byte> shadow(stretch.size);
  definedness.read_shadow(stretch, shadow.data());
  const auto is_whole = [](std::byte bits) { return bits == std::byte{0xFF}; };
  for (auto first = shadow.begin(); (first = std::find_if(first, shadow.end(), is_whole)) != shadow.end();) {
    const auto end = std::find_if_not(first, shadow.end(), is_whole);
    visit(Run{stretch.address + (first - shadow.begin()), static_cast<std::uint64_t>(end - first)});
    first = end;
  }
}

}  // namespace

void HostShadow::mark(Run on_host, const Provenance& provenance) {
  if (on_host.size == 0 || config_.severity(Rule::uninit_read) == Severity::off) return;
  undefined_.mark(on_host, provenance);
  ascendc::follow_undefined_on_host();
}

void HostShadow::undefine(const Allocation& allocation, std::string_view call) {
  mark(run_at(allocation.begin(), allocation.buffer.size),
       provenance_of({fmt::format("origin: bytes of {} that nothing has written; {} does not clear them",
                                  describe_by_allocation(allocation), call)}));
}

void HostShadow::follow_download(const Allocation& source, Run bytes, const void* copy,
                                 const std::string& how) {
  const Run on_host = run_at(copy, bytes.size);
  undefined_.forget(on_host);
  std::map<const UndefinedStore*, Provenance> known;
  const auto mark_copy_of = [&](Run part, const UndefinedStore* store) {
    if (part.size == 0) return;
    Provenance& provenance = known[store];
    if (!provenance) {
      std::vector<std::string> lines = history_of(source, store);
      lines.push_back(how);
      provenance = provenance_of(std::move(lines));
    }
    mark({part.address - bytes.address + on_host.address, part.size}, provenance);
  };
  const Definedness& definedness = source.memory->definedness();
  definedness.undefined().for_each_stretch(bytes, [&](Run stretch) {
    std::uint64_t done = stretch.address;
    source.undefined_stores.any_of(stretch, [&](Run stored, const auto& store) {
      mark_copy_of({done, stored.address - done}, nullptr);
      for_each_wholly_undefined(definedness, stored, [&](Run part) { mark_copy_of(part, store.get()); });
      done = stored.end();
      return false;
    });
    mark_copy_of({done, stretch.end() - done}, nullptr);
  });
}

void HostShadow::follow_upload(const void* source, Allocation& target, Run bytes) {
  const Run on_host = run_at(source, bytes.size);
  const bool is_in_place = source == target.memory->at(bytes.address);
  std::uint64_t done = bytes.address;
  for (const auto& [marked, provenance] : undefined_.within(on_host)) {
    const Run part{marked.address - on_host.address + bytes.address, marked.size};
    target.define({done, part.address - done});
    // Shared bytes that the host has not touched keep their history.
    if (!is_in_place || target.memory->definedness().undefined().first_missing(part)) {
      target.define(part);
      target.memory->definedness().undefine(part);
    }
    done = part.end();
  }
  target.define({done, bytes.end() - done});
}

}  // namespace vusim::runtime
