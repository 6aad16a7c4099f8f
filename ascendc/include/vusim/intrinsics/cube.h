// The raw intrinsics of the cube unit. Libraries name them in inline functions, which are not templates, so
// each is refused only when the compiler makes code for a call of it.
#pragma once

#include <cstdint>

enum pad_t : std::uint8_t { PAD_NONE };

// clang-format off
enum QuantMode_t : std::uint8_t {
  NoQuant, F322F16, F322BF16, DEQF16, VDEQF16, QF322B8_PRE, VQF322B8_PRE, REQ8, VREQ8, QF322F16_PRE, VQF322F16_PRE,
  QF322BF16_PRE, VQF322BF16_PRE, QS322BF16_PRE, VQS322BF16_PRE, SHIFTS322S16, VSHIFTS322S16,
};

// NOLINTNEXTLINE(bugprone-reserved-identifier): the vendor's compiler has it
namespace __cce_scalar {
enum addr_cal_mode_t : std::uint8_t { inc, dec };
}
using __cce_scalar::addr_cal_mode_t;

#define VUSIM_CUBE(name) [[gnu::error("not supported by vusim: " #name)]] void name(...);

VUSIM_CUBE(mad) VUSIM_CUBE(mad_s4) VUSIM_CUBE(mad_sp)
VUSIM_CUBE(copy_gm_to_cbuf) VUSIM_CUBE(copy_gm_to_cbuf_multi_nd2nz_b8) VUSIM_CUBE(copy_gm_to_cbuf_multi_nd2nz_b16)
VUSIM_CUBE(copy_gm_to_cbuf_multi_nd2nz_b32s) VUSIM_CUBE(copy_cbuf_to_gm) VUSIM_CUBE(copy_cbuf_to_bt)
VUSIM_CUBE(copy_cbuf_to_fbuf) VUSIM_CUBE(copy_matrix_cc_to_cbuf) VUSIM_CUBE(copy_matrix_cc_to_gm)
VUSIM_CUBE(create_ca_matrix) VUSIM_CUBE(create_cb_matrix) VUSIM_CUBE(create_cbuf_matrix) VUSIM_CUBE(create_cbuf_matrix_bf16)
VUSIM_CUBE(load_gm_to_ca) VUSIM_CUBE(load_gm_to_cb) VUSIM_CUBE(load_gm_to_cbuf)
VUSIM_CUBE(load_cbuf_to_ca) VUSIM_CUBE(load_cbuf_to_ca_transpose) VUSIM_CUBE(img2colv2_cbuf_to_ca)
VUSIM_CUBE(load_cbuf_to_cb) VUSIM_CUBE(load_cbuf_to_cb_transpose) VUSIM_CUBE(img2colv2_cbuf_to_cb)
VUSIM_CUBE(set_fmatrix) VUSIM_CUBE(set_fmatrix_b) VUSIM_CUBE(set_fpc) VUSIM_CUBE(set_l3d_rpt) VUSIM_CUBE(set_nd_para)
VUSIM_CUBE(set_padding) VUSIM_CUBE(set_quant_pre) VUSIM_CUBE(set_intra_block) VUSIM_CUBE(wait_intra_block)

#undef VUSIM_CUBE
    // clang-format on
