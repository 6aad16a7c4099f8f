#include "ascendc/include/vusim/system/state.h"

#include "ascendc/context.h"
#include "ascendc/verdict.h"
#include "model/chip.h"

namespace vusim::ascendc {

void set_vector_mask(LaneMask bits, Caller caller) {
  caller.issue({.op = Opcode::set_vector_mask, .mask = MaskArgument::of_bits(bits)});
}

bool saturates(Saturation results) {
  const SaturationModes& modes = current_context().core.registers().saturation;
  if (results == Saturation::floats) return modes.half;
  return results == Saturation::integers ? modes.integers : modes.casts;
}

void set_atomic(AtomicOp op, ElementType type, Caller caller) {
  caller.issue({.op = Opcode::set_atomic, .type = type, .setting = {.atomic = op}});
}

void set_store_atomic_type(std::uint16_t type) { current_context().store_atomic_type = type; }

// With atomics off there is nothing to remember: every call that turns them on names a type.
void set_atomic_type(ElementType type, Caller caller) {
  if (const auto mode = current_context().core.registers().atomic) set_atomic(mode->op, type, caller);
}

}  // namespace vusim::ascendc

std::int64_t get_subblockid() { return AscendC::GetBlockIdx() % get_subblockdim(); }
std::int64_t get_subblockdim() { return vusim::ascendc::kernel_kind().cores_per_block(); }

namespace AscendC {

using vusim::Opcode;
using vusim::ascendc::Caller;
using vusim::ascendc::current_context;

std::int64_t GetBlockIdx() { return current_context().core.index(); }
std::int64_t GetBlockNum() { return current_context().core.chip().core_count() / GetTaskRatio(); }

void GetArchVersion(std::uint32_t& coreVersion) {
  coreVersion = traits_of(vusim::ascendc::current_arch()).core_version;
}

std::int64_t GetProgramCounter() { return static_cast<std::int64_t>(current_context().core.instructions()); }

std::int64_t GetSystemCycle() {
  constexpr double counter_mhz = 50;
  const vusim::Core& core = current_context().core;
  const auto cycles = static_cast<double>(core.chip().read_clock(core.index()));
  return static_cast<std::int64_t>(cycles * counter_mhz / core.chip().config().clock_mhz);
}

void Trap(Caller caller) {
  vusim::ascendc::report(vusim::Rule::assertion, caller.site(), "the kernel called Trap");
  current_context().core.halt();
}

void SetSysWorkspace(std::uint8_t* workspace) { current_context().system_workspace = workspace; }
std::uint8_t* GetSysWorkSpacePtr() { return current_context().system_workspace; }
std::uint8_t* GetUserWorkspace(std::uint8_t* workspace) {
  if (workspace == nullptr) return nullptr;
  const std::uint32_t reserved = traits_of(vusim::ascendc::current_arch()).system_workspace_bytes;
  // Under HAVE_WORKSPACE a kernel's argument has been moved already.
  const std::uint8_t* const system = GetSysWorkSpacePtr();
  return system != nullptr && workspace == system + reserved ? workspace : workspace + reserved;
}

void GetStoreAtomicConfig(std::uint16_t& atomicType, std::uint16_t& atomicOp) {
  atomicType = current_context().store_atomic_type;
  atomicOp = static_cast<std::uint16_t>(AtomicOp::ATOMIC_SUM);
}

void InitSocState(Caller caller) {
  DisableDmaAtomic(caller);
  if (!traits_of(vusim::ascendc::current_arch()).resets_mask_with_state) return;
  SetMaskNorm(caller);
  ResetMask(caller);
}

void SetMaskCount(Caller caller) { caller.issue({.op = Opcode::set_mask_count}); }
void SetMaskNorm(Caller caller) { caller.issue({.op = Opcode::set_mask_norm}); }
void ResetMask(Caller caller) { vusim::ascendc::set_vector_mask(vusim::all_lanes, caller); }

void DisableDmaAtomic(Caller caller) { caller.issue({.op = Opcode::set_atomic_none}); }
void SetAtomicNone(Caller caller) { DisableDmaAtomic(caller); }

void SetDeqScale(half scale, Caller caller) {
  caller.issue({.op = Opcode::set_deqscale,
                .type = vusim::ElementType::f16,
                .scalar = vusim::ascendc::to_bits(scale)});
}

}  // namespace AscendC
