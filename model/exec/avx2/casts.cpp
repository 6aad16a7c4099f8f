// Casts go through eight floats, which hold every source type exactly but s32.
#include "model/exec/avx2/registers.h"

namespace vusim::avx2 {
namespace {

using enum ElementType;

/// For the two modes that the host lacks, truncation, from which they start.
template <RoundMode mode>
constexpr int host_mode = _MM_FROUND_NO_EXC | (mode == RoundMode::rint    ? _MM_FROUND_TO_NEAREST_INT
                                               : mode == RoundMode::floor ? _MM_FROUND_TO_NEG_INF
                                               : mode == RoundMode::ceil  ? _MM_FROUND_TO_POS_INF
                                                                          : _MM_FROUND_TO_ZERO);

/// The signed words, clamped to 16 bits.
__m128i packed(auto words) { return _mm_packs_epi32(low_half(as(words)), high_half(as(words))); }

/// Rounds to nearest even, and then steps to a neighbour if the mode and the exact error call for it.
template <RoundMode mode>
Eight words_as_floats(SignedWords words) {
  const Eight near = __builtin_convertvector(words, Eight);
  if constexpr (mode == RoundMode::rint) return near;
  const Eight error =
      __builtin_convertvector(words & 0xFF, Eight) - (near - __builtin_convertvector(words & ~0xFF, Eight));
  const auto outer = as<Eight>(as<Words>(near) + 1);
  const auto inner = as<Eight>(as<Words>(near) - 1);
  if constexpr (mode == RoundMode::floor) return error < 0 ? (near < 0 ? outer : inner) : near;
  if constexpr (mode == RoundMode::ceil) return error > 0 ? (near < 0 ? inner : outer) : near;
  if constexpr (mode == RoundMode::trunc) return error * near < 0 ? inner : near;
  return ((error != 0) & (outer - near == 2 * error)) ? outer : near;
}

template <ElementType type, RoundMode mode>
Eight load(const std::byte* from, std::size_t lane) {
  if constexpr (type == f16) return Floats<2, false>::load(from + 2 * lane);
  if constexpr (type == bf16)
    return as<Eight>(as<Words>(_mm256_cvtepu16_epi32(load_128(from + 2 * lane))) << 16);
  if constexpr (type == f32) return Floats<4, false>::load(from + 4 * lane);
  if constexpr (type == s32) return words_as_floats<mode>(as<SignedWords>(load_256(from + 4 * lane)));
  if constexpr (type == s16) return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(load_128(from + 2 * lane)));
  const __m128i bytes = _mm_loadu_si64(from + lane);
  return _mm256_cvtepi32_ps(type == s8 ? _mm256_cvtepi8_epi32(bytes) : _mm256_cvtepu8_epi32(bytes));
}

template <RoundMode mode>
Eight whole(Eight a) {
  // Adding a full half would carry the float just below it up to 1.
  if constexpr (mode == RoundMode::round)
    a += _mm256_or_ps(_mm256_and_ps(a, all_of(0x80000000)), _mm256_set1_ps(0x1.FFFFFEp-2F));
  return _mm256_round_ps(a, host_mode<mode>);
}

template <RoundMode mode>
__m128i as_f16(Eight a) {
  if constexpr (mode == RoundMode::round) {
    // A lowest bit breaks every tie outwards and moves nothing else, but would make a NaN of an infinity.
    const auto finite = as<Words>(Floats<4, false>::abs(a) <= __FLT_MAX__);
    return _mm256_cvtps_ph(as<Eight>(as<Words>(a) | finite >> 31), nearest);
  }
  const __m128i halves = _mm256_cvtps_ph(a, host_mode<mode>);
  if constexpr (mode != RoundMode::odd) return halves;
  return halves | packed(as<Words>(Eight{_mm256_cvtph_ps(halves)} != a) >> 31);
}

/// What is added to the bits carries into the upper half if the magnitude is to go up.
template <RoundMode mode>
__m128i as_bf16(Eight a) {
  const auto bits = as<Words>(a);
  const auto negative = as<Words>(as<SignedWords>(a) >> 31);
  Words increment{};
  if constexpr (mode == RoundMode::rint) increment = 0x7FFF + (bits >> 16 & 1);
  if constexpr (mode == RoundMode::round) increment += 0x8000;
  if constexpr (mode == RoundMode::floor) increment = negative >> 16;
  if constexpr (mode == RoundMode::ceil) increment = ~negative >> 16;
  return packed(as<SignedWords>(bits + (~as<Words>(is_nan(a, a)) & increment)) >> 16);
}

/// Clamps whole numbers to an integer type.
template <ElementType type>
void store_integers(std::byte* to, std::size_t lane, Eight a) {
  // The host gives the lowest integer for any overflow, which flipped is the highest.
  const __m256i words = _mm256_cvttps_epi32(a) ^ as(a >= 0x1p31F);
  if constexpr (type == s32) return store_256(to + 4 * lane, words);
  const __m128i shorts = packed(words);
  if constexpr (type == s16) return store_128(to + 2 * lane, shorts);
  _mm_storeu_si64(to + lane, type == s8 ? _mm_packs_epi16(shorts, shorts) : _mm_packus_epi16(shorts, shorts));
}

template <ElementType from, ElementType to, RoundMode mode>
void cast(const LaneOperation& operation, const LaneArrays& arrays) {
  constexpr float largest = to == f16 ? 65504 : 0x1.FEp127F;
  constexpr bool may_be_nan = from == f16 || from == bf16 || from == f32;
  const bool saturating = operation.saturation.half;
  const Eight scale = Floats<2, false>::splat(operation.scalar);
  const LaneArrays local = arrays;
  for (std::size_t lane = 0; lane < local.lanes; lane += 8) {
    Eight value = load<from, mode>(local.a, lane);
    if constexpr (from == s32 && to == f16) value = value * 0x1p-17F * scale * 0x1p17F;
    if constexpr (to == f32) {
      // Adding +0 turns -0 into +0.
      Floats<4, false>::store(local.dst + 4 * lane, from == f32 ? whole<mode>(value) + 0.0F : value);
    } else if constexpr (to == f16 || to == bf16) {
      value = saturating ? settle<true>(value, largest) : settle<false>(value, largest);
      store_128(local.dst + 2 * lane, to == f16 ? as_f16<mode>(value) : as_bf16<mode>(value));
    } else {
      store_integers<to>(local.dst, lane, may_be_nan ? whole<mode>(nan_as_zero(value)) : value);
    }
  }
}

template <ElementType from, ElementType to>
LaneFunction in_mode(RoundMode mode) {
  using enum RoundMode;
  switch (mode) {
    case floor: return cast<from, to, floor>;
    case ceil: return cast<from, to, ceil>;
    case round: return cast<from, to, round>;
    case trunc: return cast<from, to, trunc>;
    case odd:
      if constexpr (to == f16) return cast<from, to, odd>;
      return nullptr;
    default: return cast<from, to, rint>;
  }
}

/// For a cast that is exact, or that ignores the mode.
template <ElementType from, ElementType to>
constexpr LaneFunction modeless = cast<from, to, RoundMode::rint>;

constexpr unsigned pair(ElementType from, ElementType to) {
  return static_cast<unsigned>(from) * 16 + static_cast<unsigned>(to);
}

}  // namespace

