#include "ascendc/raw/globals.h"

#include <algorithm>

namespace vusim::ascendc {

Globals::~Globals() {
  drop_values();
  for (const auto& [start, each] : in_gm_) {
    if (!each.is_constant) std::copy_n(each.copy, each.variable.size(), each.variable.begin());
  }
}

void Globals::enlist(std::span<std::byte> variable, const char* name, const char* file, AccessSite site) {
  if (own_.contains(variable.data()) || in_gm_.contains(variable.data())) return;
  if (!site.has(AccessSite::in_gm)) {
    own_.emplace(variable.data(), Own{variable, {variable.begin(), variable.end()}});
    return;
  }
  const BufferId buffer = chip_.allocate(name, ElementType::u8, variable.size(), {file, site.line});
  chip_.load(buffer, variable);
  in_gm_.emplace(variable.data(), InGm{variable, chip_.memory_of(buffer)->at(chip_.buffers()[buffer].address),
                                       site.has(AccessSite::is_constant)});
}

void Globals::switch_to(unsigned core) {
  if (core_ == core) return;
  for (auto& [start, each] : own_) {
    if (core_ && !std::ranges::equal(each.variable, each.first)) {
      each.by_core[*core_].assign(each.variable.begin(), each.variable.end());
      std::ranges::copy(each.first, each.variable.begin());
    }
    if (const auto kept = each.by_core.extract(core)) std::ranges::copy(kept.mapped(), each.variable.begin());
  }
  core_ = core;
}

void Globals::drop_values() {
  for (const auto& [start, each] : own_) {
    // A variable that was only read may lie where nothing can be written.
    if (!std::ranges::equal(each.variable, each.first)) std::ranges::copy(each.first, each.variable.begin());
  }
  core_.reset();
}

std::optional<const void*> Globals::moved_into_gm(const void* pointer) const {
  const auto above = in_gm_.upper_bound(pointer);
  if (above == in_gm_.begin()) return std::nullopt;
  const auto& [start, each] = *std::prev(above);
  const std::uint64_t offset =
      reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(start);
  return offset < each.variable.size() ? std::optional<const void*>(each.copy + offset) : std::nullopt;
}

}  // namespace vusim::ascendc
