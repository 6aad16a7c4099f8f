// The state of a core that outlives a call: its number, the mask, and the saturation, atomic and pad
// registers.
#pragma once

#include <cstdint>

#include "ascendc/include/vusim/call.h"
#include "ascendc/include/vusim/element.h"
#include "ascendc/include/vusim/half.h"
#include "ascendc/include/vusim/local_tensor.h"

namespace vusim::ascendc {

void set_vector_mask(LaneMask bits, Caller caller);
bool saturates(Saturation results);
void set_atomic(AtomicOp op, ElementType type, Caller caller);
void set_atomic_type(ElementType type, Caller caller);

}  // namespace vusim::ascendc

namespace AscendC {

std::int64_t GetBlockIdx();
std::int64_t GetBlockNum();
// Every core is a block of its own, as in a kernel that uses no cube unit.
constexpr std::int64_t GetSubBlockIdx() { return 0; }
constexpr std::int64_t GetSubBlockNum() { return 1; }
constexpr std::int64_t GetTaskRatio() { return 1; }
constexpr std::int16_t GetDataBlockSizeInBytes() { return vusim::block_bytes; }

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
                .saturation = static_cast<vusim::Saturation>(mode),
                .flag = enableSat});
}
template <SaturationMode mode>
bool GetSaturationFlag() {
  return vusim::ascendc::saturates(static_cast<vusim::Saturation>(mode));
}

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
