#include "ascendc/include/vusim/intrinsics/pointer_calls.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "ascendc/call_limits.h"
#include "ascendc/context.h"
#include "ascendc/include/vusim/compute/elementwise.h"
#include "ascendc/include/vusim/compute/transpose.h"
#include "ascendc/include/vusim/memory/global_tensor.h"
#include "ascendc/include/vusim/system/state.h"
#include "ascendc/verdict.h"
#include "isa/ops/operation.h"
#include "model/chip.h"

namespace vusim::ascendc {
namespace {

Pointer typed(ElementType type, Pointer pointer) {
  pointer.type = type;
  return pointer;
}

Pointer at(std::uint64_t address) { return std::bit_cast<const void*>(address); }

Pointer nibbles_if_bytes(Pointer pointer) {
  return bits_of(pointer.type) == 8 ? typed(ElementType::s4, pointer) : pointer;
}

ElementType without_sign(ElementType type) {
  return type == ElementType::s16 ? ElementType::u16 : type == ElementType::s32 ? ElementType::u32 : type;
}

/// Some instructions include the mask writes of the Ascend C call that they stand for. An intrinsic makes
/// none.
void restore_mask(const MaskState& before, Caller caller) {
  const MaskState now = current_context().core.registers().mask;
  if (now.counter != before.counter)
    caller.issue({.op = before.counter ? Opcode::set_mask_count : Opcode::set_mask_norm});
  if (now.bits != before.bits) set_vector_mask(before.bits, caller);
}

/// asc_add_relu and asc_sub_relu also convert.
Opcode as_typed(Opcode op, const Operand& dst, const Operand& src) {
  if (dst.type == src.type) return op;
  if (op == Opcode::vaddrelu) return Opcode::vaddreluconv;
  return op == Opcode::vsubrelu ? Opcode::vsubreluconv : op;
}

/// The C API's calls with one source take repeat strides of 16 bits, where the instruction has 8.
bool needs_single_repeats(const Instruction& call, std::int64_t repeat, const Strides& strides) {
  const Shape& shape = *operation(call.op).shape;
  const auto [least, most] = std::minmax(strides.dst.repeat, strides.src0.repeat);
  return shape.family == Family::elementwise && !call.src1.present() && repeat > 0 &&
         repeat <= shape.max_repeat && least >= 0 && most > shape.strides[0].repeat &&
         std::in_range<std::uint16_t>(most) && !current_context().core.registers().mask.counter;
}

void issue_single_repeats(Instruction call, std::int64_t repeats, const Strides& strides, Caller caller) {
  for (std::int64_t repeat = 0; repeat < repeats; ++repeat) {
    caller.issue(Instruction(call), Mask(), 1, {{strides.dst.block}, {strides.src0.block}});
    call.dst.address += strides.dst.repeat * block_bytes;
    if (call.src0.present()) call.src0.address += strides.src0.repeat * block_bytes;
  }
}

/// vcopy has no count form, but in Counter mode one repeat of it has any length.
void copy_by_count(const Instruction& call, std::int64_t count, Caller caller) {
  caller.issue({.op = Opcode::set_mask_count});
  set_vector_mask(static_cast<std::uint64_t>(count), caller);
  caller.issue(Instruction(call), Mask(), 1, {});
  restore_mask({}, caller);
}

/// Reports a register that holds no addresses, and then gives nothing.
std::optional<BlockList> blocks_in_pair(unsigned first, ElementType type, Caller caller) {
  const auto& registers = current_context().address_registers;
  if (first + 1 >= registers.size()) {
    report(Rule::param_range, caller.site(), "VA{} stands for itself and the next, but VA7 is the last",
           first);
    return std::nullopt;
  }
  BlockList blocks;
  auto* block = blocks.begin();
  for (const unsigned name : {first, first + 1}) {
    const std::optional<BlockAddresses>& addresses = registers[name];
    if (!addresses) {
      report(Rule::uninit_read, caller.site(), "use of VA{}, which this kernel has not set", name);
      return std::nullopt;
    }
    for (const std::uint32_t address : *addresses) *block++ = typed(type, at(address)).in_ub();
  }
  return blocks;
}

}  // namespace

Operand Pointer::in_ub() const {
  const Context& context = current_context();
  Operand operand = ub_operand(address, type);
  for (const auto& [declaration, array] : context.arrays) {
    if (operand.address < array.tensor_begin || operand.address >= array.tensor_end) continue;
    operand.buffer = array.buffer;
    operand.tensor_begin = array.tensor_begin;
    operand.tensor_end = array.tensor_end;
  }
  return operand;
}

Operand Pointer::in_gm() const { return gm_operand(std::bit_cast<const void*>(address), type); }

void* place_array(const char* name, ElementType type, std::uint64_t bytes, Caller caller) {
  Context& context = current_context();
  const auto [entry, is_new] = context.arrays.try_emplace({name, caller.site().line, bytes});
  if (is_new) {
    Chip& chip = context.core.chip();
    const std::uint64_t address = free_ub(type).address;
    const std::uint64_t size = round_up(bytes, block_bytes);
    const BufferId buffer = chip.declare({name, Position::veccalc, type, address, size, caller.site()});
    context.placed_tensors[{Position::veccalc, address, size}] = buffer;
    entry->second = whole_buffer(chip.buffers(), buffer);
  }
  return std::bit_cast<void*>(pointer_to(entry->second));
}

Instruction PointerCall::instruction(const Operand& dst, const Operand& src0, const Operand& src1) const {
  return {.op = as_typed(op_, dst, src0),
          .round = round_,
          .compare = compare_,
          .order = order_,
          .dst = dst,
          .src0 = src0,
          .src1 = src1};
}

template <class Issue>
void PointerCall::in_dialect(Caller caller, Issue issue) const {
  if (dialect != Dialect::raw) check_limits(Call::c_api, ElementType::u8, {}, caller.site());
  issue(dialect == Dialect::raw ? caller : caller.by_pointer());
  if (dialect == Dialect::c_api_sync) caller.synchronise(Opcode::pipe_barrier, {.from = Pipe::all});
}

void PointerCall::issue(const Instruction& call, Caller caller) const {
  in_dialect(caller, [&](Caller marked) { marked.issue(Instruction(call)); });
}

void PointerCall::issue(const Instruction& call, Int count, Caller caller) const {
  in_dialect(caller, [&](Caller marked) {
    if (call.op == Opcode::vcopy) return copy_by_count(call, count, marked);
    marked.issue(Instruction(call), count);
  });
}

void PointerCall::issue(const Instruction& call, Int repeat, const Strides& strides, Caller caller) const {
  in_dialect(caller, [&](Caller marked) {
    if (dialect != Dialect::raw && needs_single_repeats(call, repeat, strides))
      return issue_single_repeats(call, repeat, strides, marked);
    const MaskState before = current_context().core.registers().mask;
    marked.issue(Instruction(call), Mask(), repeat, strides);
    restore_mask(before, marked);
  });
}

void UnaryCall::operator()(Pointer dst, Pointer src, Int count, Caller caller) const {
  issue(instruction(dst.in_ub(), src.in_ub()), count, caller);
}

void UnaryCall::operator()(Pointer dst, Pointer src, Int repeat, Int dst_block, Int src_block, Int dst_repeat,
                           Int src_repeat, Caller caller) const {
  issue(instruction(dst.in_ub(), src.in_ub()), repeat, {{dst_block, dst_repeat}, {src_block, src_repeat}},
        caller);
}

void NibbleCall::operator()(Pointer dst, Pointer src, Int count, Caller caller) const {
  UnaryCall{*this}(nibbles_if_bytes(dst), nibbles_if_bytes(src), count, caller);
}

void NibbleCall::operator()(Pointer dst, Pointer src, Int repeat, Int dst_block, Int src_block,
                            Int dst_repeat, Int src_repeat, Caller caller) const {
  UnaryCall{*this}(nibbles_if_bytes(dst), nibbles_if_bytes(src), repeat, dst_block, src_block, dst_repeat,
                   src_repeat, caller);
}

void BinaryCall::operator()(Pointer dst, Pointer src0, Pointer src1, Int count, Caller caller) const {
  issue(instruction(dst.in_ub(), src0.in_ub(), src1.in_ub()), count, caller);
}

void BinaryCall::operator()(Pointer dst, Pointer src0, Pointer src1, Int repeat, Int dst_block,
                            Int src0_block, Int src1_block, Int dst_repeat, Int src0_repeat, Int src1_repeat,
                            Mode mode, Caller caller) const {
  Instruction call = instruction(dst.in_ub(), src0.in_ub(), src1.in_ub());
  if (call.op == Opcode::vsel_cmpmask) {
    call.vector.select_mode = mode.value;
  } else if (mode.value != 0) {
    report(Rule::op_unsupported, caller.site(), "not supported by vusim: {} with {} after its strides",
           operation(call.op).mnemonic, mode.value);
  }
  issue(call, repeat, {{dst_block, dst_repeat}, {src0_block, src0_repeat}, {src1_block, src1_repeat}},
        caller);
}

void BinaryCall::operator()(Pointer src0, Pointer src1, Int /*repeat*/, Int /*dst_block*/, Int src0_block,
                            Int src1_block, Int /*dst_repeat*/, Int src0_repeat, Int src1_repeat,
                            Caller caller) const {
  Instruction call = instruction({}, src0.in_ub(), src1.in_ub());
  call.op = Opcode::vcmp;
  issue(call, 1, {{}, {src0_block, src0_repeat}, {src1_block, src1_repeat}}, caller);
}

Instruction ScalarCall::with(Pointer dst, Pointer src, std::uint64_t scalar, bool round) const {
  const Instruction plain = instruction(dst.in_ub(), src.in_ub());
  Instruction call =
      with_scalar(plain.op, plain.dst, plain.src0, scalar, round || variant_ == Variant::rounding);
  call.compare = plain.compare;
  // ShiftLeft is documented to keep a lane's sign, but the intrinsic's callers expect the bits to move on.
  if (call.op == Opcode::vshl && dialect == Dialect::raw) {
    call.dst.type = without_sign(call.dst.type);
    call.src0.type = without_sign(call.src0.type);
  }
  return call;
}

Instruction FillCall::with(Pointer dst, std::uint64_t scalar) const {
  Instruction call = instruction(dst.in_ub());
  call.scalar = scalar;
  return call;
}

void ReduceCall::operator()(Pointer dst, Pointer src, Int count, Caller caller) const {
  Instruction call = instruction(dst.in_ub(), src.in_ub());
  call.dst.repeat_stride = 1;
  issue(call, count, caller);
}

void ReduceCall::operator()(Pointer dst, Pointer src, Int repeat, Int dst_repeat, Int src_block,
                            Int src_repeat, Mode mode, Caller caller) const {
  Instruction call = instruction(dst.in_ub(), src.in_ub());
  if (mode.value != 0 && call.op == Opcode::vcadd) {
    call = {.op = Opcode::vcadd_acc, .src0 = call.src0};
  } else if (mode.value != 0 && (call.op == Opcode::vcmax || call.op == Opcode::vcmin)) {
    call.order = static_cast<ReduceOrder>(mode.value % reduce_order_names.size());
  }
  issue(call, repeat, {{1, dst_repeat}, {src_block, src_repeat}}, caller);
}

void BroadcastCall::operator()(Pointer dst, Pointer src, Int dst_block, Int dst_repeat, Int repeat,
                               Caller caller) const {
  issue(instruction(dst.in_ub(), src.in_ub()), repeat, {{dst_block, dst_repeat}}, caller);
}

void GatherCall::operator()(Pointer dst, Pointer src, Pointer offsets, Int count, Caller caller) const {
  Instruction call = instruction(dst.in_ub(), typed(dst.type, src).in_ub());
  call.aux = offsets.in_ub();
  issue(call, count, caller);
}

void GatherCall::operator()(Pointer dst, Pointer src, Pointer offsets, Int dst_repeat, Int repeat,
                            Caller caller) const {
  (*this)(dst, src, offsets, dst_repeat, 1, repeat, caller);
}

void GatherCall::operator()(Pointer dst, Pointer src, Pointer offsets, Int dst_repeat, Int dst_block,
                            Int repeat, Caller caller) const {
  Instruction call = instruction(dst.in_ub(), typed(dst.type, src).in_ub());
  call.aux = offsets.in_ub();
  issue(call, repeat, {{dst_block, dst_repeat}}, caller);
}

void GatherCall::operator()(Pointer dst, Pointer offsets, std::uint64_t src, Int dst_repeat, Int repeat,
                            Caller caller) const {
  (*this)(dst, at(src), offsets, dst_repeat, 1, repeat, caller);
}

void GatherCall::operator()(Pointer dst, Pointer offsets, std::uint64_t src, Int dst_repeat, Int dst_block,
                            Int repeat, Caller caller) const {
  (*this)(dst, at(src), offsets, dst_repeat, dst_block, repeat, caller);
}

void CompressCall::operator()(Pointer dst, Pointer src, Pointer pattern, Int count, Caller caller) const {
  Instruction call = instruction(dst.in_ub(), src.in_ub());
  call.aux = pattern.in_ub();
  issue(call, count, caller);
  restore_mask({}, caller);
}

void CompressCall::operator()(Pointer dst, Pointer src, Pointer pattern, Int repeat, Int src_block,
                              Mode built_in, Int src_repeat, Int pattern_repeat, Caller caller) const {
  const MaskState before = current_context().core.registers().mask;
  Instruction call = instruction(dst.in_ub(), src.in_ub());
  call.src0.block_stride = src_block;
  call.src0.repeat_stride = src_repeat;
  if (built_in.value == 0) {
    call.aux = pattern.in_ub();
    call.aux.repeat_stride = pattern_repeat;
  }
  call.vector.pattern = built_in.value;
  call.repeat = repeat;
  if (before.counter) call.mask = MaskArgument::of_count(static_cast<Int>(before.bits));
  issue(call, caller);
  restore_mask(before, caller);
}

void ReorderCall::operator()(Pointer dst, Pointer src, Caller caller) const {
  in_dialect(caller, [&](Caller marked) { transpose_tensor(dst.in_ub(), src.in_ub(), {}, {}, marked); });
}

void ReorderCall::operator()(Pointer dst, Pointer scores, Pointer indices, Int repeat, Caller caller) const {
  in_dialect(caller, [&](Caller marked) {
    sort_groups(dst.in_ub(), scores.in_ub(), indices.in_ub(), repeat, marked);
  });
}

AscendC::MrgSort4Info ReorderCall::unpack(std::uint64_t lengths, std::uint64_t config) {
  return {std::bit_cast<std::array<std::uint16_t, 4>>(lengths).data(), (config >> 12 & 1) != 0,
          static_cast<std::uint16_t>(config >> 8 & 0xf), static_cast<std::uint8_t>(config)};
}

void ReorderCall::merge(Pointer dst, const std::array<Pointer, 4>& lists, const AscendC::MrgSort4Info& params,
                        Caller caller) const {
  const std::array operands{lists[0].in_ub(), lists[1].in_ub(), lists[2].in_ub(), lists[3].in_ub()};
  in_dialect(caller, [&](Caller marked) { merge_lists(dst.in_ub(), operands, params, marked); });
}

void set_address_register(ub_addr8_t name, const BlockAddresses& blocks, Caller caller) {
  auto& registers = current_context().address_registers;
  if (name < registers.size()) return void(registers[name] = blocks);
  report(Rule::param_range, caller.site(), "there is no register VA{}", +name);
}

void ListTransposeCall::operator()(ub_addr8_t dst, ub_addr8_t src, Int repeat, Int dst_repeat, Int src_repeat,
                                   bool dst_high, bool src_high, Caller caller) const {
  const std::optional<BlockList> written = blocks_in_pair(dst, type_, caller);
  const std::optional<BlockList> read = blocks_in_pair(src, type_, caller);
  if (!written || !read) return;
  in_dialect(caller, [&](Caller marked) {
    transpose_blocks(*written, *read, {dst_high, src_high, repeat, dst_repeat, src_repeat}, marked);
  });
}

Instruction CopyCall::between(Pointer dst, Pointer src) const {
  if (element_bytes_ != 0 && bytes_of(src.type) != element_bytes_)
    src.type = element_bytes_ == 1   ? ElementType::u8
               : element_bytes_ == 2 ? ElementType::u16
                                     : ElementType::u32;
  dst.type = src.type;
  return instruction(route_ == Route::ub_to_gm ? dst.in_gm() : dst.in_ub(),
                     route_ == Route::gm_to_ub ? src.in_gm() : src.in_ub());
}

void CopyCall::operator()(Pointer dst, Pointer src, Int bytes, Caller caller) const {
  Instruction call = between(dst, src);
  if (call.op == Opcode::copy) return issue(call, bytes * 8 / bits_of(call.src0.type), caller);
  (*this)(dst, src, 1, bytes, 0, 0, caller);
}

void CopyCall::operator()(Pointer dst, Pointer src, Int bursts, Int length, Int src_gap, Int dst_gap,
                          Caller caller) const {
  (*this)(dst, src, bursts, length, 0, 0, src_gap, dst_gap, caller);
}

void CopyCall::operator()(Pointer dst, Pointer src, Int bursts, Int length, Int left, Int right, Int src_gap,
                          Int dst_gap, Caller caller) const {
  Instruction call = between(dst, src);
  const bool pads = route_ == Route::gm_to_ub;
  call.transfer = {bursts, length, src_gap, dst_gap, pads ? left : 0, pads ? right : 0};
  issue(call, caller);
}

void CopyCall::operator()(Pointer dst, Pointer src, Int /*sid*/, Int bursts, Int length, Int src_gap,
                          Int dst_gap, Caller caller) const {
  (*this)(dst, src, bursts, length, src_gap, dst_gap, caller);
}

void CopyCall::operator()(Pointer dst, Pointer src, Int /*sid*/, Int bursts, Int length, Int left, Int right,
                          Int src_gap, Int dst_gap, Caller caller) const {
  (*this)(dst, src, bursts, length, left, right, src_gap, dst_gap, caller);
}

}  // namespace vusim::ascendc
