// The scalar unit's loads and stores that reach GM itself.
#include <array>
#include <optional>

#include "ascendc/context.h"
#include "ascendc/include/vusim/intrinsics/intrinsics.h"
#include "ascendc/include/vusim/memory/copy.h"
#include "ascendc/undefine.h"
#include "ascendc/verdict.h"
#include "model/core/library.h"

namespace vusim::ascendc {
namespace {

Operand in_gm(Pointer pointer, std::int64_t offset) {
  Operand element = pointer.in_gm();
  element.address += offset;
  return element;
}

/// As set_st_atomic_cfg or SetStoreAtomicConfig chose it.
std::optional<ElementType> type_of_atomic_stores() {
  using enum ElementType;
  constexpr std::array types{f32, f16, s16, s32, s8, bf16};
  const unsigned nth = current_context().store_atomic_type - ATOMIC_F32;
  return nth < types.size() ? std::optional(types[nth]) : std::nullopt;
}

/// The model's atomics are copies, so the value goes by way of the UB's last block, which keeps its contents.
void add_by_copy(std::uint64_t bits, const Operand& target, ElementType type, Caller caller) {
  Core& core = current_context().core;
  const std::uint64_t bytes = bytes_of(target.type);
  const Operand slot = ub_operand(core.ub().range().end() - block_bytes, target.type);
  const bool was_defined = core.ub().definedness().all_defined({slot.address, bytes});
  const std::uint64_t contents = was_defined ? get_element(slot, 0, caller) : 0;
  const std::optional<AtomicMode> mode = core.registers().atomic;

  set_element(slot, 0, bits, caller);
  hand_over(core, Pipe::s, Pipe::mte3, caller.site());
  set_atomic(AtomicOp::add, type, caller);
  caller.issue({.op = Opcode::copy_pad,
                .dst = target,
                .src0 = slot,
                .transfer = {.length = static_cast<std::int64_t>(bytes)}});
  mode ? set_atomic(mode->op, mode->type, caller) : set_atomic_none(caller);
  hand_over(core, Pipe::mte3, Pipe::s, caller.site());

  was_defined ? set_element(slot, 0, contents, caller)
              : undefine(slot, bytes, Origin::Kind::temporary, "st_atomic", caller);
}

}  // namespace

std::uint64_t load_from_device(Pointer source, std::int64_t offset, Caller caller) {
  return bypass_cache({.op = Opcode::get_value, .src0 = in_gm(source, offset)}, caller);
}

void store_to_device(std::uint64_t bits, Pointer target, std::int64_t offset, Caller caller) {
  bypass_cache({.op = Opcode::set_value, .dst = in_gm(target, offset), .scalar = bits}, caller);
}

void store_atomically(std::uint64_t bits, Pointer target, Caller caller) {
  if (const std::optional<ElementType> type = type_of_atomic_stores())
    return add_by_copy(bits, target.in_gm(), *type, caller);
  report(Rule::atomic_state, caller.site(), "st_atomic, but this kernel has chosen no type for it")
      .note("call set_st_atomic_cfg first");
}

}  // namespace vusim::ascendc
