#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "ascendc/context.h"
#include "ascendc/include/vusim/global_tensor.h"
#include "ascendc/include/vusim/local_tensor.h"
#include "isa/number.h"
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

}  // namespace

std::uint16_t round_to_16_bits(ElementType type, double value) { return round_to_float(type, value); }

std::uint64_t get_element(const Operand& tensor, std::int64_t index, Caller caller) {
  return caller.issue({.op = Opcode::get_value, .src0 = slice(tensor, index)});
}

void set_element(const Operand& tensor, std::int64_t index, std::uint64_t bits, Caller caller) {
  caller.issue({.op = Opcode::set_value, .dst = slice(tensor, index), .scalar = bits});
}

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

std::uint64_t host_address(const Operand& tensor) {
  Memory& ub = current_context().core.ub();
  ub.match_host_addresses();
  return reinterpret_cast<std::uintptr_t>(ub.at(0)) + tensor.address;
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
      allocation_(current_context().core.chip().gm_operand(host, ElementType::u8)) {}

void* GlobalPointer::host() const { return std::bit_cast<void*>(host_); }

Operand GlobalPointer::operand(ElementType type) const {
  // A pointer that started outside every allocation may since have moved into one.
  if (allocation_.buffer == no_buffer) return current_context().core.chip().gm_operand(host(), type);
  Operand typed = allocation_;
  typed.type = type;
  return typed;
}

}  // namespace vusim::ascendc
