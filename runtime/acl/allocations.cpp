#include "runtime/acl/allocations.h"

#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <utility>

#include "ascendc/stack/variables.h"
#include "model/check/undefined_rules.h"

namespace vusim::runtime {
namespace {

std::string describe(std::string_view name, const Buffer& buffer) {
  return fmt::format("'{}' ({} bytes{})", name, buffer.size,
                     buffer.site.line == 0 ? "" : ", from " + place_of(buffer.site));
}

bool is_live_gm(const Allocation& allocation) {
  return allocation.memory != nullptr && !allocation.lost_to_reset;
}

}  // namespace

void Allocation::define(Run bytes) {
  if (bytes.size == 0) return;
  memory->definedness().define(bytes);
  memory->origins().erase(bytes);
  undefined_stores.erase(bytes);
}

void Allocation::take_definedness(Run to, const Allocation& source, Run from) {
  struct Stretch {
    Run bytes;
    std::optional<Origin> origin;
    std::shared_ptr<const UndefinedStore> store;
  };
  std::vector<Stretch> undefined;  // gathered first, since the two may overlap
  source.memory->definedness().undefined().for_each_stretch(from, [&](Run bytes) {
    const Origin* origin = source.memory->origins().at(bytes.address);
    const auto* store = source.undefined_stores.at(bytes.address);
    undefined.push_back({{bytes.address - from.address + to.address, bytes.size},
                         origin != nullptr ? std::optional(*origin) : std::nullopt,
                         store != nullptr ? *store : nullptr});
  });
  define(to);
  for (const Stretch& stretch : undefined) {
    memory->definedness().undefine(stretch.bytes);
    if (stretch.origin) memory->origins().assign(stretch.bytes, *stretch.origin);
    if (stretch.store) undefined_stores.assign(stretch.bytes, stretch.store);
  }
}

std::string describe(const Allocation& allocation) {
  return describe(ascendc::variable_pointing_at(allocation.begin()).value_or(allocation.buffer.name),
                  allocation.buffer);
}

std::string describe_by_allocation(const Allocation& allocation) {
  return describe(allocation.buffer.name, allocation.buffer);
}

void* Allocations::allocate(Heap heap, std::uint64_t size, std::uint64_t padding, std::string name,
                            SourceSite site, std::int32_t device) {
  if (size > capacity - device_bytes_) return nullptr;
  Allocation allocation{heap, {std::move(name), Position::gm, ElementType::u8, next_address_, size, site}};
  allocation.device = device;
  allocation.buffer.padding = padding;
  try {
    if (heap == Heap::host) {
      allocation.host_lines.resize(size / sizeof(HostLine) + 1);
    } else {
      gm_.map({next_address_, allocation.buffer.padded_size()});
      allocation.memory = gm_.find(next_address_);
      next_address_ = gm_.next_free_address();
      device_bytes_ += size;
    }
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
  auto* pointer = const_cast<std::byte*>(allocation.begin());
  by_pointer_.emplace(reinterpret_cast<std::uintptr_t>(pointer), std::move(allocation));
  return pointer;
}

void Allocations::free(const Allocation& allocation) {
  const auto key = reinterpret_cast<std::uintptr_t>(allocation.begin());
  if (allocation.memory != nullptr) {
    if (!allocation.lost_to_reset) device_bytes_ -= allocation.buffer.size;
    gm_.unmap(allocation.buffer.address);
  }
  by_pointer_.erase(key);
}

void Allocations::reset(std::int32_t device) {
  for (auto& [pointer, allocation] : by_pointer_) {
    if (allocation.heap != Heap::device || allocation.device != device || allocation.lost_to_reset) continue;
    allocation.lost_to_reset = true;
    device_bytes_ -= allocation.buffer.size;
  }
}

Allocation* Allocations::find(const void* pointer) {
  auto above = by_pointer_.upper_bound(reinterpret_cast<std::uintptr_t>(pointer));
  if (above == by_pointer_.begin()) return nullptr;
  Allocation& allocation = (--above)->second;
  return allocation.offset_of(pointer) <= allocation.buffer.size ? &allocation : nullptr;
}

std::pair<Run, Allocation*> Allocations::around(std::uintptr_t address) {
  const auto above = by_pointer_.upper_bound(address);
  std::uint64_t begin = 0;
  if (above != by_pointer_.begin()) {
    auto& [start, allocation] = *std::prev(above);
    const Run bytes{start, allocation.buffer.padded_size()};
    if (address < bytes.end()) return {bytes, &allocation};
    begin = bytes.end();
  }
  return {{begin, (above != by_pointer_.end() ? above->first : ~0ULL) - begin}, nullptr};
}

std::vector<Allocation*> Allocations::all_in_gm() {
  std::vector<Allocation*> all;
  for (auto& [pointer, allocation] : by_pointer_) {
    if (is_live_gm(allocation)) all.push_back(&allocation);
  }
  std::ranges::sort(all, {}, [](const Allocation* each) { return each->buffer.address; });
  return all;
}

Allocation* Allocations::find_for_kernel(const void* pointer) {
  const auto above = by_pointer_.upper_bound(reinterpret_cast<std::uintptr_t>(pointer));
  if (above == by_pointer_.begin()) return nullptr;
  Allocation& allocation = std::prev(above)->second;
  return is_live_gm(allocation) && allocation.offset_of(pointer) <= allocation.buffer.padded_size()
             ? &allocation
             : nullptr;
}

void UndefinedStoreWatch::retired(Core& core, const Step& step) {
  const Operand& dst = step.instruction.dst;
  if (dst.position != Position::gm || !step.executed) return;
  const Run tail = dropped_tail(step.instruction, Role::dst);
  if (step.inputs_defined && tail.size == 0) return;
  Memory* const memory = core.chip().gm().find(dst.tensor_begin);
  Allocation* allocation =
      memory != nullptr ? allocations_.find(memory->at(memory->range().address)) : nullptr;
  if (allocation == nullptr) return;  // the kernel's constants, which the host cannot read
  if (std::ranges::find(tainted_, memory) == tainted_.end()) tainted_.push_back(memory);

  const SourceSite site = step.instruction.site;
  const auto note = [&](Run bytes) {
    const Origin* origin = memory->origins().at(bytes.address);
    if (origin == nullptr) return;
    if (!latest_ || latest_->site != site || latest_origin_ != *origin) {
      latest_origin_ = *origin;
      latest_ = std::make_shared<UndefinedStore>(UndefinedStore{launch_, site, describe(*origin, core.chip()),
                                                                core.registers().atomic.has_value(),
                                                                origin->kind == Origin::Kind::dropped_tail});
    }
    allocation->undefined_stores.assign(bytes, latest_);
  };
  const auto note_undefined = [&](Run run) {
    if (run.size != 0) memory->definedness().undefined().for_each_stretch(run, note);
  };
  step.reach(Role::dst).for_each_run(note_undefined);
  note_undefined(tail);
}

void UndefinedStoreWatch::detach_origins() {
  for (Memory* memory : tainted_) {
    std::vector<std::pair<Run, Origin>> origins;
    memory->origins().any_of(memory->range(), [&](Run bytes, const Origin& origin) {
      if (origin.buffer != no_buffer) origins.emplace_back(bytes, origin);
      return false;
    });
    for (auto& [bytes, origin] : origins) {
      origin.buffer = no_buffer - 1;
      memory->origins().assign(bytes, origin);
    }
  }
}

}  // namespace vusim::runtime
