#include "ascendc/raw/kernel_access.h"

#include <bit>
#include <cstring>

#include "ascendc/include/vusim/element.h"
#include "ascendc/verdict.h"
#include "model/check/undefined_rules.h"

namespace vusim::ascendc {
namespace {

using Stretch = UndefinedBytes::Stretch;

/// Calls `visit(element, its offset)` for the fewest aligned elements that make up so many bytes from
/// `start`.
template <class Visit>
void for_each_piece(Operand start, Run part, Visit visit) {
  constexpr std::array types{ElementType::u8, ElementType::u16, ElementType::u32, ElementType::u64};
  const std::uint64_t origin = start.address;
  for (std::uint64_t offset = part.address; offset < part.end(); offset += bytes_of(start.type)) {
    start.address = origin + offset;
    start.type = types[std::countr_zero(start.address | std::bit_floor(part.end() - offset) | 8)];
    visit(start, offset);
  }
}

/// On a device the core takes an exception, and what the kernel did next here would only mislead.
void halt_if_wild(Core& core, const Operand& operand) {
  if (operand.position == Position::gm && operand.buffer == no_buffer) core.halt();
}

}  // namespace

std::uint64_t KernelAccess::get(const Operand& element) const {
  const std::uint64_t bits = get_element(element, 0, caller_);
  halt_if_wild(context_.core, element);
  return bits;
}

void KernelAccess::set(const Operand& element, std::uint64_t bits) const {
  set_element(element, 0, bits, caller_);
  halt_if_wild(context_.core, element);
}

/// Null unless the bytes are within the operand's bounds.
Memory* KernelAccess::memory_of(const Operand& operand, std::uint64_t size) const {
  if (operand.address < operand.tensor_begin || operand.address >= operand.tensor_end ||
      size > operand.tensor_end - operand.address)
    return nullptr;
  Memory* const memory = operand.position == Position::gm ? context_.core.chip().gm().find(operand.address)
                                                          : &context_.core.ub();
  return memory->holds({operand.address, size}) ? memory : nullptr;
}

std::vector<Stretch> KernelAccess::undefined_in(const Operand& operand, std::uint64_t size) const {
  const Memory* const memory = memory_of(operand, size);
  if (memory == nullptr || memory->definedness().all_defined({operand.address, size})) return {};
  Chip& chip = context_.core.chip();
  chip.withdraw_grants();
  std::vector<Stretch> stretches;
  memory->definedness().undefined().for_each_stretch({operand.address, size}, [&](Run bytes) {
    const Origin* const known = memory->origins().at(bytes.address);
    const Origin fresh{Origin::Kind::never_written, Opcode::get_value, operand.buffer, caller_.site()};
    stretches.push_back(
        {{bytes.address - operand.address, bytes.size},
         std::make_shared<std::vector<std::string>>(1, describe(known != nullptr ? *known : fresh, chip))});
  });
  return stretches;
}

void KernelAccess::use(const Carried& bytes) const {
  if (bytes.source) return void(get(*bytes.source));
  const Verdict finding =
      report(Rule::uninit_read, caller_.site(), "use of undefined bytes that were copied into a variable");
  for (const std::string& line : *bytes.provenance) finding.note("{}", line);
}

void KernelAccess::use(const Load& load) {
  if (load.undefined.empty()) return;
  std::optional<Operand> first = load.source;
  if (first) {
    first->type = ElementType::u8;
    first->address += load.undefined.front().bytes.address;
  }
  use({load.undefined.front().provenance, first});
}

/// No hook may take a short cut while there are undefined bytes to carry or to find.
void KernelAccess::follow_own_memory() const {
  if (context_.raw.carried) context_.core.chip().withdraw_grants();
  use_hooks_of(&context_.raw);
}

bool KernelAccess::load(const std::optional<Located>& place, RawPointer from, std::uint64_t& bits) {
  const std::uint64_t size = bytes_of(site_.type);
  const bool is_copied = site_.has(AccessSite::is_followed);
  const std::vector<Stretch> undefined = !place      ? context_.raw.undefined.within({from.address, size})
                                         : is_copied ? undefined_in(place->operand, size)
                                                     : std::vector<Stretch>();
  bits = 0;
  if (undefined.empty()) {
    if (place) bits = get(place->operand);
    return place.has_value();
  }
  const Carried bytes{undefined.front().provenance, place ? std::optional(place->operand) : std::nullopt};
  if (!is_copied) return use(bytes), true;
  context_.raw.carried = bytes;
  follow_own_memory();
  return true;
}

bool KernelAccess::store(const std::optional<Located>& place, RawPointer to, std::uint64_t bits) {
  RawCore& core = context_.raw;
  const Run bytes{to.address, bytes_of(site_.type)};
  const std::optional<Carried> carried = std::exchange(core.carried, {});
  if (place) {
    if (carried) use(*carried);
    set(place->operand, bits);
  } else {
    carried ? core.undefined.mark(bytes, carried->provenance) : core.undefined.forget(bytes);
  }
  follow_own_memory();
  return place || carried;
}

KernelAccess::Load KernelAccess::load_all(RawPointer from, std::uint64_t size) {
  const std::optional<Located> place = locate(context_, from, site_);
  Load load{std::vector<std::byte>(size)};
  if (!place) {
    std::memcpy(load.bytes.data(), std::bit_cast<const void*>(from.address), size);
    load.undefined = context_.raw.undefined.within({from.address, size});
    for (Stretch& stretch : load.undefined) stretch.bytes.address -= from.address;
    return load;
  }
  load.source = place->operand;
  load.undefined = undefined_in(place->operand, size);
  std::uint64_t done = 0;
  const auto load_up_to = [&](std::uint64_t end) {
    for_each_piece(place->operand, {done, end - done}, [&](const Operand& piece, std::uint64_t offset) {
      const std::uint64_t bits = get(piece);
      std::memcpy(&load.bytes[offset], &bits, bytes_of(piece.type));
    });
  };
  for (const Stretch& stretch : load.undefined) {
    load_up_to(stretch.bytes.address);
    done = stretch.bytes.end();
    std::fill_n(&load.bytes[stretch.bytes.address], stretch.bytes.size, Memory::poison);
  }
  load_up_to(size);
  return load;
}

void KernelAccess::store_all(RawPointer to, const Load& load) {
  const std::uint64_t size = load.bytes.size();
  const std::optional<Located> place = locate(context_, to, site_);
  if (!place) {
    std::memcpy(std::bit_cast<void*>(to.address), load.bytes.data(), size);
    context_.raw.undefined.follow_copy({0, size}, to.address, load.undefined);
    return follow_own_memory();
  }
  if (cover(load.undefined, size)) use(load);
  for_each_piece(place->operand, {0, size}, [&](const Operand& piece, std::uint64_t offset) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &load.bytes[offset], bytes_of(piece.type));
    set(piece, bits);
  });
  Memory* const memory = memory_of(place->operand, size);
  if (memory == nullptr || load.undefined.empty() || cover(load.undefined, size)) return;
  context_.core.chip().withdraw_grants();
  for (const Stretch& stretch : load.undefined) {
    const Run bytes{place->operand.address + stretch.bytes.address, stretch.bytes.size};
    memory->definedness().undefine(bytes);
    memory->origins().assign(bytes, {Origin::Kind::never_written, Opcode::get_value,
                                     load.source.value_or(place->operand).buffer, caller_.site()});
  }
}

}  // namespace vusim::ascendc
