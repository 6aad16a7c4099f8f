// The one file that is compiled for AVX2 and F16C. All that it instantiates has internal linkage, so none of
// its code can reach a host without them.
#include "model/exec/element_functions.h"

#ifdef __AVX2__
#include <immintrin.h>

namespace vusim {
namespace {

constexpr int nearest = _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC;

__m128i load_128(const std::byte* from) { return _mm_loadu_si128(reinterpret_cast<const __m128i*>(from)); }
__m256i load_256(const std::byte* from) { return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)); }
void store_128(std::byte* to, __m128i value) { _mm_storeu_si128(reinterpret_cast<__m128i*>(to), value); }
void store_256(std::byte* to, __m256i value) { _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), value); }

__m256 all_of(std::uint32_t bits) { return _mm256_castsi256_ps(_mm256_set1_epi32(static_cast<int>(bits))); }
__m256 is_nan(__m256 a, __m256 b) { return _mm256_cmp_ps(a, b, _CMP_UNORD_Q); }
__m256 nan_as_zero(__m256 a) { return _mm256_andnot_ps(is_nan(a, a), a); }
__m256 clamp(__m256 a, float lowest, float highest) {
  return _mm256_min_ps(_mm256_max_ps(a, _mm256_set1_ps(lowest)), _mm256_set1_ps(highest));
}

/// Eight lanes of f16 or f32, as floats.
template <std::size_t width, bool saturating>
struct Floats {
  using Value = float __attribute__((vector_size(32)));
  static constexpr bool floating = true;
  static constexpr std::size_t element_bytes = width;
  static constexpr std::size_t step_bytes = 8 * width;

  explicit Floats(const LaneOperation& /*operation*/) {}

