// What the vendor's compiler builds into the language.
#pragma once

#include <cstddef>
#include <cstdint>

// The host has one address space and one kind of function, so to its compiler the qualifiers say nothing.
#define __global__
#define __aicore__
#define __host__
#define __host_aicore__
#define __vector__
#define __cube__
#define __mix__(cube_cores, vector_cores)
#define __gm__
#define __ubuf__
#define __local_mem__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
#define __biasbuf__
#define __kfc_workspace__
#define __simd_vf__
#define __simd_callee__
#define __simt_vf__
#define __simt_callee__
#define __VEC_SCOPE__
#define __BLOCK_LOCAL__
#define __launch_bounds__(...)
#define __schedmode__(...)
#define __in_pipe__(...)
#define __out_pipe__(...)
#define __inout_pipe__(...)
#define __sync_alias__
#define __sync_noalias__
#define __check_sync_alias__
#define __forceinline__ inline
// Those of functions on tiles. A tile's storage is its pointer.
#define __tf__
#define __in__
#define __out__
#define __cce_get_tile_ptr(tile) (tile)
#undef __fp16
#define __fp16 ::half

#ifndef likely
#define likely(...) __builtin_expect(static_cast<bool>(__VA_ARGS__), 1)
#endif
#ifndef unlikely
#define unlikely(...) __builtin_expect(static_cast<bool>(__VA_ARGS__), 0)
#endif

#define GM_ADDR __gm__ std::uint8_t*

// In the order of vusim::Pipe, and then the cube unit's, which never have work.
enum pipe_t : std::uint8_t { PIPE_S, PIPE_V, PIPE_MTE2, PIPE_MTE3, PIPE_ALL, PIPE_M, PIPE_MTE1, PIPE_FIX };

enum event_t : int { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };

enum KernelMetaType : std::uint8_t {
  // clang-format off
  KERNEL_TYPE_AIV_ONLY, KERNEL_TYPE_AIC_ONLY, KERNEL_TYPE_MIX_AIV_1_0, KERNEL_TYPE_MIX_AIC_1_0,
  KERNEL_TYPE_MIX_AIC_1_1, KERNEL_TYPE_MIX_AIC_1_2, KERNEL_TYPE_AICORE, KERNEL_TYPE_VECTORCORE,
  KERNEL_TYPE_MIX_AICORE, KERNEL_TYPE_MIX_VECTOR_CORE, KERNEL_TYPE_MAX,
  // clang-format on
};

// vusim cc reads these, and the qualifiers, before they are erased: see kernel_kind.h.
#define KERNEL_TASK_TYPE_DEFAULT(type)
#define KERNEL_TASK_TYPE(key, type)

namespace vusim::ascendc {

/// What vusim cc makes of a `__gm__ T` that a template is specialised on.
template <class T>
struct InGm;

}  // namespace vusim::ascendc

namespace AscendC {

inline constexpr std::int32_t MIX = 0, AIC = 1, AIV = 2;
inline constexpr std::int32_t g_coreType = AIV;

}  // namespace AscendC

using AscendC::g_coreType;

// Kernels write `if ASCEND_IS_AIV {`.
#define ASCEND_IS_AIV constexpr(true)
#define ASCEND_IS_AIC constexpr(false)
#define ASCEND_IS_NOT_AIV constexpr(false)
#define ASCEND_IS_NOT_AIC constexpr(true)
