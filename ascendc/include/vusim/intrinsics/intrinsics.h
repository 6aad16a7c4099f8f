// The raw intrinsics that the vendor's compiler builds in. They issue the same instructions as the calls.
#pragma once

#include <cstdint>
#include <type_traits>

#include "ascendc/include/vusim/compute/scalar.h"
#include "ascendc/include/vusim/intrinsics/pointer_calls.h"
#include "ascendc/include/vusim/language.h"
#include "ascendc/include/vusim/system/state.h"

namespace vusim::ascendc {

void choose_atomic_op(AtomicOp op, Caller caller);
void choose_atomic_type(ElementType type, Caller caller);

// The scalar unit's accesses to GM that pass its cache by. `offset` is in bytes.
std::uint64_t load_from_device(Pointer source, std::int64_t offset, Caller caller);
void store_to_device(std::uint64_t bits, Pointer target, std::int64_t offset, Caller caller);
void store_atomically(std::uint64_t bits, Pointer target, Caller caller);

}  // namespace vusim::ascendc

/// A pointer to a UB address.
std::uint64_t get_imm(std::uint64_t address);

void set_flag(pipe_t from, pipe_t to, std::int64_t id, vusim::ascendc::Caller caller = {});
void wait_flag(pipe_t from, pipe_t to, std::int64_t id, vusim::ascendc::Caller caller = {});
void pipe_barrier(pipe_t pipe, vusim::ascendc::Caller caller = {});

void set_vector_mask(std::uint64_t high, std::uint64_t low, vusim::ascendc::Caller caller = {});
void set_mask_count(vusim::ascendc::Caller caller = {});
void set_mask_norm(vusim::ascendc::Caller caller = {});
void set_cmpmask(vusim::ascendc::Pointer src, vusim::ascendc::Caller caller = {});
void get_cmpmask(vusim::ascendc::Pointer dst, vusim::ascendc::Caller caller = {});
void set_deqscale(half scale, vusim::ascendc::Caller caller = {});
void set_mov_pad_val(std::uint64_t bits, vusim::ascendc::Caller caller = {});
std::int64_t get_acc_val(vusim::ascendc::Caller caller = {});
std::int64_t get_max_min_cnt(vusim::ascendc::Caller caller = {});
std::int64_t get_rsvd_cnt(vusim::ascendc::Caller caller = {});
std::int64_t get_vms4_sr(vusim::ascendc::Caller caller = {});

/// The register with the mask's mode and the saturation modes.
std::int64_t get_ctrl();
void set_ctrl(std::uint64_t bits, vusim::ascendc::Caller caller = {});

/// Takes eight pointers, or eight numbers.
template <class Address>
void set_va_reg_sb(ub_addr8_t name, const Address* addresses, vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::BlockAddresses blocks;
  for (std::uint32_t& block : blocks) block = vusim::ascendc::to_bits(*addresses++);
  vusim::ascendc::set_address_register(name, blocks, caller);
}

/// `message` has the mode in bits 4 and 5, and the flag in bits 8 to 11.
void ffts_cross_core_sync(pipe_t pipe, std::uint64_t message, vusim::ascendc::Caller caller = {});
void wait_flag_dev(std::int64_t flag, vusim::ascendc::Caller caller = {});
/// Here the cores signal each other through no memory.
inline void set_ffts_base_addr(std::uint64_t /*address*/) {}

template <class T>
std::remove_cv_t<T> ld_dev(T* source, std::int64_t offset, vusim::ascendc::Caller caller = {}) {
  return vusim::ascendc::from_bits<std::remove_cv_t<T>>(
      vusim::ascendc::load_from_device(source, offset, caller));
}
template <class T>
void st_dev(std::remove_cv_t<T> value, T* target, std::int64_t offset, vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::store_to_device(vusim::ascendc::to_bits(value), target, offset, caller);
}

// In the order of AscendC::AtomicDtype.
enum atomic_type_t : std::uint8_t {
  ATOMIC_NONE,
  ATOMIC_F32,
  ATOMIC_F16,
  ATOMIC_S16,
  ATOMIC_S32,
  ATOMIC_S8,
  ATOMIC_BF16
};
enum atomic_op_t : std::uint8_t { ATOMIC_SUM };
inline void set_st_atomic_cfg(atomic_type_t type, atomic_op_t /*op*/) {
  vusim::ascendc::set_store_atomic_type(type);
}
template <class T>
void st_atomic(std::remove_cv_t<T> value, T* target, vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::store_atomically(vusim::ascendc::to_bits(value), target, caller);
}

