// The state of a core that outlives a call: its number, the mask, and the saturation, atomic and pad
// registers.
#pragma once

#include <cstdint>

#include "ascendc/include/vusim/call.h"
#include "ascendc/include/vusim/element.h"
#include "ascendc/include/vusim/half.h"
#include "ascendc/include/vusim/memory/local_tensor.h"

namespace vusim::ascendc {

void set_vector_mask(LaneMask bits, Caller caller);
bool saturates(Saturation results);
void set_atomic(AtomicOp op, ElementType type, Caller caller);
void set_store_atomic_type(std::uint16_t type);
void set_atomic_type(ElementType type, Caller caller);

}  // namespace vusim::ascendc

// Built into the vendor's compiler. They follow the core that runs; the cores of one block share a
// `block_idx`.
extern std::int64_t block_idx;
extern std::int64_t block_num;
inline std::int64_t get_block_idx() { return block_idx; }
inline std::int64_t get_block_num() { return block_num; }
std::int64_t get_subblockid();
std::int64_t get_subblockdim();

namespace AscendC {

/// Counts vector cores, of which a block may have two.
std::int64_t GetBlockIdx();
std::int64_t GetBlockNum();
inline std::int64_t GetSubBlockIdx() { return get_subblockid(); }
inline std::int64_t GetSubBlockNum() { return get_subblockdim(); }
inline std::int64_t GetTaskRatio() { return get_subblockdim(); }
constexpr std::int16_t GetDataBlockSizeInBytes() { return vusim::block_bytes; }
inline std::int64_t GetTaskRation() { return GetTaskRatio(); }
/// 0x220 or 0x200.
void GetArchVersion(std::uint32_t& coreVersion);
/// Counts the core's instructions.
std::int64_t GetProgramCounter();
/// The timing model's clock, as a counter of 50 MHz.
std::int64_t GetSystemCycle();
/// Reports an `assertion`, and halts the core.
[[noreturn]] void Trap(vusim::ascendc::Caller caller = {});

void SetSysWorkspace(std::uint8_t* workspace);
inline void SetSysWorkSpace(std::uint8_t* workspace) { SetSysWorkspace(workspace); }
inline void SetSysWorkspaceForce(std::uint8_t* workspace) { SetSysWorkspace(workspace); }
std::uint8_t* GetSysWorkSpacePtr();
/// What follows the system's part.
std::uint8_t* GetUserWorkspace(std::uint8_t* workspace);

/// Turns atomics off and, on 2201, restores Normal mode and a full mask.
void InitSocState(vusim::ascendc::Caller caller = {});

enum class MaskMode : std::uint8_t { NORMAL, COUNTER };

void SetMaskCount(vusim::ascendc::Caller caller = {});
void SetMaskNorm(vusim::ascendc::Caller caller = {});
void ResetMask(vusim::ascendc::Caller caller = {});

template <class T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(std::uint64_t maskHigh, std::uint64_t maskLow, vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::set_vector_mask(vusim::LaneMask{maskHigh} << 64 | maskLow, caller);
}
template <class T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(std::uint64_t len, vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::set_vector_mask(mode == MaskMode::COUNTER ? len : vusim::first_lanes(len), caller);
}

// In the order of vusim::Saturation.
enum class SaturationMode : std::uint8_t { FLOAT, INT, CAST };

template <SaturationMode mode>
void SetSaturationFlag(bool enableSat, vusim::ascendc::Caller caller = {}) {
  caller.issue({.op = vusim::Opcode::set_saturation,
                .setting = {.saturation = static_cast<vusim::Saturation>(mode), .enable = enableSat}});
}
template <SaturationMode mode>
bool GetSaturationFlag() {
  return vusim::ascendc::saturates(static_cast<vusim::Saturation>(mode));
}

/// Bit 48, the only one that 2201 has, is set when floats do not saturate.
template <std::int8_t startBit, std::int8_t endBit>
void SetCtrlSpr(std::int64_t value, vusim::ascendc::Caller caller = {}) {
  static_assert(startBit == 48 && endBit == 48, "not supported by vusim: SetCtrlSpr but for bit 48");
  SetSaturationFlag<SaturationMode::FLOAT>(value == 0, caller);
}
template <std::int8_t startBit, std::int8_t endBit>
std::int64_t GetCtrlSpr() {
  static_assert(startBit == 48 && endBit == 48, "not supported by vusim: GetCtrlSpr but for bit 48");
  return GetSaturationFlag<SaturationMode::FLOAT>() ? 0 : 1;
}

enum class AtomicDtype : std::uint8_t {
  ATOMIC_NONE,
  ATOMIC_F32,
  ATOMIC_F16,
  ATOMIC_S16,
  ATOMIC_S32,
  ATOMIC_S8,
  ATOMIC_BF16
};
enum class AtomicOp : std::uint8_t { ATOMIC_SUM };

/// For the raw intrinsic st_atomic.
template <AtomicDtype type, AtomicOp op>
void SetStoreAtomicConfig() {
  vusim::ascendc::set_store_atomic_type(static_cast<std::uint16_t>(type));
}
void GetStoreAtomicConfig(std::uint16_t& atomicType, std::uint16_t& atomicOp);

template <class T>
void SetAtomicAdd(vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::set_atomic(vusim::AtomicOp::add, vusim::ascendc::element_type<T>(), caller);
}
template <class T>
void SetAtomicMax(vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::set_atomic(vusim::AtomicOp::max, vusim::ascendc::element_type<T>(), caller);
}
template <class T>
void SetAtomicMin(vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::set_atomic(vusim::AtomicOp::min, vusim::ascendc::element_type<T>(), caller);
}
template <class T>
void SetAtomicType(vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::set_atomic_type(vusim::ascendc::element_type<T>(), caller);
}
void DisableDmaAtomic(vusim::ascendc::Caller caller = {});
void SetAtomicNone(vusim::ascendc::Caller caller = {});

template <class T, TPosition pos = TPosition::MAX>
void SetPadValue(T paddingValue, vusim::ascendc::Caller caller = {}) {
  caller.issue({.op = vusim::Opcode::set_pad_value,
                .type = vusim::ascendc::element_type<T>(),
                .scalar = vusim::ascendc::to_bits(paddingValue)});
}

void SetDeqScale(half scale, vusim::ascendc::Caller caller = {});

}  // namespace AscendC

using AscendC::GetSysWorkSpacePtr;
