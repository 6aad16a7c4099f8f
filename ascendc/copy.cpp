#include "ascendc/include/vusim/copy.h"

#include "isa/number.h"

namespace vusim::ascendc {

void copy(const Operand& dst, const Operand& src, std::int64_t count, bool bypass_l2, Caller caller) {
  caller.issue({.op = Opcode::copy, .dst = dst, .src0 = src, .transfer = {.bypass_l2 = bypass_l2}}, count);
}

void copy(const Operand& dst, const Operand& src, const Transfer& transfer, Caller caller) {
  caller.issue({.op = Opcode::copy, .dst = dst, .src0 = src, .transfer = transfer});
}

void copy_pad(const Operand& dst, const Operand& src, const Transfer& transfer,
              const AscendC::DataCopyPadParams& pad, Caller caller) {
  Transfer padded = transfer;
  padded.left = pad.leftPadding;
  padded.right = pad.rightPadding;
  const std::uint64_t value = pad.isPad ? pad.paddingValue & low_bits(bits_of(src.type)) : 0;
  caller.issue({.op = Opcode::copy_pad,
                .flag = pad.isPad,
                .dst = dst,
                .src0 = src,
                .scalar = value,
                .transfer = padded});
}

}  // namespace vusim::ascendc