void set_atomic_none(vusim::ascendc::Caller caller = {});
#define VUSIM_ATOMIC(name, choose, Choice)                               \
  inline void set_atomic_##name(vusim::ascendc::Caller caller = {}) {    \
    vusim::ascendc::choose_atomic_##choose(vusim::Choice::name, caller); \
  }
VUSIM_ATOMIC(add, op, AtomicOp)
VUSIM_ATOMIC(max, op, AtomicOp)
VUSIM_ATOMIC(min, op, AtomicOp)
VUSIM_ATOMIC(f16, type, ElementType)
VUSIM_ATOMIC(bf16, type, ElementType)
VUSIM_ATOMIC(f32, type, ElementType)
VUSIM_ATOMIC(s8, type, ElementType)
VUSIM_ATOMIC(s16, type, ElementType)
VUSIM_ATOMIC(s32, type, ElementType)
#undef VUSIM_ATOMIC

enum cache_line_t : std::uint8_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t : std::uint8_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
void dcci(vusim::ascendc::Pointer line, std::uint64_t entire, std::uint64_t memory = CACHELINE_OUT,
          vusim::ascendc::Caller caller = {});

enum mem_dsb_t : std::uint8_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };
/// The scalar pipe's accesses are in order already.
inline void dsb(mem_dsb_t /*memory*/) {}
inline void trap(vusim::ascendc::Caller caller = {}) { AscendC::Trap(caller); }

inline std::int64_t get_sys_cnt() { return AscendC::GetSystemCycle(); }
inline std::int64_t get_pc() { return AscendC::GetProgramCounter(); }
// The model caches no instructions.
inline void preload(const void* /*code*/, std::int64_t /*length*/ = 1) {}
constexpr std::int64_t get_icache_prl_st() { return 0; }

constexpr std::int64_t bcnt0(std::uint64_t bits) { return AscendC::GetBitCount<0>(bits); }
constexpr std::int64_t bcnt1(std::uint64_t bits) { return AscendC::GetBitCount<1>(bits); }
constexpr std::int64_t sff0(std::uint64_t bits) { return AscendC::GetSFFValue<0>(bits); }
constexpr std::int64_t sff1(std::uint64_t bits) { return AscendC::GetSFFValue<1>(bits); }
constexpr std::int64_t clz(std::uint64_t bits) { return AscendC::CountLeadingZero(bits); }
constexpr std::int64_t sflbits(std::int64_t bits) { return AscendC::CountBitsCntSameAsSignBit(bits); }
constexpr std::uint64_t sbitset0(std::uint64_t bits, std::int64_t nth) {
  return bits & ~(1ULL << (nth & 63));
}
constexpr std::uint64_t sbitset1(std::uint64_t bits, std::int64_t nth) { return bits | 1ULL << (nth & 63); }

// In the order of vusim::ReduceOrder.
enum Order_t : std::uint8_t { VALUE_INDEX, INDEX_VALUE, ONLY_VALUE, ONLY_INDEX };