  static Value splat(std::uint64_t bits) {
    return width == 4 ? all_of(bits) : _mm256_cvtph_ps(_mm_set1_epi16(static_cast<short>(bits)));
  }
  static Value load(const std::byte* from) {
    return width == 4 ? _mm256_castsi256_ps(load_256(from)) : _mm256_cvtph_ps(load_128(from));
  }
  /// Saturates, or gives every NaN the one pattern.
  static Value settled(Value a) {
    constexpr float largest = width == 4 ? __FLT_MAX__ : 65504;
    return saturating ? clamp(nan_as_zero(a), -largest, largest)
                      : _mm256_blendv_ps(a, all_of(0x7FFFFFFF), is_nan(a, a));
  }
  template <int mode = nearest>
  static void store(std::byte* to, Value a) {
    if constexpr (width == 4) {
      store_256(to, _mm256_castps_si256(settled(a)));
    } else {
      store_128(to, _mm256_cvtps_ph(settled(a), mode));
    }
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

using Halves = Floats<2, false>;
using Singles = Floats<4, false>;

// Unsigned, so that the operators wrap.
using Shorts = std::uint16_t __attribute__((vector_size(32)));
using Words = std::uint32_t __attribute__((vector_size(32)));

/// A block of wrapping 16- or 32-bit integers. Only signed types have a max and a min.
template <std::size_t width>
struct Integers {
  using Value = std::conditional_t<width == 2, Shorts, Words>;
  static constexpr bool floating = false;
  static constexpr std::size_t element_bytes = width;
  static constexpr std::size_t step_bytes = 32;

  explicit Integers(const LaneOperation& /*operation*/) {}

  static Value of(__m256i a) { return reinterpret_cast<Value>(a); }
  static __m256i raw(Value a) { return reinterpret_cast<__m256i>(a); }

  static Value splat(std::uint64_t bits) {
    return of(width == 2 ? _mm256_set1_epi16(static_cast<short>(bits))
                         : _mm256_set1_epi32(static_cast<int>(bits)));
  }
  static Value load(const std::byte* from) { return of(load_256(from)); }
  static void store(std::byte* to, Value a) { store_256(to, raw(a)); }
  static Value rounded(Value a) { return a; }
  static Value max(Value a, Value b) {
    return of(width == 2 ? _mm256_max_epi16(raw(a), raw(b)) : _mm256_max_epi32(raw(a), raw(b)));
  }
  static Value min(Value a, Value b) {
    return of(width == 2 ? _mm256_min_epi16(raw(a), raw(b)) : _mm256_min_epi32(raw(a), raw(b)));
  }
};

template <class Math, int predicate>
void compare(const LaneOperation& operation, const LaneArrays& arrays) {
  const auto [dst, a, b, lanes, selector] = arrays;
  const __m256 scalar = Math::splat(operation.scalar);
  for (std::size_t byte = 0; byte < lanes / 8; ++byte) {
    const std::size_t at = byte * Math::step_bytes;
    const __m256 holds =
        _mm256_cmp_ps(Math::load(a + at), b != nullptr ? Math::load(b + at) : scalar, predicate);
    dst[byte] = static_cast<std::byte>(_mm256_movemask_ps(holds));
  }
}

template <class Math>
LaneFunction find_compare(CompareMode mode) {
  switch (mode) {
    case CompareMode::lt: return compare<Math, _CMP_LT_OQ>;
    case CompareMode::gt: return compare<Math, _CMP_GT_OQ>;
    case CompareMode::eq: return compare<Math, _CMP_EQ_OQ>;
    case CompareMode::le: return compare<Math, _CMP_LE_OQ>;
    case CompareMode::ge: return compare<Math, _CMP_GE_OQ>;
    case CompareMode::ne: break;
  }
  return compare<Math, _CMP_NEQ_OQ>;
}

template <std::size_t width>
void select(const LaneOperation& operation, const LaneArrays& arrays) {
  using Math = Integers<width>;
  constexpr std::size_t per_block = 32 / width;
  const auto [dst, a, b, lanes, selector] = arrays;
  const auto scalar = Math::splat(operation.scalar);
  typename Math::Value lane_bits{};
  for (std::size_t lane = 0; lane < per_block; ++lane) lane_bits[lane] = 1U << lane;
  for (std::size_t block = 0; block < lanes / per_block; ++block) {
    std::uint16_t bits = 0;
    __builtin_memcpy(&bits, selector + block * per_block / 8, per_block / 8);
    const std::size_t at = block * 32;
    const auto otherwise = b != nullptr ? Math::load(b + at) : scalar;
    Math::store(dst + at, (Math::splat(bits) & lane_bits) != 0 ? Math::load(a + at) : otherwise);
  }
}

/// Eight lanes as floats: exactly, but for s32, which rounds to nearest even.
template <ElementType type>
__m256 load_as_floats(const std::byte* from, std::size_t lane) {
  using enum ElementType;
  if constexpr (type == f16) return Halves::load(from + 2 * lane);
  if constexpr (type == f32) return Singles::load(from + 4 * lane);
  if constexpr (type == s32) return _mm256_cvtepi32_ps(load_256(from + 4 * lane));
  if constexpr (type == s16) return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(load_128(from + 2 * lane)));
  const __m128i bytes = _mm_loadu_si64(from + lane);
  return _mm256_cvtepi32_ps(type == s8 ? _mm256_cvtepi8_epi32(bytes) : _mm256_cvtepu8_epi32(bytes));
}

/// Clamps whole numbers to an integer type.
template <ElementType type>
void store_as_integers(std::byte* to, std::size_t lane, __m256 whole) {
  using enum ElementType;
  if constexpr (type == s32) {
    // The host gives the lowest integer for any overflow, which flipped is the highest.
    const __m256i too_high = _mm256_castps_si256(_mm256_cmp_ps(whole, _mm256_set1_ps(0x1p31F), _CMP_GE_OQ));
    store_256(to + 4 * lane, _mm256_xor_si256(_mm256_cvttps_epi32(whole), too_high));
  } else {
    const __m256i words = _mm256_cvttps_epi32(clamp(whole, -32768, 32767));
    const __m128i shorts = _mm_packs_epi32(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
    if constexpr (type == s16) return store_128(to + 2 * lane, shorts);
    _mm_storeu_si64(to + lane,
                    type == s8 ? _mm_packs_epi16(shorts, shorts) : _mm_packus_epi16(shorts, shorts));
  }
}

template <ElementType from, ElementType to, int mode>
void cast(const LaneOperation& operation, const LaneArrays& arrays) {
  const auto [dst, a, b, lanes, selector] = arrays;
  const bool saturating = operation.saturation.half;
  for (std::size_t lane = 0; lane < lanes; lane += 8) {
    const __m256 value = load_as_floats<from>(a, lane);
    if constexpr (to == ElementType::f32) {
      Singles::store(dst + 4 * lane, value);
    } else if constexpr (to == ElementType::f16) {
      saturating ? Floats<2, true>::store<mode>(dst + 2 * lane, value)
                 : Halves::store<mode>(dst + 2 * lane, value);
    } else {
      store_as_integers<to>(dst, lane, _mm256_round_ps(nan_as_zero(value), mode));
    }
  }
}

template <ElementType from, ElementType to>
LaneFunction find_cast_in_mode(RoundMode mode) {
  switch (mode) {
    case RoundMode::none:
    case RoundMode::rint: return cast<from, to, nearest>;
    case RoundMode::floor: return cast < from, to, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC > ;
    case RoundMode::ceil: return cast < from, to, _MM_FROUND_TO_POS_INF | _MM_FROUND_NO_EXC > ;
    case RoundMode::trunc: return cast < from, to, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC > ;
    default: return nullptr;
  }
}

template <ElementType from, ElementType... targets>
LaneFunction find_cast_from(const LaneOperation& operation) {
  LaneFunction found = nullptr;
  ((found = operation.dst_type == targets ? find_cast_in_mode<from, targets>(operation.round) : found), ...);
  return found;
}

LaneFunction find_cast(const LaneOperation& operation) {
  using enum ElementType;
  const bool to_float = operation.dst_type == f16 || operation.dst_type == f32;
  if (!to_float && !operation.saturation.casts) return nullptr;
  switch (operation.type) {
    case f16: return find_cast_from<f16, f32, s8, u8, s16, s32>(operation);
    case f32: return find_cast_from<f32, f16, s16, s32>(operation);
    case s8: return cast<s8, f16, nearest>;
    case u8: return cast<u8, f16, nearest>;
    case s16: return find_cast_from<s16, f16, f32>(operation);
    case s32:
      return operation.dst_type == f32 && operation.round <= RoundMode::rint ? cast<s32, f32, nearest>
                                                                             : nullptr;
    default: return nullptr;
  }
}

template <std::size_t width>
LaneFunction find_float_function(const LaneOperation& operation, bool saturating) {
  if (operation.op == Opcode::vcmpv) return find_compare<Floats<width, false>>(operation.compare);
  if (operation.op == Opcode::vsel) return select<width>;
  return saturating ? element_function<Floats<width, true>>(operation.op)
                    : element_function<Floats<width, false>>(operation.op);
}

}  // namespace

LaneFunction find_avx2_function(const LaneOperation& operation) {
  if (operation.op == Opcode::vconv) return find_cast(operation);
  const bool wraps = !operation.saturation.integers;
  switch (operation.type) {
    case ElementType::f16: return find_float_function<2>(operation, operation.saturation.half);
    case ElementType::f32: return find_float_function<4>(operation, operation.saturation.single);
    case ElementType::s16:
    case ElementType::u16: return wraps ? element_function<Integers<2>>(operation.op) : nullptr;
    case ElementType::s32:
    case ElementType::u32: return wraps ? element_function<Integers<4>>(operation.op) : nullptr;
    default: return nullptr;
  }
}

}  // namespace vusim

#else
vusim::LaneFunction vusim::find_avx2_function(const LaneOperation& /*operation*/) { return nullptr; }
#endif
