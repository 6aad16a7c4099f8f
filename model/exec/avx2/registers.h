// This folder alone is compiled for AVX2, F16C and FMA. Its inline code all lies in a namespace of its own,
// and it instantiates nothing of the standard library's, so that none of it can reach a host without them.
#pragma once

#include <immintrin.h>

#include <type_traits>

#include "model/exec/lane_function.h"

namespace vusim::avx2 {

using Eight = float __attribute__((vector_size(32)));
// Unsigned, so that the operators wrap.
using Shorts = std::uint16_t __attribute__((vector_size(32)));
using Words = std::uint32_t __attribute__((vector_size(32)));
using SignedShorts = std::int16_t __attribute__((vector_size(32)));
using SignedWords = std::int32_t __attribute__((vector_size(32)));

/// The same bits as another kind of register.
template <class To = __m256i>
To as(auto from) {
  return reinterpret_cast<To>(from);
}

inline constexpr int nearest = _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC;

inline __m128i load_128(const std::byte* from) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
}
inline __m256i load_256(const std::byte* from) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
}
inline void store_128(std::byte* to, __m128i value) {
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to), value);
}
inline void store_256(std::byte* to, __m256i value) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), value);
}
inline __m128i low_half(__m256i a) { return _mm256_castsi256_si128(a); }
inline __m128i high_half(__m256i a) { return _mm256_extracti128_si256(a, 1); }

inline __m256 all_of(std::uint32_t bits) { return as<__m256>(_mm256_set1_epi32(static_cast<int>(bits))); }
inline __m256 is_nan(__m256 a, __m256 b) { return _mm256_cmp_ps(a, b, _CMP_UNORD_Q); }
inline __m256 nan_as_zero(__m256 a) { return _mm256_andnot_ps(is_nan(a, a), a); }
/// A NaN stays one.
inline __m256 clamp(__m256 a, float lowest, float highest) {
  return _mm256_min_ps(_mm256_set1_ps(highest), _mm256_max_ps(_mm256_set1_ps(lowest), a));
}

/// Saturates, or gives every NaN the one pattern.
template <bool saturating>
__m256 settle(__m256 a, float largest) {
  return saturating ? clamp(nan_as_zero(a), -largest, largest)
                    : _mm256_blendv_ps(a, all_of(0x7FFFFFFF), is_nan(a, a));
}

/// Unrolled, with no remainder: `bytes` is a multiple of `step * steps_in_turn`.
template <std::size_t step, std::size_t steps_in_turn>
[[gnu::always_inline]] inline void for_each_step(std::size_t bytes, auto visit) {
  for (std::size_t at = 0; at < bytes; at += step * steps_in_turn) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < steps_in_turn; ++i) visit(at + i * step);
  }
}

/// Eight lanes of f16 or f32, as floats.
template <std::size_t width, bool saturating>
struct Floats {
  using Value = Eight;
  static constexpr bool floating = true;
  static constexpr std::size_t element_bytes = width;
  static constexpr std::size_t step_bytes = 8 * width;

  explicit Floats(const LaneOperation& /*operation*/) {}

