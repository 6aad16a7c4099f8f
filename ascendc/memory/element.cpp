// GetValue and SetValue, which a kernel may call millions of times in a row.
#include <array>

#include "ascendc/context.h"
#include "ascendc/include/vusim/memory/local_tensor.h"
#include "model/core/scalar_grants.h"

namespace vusim::ascendc {
namespace {

constinit std::array<GrantedWindow, 2 * GrantedWindow::slots> closed_windows{};

// Kept apart, so that an access within a loop does not pay for the room of an instruction.
[[gnu::noinline]] std::uint64_t issue_get_value(const Operand& tensor, std::int64_t index, Caller caller) {
  return caller.issue({.op = Opcode::get_value, .src0 = slice(tensor, index)});
}

[[gnu::noinline]] void issue_set_value(const Operand& tensor, std::int64_t index, std::uint64_t bits,
                                       Caller caller) {
  caller.issue({.op = Opcode::set_value, .dst = slice(tensor, index), .scalar = bits});
}

/// Null unless the line has been lent a window that holds the element.
GrantedWindow* window_at(Opcode op, const Operand& tensor, std::int64_t index, Caller caller) {
  const Context& context = current_context();
  if (!context.watch_registers.empty()) return nullptr;
  ScalarGrants& grants = context.core.chip().scalar_grants();
  if (tensor.position == Position::gm) {
    GrantedWindow* const line = grants.window_in_gm(context.core, op, slice(tensor, index), caller.site());
    if (line != nullptr) line->first += index;
    return line;
  }
  GrantedWindow* const window = grants.window_for(context.core, op, tensor, caller.site());
  return window != nullptr && index - window->first < window->count ? window : nullptr;
}

/// Calls `visit` with a number of the elements' size.
template <class Visit>
auto with_bits_of(ElementType type, Visit visit) {
  switch (bytes_of(type)) {
    case 1: return visit(std::uint8_t{});
    case 2: return visit(std::uint16_t{});
    case 4: return visit(std::uint32_t{});
    default: return visit(std::uint64_t{});
  }
}

std::uint64_t read(GrantedWindow* window, const Operand& tensor, std::int64_t index, Caller caller) {
  if (window == nullptr) return issue_get_value(tensor, index, caller);
  return with_bits_of(tensor.type, [&]<class Bits>(Bits) -> std::uint64_t {
    return window->read<Bits>(index - window->first);
  });
}

void write(GrantedWindow* window, const Operand& tensor, std::int64_t index, std::uint64_t bits,
           Caller caller) {
  const auto write_as = [&]<class Bits>(Bits) {
    return window->write(index - window->first, static_cast<Bits>(bits));
  };
  if (window == nullptr || !with_bits_of(tensor.type, write_as)) issue_set_value(tensor, index, bits, caller);
}

}  // namespace

constinit GrantedWindow* granted_windows = closed_windows.data();

void use_windows_of(Chip* chip) {
  if (chip != nullptr) chip->scalar_grants().withdraw();
  granted_windows = chip != nullptr ? chip->scalar_grants().windows() : closed_windows.data();
}

std::uint64_t get_element(const Operand& tensor, std::int64_t index, Caller caller) {
  return read(window_at(Opcode::get_value, tensor, index, caller), tensor, index, caller);
}

void set_element(const Operand& tensor, std::int64_t index, std::uint64_t bits, Caller caller) {
  write(window_at(Opcode::set_value, tensor, index, caller), tensor, index, bits, caller);
}

const Operand& PlacedBytes::operand() const {
  if (!is_as_placed()) [[unlikely]] {
    operand_ = operand_at(address_, operand_.type);
    end_ = std::uint64_t{address_.bufferAddr} + address_.dataLen;
    placed_ = address_;
    stamp_ = new_stamp();
  }
  return operand_;
}

GrantedWindow* PlacedBytes::claim_window(Opcode op, std::int64_t index, Caller caller) const {
  GrantedWindow* const window = window_at(op, operand(), index, caller);
  if (window != nullptr) window->tensor = stamp_;
  return window;
}

std::uint64_t PlacedBytes::ask_to_get(std::int64_t index, Caller caller) const {
  return read(claim_window(Opcode::get_value, index, caller), operand_, index, caller);
}

void PlacedBytes::ask_to_set(std::int64_t index, std::uint64_t bits, Caller caller) const {
  write(claim_window(Opcode::set_value, index, caller), operand_, index, bits, caller);
}

template std::uint8_t PlacedBytes::get(std::int64_t, Caller) const;
template std::uint16_t PlacedBytes::get(std::int64_t, Caller) const;
template std::uint32_t PlacedBytes::get(std::int64_t, Caller) const;
template std::uint64_t PlacedBytes::get(std::int64_t, Caller) const;
template void PlacedBytes::set(std::int64_t, std::uint8_t, Caller) const;
template void PlacedBytes::set(std::int64_t, std::uint16_t, Caller) const;
template void PlacedBytes::set(std::int64_t, std::uint32_t, Caller) const;
template void PlacedBytes::set(std::int64_t, std::uint64_t, Caller) const;

}  // namespace vusim::ascendc
