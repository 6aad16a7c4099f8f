// The instructions behind the vector calls, short of their masks and strides.
#include "ascendc/context.h"
#include "ascendc/include/vusim/compare.h"
#include "ascendc/include/vusim/elementwise.h"
#include "ascendc/include/vusim/rearrange.h"
#include "ascendc/include/vusim/reduce.h"
#include "isa/number.h"
#include "model/library.h"

namespace vusim::ascendc {

Instruction unary(Opcode op, const Operand& dst, const Operand& src, RoundMode round) {
  return {.op = op, .round = round, .dst = dst, .src0 = src};
}

Instruction binary(Opcode op, const Operand& dst, const Operand& src0, const Operand& src1) {
  return {.op = op, .dst = dst, .src0 = src0, .src1 = src1};
}

Instruction with_scalar(Opcode op, const Operand& dst, const Operand& src, std::uint64_t scalar, bool round) {
  if (op != Opcode::vshl && op != Opcode::vshr) return {.op = op, .dst = dst, .src0 = src, .scalar = scalar};
  const auto distance = static_cast<std::int64_t>(is_float(src.type) ? 0 : to_integer(src.type, scalar));
  return {.op = op, .flag = round, .dst = dst, .src0 = src, .argument = distance};
}

void Expression::assign_to(const Operand& dst) const {
  const std::uint64_t count = elements_left(op == Opcode::vcmpv ? a : dst);
  caller.issue({.op = op, .compare = compare, .dst = dst, .src0 = a, .src1 = b},
               static_cast<std::int64_t>(count));
}

Instruction comparison(const Operand& dst, const Operand& a, const Operand& b, AscendC::CMPMODE mode) {
  const Opcode op = dst.present() ? Opcode::vcmpv : Opcode::vcmp;
  return {.op = op, .compare = static_cast<CompareMode>(mode), .dst = dst, .src0 = a, .src1 = b};
}

Instruction comparison(const Operand& dst, const Operand& a, std::uint64_t scalar, AscendC::CMPMODE mode) {
  return {.op = Opcode::vcmpvs,
          .compare = static_cast<CompareMode>(mode),
          .dst = dst,
          .src0 = a,
          .scalar = scalar};
}

Instruction selection(const Operand& dst, const Operand& selector, const Operand& a, const Operand& b,
                      AscendC::SELMODE mode) {
  const Opcode op = selector.present() ? Opcode::vsel : Opcode::vsel_cmpmask;
  return {.op = op,
          .dst = dst,
          .src0 = a,
          .src1 = b,
          .aux = selector,
          .argument = static_cast<std::int64_t>(mode)};
}

Instruction selection(const Operand& dst, const Operand& selector, const Operand& a, std::uint64_t scalar,
                      AscendC::SELMODE mode) {
  Instruction call = selection(dst, selector, a, Operand{}, mode);
  call.scalar = scalar;
  return call;
}

Instruction partial_reduction(Opcode op, const Operand& dst, const Operand& src, AscendC::ReduceOrder order) {
  Instruction call = unary(op, dst, src);
  if (op == Opcode::vcmax || op == Opcode::vcmin) call.order = static_cast<ReduceOrder>(order);
  return call;
}

Instruction full_reduction(Opcode op, const Operand& dst, const Operand& src, const Operand& work,
                           bool with_index) {
  return {.op = op, .flag = with_index, .dst = dst, .src0 = src, .aux = work};
}

void sum_by_count(const Operand& dst, const Operand& src, const Operand& work, std::int64_t count,
                  bool is_set_mask, Caller caller) {
  // Only 2201 heeds isSetMask here.
  if (is_set_mask || current_arch() != Arch::v2201) {
    return caller.issue(full_reduction(Opcode::reduce_sum, dst, src, work), count);
  }
  // A reduce_sum with no mask argument is the strided form, which adds in another order and leaves no sum for
  // GetAccVal.
  caller.issue({.op = Opcode::vcadd_acc, .src0 = src});
  const std::uint64_t sum = caller.issue({.op = Opcode::get_acc_val});
  hand_over(current_context().core, Pipe::v, Pipe::s, caller.site());
  set_element(dst, 0, sum, caller);
  hand_over(current_context().core, Pipe::s, Pipe::v, caller.site());
}

Instruction filling(Opcode op, const Operand& dst, std::uint64_t scalar) {
  return {.op = op, .dst = dst, .scalar = scalar};
}

Instruction padding(const Operand& dst, const Operand& src, std::int64_t mode, bool right) {
  return {.op = Opcode::vpadding,
          .side = right ? Side::right : Side::left,
          .dst = dst,
          .src0 = src,
          .argument = mode};
}

Instruction by_offsets(Opcode op, const Operand& dst, const Operand& src, const Operand& offsets,
                       std::int64_t base) {
  return {.op = op, .dst = dst, .src0 = src, .aux = offsets, .argument = base};
}

std::uint64_t gather_mask(const Operand& dst, const Operand& src, const Operand& pattern,
                          std::int64_t built_in, bool by_count, std::int64_t mask,
                          const AscendC::GatherMaskParams& params, Caller caller) {
  Instruction call = unary(current_arch() == Arch::v2201 ? Opcode::vreducev2 : Opcode::vreduce, dst, src);
  call.src0.block_stride = params.src0BlockStride;
  call.src0.repeat_stride = params.src0RepeatStride;
  call.aux = pattern;
  if (pattern.present()) call.aux.repeat_stride = params.src1RepeatStride;
  call.argument = built_in;
  call.mask =
      by_count ? MaskArgument::of_count(mask) : MaskArgument::of_bits(static_cast<std::uint32_t>(mask));
  call.repeat = params.repeatTimes;
  caller.issue(Instruction(call));
  return caller.issue({.op = Opcode::get_rsvd_cnt});
}

}  // namespace vusim::ascendc
