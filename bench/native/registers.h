#pragma once

#include <immintrin.h>

#include "bench/work.h"

namespace vusim::bench {

template <class T>
T get(const std::byte* from) {
  T value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}

void put(std::byte* to, auto value) { __builtin_memcpy(to, &value, sizeof value); }

/// Eight lanes of f32, and below of f16, as floats.
struct F32 {
  static constexpr std::size_t width = 4;
  static __m256 load(const std::byte* from, std::size_t lane) { return get<__m256>(from + width * lane); }
  static void store(std::byte* to, std::size_t lane, __m256 value) { put(to + width * lane, value); }
  static std::uint32_t first(__m256 value) { return _mm256_cvtsi256_si32(_mm256_castps_si256(value)); }
};

struct F16 {
  static constexpr std::size_t width = 2;
  static __m128i narrow(__m256 value) { return _mm256_cvtps_ph(value, _MM_FROUND_TO_NEAREST_INT); }
  static __m256 load(const std::byte* from, std::size_t lane) {
    return _mm256_cvtph_ps(get<__m128i>(from + width * lane));
  }
  static void store(std::byte* to, std::size_t lane, __m256 value) { put(to + width * lane, narrow(value)); }
  static std::uint16_t first(__m256 value) { return _mm_cvtsi128_si32(narrow(value)); }
};

}  // namespace vusim::bench
