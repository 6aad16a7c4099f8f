#include "bench/native/registers.h"

namespace vusim::bench {
namespace {

template <class T, bool with_scalar>
void less(Arrays x) {
  for (std::size_t byte = 0; byte < x.elements / 8; ++byte) {
    const __m256 b = with_scalar ? _mm256_set1_ps(2) : T::load(x.b, 8 * byte);
    x.dst[byte] =
        static_cast<std::byte>(_mm256_movemask_ps(_mm256_cmp_ps(T::load(x.a, 8 * byte), b, _CMP_LT_OQ)));
  }
}

/// All ones in the lanes of a block whose bits are set.
template <class T>
__m256i expanded(const std::byte* bits, std::size_t block) {
  if constexpr (T::width == 4) {
    const __m256i lanes = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    return _mm256_cmpeq_epi32(_mm256_set1_epi8(get<char>(bits + block)) & lanes, lanes);
  } else {
    const __m256i lanes =
        _mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, -32768);
    return _mm256_cmpeq_epi16(_mm256_set1_epi16(get<short>(bits + 2 * block)) & lanes, lanes);
  }
}

template <class T, int mode>
void select(Arrays x) {
  const __m256i two = T::width == 4 ? _mm256_set1_epi32(0x40000000) : _mm256_set1_epi16(0x4000);
  __m256i first_masks[8];
  for (std::size_t block = 0; block < 8; ++block) first_masks[block] = expanded<T>(x.selector, block);
  for (std::size_t block = 0; block < x.elements * T::width / 32; ++block) {
    const std::size_t at = 32 * block;
    put(x.dst + at, _mm256_blendv_epi8(mode == 1 ? two : get<__m256i>(x.b + at), get<__m256i>(x.a + at),
                                       mode == 0 ? first_masks[block % 8] : expanded<T>(x.selector, block)));
  }
}

constexpr Work table[]{
    {"f32 compare", "vcmpv.f32 d, a, b, cmp=lt", less<F32, false>},
    {"f16 compare", "vcmpv.f16 d, a, b, cmp=lt", less<F16, false>},
    {"f32 compare with a scalar", "vcmpvs.f32 d, a, 2, cmp=lt", less<F32, true>},
    {"f16 compare with a scalar", "vcmpvs.f16 d, a, 2, cmp=lt", less<F16, true>},
    {"f32 select, same bits", "vsel.f32 d, s, a, b, mode=0", select<F32, 0>},
    {"f16 select, same bits", "vsel.f16 d, s, a, b, mode=0", select<F16, 0>},
    {"f32 select, tensor or scalar", "vsel.f32 d, s, a, 2, mode=1", select<F32, 1>},
    {"f16 select, tensor or scalar", "vsel.f16 d, s, a, 2, mode=1", select<F16, 1>},
    {"f32 select, two tensors", "vsel.f32 d, s, a, b, mode=2", select<F32, 2>},
    {"f16 select, two tensors", "vsel.f16 d, s, a, b, mode=2", select<F16, 2>},
};

}  // namespace

constexpr std::span<const Work> choice_works = table;

}  // namespace vusim::bench