// clang-format off
#define VUSIM_RAW_AS(Call, name, ...) inline constexpr vusim::ascendc::Call name{vusim::Opcode::__VA_ARGS__};
#define VUSIM_RAW(Call, name) VUSIM_RAW_AS(Call, name, name)
#define VUSIM_RAW_COMPARE(mode)                                            \
  VUSIM_RAW_AS(BinaryCall, vcmp_##mode, vcmp, vusim::CompareMode::mode)    \
  VUSIM_RAW_AS(BinaryCall, vcmpv_##mode, vcmpv, vusim::CompareMode::mode)  \
  VUSIM_RAW_AS(ScalarCall, vcmpvs_##mode, vcmpvs, vusim::CompareMode::mode)
#define VUSIM_RAW_CAST(Call, types, mode) VUSIM_RAW_AS(Call, vconv_##types, vconv, vusim::RoundMode::mode)
#define VUSIM_RAW_ROUNDED(Call, types)                                                  \
  VUSIM_RAW_CAST(Call, types, none) VUSIM_RAW_CAST(Call, types##r, rint)                \
  VUSIM_RAW_CAST(Call, types##f, floor) VUSIM_RAW_CAST(Call, types##c, ceil)            \
  VUSIM_RAW_CAST(Call, types##a, round) VUSIM_RAW_CAST(Call, types##z, trunc)
#define VUSIM_RAW_RELU_CASTS(name)                                                           \
  VUSIM_RAW_AS(BinaryCall, name##_f322f16, name) VUSIM_RAW_AS(BinaryCall, name##_f162s8, name) \
  VUSIM_RAW_AS(BinaryCall, name##_s162s8, name)
#define VUSIM_RAW_LIST_TRANSPOSE(bits) \
  VUSIM_RAW_AS(ListTransposeCall, scatter_vnchwconv_b##bits, scatter_vnchwconv, vusim::ElementType::u##bits)
#define VUSIM_RAW_COPY(name, opcode, route, ...) \
  VUSIM_RAW_AS(CopyCall, name, opcode, vusim::ascendc::CopyCall::Route::route __VA_OPT__(,) __VA_ARGS__)

VUSIM_RAW(BinaryCall, vadd) VUSIM_RAW(BinaryCall, vsub) VUSIM_RAW(BinaryCall, vmul) VUSIM_RAW(BinaryCall, vdiv)
VUSIM_RAW(BinaryCall, vmax) VUSIM_RAW(BinaryCall, vmin) VUSIM_RAW(BinaryCall, vand) VUSIM_RAW(BinaryCall, vor)
VUSIM_RAW(BinaryCall, vmla) VUSIM_RAW(BinaryCall, vmadd) VUSIM_RAW(BinaryCall, vmaddrelu)
VUSIM_RAW(BinaryCall, vaddrelu) VUSIM_RAW(BinaryCall, vsubrelu) VUSIM_RAW_AS(BinaryCall, vsel, vsel_cmpmask)
VUSIM_RAW_RELU_CASTS(vaddreluconv) VUSIM_RAW_RELU_CASTS(vsubreluconv)

VUSIM_RAW(ScalarCall, vadds) VUSIM_RAW(ScalarCall, vmuls) VUSIM_RAW(ScalarCall, vmaxs) VUSIM_RAW(ScalarCall, vmins)
VUSIM_RAW(ScalarCall, vlrelu) VUSIM_RAW(ScalarCall, vaxpy) VUSIM_RAW(ScalarCall, vshl) VUSIM_RAW(ScalarCall, vshr)

VUSIM_RAW(UnaryCall, vabs) VUSIM_RAW(UnaryCall, vexp) VUSIM_RAW(UnaryCall, vln) VUSIM_RAW(UnaryCall, vsqrt)
VUSIM_RAW(UnaryCall, vrec) VUSIM_RAW(UnaryCall, vrsqrt) VUSIM_RAW(UnaryCall, vrelu) VUSIM_RAW(UnaryCall, vnot)
VUSIM_RAW(UnaryCall, vcopy)

VUSIM_RAW_COMPARE(lt) VUSIM_RAW_COMPARE(gt) VUSIM_RAW_COMPARE(eq)
VUSIM_RAW_COMPARE(le) VUSIM_RAW_COMPARE(ge) VUSIM_RAW_COMPARE(ne)

VUSIM_RAW(ReduceCall, vcadd) VUSIM_RAW(ReduceCall, vcmax) VUSIM_RAW(ReduceCall, vcmin) VUSIM_RAW(ReduceCall, vcpadd)
VUSIM_RAW(ReduceCall, vcgadd) VUSIM_RAW(ReduceCall, vcgmax) VUSIM_RAW(ReduceCall, vcgmin)

VUSIM_RAW(FillCall, vector_dup) VUSIM_RAW(BroadcastCall, vbrcb) VUSIM_RAW(CompressCall, vreducev2)
VUSIM_RAW(GatherCall, vgather) VUSIM_RAW(GatherCall, vgatherb)
VUSIM_RAW(ReorderCall, vtranspose) VUSIM_RAW(ReorderCall, vbitsort) VUSIM_RAW(ReorderCall, vmrgsort4)
VUSIM_RAW_LIST_TRANSPOSE(8) VUSIM_RAW_LIST_TRANSPOSE(16) VUSIM_RAW_LIST_TRANSPOSE(32)

VUSIM_RAW_CAST(UnaryCall, s82f16, none) VUSIM_RAW_CAST(UnaryCall, u82f16, none) VUSIM_RAW_CAST(NibbleCall, s42f16, none)
VUSIM_RAW_CAST(UnaryCall, s162f32, none) VUSIM_RAW_CAST(UnaryCall, s322s16, none) VUSIM_RAW_CAST(UnaryCall, deq, none)
VUSIM_RAW_CAST(UnaryCall, s322s64, none) VUSIM_RAW_CAST(UnaryCall, s642s32, none) VUSIM_RAW_CAST(UnaryCall, f162f32, none)
VUSIM_RAW_CAST(UnaryCall, bf162f32, none) VUSIM_RAW_CAST(UnaryCall, f322f16o, odd)
VUSIM_RAW_ROUNDED(UnaryCall, s162f16) VUSIM_RAW_ROUNDED(UnaryCall, s322f32) VUSIM_RAW_ROUNDED(UnaryCall, s642f32)
VUSIM_RAW_ROUNDED(NibbleCall, f162s4) VUSIM_RAW_ROUNDED(UnaryCall, f162s8) VUSIM_RAW_ROUNDED(UnaryCall, f162u8)
VUSIM_RAW_ROUNDED(UnaryCall, f162s16) VUSIM_RAW_ROUNDED(UnaryCall, f162s32) VUSIM_RAW_ROUNDED(UnaryCall, bf162s32)
VUSIM_RAW_ROUNDED(UnaryCall, f322f16) VUSIM_RAW_ROUNDED(UnaryCall, f322bf16) VUSIM_RAW_ROUNDED(UnaryCall, f322f32)
VUSIM_RAW_ROUNDED(UnaryCall, f322s16) VUSIM_RAW_ROUNDED(UnaryCall, f322s32) VUSIM_RAW_ROUNDED(UnaryCall, f322s64)

VUSIM_RAW_COPY(copy_gm_to_ubuf, copy, gm_to_ub)
VUSIM_RAW_COPY(copy_ubuf_to_gm, copy, ub_to_gm)
VUSIM_RAW_COPY(copy_ubuf_to_ubuf, copy, ub_to_ub)
VUSIM_RAW_COPY(copy_gm_to_ubuf_align_b8, copy_pad, gm_to_ub, 1)
VUSIM_RAW_COPY(copy_gm_to_ubuf_align_b16, copy_pad, gm_to_ub, 2)
VUSIM_RAW_COPY(copy_gm_to_ubuf_align_b32, copy_pad, gm_to_ub, 4)
VUSIM_RAW_COPY(copy_ubuf_to_gm_align_b8, copy_pad, ub_to_gm, 1)
VUSIM_RAW_COPY(copy_ubuf_to_gm_align_b16, copy_pad, ub_to_gm, 2)
VUSIM_RAW_COPY(copy_ubuf_to_gm_align_b32, copy_pad, ub_to_gm, 4)
// clang-format on

#undef VUSIM_RAW_AS
#undef VUSIM_RAW
#undef VUSIM_RAW_COMPARE
#undef VUSIM_RAW_CAST
#undef VUSIM_RAW_ROUNDED
#undef VUSIM_RAW_RELU_CASTS
#undef VUSIM_RAW_LIST_TRANSPOSE
#undef VUSIM_RAW_COPY

    // Two of the vendor's internals, which kernels reach into.
    namespace AscendC {

  class AscendCUtils {
    using Caller = vusim::ascendc::Caller;

   public:
    template <class T, bool isSetMask = true>
    static void SetMask(std::uint64_t maskHigh, std::uint64_t maskLow, Caller caller = {}) {
      if (isSetMask) SetVectorMask<T>(maskHigh, maskLow, caller);
    }
    template <class T, bool isSetMask = true>
    static void SetMask(std::uint64_t len, Caller caller = {}) {
      if (isSetMask) SetVectorMask<T>(len, caller);
    }
    template <class T = void>
    static void SetMaskCount(Caller caller = {}) {
      AscendC::SetMaskCount(caller);
    }
    template <class T = void>
    static void SetMaskNorm(Caller caller = {}) {
      AscendC::SetMaskNorm(caller);
    }
    static void ResetMask(Caller caller = {}) { AscendC::ResetMask(caller); }
    static std::int64_t GetRsvdCnt(Caller caller = {}) { return get_rsvd_cnt(caller); }
    /// 1 lets floats overflow to infinity.
    static void SetOverflow(std::uint64_t ctrlValue, Caller caller = {}) {
      SetSaturationFlag<SaturationMode::FLOAT>(ctrlValue != 1, caller);
    }

    static constexpr std::int32_t GetBitSize(std::int32_t byteSize) { return byteSize * 8; }
    static constexpr std::int32_t GetC0Size() { return vusim::block_bytes; }
    static constexpr std::int32_t GetC0Count(std::int32_t dtypeSize) { return GetC0Size() / dtypeSize; }
  };

  /// Declares GM to the vendor's bounds checker. Here every allocation is known already.
  template <class T>
  void OOMCheckAddrRange(T* /*addr*/, std::uint64_t /*size*/) {}

}  // namespace AscendC
