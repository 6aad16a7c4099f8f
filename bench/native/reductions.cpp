// These loops add in float, in whatever order suits the host, and know nothing of NaNs or signed zeros.
#include "bench/native/registers.h"

namespace vusim::bench {
namespace {

__m256 add(__m256 a, __m256 b) { return a + b; }
__m256 max(__m256 a, __m256 b) { return _mm256_max_ps(a, b); }
__m256 min(__m256 a, __m256 b) { return _mm256_min_ps(a, b); }

template <class T, auto op, bool with_index = false>
void whole(Arrays x) {
  constexpr std::size_t lanes = 256 / T::width;
  for (std::size_t first = 0; first < x.elements; first += lanes) {
    __m256 even = T::load(x.a, first);
    __m256 odd = T::load(x.a, first + 8);
    for (std::size_t lane = 16; lane < lanes; lane += 16) {
      even = op(even, T::load(x.a, first + lane));
      odd = op(odd, T::load(x.a, first + lane + 8));
    }
    __m256 all = op(even, odd);
    all = op(all, _mm256_permute2f128_ps(all, all, 1));
    all = op(all, _mm256_permute_ps(all, 0x4E));
    all = op(all, _mm256_permute_ps(all, 0xB1));
    const auto result = T::first(all);
    put(x.dst, result);
    x.dst += T::width;
    if constexpr (with_index) {
      std::uint64_t equal[2]{};
#pragma GCC unroll 16
      for (std::size_t lane = 0; lane < lanes; lane += 8) {
        const std::uint64_t bits =
            _mm256_movemask_ps(_mm256_cmp_ps(T::load(x.a, first + lane), all, _CMP_EQ_OQ));
        equal[lane / 64] |= bits << lane % 64;
      }
      put(x.dst, static_cast<decltype(result)>(equal[0] != 0 ? __builtin_ctzll(equal[0])
                                                             : 64 + __builtin_ctzll(equal[1])));
      x.dst += T::width;
    }
  }
}

/// Combines neighbours within each half of the registers.
template <auto op>
__m256 neighbours(__m256 a, __m256 b) {
  return op(_mm256_shuffle_ps(a, b, 0x88), _mm256_shuffle_ps(a, b, 0xDD));
}

template <class T, auto op>
void blocks(Arrays x) {
  constexpr std::size_t lanes = 32 / T::width;
  for (std::size_t first = 0; first < x.elements / lanes; first += 8) {
    const auto block = [&](std::size_t index) {
      const __m256 low = T::load(x.a, (first + index) * lanes);
      return lanes == 8 ? low : op(low, T::load(x.a, (first + index) * lanes + 8));
    };
    const __m256 low = neighbours<op>(neighbours<op>(block(0), block(1)), neighbours<op>(block(2), block(3)));
    const __m256 high =
        neighbours<op>(neighbours<op>(block(4), block(5)), neighbours<op>(block(6), block(7)));
    T::store(x.dst, first,
             op(_mm256_permute2f128_ps(low, high, 0x20), _mm256_permute2f128_ps(low, high, 0x31)));
  }
}

template <class T>
void pairs(Arrays x) {
  for (std::size_t lane = 0; lane < x.elements; lane += 16) {
    const __m256d sums = _mm256_castps_pd(neighbours<add>(T::load(x.a, lane), T::load(x.a, lane + 8)));
    T::store(x.dst, lane / 2, _mm256_castpd_ps(_mm256_permute4x64_pd(sums, 0xD8)));
  }
}

constexpr Work table[]{
    {"f32 repeat sum", "vcadd.f32 d, a", whole<F32, add>, Data::digits},
    {"f16 repeat sum", "vcadd.f16 d, a", whole<F16, add>, Data::digits},
    {"f32 repeat max", "vcmax.f32 d, a, order=value", whole<F32, max>},
    {"f16 repeat max", "vcmax.f16 d, a, order=value", whole<F16, max>},
    {"f32 repeat min", "vcmin.f32 d, a, order=value", whole<F32, min>},
    {"f16 repeat min", "vcmin.f16 d, a, order=value", whole<F16, min>},
    {"f32 repeat max and index", "vcmax.f32 d, a", whole<F32, max, true>},
    {"f16 repeat max and index", "vcmax.f16 d, a", whole<F16, max, true>},
    {"f32 repeat min and index", "vcmin.f32 d, a", whole<F32, min, true>},
    {"f16 repeat min and index", "vcmin.f16 d, a", whole<F16, min, true>},
    {"f32 block sum", "vcgadd.f32 d, a", blocks<F32, add>, Data::digits},
    {"f16 block sum", "vcgadd.f16 d, a", blocks<F16, add>, Data::digits},
    {"f32 block max", "vcgmax.f32 d, a", blocks<F32, max>},
    {"f16 block max", "vcgmax.f16 d, a", blocks<F16, max>},
    {"f32 block min", "vcgmin.f32 d, a", blocks<F32, min>},
    {"f16 block min", "vcgmin.f16 d, a", blocks<F16, min>},
    {"f32 pair sum", "vcpadd.f32 d, a", pairs<F32>},
    {"f16 pair sum", "vcpadd.f16 d, a", pairs<F16>},
};

}  // namespace

constexpr std::span<const Work> reduction_works = table;

}  // namespace vusim::bench
