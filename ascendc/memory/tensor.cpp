#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "ascendc/context.h"
#include "ascendc/include/vusim/memory/global_tensor.h"
#include "ascendc/include/vusim/memory/local_tensor.h"
#include "ascendc/raw/image.h"
#include "ascendc/verdict.h"
#include "isa/types/number.h"
#include "model/chip.h"

namespace vusim::ascendc {
namespace {

using AscendC::TPosition;

// Far beyond any memory, yet too small to overflow a sum. A negative count is as far out as a huge one.
std::uint64_t bounded(std::uint64_t value) { return std::min(value, std::uint64_t{1} << 40); }

Operand whole_ub(ElementType type) {
  return {
      .position = Position::veccalc, .type = type, .tensor_end = current_context().core.ub().range().size};
}

/// A segment holds the gaps that ASan puts between its objects too. Volatile keeps the loop from becoming a
/// memcpy, which ASan would check.
[[gnu::no_sanitize_address]] std::vector<std::byte> copy_of(std::span<const std::byte> segment) {
  std::vector<std::byte> copy(segment.size());
  const volatile std::byte* from = segment.data();
  for (std::byte& byte : copy) byte = *from++;
  return copy;
}

/// A device loads a kernel's constants into GM with its code. Here they get there at their first use, and all
/// together, since nothing says where one ends unless it is declared `__gm__`. Any other pointer is returned
/// as it is.
const void* moved_into_gm(const void* pointer) {
  if (const auto moved = current_context().raw.launch.globals.moved_into_gm(pointer)) return *moved;
  const auto [constants, is_writable] = segment_around(pointer);
  if (constants.empty() || is_writable) return pointer;
  constexpr const char* name = "the kernel's constants";
  Chip& chip = current_context().core.chip();
  const auto is_copy = [&](const Buffer& buffer) {
    return buffer.size == constants.size() && buffer.name == name;
  };
  const auto id =
      static_cast<BufferId>(std::ranges::find_if(chip.buffers(), is_copy) - chip.buffers().begin());
  if (id == chip.buffers().size())
    chip.load(chip.allocate(name, ElementType::u8, constants.size()), copy_of(constants));
  return chip.memory_of(id)->at(chip.buffers()[id].address) +
         (static_cast<const std::byte*>(pointer) - constants.data());
}

}  // namespace

std::uint16_t round_to_16_bits(ElementType type, double value) { return round_to_float(type, value); }

Position position_of(TPosition position) {
  switch (position) {
    case TPosition::VECIN: return Position::vecin;
    case TPosition::VECOUT: return Position::vecout;
    case TPosition::VECCALC: return Position::veccalc;
    case TPosition::B1: return Position::b1;
    default: return Position::a1;
  }
}

TPosition vendor_position(Position position) {
  switch (position) {
    case Position::vecin: return TPosition::VECIN;
    case Position::vecout: return TPosition::VECOUT;
    case Position::veccalc: return TPosition::VECCALC;
    case Position::b1: return TPosition::B1;
    default: return TPosition::A1;
  }
}

std::uint64_t PlacedBytes::new_stamp() {
  static constinit std::uint64_t stamps = 0;
  return ++stamps;
}

PlacedBytes::PlacedBytes(ElementType type) : operand_{Position::veccalc, type} {}

PlacedBytes::PlacedBytes(const Operand& bytes, ElementType type) : PlacedBytes(type) {
  place(bytes, bytes.tensor_end, static_cast<std::uint8_t>(vendor_position(bytes.position)));
}

void PlacedBytes::place(const Operand& bytes, std::uint64_t size_end, std::uint8_t position) {
  const ElementType type = operand_.type;
  operand_ = bytes;
  operand_.type = type;
  end_ = size_end;
  stamp_ = new_stamp();
  placed_ = address_ = {static_cast<std::uint32_t>(size_end - std::min(bytes.address, size_end)),
                        static_cast<std::uint32_t>(bytes.address), address_.bufferHandle, position};
}

void PlacedBytes::place_within(const PlacedBytes& other, std::int64_t offset) {
  const Operand rest = slice(other.operand(), offset);
  place(rest, other.end_, other.address_.logicPos);
}

Operand place_tensor(TPosition position, ElementType type, std::uint64_t address, std::int64_t count,
                     Caller caller) {
  Context& context = current_context();
  Chip& chip = context.core.chip();
  const Position where = position_of(position);
  const auto moved = context.relayout.addresses.find(address);
  const bool is_moved = in_ub(where) && moved != context.relayout.addresses.end();
  const std::uint64_t begin = bounded(is_moved ? moved->second : address);
  const std::uint64_t size = bytes_of(type, bounded(count));

  const auto [entry, is_new] = context.placed_tensors.try_emplace({where, begin, size});
  if (is_new) {
    entry->second =
        chip.declare({fmt::format("LocalTensor at {}", begin), where, type, begin, size, caller.site()});
  }
  Operand tensor = whole_buffer(chip.buffers(), entry->second);
  tensor.type = type;
  return tensor;
}

Operand resize(Operand tensor, std::int64_t count) {
  if (tensor.buffer == no_buffer && tensor.tensor_end == 0) return tensor;
  const Operand buffer = tensor.buffer == no_buffer
                             ? whole_ub(tensor.type)
                             : whole_buffer(current_context().core.chip().buffers(), tensor.buffer);
  const std::uint64_t end = tensor.address + bytes_of(tensor.type, bounded(count));
  tensor.tensor_end = std::clamp(end, buffer.tensor_begin, buffer.tensor_end);
  return tensor;
}

Operand ub_operand(std::uint64_t address, ElementType type) {
  Operand tensor = whole_ub(type);
  tensor.address = static_cast<std::uint32_t>(address);
  const Operand* holder = nullptr;
  for (const Operand& buffer : current_context().pipe_buffers) {
    if (tensor.address < buffer.tensor_begin || tensor.address >= buffer.tensor_end) continue;
    // Where pools share the bytes, nothing says which buffer is meant.
    if (std::exchange(holder, &buffer) != nullptr) return tensor;
  }
  if (holder == nullptr) return tensor;
  return {holder->position, type, holder->buffer, tensor.address, holder->tensor_begin, holder->tensor_end};
}

Operand operand_at(const AscendC::TBuffAddr& address, ElementType type) {
  Operand tensor = ub_operand(address.bufferAddr, type);
  tensor.position = position_of(static_cast<TPosition>(address.logicPos));
  return tensor;
}

Operand free_ub(ElementType type) {
  const Context& context = current_context();
  std::uint64_t used = context.pipe_end;
  for (const auto& [place, id] : context.placed_tensors) {
    const auto [position, address, size] = place;
    if (in_ub(position)) used = std::max(used, round_up(address + size, block_bytes));
  }
  const std::uint64_t end = context.core.chip().config().scratch_begin();
  return {Position::veccalc, type, no_buffer, used, used, std::max(used, end)};
}

AscendC::TTagType& user_tag(const Operand& tensor) { return current_context().user_tags[tensor.buffer]; }

GlobalPointer::GlobalPointer(const void* host)
    : host_(reinterpret_cast<std::uintptr_t>(host)),
      allocation_(current_context().core.chip().gm_operand(host, ElementType::u8)) {
  if (allocation_.buffer != no_buffer) return;
  if (const void* moved = moved_into_gm(host); moved != host) *this = GlobalPointer(moved);
}

void report_missing_size(SourceSite pointed_at, Caller caller) {
  if (!in_launch()) return;
  const Verdict finding =
      report(Rule::uninit_read, caller.site(), "GetSize of a GlobalTensor that was given no size");
  if (pointed_at.line == 0) {
    finding.note("it has had no SetGlobalBuffer");
  } else {
    finding.note("origin: SetGlobalBuffer at {}:{} gave only a pointer", pointed_at.file, pointed_at.line);
  }
  finding.note("a device leaves the size unset; here it is 0");
}

void* GlobalPointer::host() const { return std::bit_cast<void*>(host_); }

Operand GlobalPointer::operand(ElementType type) const {
  // A pointer that started outside every allocation may since have moved into one.
  if (allocation_.buffer == no_buffer) return current_context().core.chip().gm_operand(host(), type);
  Operand typed = allocation_;
  typed.type = type;
  return typed;
}

}  // namespace vusim::ascendc