LaneFunction find_cast(const LaneOperation& operation) {
  const ElementType to = operation.dst_type;
  if (to != f16 && to != bf16 && to != f32 && !operation.saturation.casts) return nullptr;
  const RoundMode mode = operation.round;
  switch (pair(operation.type, to)) {
    case pair(s8, f16): return modeless<s8, f16>;
    case pair(u8, f16): return modeless<u8, f16>;
    case pair(s16, f16): return in_mode<s16, f16>(mode);
    case pair(s16, f32): return modeless<s16, f32>;
    case pair(s32, s16): return modeless<s32, s16>;
    case pair(s32, f16): return modeless<s32, f16>;
    case pair(s32, f32): return in_mode<s32, f32>(mode);
    case pair(f16, s8): return in_mode<f16, s8>(mode);
    case pair(f16, u8): return in_mode<f16, u8>(mode);
    case pair(f16, s16): return in_mode<f16, s16>(mode);
    case pair(f16, s32): return in_mode<f16, s32>(mode);
    case pair(f16, f32): return modeless<f16, f32>;
    case pair(bf16, f32): return modeless<bf16, f32>;
    case pair(bf16, s32): return in_mode<bf16, s32>(mode);
    case pair(f32, f16): return in_mode<f32, f16>(mode);
    case pair(f32, bf16): return in_mode<f32, bf16>(mode);
    case pair(f32, f32): return in_mode<f32, f32>(mode);
    case pair(f32, s16): return in_mode<f32, s16>(mode);
    case pair(f32, s32): return in_mode<f32, s32>(mode);
    default: return nullptr;
  }
}

}  // namespace vusim::avx2