  static Value splat(std::uint64_t bits) {
    return width == 4 ? all_of(bits) : _mm256_cvtph_ps(_mm_set1_epi16(static_cast<short>(bits)));
  }
  static Value load(const std::byte* from) {
    return width == 4 ? as<__m256>(load_256(from)) : _mm256_cvtph_ps(load_128(from));
  }
  /// The even or the odd ones of sixteen lanes.
  template <bool odd>
  static Value load_alternate(const std::byte* from) {
    if constexpr (width == 4) {
      const auto* floats = reinterpret_cast<const float*>(from);
      return _mm256_shuffle_ps(_mm256_loadu2_m128(floats + 8, floats),
                               _mm256_loadu2_m128(floats + 12, floats + 4), odd ? 0xDD : 0x88);
    } else {
      const __m128i evens_first = _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15);
      const __m128i low = _mm_shuffle_epi8(load_128(from), evens_first);
      const __m128i high = _mm_shuffle_epi8(load_128(from + 16), evens_first);
      return _mm256_cvtph_ps(odd ? _mm_unpackhi_epi64(low, high) : _mm_unpacklo_epi64(low, high));
    }
  }
  static Value settled(Value a) { return settle<saturating>(a, width == 4 ? __FLT_MAX__ : 65504); }
  static void store_as_is(std::byte* to, Value a) {
    width == 4 ? store_256(to, as(a)) : store_128(to, _mm256_cvtps_ph(a, nearest));
  }
  static void store(std::byte* to, Value a) { store_as_is(to, settled(a)); }
  /// Stores `result(offset)` throughout. NaNs are rare, so they are only noted, and given their pattern
  /// afterwards.
  [[gnu::always_inline]] static void store_all(std::byte* to, std::size_t bytes, auto result) {
    __m256 nans{};
    for_each_step<2 * step_bytes, 2>(bytes, [&](std::size_t at) {
      const Value first = result(at);
      const Value second = result(at + step_bytes);
      // A sum of products keeps any NaN in one instruction, but those of f32 could be subnormal, and slow.
      if constexpr (!saturating)
        nans = width == 2 ? _mm256_fmadd_ps(first, second, nans) : _mm256_or_ps(nans, is_nan(first, second));
      store_as_is(to + at, saturating ? settled(first) : first);
      store_as_is(to + at + step_bytes, saturating ? settled(second) : second);
    });
    if (_mm256_movemask_ps(is_nan(nans, nans)) == 0) return;
    for (std::size_t at = 0; at < bytes; at += step_bytes) store(to + at, load(to + at));
  }
  static Value rounded(Value a) {
    return width == 4 ? settled(a) : _mm256_cvtph_ps(_mm256_cvtps_ph(settled(a), nearest));
  }

  // The host gives its second operand for two zeros, so asking both ways and merging the signs orders them.
  static Value max(Value a, Value b) {
    return _mm256_or_ps(_mm256_and_ps(_mm256_max_ps(a, b), _mm256_max_ps(b, a)), is_nan(a, b));
  }
  static Value min(Value a, Value b) {
    return _mm256_or_ps(_mm256_or_ps(_mm256_min_ps(a, b), _mm256_min_ps(b, a)), is_nan(a, b));
  }
  static Value abs(Value a) { return _mm256_and_ps(a, all_of(0x7FFFFFFF)); }
  static Value sqrt(Value a) { return _mm256_sqrt_ps(a); }
  static Value by_sign(Value a, Value if_set, Value if_clear) {
    return _mm256_blendv_ps(if_clear, if_set, a);
  }
};

/// A block of wrapping 16- or 32-bit integers. Only signed types have a max and a min.
template <std::size_t width>
struct Integers {
  using Value = std::conditional_t<width == 2, Shorts, Words>;
  using Signed = std::conditional_t<width == 2, SignedShorts, SignedWords>;
  static constexpr bool floating = false;
  static constexpr std::size_t element_bytes = width;
  static constexpr std::size_t step_bytes = 32;

  explicit Integers(const LaneOperation& /*operation*/) {}

  static Value splat(std::uint64_t bits) {
    return as<Value>(width == 2 ? _mm256_set1_epi16(static_cast<short>(bits))
                                : _mm256_set1_epi32(static_cast<int>(bits)));
  }
  static Value load(const std::byte* from) { return as<Value>(load_256(from)); }
  static void store(std::byte* to, Value a) { store_256(to, as(a)); }
  [[gnu::always_inline]] static void store_all(std::byte* to, std::size_t bytes, auto result) {
    for_each_step<step_bytes, 4>(bytes, [&](std::size_t at) { store(to + at, result(at)); });
  }
  static Value rounded(Value a) { return a; }
  static Value max(Value a, Value b) {
    return as<Value>(width == 2 ? _mm256_max_epi16(as(a), as(b)) : _mm256_max_epi32(as(a), as(b)));
  }
  static Value min(Value a, Value b) {
    return as<Value>(width == 2 ? _mm256_min_epi16(as(a), as(b)) : _mm256_min_epi32(as(a), as(b)));
  }
};

// Each is null for what only the portable code does.
LaneFunction find_cast(const LaneOperation& operation);
LaneFunction find_exp_or_ln(const LaneOperation& operation);

}  // namespace vusim::avx2
