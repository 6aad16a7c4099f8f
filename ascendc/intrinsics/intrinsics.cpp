#include "ascendc/include/vusim/intrinsics/intrinsics.h"

#include <algorithm>

#include "ascendc/context.h"
#include "ascendc/include/vusim/intrinsics/c_api.h"
#include "ascendc/include/vusim/system/sync.h"
#include "ascendc/verdict.h"

using vusim::Opcode;
using vusim::ascendc::Caller;
using vusim::ascendc::Pointer;

namespace vusim::ascendc {

void choose_atomic_op(AtomicOp op, Caller caller) { set_atomic(op, current_context().atomic_type, caller); }

void choose_atomic_type(ElementType type, Caller caller) {
  current_context().atomic_type = type;
  set_atomic_type(type, caller);
}

}  // namespace vusim::ascendc

namespace {

/// A pipe of the cube unit's becomes `all`, which the checker refuses in a flag.
vusim::Pipe pipe_for_flag(pipe_t pipe) { return static_cast<vusim::Pipe>(std::min(pipe, PIPE_ALL)); }

void others_wait_for(pipe_t pipe, int id, Caller caller) {
  for (const pipe_t other : {PIPE_V, PIPE_MTE2, PIPE_MTE3, PIPE_S}) {
    if (other == pipe) continue;
    set_flag(pipe, other, id, caller);
    wait_flag(pipe, other, id, caller);
  }
}

std::int64_t result_of(Opcode op, Caller caller) {
  return static_cast<std::int64_t>(caller.issue({.op = op}));
}

}  // namespace

std::uint64_t get_imm(std::uint64_t address) {
  return vusim::ascendc::pointer_to({.address = static_cast<std::uint32_t>(address)});
}

void set_flag(pipe_t from, pipe_t to, std::int64_t id, Caller caller) {
  vusim::ascendc::issue_event(Opcode::set_flag, {pipe_for_flag(from), pipe_for_flag(to)}, id, caller);
}

void wait_flag(pipe_t from, pipe_t to, std::int64_t id, Caller caller) {
  vusim::ascendc::issue_event(Opcode::wait_flag, {pipe_for_flag(from), pipe_for_flag(to)}, id, caller);
}

void pipe_barrier(pipe_t pipe, Caller caller) {
  if (pipe <= PIPE_ALL) caller.synchronise(Opcode::pipe_barrier, {.from = static_cast<vusim::Pipe>(pipe)});
}

void set_vector_mask(std::uint64_t high, std::uint64_t low, Caller caller) {
  AscendC::SetVectorMask<half>(high, low, caller);
}

void set_mask_count(Caller caller) { AscendC::SetMaskCount(caller); }
void set_mask_norm(Caller caller) { AscendC::SetMaskNorm(caller); }
void set_cmpmask(Pointer src, Caller caller) {
  caller.issue({.op = Opcode::set_cmpmask, .src0 = src.in_ub()});
}
void get_cmpmask(Pointer dst, Caller caller) {
  caller.issue({.op = Opcode::get_cmpmask, .dst = dst.in_ub()});
}
void set_deqscale(half scale, Caller caller) { AscendC::SetDeqScale(scale, caller); }
void set_mov_pad_val(std::uint64_t bits, Caller caller) {
  AscendC::SetPadValue(static_cast<std::uint32_t>(bits), caller);
}

std::int64_t get_acc_val(Caller caller) { return result_of(Opcode::get_acc_val, caller); }
std::int64_t get_max_min_cnt(Caller caller) { return result_of(Opcode::get_max_min_cnt, caller); }
std::int64_t get_rsvd_cnt(Caller caller) { return result_of(Opcode::get_rsvd_cnt, caller); }
std::int64_t get_vms4_sr(Caller caller) { return result_of(Opcode::get_vms4_sr, caller); }

void ffts_cross_core_sync(pipe_t pipe, std::uint64_t message, Caller caller) {
  const std::uint64_t mode = message >> 4 & 3;
  if (mode <= 1 && pipe <= PIPE_ALL)
    return vusim::ascendc::set_cross_core_flag(mode == 1, pipe_for_flag(pipe), message >> 8 & 0xf, caller);
  vusim::ascendc::report(vusim::Rule::op_unsupported, caller.site(),
                         "not supported by vusim: ffts_cross_core_sync with a cube core");
  vusim::ascendc::current_context().core.halt();
}

void wait_flag_dev(std::int64_t flag, Caller caller) { AscendC::CrossCoreWaitFlag(flag, caller); }

void set_atomic_none(Caller caller) { AscendC::DisableDmaAtomic(caller); }

void dcci(Pointer line, std::uint64_t entire, std::uint64_t memory, Caller caller) {
  if (memory == CACHELINE_UB) return;
  caller.issue({.op = Opcode::dcci,
                .cache = {.whole = entire != 0},
                .dst = entire != 0 ? vusim::Operand{} : line.in_gm()});
}

void asc_sync_mte2(int id, Caller caller) { others_wait_for(PIPE_MTE2, id, caller); }
void asc_sync_mte3(int id, Caller caller) { others_wait_for(PIPE_MTE3, id, caller); }
