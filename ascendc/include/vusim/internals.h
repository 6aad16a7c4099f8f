// Undocumented parts of the vendor's library that production kernels reach into. What they do is assumed from
// how they are called.
#pragma once

#include <cstdint>

#include "ascendc/include/vusim/compute/rearrange.h"
#include "ascendc/include/vusim/intrinsics/intrinsics.h"
#include "ascendc/include/vusim/memory/copy.h"
#include "ascendc/include/vusim/unsupported.h"

namespace AscendC {

inline constexpr std::uint16_t DEFAULT_DATA_COPY_STRIDE = 0;

template <class T>
void DuplicateImpl(T* dst, PrimT<T> scalar, std::int64_t count, vusim::ascendc::Caller caller = {}) {
  Duplicate(vusim::ascendc::local_at(dst), scalar, count, caller);
}

inline constexpr auto BlockReduceSumIntrinsicsImpl = vcgadd;
inline constexpr auto BlockReduceMaxIntrinsicsImpl = vcgmax;
inline constexpr auto BlockReduceMinIntrinsicsImpl = vcgmin;

/// Holds back the compiler alone, and no pipe.
inline void Barrier() {}

}  // namespace AscendC

/// Only a hint, to the instruction cache.
#define PRELOAD(length) static_cast<void>(0)

// The raw block of a kernel's arguments, whose layout is the launcher's own.
VUSIM_UNSUPPORTED_CALL(get_para_base)
