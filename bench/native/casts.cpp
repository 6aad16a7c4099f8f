// These loops take the short cuts that their data allows: no NaN, no overflow and no subnormal result.
#include "bench/native/registers.h"

namespace vusim::bench {
namespace {

using Words = std::int32_t __attribute__((vector_size(32)));

/// The first four are the host's own.
enum Mode : std::uint8_t { nearest, down, up, inward, away, odd };

__m128i packed(__m256i words) {
  return _mm_packs_epi32(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
}

template <Mode mode>
__m256i rounded(__m256 a) {
  if constexpr (mode == nearest) return _mm256_cvtps_epi32(a);
  if constexpr (mode == down || mode == up) a = _mm256_round_ps(a, mode | _MM_FROUND_NO_EXC);
  if constexpr (mode == away)
    a += _mm256_or_ps(_mm256_and_ps(a, _mm256_set1_ps(-0.0F)), _mm256_set1_ps(0.49999997F));
  return _mm256_cvttps_epi32(a);
}

template <Mode mode>
void f32_to_f16(Arrays x) {
  for (std::size_t lane = 0; lane < x.elements; lane += 8) {
    auto bits = get<Words>(x.a + 4 * lane);
    if constexpr (mode == away) bits |= 1;
    if constexpr (mode == odd) bits |= (bits & 0x1FFF) + 0x1FFF;
    constexpr int host_mode = mode == away ? nearest : mode == odd ? inward : mode;
    put(x.dst + 2 * lane, _mm256_cvtps_ph(reinterpret_cast<__m256>(bits), host_mode));
  }
}

template <Mode mode>
void f32_to_bf16(Arrays x) {
  for (std::size_t lane = 0; lane < x.elements; lane += 8) {
    auto bits = get<Words>(x.a + 4 * lane);
    if constexpr (mode == nearest) bits += 0x7FFF + (bits >> 16 & 1);
    if constexpr (mode == away) bits += 0x8000;
    if constexpr (mode == down || mode == up) bits += (mode == down ? bits < 0 : bits >= 0) & 0xFFFF;
    put(x.dst + 2 * lane, packed(reinterpret_cast<__m256i>(bits >> 16)));
  }
}

template <Mode mode>
void f32_to_s32(Arrays x) {
  for (std::size_t lane = 0; lane < x.elements; lane += 8)
    put(x.dst + 4 * lane, rounded<mode>(F32::load(x.a, lane)));
}

template <Mode mode>
void s32_to_f32(Arrays x) {
  const unsigned control = _mm_getcsr();
  _mm_setcsr(control | mode << 13);
  for (std::size_t lane = 0; lane < x.elements; lane += 8)
    F32::store(x.dst, lane, _mm256_cvtepi32_ps(get<__m256i>(x.a + 4 * lane)));
  _mm_setcsr(control);
}

void s32_to_f32_away(Arrays x) {
  const __m256d lowest_bit = _mm256_castsi256_pd(_mm256_set1_epi64x(1));
  for (std::size_t at = 0; at < 4 * x.elements; at += 16)
    put(x.dst + at, _mm256_cvtpd_ps(_mm256_or_pd(_mm256_cvtepi32_pd(get<__m128i>(x.a + at)), lowest_bit)));
}

template <bool is_signed, Mode mode>
void f16_to_bytes(Arrays x) {
  for (std::size_t lane = 0; lane < x.elements; lane += 16) {
    const __m128i low = packed(rounded<mode>(F16::load(x.a, lane)));
    const __m128i high = packed(rounded<mode>(F16::load(x.a, lane + 8)));
    put(x.dst + lane, is_signed ? _mm_packs_epi16(low, high) : _mm_packus_epi16(low, high));
  }
}

template <bool is_signed>
void bytes_to_f16(Arrays x) {
  for (std::size_t lane = 0; lane < x.elements; lane += 8) {
    const __m128i bytes = _mm_loadu_si64(x.a + lane);
    F16::store(x.dst, lane,
               _mm256_cvtepi32_ps(is_signed ? _mm256_cvtepi8_epi32(bytes) : _mm256_cvtepu8_epi32(bytes)));
  }
}

void f16_to_f32(Arrays x) {
  for (std::size_t lane = 0; lane < x.elements; lane += 8) F32::store(x.dst, lane, F16::load(x.a, lane));
}

void bf16_to_f32(Arrays x) {
  for (std::size_t lane = 0; lane < x.elements; lane += 8)
    put(x.dst + 4 * lane, _mm256_slli_epi32(_mm256_cvtepu16_epi32(get<__m128i>(x.a + 2 * lane)), 16));
}

constexpr Work table[]{
    {"f32 to f16, rint", "vconv.f32.f16 d, a, round=rint", f32_to_f16<nearest>},
    {"f32 to f16, floor", "vconv.f32.f16 d, a, round=floor", f32_to_f16<down>},
    {"f32 to f16, ceil", "vconv.f32.f16 d, a, round=ceil", f32_to_f16<up>},
    {"f32 to f16, trunc", "vconv.f32.f16 d, a, round=trunc", f32_to_f16<inward>},
    {"f32 to f16, round", "vconv.f32.f16 d, a, round=round", f32_to_f16<away>},
    {"f32 to f16, odd", "vconv.f32.f16 d, a, round=odd", f32_to_f16<odd>},
    {"f16 to f32", "vconv.f16.f32 d, a", f16_to_f32},
    {"f32 to bf16, rint", "vconv.f32.bf16 d, a, round=rint", f32_to_bf16<nearest>},
    {"f32 to bf16, floor", "vconv.f32.bf16 d, a, round=floor", f32_to_bf16<down>},
    {"f32 to bf16, ceil", "vconv.f32.bf16 d, a, round=ceil", f32_to_bf16<up>},
    {"f32 to bf16, trunc", "vconv.f32.bf16 d, a, round=trunc", f32_to_bf16<inward>},
    {"f32 to bf16, round", "vconv.f32.bf16 d, a, round=round", f32_to_bf16<away>},
    {"bf16 to f32", "vconv.bf16.f32 d, a", bf16_to_f32},
    {"f32 to s32, rint", "vconv.f32.s32 d, a, round=rint", f32_to_s32<nearest>},
    {"f32 to s32, floor", "vconv.f32.s32 d, a, round=floor", f32_to_s32<down>},
    {"f32 to s32, ceil", "vconv.f32.s32 d, a, round=ceil", f32_to_s32<up>},
    {"f32 to s32, trunc", "vconv.f32.s32 d, a, round=trunc", f32_to_s32<inward>},
    {"f32 to s32, round", "vconv.f32.s32 d, a, round=round", f32_to_s32<away>},
    {"s32 to f32, rint", "vconv.s32.f32 d, a, round=rint", s32_to_f32<nearest>, Data::bits},
    {"s32 to f32, floor", "vconv.s32.f32 d, a, round=floor", s32_to_f32<down>, Data::bits},
    {"s32 to f32, ceil", "vconv.s32.f32 d, a, round=ceil", s32_to_f32<up>, Data::bits},
    {"s32 to f32, trunc", "vconv.s32.f32 d, a, round=trunc", s32_to_f32<inward>, Data::bits},
    {"s32 to f32, round", "vconv.s32.f32 d, a, round=round", s32_to_f32_away, Data::bits},
    {"f16 to s8, rint", "vconv.f16.s8 d, a, round=rint", f16_to_bytes<true, nearest>},
    {"f16 to s8, floor", "vconv.f16.s8 d, a, round=floor", f16_to_bytes<true, down>},
    {"f16 to s8, ceil", "vconv.f16.s8 d, a, round=ceil", f16_to_bytes<true, up>},
    {"f16 to s8, trunc", "vconv.f16.s8 d, a, round=trunc", f16_to_bytes<true, inward>},
    {"f16 to s8, round", "vconv.f16.s8 d, a, round=round", f16_to_bytes<true, away>},
    {"f16 to u8, rint", "vconv.f16.u8 d, a, round=rint", f16_to_bytes<false, nearest>},
    {"f16 to u8, floor", "vconv.f16.u8 d, a, round=floor", f16_to_bytes<false, down>},
    {"f16 to u8, ceil", "vconv.f16.u8 d, a, round=ceil", f16_to_bytes<false, up>},
    {"f16 to u8, trunc", "vconv.f16.u8 d, a, round=trunc", f16_to_bytes<false, inward>},
    {"f16 to u8, round", "vconv.f16.u8 d, a, round=round", f16_to_bytes<false, away>},
    {"s8 to f16", "vconv.s8.f16 d, a", bytes_to_f16<true>, Data::bits},
    {"u8 to f16", "vconv.u8.f16 d, a", bytes_to_f16<false>, Data::bits},
};

}  // namespace

constexpr std::span<const Work> cast_works = table;

}  // namespace vusim::bench
