// `vusim cc` preprocesses a source with this, so that what language.h erases is still there to be read.
#undef __gm__
#undef __ubuf__
#undef __global__
#undef __aicore__
#undef __simd_vf__
#undef __simd_callee__
#undef __host__
#undef __host_aicore__
#undef __vector__
#undef __cube__
#undef __mix__
#undef KERNEL_TASK_TYPE_DEFAULT
#undef KERNEL_TASK_TYPE
#undef __states_kind__

#define __gm__ __gm__
#define __ubuf__ __ubuf__
#define __global__ __global__
#define __aicore__ __aicore__
#define __simd_vf__ __aicore__
#define __simd_callee__ __aicore__
#define __host__ __host__
#define __host_aicore__ __host__ __aicore__
#define __vector__ __vector__
#define __cube__ __cube__
#define __mix__(...) __mix__(__VA_ARGS__)
#define KERNEL_TASK_TYPE_DEFAULT(type) __task_type__(::vusim::ascendc::kind_of(type))
#define KERNEL_TASK_TYPE(key, type) __keyed_task_type__(TILING_KEY_IS(key) ? ::vusim::ascendc::kind_of(type))
#define __states_kind__(...) __states_kind__(__VA_ARGS__)

#ifdef VUSIM_MIXED_BY_DEFAULT
KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
#endif
