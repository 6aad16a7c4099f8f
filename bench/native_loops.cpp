#include "bench/native_loops.h"

#include <immintrin.h>

namespace vusim::bench {

void native_add_f32(std::byte* dst, const std::byte* a, const std::byte* b, std::size_t bytes) {
  const auto load = [](const std::byte* from) {
    return _mm256_loadu_ps(reinterpret_cast<const float*>(from));
  };
  for (std::size_t at = 0; at < bytes; at += 32)
    _mm256_storeu_ps(reinterpret_cast<float*>(dst + at), _mm256_add_ps(load(a + at), load(b + at)));
}

void native_add_f16(std::byte* dst, const std::byte* a, const std::byte* b, std::size_t bytes) {
  const auto load = [](const std::byte* from) {
    return _mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
  };
  for (std::size_t at = 0; at < bytes; at += 16) {
    _mm_storeu_si128(reinterpret_cast<__m128i*>(dst + at),
                     _mm256_cvtps_ph(_mm256_add_ps(load(a + at), load(b + at)), _MM_FROUND_TO_NEAREST_INT));
  }
}

void native_and_s16(std::byte* dst, const std::byte* a, const std::byte* b, std::size_t bytes) {
  const auto load = [](const std::byte* from) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
  };
  for (std::size_t at = 0; at < bytes; at += 32)
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(dst + at), _mm256_and_si256(load(a + at), load(b + at)));
}

}  // namespace vusim::bench
