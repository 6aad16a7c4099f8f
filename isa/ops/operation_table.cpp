#include "isa/ops/operation.h"

namespace vusim {
namespace {

using enum ElementType;
using enum Opcode;
using P = Parameter;

template <P... parameters>
constexpr std::array<P, sizeof...(parameters)> list{parameters...};

// Field widths.
constexpr StrideLimits none{}, narrow{255, 255}, unary_strides{65535, 255}, wide{65535, 65535};
constexpr StrideLimits copy_strides{65535, 4095}, repeat_only{0, 65535}, gathered{255, 65535};

template <P... extra>
constexpr auto masked = list<extra..., P::mask, P::count, P::repeat>;

constexpr auto dst_a = list<P::dst, P::src0>;
constexpr auto dst_a_b = list<P::dst, P::src0, P::src1>;
constexpr auto dst_a_s = list<P::dst, P::src0, P::scalar>;
constexpr auto dst_a_aux = list<P::dst, P::src0, P::aux>;

// clang-format off
constexpr Shape binary{Family::elementwise, dst_a_b, masked<>, {narrow, narrow, narrow}};
constexpr Shape with_scalar{Family::elementwise, dst_a_s, masked<>, {unary_strides, unary_strides}};
constexpr Shape shift_left{Family::elementwise, list<P::dst, P::src0, P::shift>, masked<>, {unary_strides, unary_strides}};
constexpr Shape shift_right{Family::elementwise, list<P::dst, P::src0, P::shift>, masked<P::round_shift>, {unary_strides, unary_strides}};
constexpr Shape unary{Family::elementwise, dst_a, masked<>, {unary_strides, unary_strides}};
constexpr Shape cast{Family::elementwise, dst_a, masked<P::round>, {unary_strides, unary_strides}};
constexpr Shape fill{Family::elementwise, list<P::dst, P::scalar>, masked<>, {unary_strides}};
constexpr Shape vector_copy{Family::vector_copy, dst_a, masked<>, {copy_strides, copy_strides}};
constexpr Shape padding{Family::padding, dst_a, masked<P::padding_mode, P::side>, {unary_strides, unary_strides}};
constexpr Shape compare{Family::compare, dst_a_b, masked<P::compare>, {narrow, narrow, narrow}};
constexpr Shape compare_scalar{Family::compare, dst_a_s, masked<P::compare>, {unary_strides, unary_strides}};
constexpr Shape compare_to_register{Family::compare_to_register, list<P::src0, P::src1>, list<P::compare, P::mask>, {none, narrow, narrow}};
constexpr Shape select{Family::select, list<P::dst, P::aux, P::src0, P::src1_or_scalar>, masked<P::select_mode>, {narrow, narrow, narrow}};
constexpr Shape select_by_register{Family::select, dst_a_b, masked<P::select_mode>, {narrow, narrow, narrow}};
constexpr Shape to_compare_mask{Family::compare_mask, list<P::src0>, {}};
constexpr Shape from_compare_mask{Family::compare_mask, list<P::dst>, {}};
constexpr Shape sum_repeat{Family::reduce_repeat, dst_a, masked<>, {repeat_only, wide}};
constexpr Shape sum_to_register{Family::reduce_repeat, list<P::src0>, masked<>, {none, wide}};
constexpr Shape extreme_repeat{Family::reduce_repeat, dst_a, masked<P::order>, {repeat_only, wide}};
constexpr Shape reduce_block{Family::reduce_block, dst_a, masked<>, {repeat_only, wide}};
constexpr Shape reduce_pair{Family::reduce_pair, dst_a, masked<>, {repeat_only, wide}};
constexpr Shape broadcast{Family::broadcast, dst_a, list<P::mask, P::repeat>, {wide}};
constexpr Shape gather{Family::gather, dst_a_aux, masked<P::base>, {repeat_only}};
constexpr Shape gather_block{Family::gather_block, dst_a_aux, list<P::mask, P::repeat>, {gathered}};
constexpr Shape scatter{Family::scatter, dst_a_aux, masked<P::base>, {none, {0, 255}}};
constexpr Shape gather_mask{Family::gather_mask, dst_a_aux, masked<P::pattern>, {none, gathered, none, {0, 255}}, 65535, 1};
constexpr Shape dequantise{Family::dequantise, dst_a, masked<P::by_table, P::dst_high>, {unary_strides, unary_strides}};
constexpr Shape bilinear{Family::bilinear, list<P::dst, P::src0, P::aux, P::src1>, list<P::terms, P::by_block, P::mask, P::repeat>, {StrideLimits{65535, 4095}}};
constexpr Shape transpose{Family::transpose, dst_a, {}};
constexpr Shape list_transpose{Family::list_transpose, dst_a, list<P::dst_blocks, P::src_blocks, P::dst_high, P::src_high, P::repeat>, {repeat_only, repeat_only}};
constexpr Shape sort{Family::sort, dst_a_aux, list<P::repeat>, {}, 255, 1};
constexpr Shape merge{Family::merge, dst_a, list<P::starts, P::lengths, P::valid, P::suspend, P::repeat>};
constexpr Shape proposal_field{Family::proposal_field, dst_a, list<P::field, P::repeat>};
constexpr Shape full_sum{Family::library, dst_a_aux, masked<>, {none, repeat_only}, 0x7fffffff};
constexpr Shape full_extreme{Family::library, dst_a_aux, masked<P::with_index>, {none, repeat_only}, 0x7fffffff};
constexpr Shape index_ramp{Family::library, list<P::dst, P::scalar>, masked<>, {unary_strides}};
constexpr Shape block_copy{Family::copy, dst_a, list<P::count, P::bursts, P::blocks, P::src_gap, P::dst_gap, P::bypass_l2>};
constexpr Shape padded_copy{Family::copy_pad, dst_a, list<P::bursts, P::bytes, P::src_gap, P::dst_gap, P::left, P::right, P::pad, P::bypass_l2>};
constexpr Shape scalar_load{Family::scalar_access, list<P::src0>, list<P::bypass_cache>};
constexpr Shape scalar_store{Family::scalar_access, list<P::dst, P::scalar>, list<P::bypass_cache>};
constexpr Shape cache_flush{Family::control, list<P::dst>, list<P::whole_cache>, {}, 255, 1};
constexpr Shape bare{Family::control, {}, {}};
constexpr Shape mask_write{Family::control, list<P::mask_register>, {}};
constexpr Shape saturation_write{Family::control, list<P::saturation, P::enable>, {}};
constexpr Shape atomic_write{Family::control, list<P::atomic>, {}};
constexpr Shape scalar_write{Family::control, list<P::scalar>, {}};
constexpr Shape event{Family::control, list<P::from, P::to, P::event>, list<P::by_queue>};
constexpr Shape barrier{Family::control, list<P::barrier_pipe>, {}};
constexpr Shape core_barrier{Family::control, {}, list<P::cores>};
constexpr Shape core_signal{Family::control, list<P::from, P::channel>, {}};
constexpr Shape core_wait{Family::control, list<P::channel>, list<P::take>};
constexpr Shape buffer_range{Family::control, list<P::dst>, {}, {}, 255, 1};
constexpr Shape new_buffer{Family::control, list<P::dst>, list<P::queue, P::depth>};
constexpr Shape queue_event{Family::control, list<P::dst>, list<P::queue>, {}, 255, 1};
// clang-format on

constexpr TypeSet floats{f16, f32};
constexpr TypeSet arithmetic{f16, f32, s16, s32};
constexpr TypeSet b16_b32{f16, s16, u16, f32, s32, u32};
constexpr TypeSet any_type{f16, bf16, f32, s4, s8, u8, s16, u16, s32, u32, s64, u64, boolean};
constexpr TypeSet whole_bytes{f16, bf16, f32, s8, u8, s16, u16, s32, u32, s64, u64, boolean};

using Types = std::array<TypeSet, 2>;
constexpr Types both(TypeSet types) { return {types, types}; }
constexpr Types only_2201(TypeSet types) { return {types, TypeSet{}}; }
constexpr Types only_2002(TypeSet types) { return {TypeSet{}, types}; }
constexpr Types movable{b16_b32 | TypeSet{bf16}, b16_b32};

// Round modes by their first letters, with A for `round` (away from zero) and Z for `trunc`.
constexpr std::uint8_t modes(std::string_view letters) {
  std::uint8_t set = 0;
  for (const char letter : letters) set |= 1U << std::string_view("NRFCAZO").find(letter);
  return set;
}
constexpr Conversion convert(ElementType from, ElementType to, std::string_view on_2201 = "N",
                             std::string_view on_2002 = "N") {
  return {from, to, {modes(on_2201), modes(on_2002)}};
}

constexpr std::array casts{
    convert(s4, f16, "N", ""),
    convert(s8, f16),
    convert(u8, f16),
    convert(s16, f16, "NRFCAZ", "N"),
    convert(s16, f32, "N", ""),
    convert(s32, s16),
    convert(s32, f16, "NRFCAZO", "NRFCAZO"),
    convert(s32, f32, "NRFCAZ", "N"),
    convert(s32, s64, "N", ""),
    convert(s64, s32, "N", ""),
    convert(s64, f32, "RFCAZ", ""),
    convert(f16, s4, "NRFCAZ", "N"),
    convert(f16, s8, "NRFCAZ", "NFCAZ"),
    convert(f16, u8, "NRFCAZ", "NFCAZ"),
    convert(f16, s16, "RFCAZ", "R"),
    convert(f16, s32, "RFCAZ", "RFCAZ"),
    convert(f16, f32),
    convert(bf16, f32, "N", ""),
    convert(bf16, s32, "RFCAZ", ""),
    convert(f32, f16, "NRFCAZO", "NO"),
    convert(f32, bf16, "RFCAZ", ""),
    convert(f32, f32, "RFCAZ", ""),
    convert(f32, s16, "RFCAZ", ""),
    convert(f32, s32, "RFCAZ", "RFCAZ"),
    convert(f32, s64, "RFCAZ", ""),
};
constexpr std::array widening{convert(f16, f32)};
constexpr std::array relu_casts{convert(f32, f16), convert(f16, s8), convert(s16, s8)};
constexpr std::array scaled_sum{convert(s32, f16)};
constexpr std::array quantised{convert(s16, s8), convert(s16, u8)};
constexpr std::array product_casts{convert(f16, s8), convert(f16, u8)};

// Modifiers for a row.
constexpr Operation accumulating(Operation op) { return op.accumulates = true, op; }
constexpr Operation reading_dst(Operation op) { return op.reads_dst = true, op; }
constexpr Operation within(Tolerance tolerance, Operation op) { return op.tolerance = tolerance, op; }
constexpr Operation untyped(Operation op) { return op.typed = false, op; }
constexpr Operation giving_result(Operation op) { return op.gives_result = true, op; }
constexpr Operation writing_mask(Operation op) { return op.writes_mask = true, op; }
constexpr Operation through_scratch_on(Arch arch, Operation op) {
  return op.through_scratch[static_cast<unsigned>(arch)] = true, op;
}

constexpr Types always = both(any_type);
constexpr std::string_view nearest_even = "rounds to nearest even";
constexpr std::string_view correctly_rounded = "correctly rounded";
constexpr std::string_view estimate = "a 9-bit table estimate";
constexpr std::string_view each_step = "rounds to nearest even after each step";
constexpr std::string_view zero_lanes = "inactive lanes count as +0";
constexpr std::string_view extreme_ties = "+0 is larger than -0; the first NaN gives the index";

}  // namespace

// clang-format off
constexpr std::array<Operation, opcode_count> operations{{
    accumulating({vadd, "vadd", "Add", &binary, both(arithmetic), "a + b", nearest_even}),
    accumulating({vsub, "vsub", "Sub", &binary, both(arithmetic), "a - b", nearest_even}),
    accumulating({vmul, "vmul", "Mul", &binary, both(arithmetic), "a * b", nearest_even}),
    within(Tolerance::one_ulp, {vdiv, "vdiv", "Div", &binary, both(floats), "a / b", correctly_rounded}),
    accumulating({vmax, "vmax", "Max", &binary, both(arithmetic), "the larger; NaN if either is; +0 over -0"}),
    accumulating({vmin, "vmin", "Min", &binary, both(arithmetic), "the smaller; NaN if either is; -0 over +0"}),
    {vand, "vand", "And", &binary, both({s16, u16}), "a AND b"},
    {vor, "vor", "Or", &binary, both({s16, u16}), "a OR b"},
    reading_dst({vmla, "vmla", "MulAddDst", &binary, both(floats), "a * b + d, rounded twice", {}, widening}),
    reading_dst({vmadd, "vmadd", "FusedMulAdd", &binary, both(floats), "a * d + b, rounded twice"}),
    reading_dst({vmaddrelu, "vmaddrelu", "MulAddRelu", &binary, both(floats), "relu(a * d + b), rounded twice"}),
    accumulating({vaddrelu, "vaddrelu", "AddRelu", &binary, both({f16, f32, s16}), "relu(a + b)"}),
    accumulating({vsubrelu, "vsubrelu", "SubRelu", &binary, both({f16, f32, s16}), "relu(a - b)"}),
    {vaddreluconv, "vaddreluconv", "AddReluCast", &binary, {}, "cast(relu(a + b)); an s16 sum saturates, and NaN gives +0", each_step, relu_casts},
    {vsubreluconv, "vsubreluconv", "SubReluCast", &binary, {}, "as vaddreluconv, of a - b", each_step, relu_casts},
    {vmulconv, "vmulconv", "MulCast", &binary, {}, "cast(a * b), always clamped", each_step, product_casts},
    through_scratch_on(Arch::v2201, {vadddeqrelu, "vadddeqrelu", "AddDeqRelu", &binary, {}, "relu(cast((a + b) * DEQSCALE)); on 2201 it overwrites the scratch area",
     "vadd, vconv and vrelu in turn; the sources are left as they were", scaled_sum}),

    {vadds, "vadds", "Adds", &with_scalar, both(arithmetic), "a + s", nearest_even},
    {vmuls, "vmuls", "Muls", &with_scalar, both(arithmetic), "a * s", nearest_even},
    {vmaxs, "vmaxs", "Maxs", &with_scalar, both(arithmetic), "as vmax, with s for b"},
    {vmins, "vmins", "Mins", &with_scalar, both(arithmetic), "as vmin, with s for b"},
    {vlrelu, "vlrelu", "LeakyRelu", &with_scalar, both(floats), "a * s if the sign bit of a is set, else a"},
    reading_dst({vaxpy, "vaxpy", "Axpy", &with_scalar, both(floats), "a * s + d, rounded twice", {}, widening}),
    {vshl, "vshl", "ShiftLeft", &shift_left, only_2201({s16, u16, s32, u32}), "a shifted left; a signed type keeps its sign bit"},
    {vshr, "vshr", "ShiftRight", &shift_right, only_2201({s16, u16, s32, u32}),
     "a shifted right, arithmetically if signed; `round` then adds the last bit shifted out of a signed type", "a distance of 0 adds nothing"},

    {vabs, "vabs", "Abs", &unary, both(floats), "a with its sign cleared"},
    within(Tolerance::one_ulp, {vexp, "vexp", "Exp", &unary, both(floats), "e to the power a", correctly_rounded}),
    within(Tolerance::one_ulp, {vln, "vln", "Ln", &unary, both(floats), "the natural logarithm of a", correctly_rounded}),
    within(Tolerance::one_ulp, {vsqrt, "vsqrt", "Sqrt", &unary, both(floats), "the square root of a", correctly_rounded}),
    within(Tolerance::relative_2_to_minus_8, {vrec, "vrec", "Reciprocal", &unary, both(floats), "about 1 / a", estimate}),
    within(Tolerance::relative_2_to_minus_8, {vrsqrt, "vrsqrt", "Rsqrt", &unary, both(floats), "about 1 / sqrt(a)", estimate}),
    {vrelu, "vrelu", "Relu", &unary, both({f16, f32, s32}), "max(a, +0)"},
    {vnot, "vnot", "Not", &unary, both({s16, u16}), "NOT a"},
    {vconv, "vconv", "Cast", &cast, {}, "a, converted; f32 to f32 rounds to a whole number; s32 to f16 multiplies by DEQSCALE and ignores the mode",
     "overflow under a directed mode follows IEEE 754; f32 to f32 never gives -0; s32 to f16 works in f32; the even s4 lane is the low nibble", casts},
    {vconv_deqs162b8, "vconv_deqs162b8", "CastDequant", &dequantise, {},
     "a * scale + offset, clamped, into one half of each block. DEQSCALE holds scale, offset and sign or, with `by_table`, the block address of 16 such words",
     "the scale is truncated; the product is rounded to f32, then to the nearest even integer, before the offset is added", quantised},

    {vcmpv, "vcmpv", "Compare", &compare, {floats | TypeSet{s32}, floats},
     "a bit per lane, packed, whatever the mask; false on NaN, even for ne; s32 has eq only", "dst strides have no effect"},
    {vcmpvs, "vcmpvs", "Compares", &compare_scalar, {floats | TypeSet{s32}, floats}, "as vcmpv, with s for b", "dst strides have no effect"},
    {vcmp, "vcmp", "Compare (no dst)", &compare_to_register, both(floats), "one repeat into CMPMASK; inactive lanes keep their bits"},
    {vsel, "vsel", "Select", &select, both(floats),
     "a where the selector's bit is 1, else b or s. Mode 0 reuses the first repeat's bits and leaves them in CMPMASK; modes 1 and 2 overwrite CMPMASK and the scratch area",
     "bits move unchanged, even when saturating; what is left of CMPMASK is undefined"},
    {vsel_cmpmask, "vsel_cmpmask", "Select (no selector)", &select_by_register, both(floats),
     "as vsel, with CMPMASK holding the bits (mode 0), the scalar (mode 1, where b is the selector) or the selector's UB address (mode 2)"},
    untyped({set_cmpmask, "set_cmpmask", "SetCmpMask", &to_compare_mask, always, "CMPMASK = 16 bytes of a", "the length"}),
    untyped({get_cmpmask, "get_cmpmask", "GetCmpMask", &from_compare_mask, always, "16 bytes of dst = CMPMASK", "the length"}),

    {vcadd, "vcadd", "WholeReduceSum", &sum_repeat, both(floats), "one sum per repeat, as a tree of neighbours", zero_lanes},
    {vcadd_acc, "vcadd_acc", "ReduceSum (count form)", &sum_to_register, only_2201(floats),
     "the repeats' sums, added one by one, for get_acc_val", "the accumulator has the element type and starts as the first sum"},
    {vcmax, "vcmax", "WholeReduceMax", &extreme_repeat, both(floats), "the maximum of each repeat and its lowest lane", extreme_ties},
    {vcmin, "vcmin", "WholeReduceMin", &extreme_repeat, both(floats), "the minimum of each repeat and its lowest lane", extreme_ties},
    {vcgadd, "vcgadd", "BlockReduceSum", &reduce_block, both(floats), "one sum per block, as a tree of neighbours", zero_lanes},
    {vcgmax, "vcgmax", "BlockReduceMax", &reduce_block, both(floats), "one maximum per block", "+0 is larger than -0"},
    {vcgmin, "vcgmin", "BlockReduceMin", &reduce_block, both(floats), "one minimum per block", "+0 is larger than -0"},
    {vcpadd, "vcpadd", "PairReduceSum", &reduce_pair, both(floats), "one sum per pair of neighbours", zero_lanes},

    {vector_dup, "vector_dup", "Duplicate", &fill, movable, "s"},
    through_scratch_on(Arch::v2002, {vbrcb, "vbrcb", "Brcb", &broadcast, movable, "block j of repeat r is filled with element 8r + j of a, whatever the mask"}),
    {vcopy, "vcopy", "Copy", &vector_copy, only_2201(b16_b32 | TypeSet{bf16}), "a; in Counter mode the count is that of each repeat"},
    {vpadding, "vpadding", "VectorPadding", &padding, only_2002(b16_b32), "for each block of a, the block of padding that would lie beside it",
     "every mode and side but edge on the left"},
    {vgather, "vgather", "Gather", &gather, movable, "the element of a at byte base + offset, with one u32 offset per lane", "inactive lanes have offsets too"},
    {vgatherb, "vgatherb", "Gatherb", &gather_block, only_2201({u16, u32}), "the block of a at a byte offset, with one u32 offset per block, whatever the mask"},
    {vscatter, "vscatter", "Scatter", &scatter, only_2002({u16, f16, u32, f32}), "each lane of a goes to byte base + offset of dst", "equal offsets are an error"},
    {vreducev2, "vreducev2", "GatherMask", &gather_mask, only_2201(b16_b32 | TypeSet{bf16}),
     "the lanes that a pattern keeps, packed; a count is that of each repeat", "dst beyond the last kept lane is unchanged"},
    {vreduce, "vreduce", "GatherMask", &gather_mask, only_2002(b16_b32),
     "the lanes that a pattern keeps, packed; a count is the total", "dst beyond the last kept lane is unchanged"},

    {vbi, "vbi", "BilinearInterpolation", &bilinear, only_2002({f16}),
     "for each repeat, the sum of `terms` repeats of a, gathered as by vgatherb, each times one weight of b or, with `by_block`, one for each block",
     "rounds after each product and each sum, first term first; inactive lanes have offsets too"},
    {vtranspose, "vtranspose", "Transpose", &transpose, both({f16, s16, u16}), "a, as 16 by 16 elements, transposed"},
    {scatter_vnchwconv, "scatter_vnchwconv", "TransDataTo5HD", &list_transpose, both(b16_b32 | TypeSet{s8, u8}),
     "16 listed blocks of a, transposed into 16 listed blocks of dst. A single repeat adds each `rep` once",
     "8-bit types leave the other half of a block unchanged; the last write to a block wins"},

    {vbitsort, "vbitsort", "Sort32, RpSort16", &sort, both(floats),
     "on 2201, 32 scores of a and 32 u32 indices of aux become records, by falling score; on 2002, 16 proposals of a are sorted. Equal scores keep their order",
     "NaN comes first, or last if its sign bit is set; the zeros are equal; a record's reserved bytes are 0"},
    {vmrgsort4, "vmrgsort4", "MrgSort, MrgSort4", &merge, both(floats),
     "two to four sorted lists of records in a, merged; with `suspend`, only until one runs out",
     "as vbitsort; on equal scores the lower list goes first; a list that is empty from the start suspends nothing"},
    {vconcat, "vconcat", "ProposalConcat", &proposal_field, only_2002(floats), "16 elements of a go to one field of 16 proposals", "the other fields are unchanged"},
    {vextract, "vextract", "ProposalExtract", &proposal_field, only_2002(floats), "one field of 16 proposals of a"},

    {reduce_sum, "reduce_sum", "ReduceSum", &full_sum, both(floats), "one sum, through a work buffer"},
    {reduce_max, "reduce_max", "ReduceMax", &full_extreme, both(floats), "one maximum and, with `index`, its offset in a, through a work buffer"},
    {reduce_min, "reduce_min", "ReduceMin", &full_extreme, both(floats), "one minimum and, with `index`, its offset in a, through a work buffer"},
    {create_vec_index, "create_vec_index", "CreateVecIndex", &index_ramp, both(arithmetic), "s, s + 1, s + 2 and so on; rounding accumulates"},

    {copy, "copy", "DataCopy", &block_copy, always, "whole blocks from GM to UB, UB to GM or UB to UB"},
    {copy_pad, "copy_pad", "DataCopyPad", &padded_copy, only_2201(whole_bytes),
     "bytes from GM to UB, padded to whole blocks, or from UB to GM. With no padding the filler is the first element", "that filler counts as undefined but with `pad=first`"},
    giving_result({get_value, "get_value", "GetValue", &scalar_load, both(whole_bytes), "`result` = one element"}),
    {set_value, "set_value", "SetValue", &scalar_store, both(whole_bytes), "one element = s"},
    untyped({dcci, "dcci", "DataCacheCleanAndInvalid", &cache_flush, always, "writes back and drops one line of the scalar unit's GM cache, or all"}),

    writing_mask(untyped({set_mask_count, "set_mask_count", "SetMaskCount", &bare, always, "Counter mode"})),
    writing_mask(untyped({set_mask_norm, "set_mask_norm", "SetMaskNorm", &bare, always, "Normal mode"})),
    writing_mask(untyped({set_vector_mask, "set_vector_mask", "SetVectorMask", &mask_write, always, "MASK = 128 lane bits, or the count for Counter mode"})),
    untyped({set_saturation, "set_saturation", "SetSaturationFlag", &saturation_write, only_2201(any_type), "turns one saturation mode on or off"}),
    {set_atomic, "set_atomic", "SetAtomicAdd, SetAtomicMax, SetAtomicMin", &atomic_write, {TypeSet{s8, s16, s32, f16, bf16, f32}, TypeSet{s16, f16, f32}},
     "later copies to GM combine with what is there; 2002 has add only", "integers wrap; cores take turns in ascending order"},
    untyped({set_atomic_none, "set_atomic_none", "DisableDmaAtomic", &bare, always, "later copies to GM overwrite"}),
    {set_pad_value, "set_pad_value", "SetPadValue", &scalar_write, only_2201({f16, bf16, f32, s8, u8, s16, u16, s32, u32}), "the pad register = s"},
    {set_deqscale, "set_deqscale", "SetDeqScale", &scalar_write, both({f16, u64}), "DEQSCALE = s"},
    giving_result(untyped({get_acc_val, "get_acc_val", "GetAccVal", &bare, only_2201(any_type), "`result` = the sum that vcadd_acc left"})),
    giving_result(untyped({get_max_min_cnt, "get_max_min_cnt", "GetReduceMaxMinCount", &bare, always,
             "`result` = the extreme over all repeats of the last vcmax or vcmin and, on 2201, from bit 32 its lane, counted across repeats"})),
    giving_result(untyped({get_vms4_sr, "get_vms4_sr", "GetMrgSortResult", &bare, always,
             "`result` = the records that the last vmrgsort4 took from each list, in 16 bits each", "it is set even without `suspend`"})),
    giving_result(untyped({get_rsvd_cnt, "get_rsvd_cnt", "GatherMask", &bare, always, "`result` = how many lanes the last vreduce or vreducev2 kept"})),

    untyped({set_flag, "set_flag", "SetFlag", &event, always, "sets a flag once earlier work on the first pipe is complete"}),
    untyped({wait_flag, "wait_flag", "WaitFlag", &event, always, "stalls the second pipe until the flag is set, and clears it"}),
    untyped({pipe_barrier, "pipe_barrier", "PipeBarrier", &barrier, always, "later work on a pipe, or on all, waits for earlier work there"}),
    untyped({sync_all, "sync_all", "SyncAll", &core_barrier, always, "drains every pipe and waits for every core, or for the first `cores`"}),
    untyped({signal_core, "signal_core", "CrossCoreSetFlag, IBSet, NotifyNextBlock", &core_signal, always,
             "adds a signal to a channel that all cores share, once earlier work on the pipe and on `s` is complete", "one instruction stands for all these calls"}),
    untyped({wait_core, "wait_core", "CrossCoreWaitFlag, IBWait, WaitPreBlock", &core_wait, always,
             "stalls `s` until the channel has a signal that this core has not seen; with `take`, no other core sees it afterwards", "one instruction stands for all these calls"}),

    untyped({init_buffer, "init_buffer", "InitBuffer", &new_buffer, always, "a buffer comes to be, undefined, in a queue or on its own"}),
    untyped({alloc_tensor, "alloc_tensor", "AllocTensor", &queue_event, always, "a queue hands out a free buffer; no operand means it had none"}),
    untyped({enque, "enque", "EnQue", &queue_event, always, "a buffer enters its queue"}),
    untyped({deque, "deque", "DeQue", &queue_event, always, "a buffer leaves its queue; no operand means it was empty"}),
    untyped({free_tensor, "free_tensor", "FreeTensor", &queue_event, always, "a buffer becomes free"}),
    untyped({reset_pipe, "reset_pipe", "TPipe::Reset, TPipe::Destroy", &buffer_range, always, "every buffer and event id of the core ends; with an operand, as for TBufPool::Reset, the buffers inside it merely cease to count as live"}),
    untyped({alloc_event, "alloc_event", "AllocEventID", &event, always, "an event id is reserved; id 8 means none was left"}),
    untyped({release_event, "release_event", "ReleaseEventID", &event, always, "an event id is free again"}),
}};
// clang-format on

static_assert(is_indexed_by(operations, &Operation::opcode));

}  // namespace vusim
