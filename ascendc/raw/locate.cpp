#include "ascendc/raw/locate.h"

#include <bit>
#include <ranges>

#include "ascendc/include/vusim/memory/local_tensor.h"
#include "ascendc/include/vusim/system/hooks.h"
#include "ascendc/raw/image.h"
#include "model/multicore/core_stack.h"

namespace vusim::ascendc {
namespace {

constinit bool has_code_with_hooks = false;
constinit bool has_code_without = false;
constexpr std::size_t most_pointed_at = 64;

Run bytes_of_tensor(const Operand& tensor) {
  return {tensor.tensor_begin, tensor.tensor_end - tensor.tensor_begin};
}

/// Of the buffers that gave out a pointer, the one that this came from. Where they touch or overlap, any that
/// makes the access right is taken to be meant.
const Operand* owner_of(const RawCore& core, std::uint64_t address, std::uint64_t base) {
  const Operand* owner = nullptr;
  for (const Operand& buffer : core.pointed_at | std::views::reverse) {
    if (base < buffer.tensor_begin || base > buffer.tensor_end) continue;
    if (bytes_of_tensor(buffer).meets({address, 1})) return &buffer;
    if (owner == nullptr || owner->tensor_end == base) owner = &buffer;
  }
  return owner;
}

/// `origin` is the pointer to the UB's first byte.
Located in_ub_from(std::uintptr_t origin, const Context& context, RawPointer pointer, ElementType type) {
  const Operand* const owner = owner_of(context.raw, pointer.address - origin, pointer.base - origin);
  Located place{owner != nullptr ? *owner : ub_operand(pointer.address - origin, type), {pointer.base, 1}};
  place.operand.address = pointer.address - origin;
  place.operand.type = type;
  if (owner != nullptr) place.bases = {origin + owner->tensor_begin, bytes_of_tensor(*owner).size};
  if (context.raw.pointed_at.empty()) place.bases = {origin, context.core.ub().range().size};
  return place;
}

std::optional<Located> in_gm(const Context& context, std::uintptr_t address, std::uintptr_t base,
                             ElementType type) {
  std::vector<Located>& known = context.raw.launch.allocations;
  auto found = std::ranges::find_if(known, [&](const Located& each) { return each.bases.meets({base, 1}); });
  if (found == known.end()) {
    const auto* const start = std::bit_cast<const void*>(base);
    const Operand operand =
        context.core.chip().gm_operand(context.raw.launch.globals.moved_into_gm(start).value_or(start), type);
    if (operand.buffer == no_buffer) return std::nullopt;
    // A pointer may stand just past the end.
    found = known.insert(
        found,
        {operand, {base - (operand.address - operand.tensor_begin), bytes_of_tensor(operand).size + 1}});
  }
  Located place = *found;
  place.operand.address = place.operand.tensor_begin + (address - place.bases.address);
  place.operand.type = type;
  return place;
}

}  // namespace

std::optional<Located> locate(const Context& context, RawPointer pointer, AccessSite site) {
  const RawCore& core = context.raw;
  if (core.is_in_call || core.stack_top - pointer.base < core_stack_bytes) return std::nullopt;
  const std::uint64_t ub_bytes = context.core.ub().range().size;
  const auto on_host = reinterpret_cast<std::uintptr_t>(context.core.ub().at(0));
  if (pointer.base - on_host <= ub_bytes) return in_ub_from(on_host, context, pointer, site.type);
  // No process has memory this low. Twice the size takes in a pointer that has left the UB.
  const bool may_be_ub =
      !pointer.is_declared_gm && (site.has(AccessSite::knows_ub) || !core.pointed_at.empty());
  if (may_be_ub && std::min(pointer.base, pointer.address) < 2 * ub_bytes)
    return in_ub_from(0, context, pointer, site.type);

  for (const std::uintptr_t base : {pointer.base, pointer.address}) {
    if (std::optional<Located> place = in_gm(context, pointer.address, base, site.type)) return place;
  }
  const auto* const address = std::bit_cast<const void*>(pointer.address);
  const bool must_be_gm = pointer.is_declared_gm && has_code_with_hooks && !core.shares_host_memory;
  if (must_be_gm ? !segment_around(address).bytes.empty() : is_mapped(address)) return std::nullopt;
  if (may_be_ub && pointer.address < 1ULL << 32) return in_ub_from(0, context, pointer, site.type);
  return Located{{.position = Position::gm, .type = site.type}, {}};
}

bool ub_pointers_are_addresses() { return has_code_with_hooks && !has_code_without; }

bool announce_code(bool has_hooks) {
  (has_hooks ? has_code_with_hooks : has_code_without) = true;
  return has_hooks;
}
bool has_unchecked_code() { return has_code_without; }
void share_host_memory() { current_context().raw.shares_host_memory = true; }

std::uint64_t pointer_to(const Operand& tensor) {
  Context& context = current_context();
  std::vector<Operand>& pointed_at = context.raw.pointed_at;
  if (tensor.buffer != no_buffer && (pointed_at.empty() || pointed_at.back().buffer != tensor.buffer)) {
    std::erase_if(pointed_at, [&](const Operand& other) { return other.buffer == tensor.buffer; });
    if (pointed_at.size() == most_pointed_at) pointed_at.erase(pointed_at.begin());
    pointed_at.push_back(whole_buffer(context.core.chip().buffers(), tensor.buffer));
  }
  if (ub_pointers_are_addresses()) return tensor.address;
  context.core.chip().withdraw_grants();
  context.core.ub().match_host_addresses();
  return reinterpret_cast<std::uintptr_t>(context.core.ub().at(0)) + tensor.address;
}

}  // namespace vusim::ascendc
