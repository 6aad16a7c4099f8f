// The C API for vector cores, which kernels include as c_api/asc_simd.h.
#pragma once

#include <cstdint>

#include "ascendc/include/vusim/intrinsics/intrinsics.h"
#include "ascendc/include/vusim/unsupported.h"

// clang-format off
// Each call has a twin that then waits for every pipe.
#define VUSIM_C_AS(name, ...)                                                                                \
  inline constexpr auto asc_##name = with_dialect(vusim::ascendc::Dialect::c_api, __VA_ARGS__);              \
  inline constexpr auto asc_##name##_sync = with_dialect(vusim::ascendc::Dialect::c_api_sync, __VA_ARGS__);
#define VUSIM_C_NEW(name, Call, ...) VUSIM_C_AS(name, vusim::ascendc::Call(vusim::Opcode::__VA_ARGS__))
#define VUSIM_C_COMPARE(mode) VUSIM_C_AS(mode, vcmpv_##mode) VUSIM_C_AS(mode##_scalar, vcmpvs_##mode)
#define VUSIM_C_ROUNDED(name, raw)                                                                           \
  VUSIM_C_AS(name##_rn, vconv_##raw##r) VUSIM_C_AS(name##_rd, vconv_##raw##f)                                \
  VUSIM_C_AS(name##_ru, vconv_##raw##c) VUSIM_C_AS(name##_rna, vconv_##raw##a)                               \
  VUSIM_C_AS(name##_rz, vconv_##raw##z)
#define VUSIM_C_ANY_ROUNDING(name, raw) VUSIM_C_AS(name, vconv_##raw) VUSIM_C_ROUNDED(name, raw)
#define VUSIM_C_EXTREME(which)                                                                               \
  VUSIM_C_NEW(repeat_reduce_##which##_value_index, ReduceCall, vc##which, vusim::ReduceOrder::value_index)   \
  VUSIM_C_NEW(repeat_reduce_##which##_index_value, ReduceCall, vc##which, vusim::ReduceOrder::index_value)   \
  VUSIM_C_NEW(repeat_reduce_##which##_only_value, ReduceCall, vc##which, vusim::ReduceOrder::value)          \
  VUSIM_C_NEW(repeat_reduce_##which##_only_index, ReduceCall, vc##which, vusim::ReduceOrder::index)
#define VUSIM_C_ATOMIC_OF(op, name, T)                                                                       \
  inline void asc_set_atomic_##op##_##name(vusim::ascendc::Caller caller = {}) {                             \
    vusim::ascendc::set_atomic(vusim::AtomicOp::op, vusim::ElementType::T, caller);                          \
  }
#define VUSIM_C_ATOMIC(op)                                                                                   \
  VUSIM_C_ATOMIC_OF(op, int8, s8) VUSIM_C_ATOMIC_OF(op, int16, s16) VUSIM_C_ATOMIC_OF(op, int, s32)          \
  VUSIM_C_ATOMIC_OF(op, float16, f16) VUSIM_C_ATOMIC_OF(op, bfloat, bf16) VUSIM_C_ATOMIC_OF(op, float, f32)
// A function, under a second name and with its default argument.
#define VUSIM_C_ALIAS(name, function, ...)                                                                   \
  inline auto asc_##name(vusim::ascendc::Caller caller = {}) {                                               \
    return function(__VA_ARGS__ __VA_OPT__(,) caller);                                                       \
  }

VUSIM_C_AS(add, vadd) VUSIM_C_AS(sub, vsub) VUSIM_C_AS(mul, vmul) VUSIM_C_AS(div, vdiv)
VUSIM_C_AS(max, vmax) VUSIM_C_AS(min, vmin) VUSIM_C_AS(fma, vmla) VUSIM_C_AS(select, vsel)
VUSIM_C_AS(mul_add, vmadd) VUSIM_C_AS(mul_add_relu, vmaddrelu) VUSIM_C_AS(add_relu, vaddrelu) VUSIM_C_AS(sub_relu, vsubrelu)
VUSIM_C_NEW(mul_cast_half2int8, BinaryCall, vmulconv) VUSIM_C_NEW(mul_cast_half2uint8, BinaryCall, vmulconv)
VUSIM_C_AS(and, vand) VUSIM_C_AS(or, vor) VUSIM_C_AS(not, vnot)

VUSIM_C_AS(add_scalar, vadds) VUSIM_C_AS(mul_scalar, vmuls) VUSIM_C_AS(max_scalar, vmaxs) VUSIM_C_AS(min_scalar, vmins)
VUSIM_C_AS(leakyrelu, vlrelu) VUSIM_C_AS(axpy, vaxpy) VUSIM_C_AS(shiftleft, vshl) VUSIM_C_AS(shiftright, vshr)
VUSIM_C_NEW(sub_scalar, ScalarCall, vadds, vusim::ascendc::ScalarCall::Variant::negated)
VUSIM_C_NEW(shiftright_round, ScalarCall, vshr, vusim::ascendc::ScalarCall::Variant::rounding)

VUSIM_C_AS(abs, vabs) VUSIM_C_AS(exp, vexp) VUSIM_C_AS(log, vln) VUSIM_C_AS(sqrt, vsqrt)
VUSIM_C_AS(rcp, vrec) VUSIM_C_AS(rsqrt, vrsqrt) VUSIM_C_AS(relu, vrelu) VUSIM_C_AS(copy, vcopy)

VUSIM_C_COMPARE(lt) VUSIM_C_COMPARE(gt) VUSIM_C_COMPARE(eq) VUSIM_C_COMPARE(le) VUSIM_C_COMPARE(ge) VUSIM_C_COMPARE(ne)

VUSIM_C_AS(repeat_reduce_sum, vcadd) VUSIM_C_EXTREME(max) VUSIM_C_EXTREME(min) VUSIM_C_AS(pair_reduce_sum, vcpadd)
VUSIM_C_AS(datablock_reduce_sum, vcgadd) VUSIM_C_AS(datablock_reduce_max, vcgmax) VUSIM_C_AS(datablock_reduce_min, vcgmin)

VUSIM_C_AS(duplicate, vector_dup) VUSIM_C_AS(brcb, vbrcb) VUSIM_C_AS(reduce, vreducev2)
VUSIM_C_AS(gather, vgather) VUSIM_C_AS(gather_datablock, vgatherb)
VUSIM_C_AS(transpose, vtranspose) VUSIM_C_AS(bitsort, vbitsort) VUSIM_C_AS(mrgsort4, vmrgsort4)
VUSIM_C_AS(transto5hd_b8, scatter_vnchwconv_b8) VUSIM_C_AS(transto5hd_b16, scatter_vnchwconv_b16)
VUSIM_C_AS(transto5hd_b32, scatter_vnchwconv_b32)

VUSIM_C_AS(int42half, vconv_s42f16) VUSIM_C_AS(int82half, vconv_s82f16) VUSIM_C_AS(uint82half, vconv_u82f16)
VUSIM_C_AS(int162float, vconv_s162f32) VUSIM_C_AS(int322int16, vconv_s322s16) VUSIM_C_AS(int322int64, vconv_s322s64)
VUSIM_C_AS(int642int32, vconv_s642s32) VUSIM_C_AS(half2float, vconv_f162f32) VUSIM_C_AS(bfloat162float, vconv_bf162f32)
VUSIM_C_AS(deq_int322half, vconv_deq) VUSIM_C_AS(float2half_ro, vconv_f322f16o)
VUSIM_C_ANY_ROUNDING(int162half, s162f16) VUSIM_C_ANY_ROUNDING(int322float, s322f32) VUSIM_C_ANY_ROUNDING(half2int4, f162s4)
VUSIM_C_ANY_ROUNDING(half2int8, f162s8) VUSIM_C_ANY_ROUNDING(half2uint8, f162u8) VUSIM_C_ANY_ROUNDING(float2half, f322f16)
VUSIM_C_ROUNDED(int642float, s642f32) VUSIM_C_ROUNDED(half2int16, f162s16) VUSIM_C_ROUNDED(half2int32, f162s32)
VUSIM_C_ROUNDED(bfloat162int32, bf162s32) VUSIM_C_ROUNDED(float2bfloat16, f322bf16) VUSIM_C_ROUNDED(float2float, f322f32)
VUSIM_C_ROUNDED(float2int16, f322s16) VUSIM_C_ROUNDED(float2int32, f322s32) VUSIM_C_ROUNDED(float2int64, f322s64)

VUSIM_C_AS(copy_gm2ub, copy_gm_to_ubuf) VUSIM_C_AS(copy_ub2gm, copy_ubuf_to_gm) VUSIM_C_AS(copy_ub2ub, copy_ubuf_to_ubuf)
VUSIM_C_NEW(copy_gm2ub_align, CopyCall, copy_pad, vusim::ascendc::CopyCall::Route::gm_to_ub)
VUSIM_C_NEW(copy_ub2gm_align, CopyCall, copy_pad, vusim::ascendc::CopyCall::Route::ub_to_gm)

VUSIM_C_ATOMIC(add) VUSIM_C_ATOMIC(max) VUSIM_C_ATOMIC(min) VUSIM_C_ALIAS(set_atomic_none, set_atomic_none)

VUSIM_C_ALIAS(init, AscendC::InitSocState) VUSIM_C_ALIAS(get_rsvd_count, get_rsvd_cnt)
VUSIM_C_ALIAS(set_mask_count, set_mask_count) VUSIM_C_ALIAS(set_mask_norm, set_mask_norm)
VUSIM_C_ALIAS(sync, pipe_barrier, PIPE_ALL) VUSIM_C_ALIAS(sync_vec, pipe_barrier, PIPE_ALL)
VUSIM_C_ALIAS(dcci_entire_all, dcci, nullptr, ENTIRE_DATA_CACHE, CACHELINE_ALL)
VUSIM_C_ALIAS(dcci_entire_ub, dcci, nullptr, ENTIRE_DATA_CACHE, CACHELINE_UB)
VUSIM_C_ALIAS(dcci_entire_out, dcci, nullptr, ENTIRE_DATA_CACHE, CACHELINE_OUT)
VUSIM_C_ALIAS(dcci_entire_atomic, dcci, nullptr, ENTIRE_DATA_CACHE, CACHELINE_ATOMIC)

VUSIM_UNSUPPORTED_CALL(asc_mmad) VUSIM_UNSUPPORTED_CALL(asc_sync_block_arrive) VUSIM_UNSUPPORTED_CALL(asc_sync_block_wait)
VUSIM_UNSUPPORTED_CALL(asc_squeeze)
VUSIM_UNSUPPORTED_CALL(asc_deq_int162b8_h) VUSIM_UNSUPPORTED_CALL(asc_deq_int162b8_l)
VUSIM_UNSUPPORTED_CALL(asc_vdeq_int162b8_h) VUSIM_UNSUPPORTED_CALL(asc_vdeq_int162b8_l)
static_assert(true);  // the formatter takes the list for one statement, which must end
// clang-format on

#undef VUSIM_C_AS
#undef VUSIM_C_NEW
#undef VUSIM_C_COMPARE
#undef VUSIM_C_ROUNDED
#undef VUSIM_C_ANY_ROUNDING
#undef VUSIM_C_EXTREME
#undef VUSIM_C_ATOMIC_OF
#undef VUSIM_C_ATOMIC
#undef VUSIM_C_ALIAS

inline void asc_sync_notify(pipe_t pipe, pipe_t tpipe, std::int64_t id, vusim::ascendc::Caller caller = {}) {
  set_flag(pipe, tpipe, id, caller);
}
inline void asc_sync_wait(pipe_t pipe, pipe_t tpipe, std::int64_t id, vusim::ascendc::Caller caller = {}) {
  wait_flag(pipe, tpipe, id, caller);
}
inline void asc_sync_pipe(pipe_t pipe, vusim::ascendc::Caller caller = {}) { pipe_barrier(pipe, caller); }
/// Every other pipe waits for that one's earlier work.
void asc_sync_mte2(int id, vusim::ascendc::Caller caller = {});
void asc_sync_mte3(int id, vusim::ascendc::Caller caller = {});
inline void asc_sync_data_barrier(mem_dsb_t memory) { dsb(memory); }

inline void asc_set_vector_mask(std::uint64_t mask1, std::uint64_t mask0,
                                vusim::ascendc::Caller caller = {}) {
  set_vector_mask(mask1, mask0, caller);
}
inline void asc_set_cmp_mask(vusim::ascendc::Pointer sel_mask, vusim::ascendc::Caller caller = {}) {
  set_cmpmask(sel_mask, caller.by_pointer());
}
inline void asc_get_cmp_mask(vusim::ascendc::Pointer dst, vusim::ascendc::Caller caller = {}) {
  get_cmpmask(dst, caller.by_pointer());
}
inline void asc_set_deq_scale(half scale, vusim::ascendc::Caller caller = {}) { set_deqscale(scale, caller); }
template <class T>
void asc_set_va_reg(ub_addr8_t addr, T* const* src_array, vusim::ascendc::Caller caller = {}) {
  set_va_reg_sb(addr, src_array, caller);
}
inline constexpr std::uint8_t ASC_C_API_MRGSORT_ELEMENT_LEN = AscendC::MRG_SORT_ELEMENT_LEN;
inline void asc_get_vms4_sr(std::uint16_t sorted_num[], vusim::ascendc::Caller caller = {}) {
  AscendC::GetMrgSortResult(sorted_num[0], sorted_num[1], sorted_num[2], sorted_num[3], caller);
}
template <class T>
void asc_set_copy_pad_val(T pad_value, vusim::ascendc::Caller caller = {}) {
  AscendC::SetPadValue(pad_value, caller);
}
template <class T>
void asc_get_reduce_max_cnt(T& val, std::uint32_t& index, vusim::ascendc::Caller caller = {}) {
  const auto both = static_cast<std::uint64_t>(get_max_min_cnt(caller));
  val = vusim::ascendc::from_bits<T>(both);
  index = static_cast<std::uint32_t>(both >> 32);
}
template <class T>
void asc_get_reduce_min_cnt(T& val, std::uint32_t& index, vusim::ascendc::Caller caller = {}) {
  asc_get_reduce_max_cnt(val, index, caller);
}

inline void asc_dcci_single(vusim::ascendc::Pointer dst, vusim::ascendc::Caller caller = {}) {
  dcci(dst, SINGLE_CACHE_LINE, CACHELINE_OUT, caller);
}
// The model caches nothing of the UB, and no instructions.
inline void asc_ub_dcci_single(void* /*dst*/) {}
inline void asc_datacache_preload(std::uint64_t* /*address*/, std::int64_t /*offset*/) {}
inline void asc_icache_preload(const void* /*addr*/, std::int64_t /*prefetch_len*/) {}

inline constexpr auto& asc_get_block_idx = get_block_idx;
inline constexpr auto& asc_get_block_num = get_block_num;
inline constexpr auto& asc_get_core_id = get_block_idx;
inline constexpr auto& asc_get_sub_block_id = get_subblockid;
inline constexpr auto& asc_get_sub_block_num = get_subblockdim;
inline constexpr auto& asc_get_arch_ver = AscendC::GetArchVersion;
inline constexpr auto& asc_get_system_cycle = AscendC::GetSystemCycle;
inline constexpr auto& asc_get_program_counter = AscendC::GetProgramCounter;
inline constexpr auto& asc_get_phy_buf_addr = get_imm;

inline constexpr auto& asc_clz = clz;
inline constexpr auto& asc_ffs = sff1;
inline constexpr auto& asc_ffz = sff0;
inline constexpr auto& asc_popc = bcnt1;
inline constexpr auto& asc_zero_bits_cnt = bcnt0;
inline constexpr auto& asc_sflbits = sflbits;
inline constexpr auto& asc_set_nthbit = sbitset1;
inline constexpr auto& asc_clear_nthbit = sbitset0;
