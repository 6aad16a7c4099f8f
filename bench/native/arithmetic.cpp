#include "bench/native/registers.h"

// glibc's libmvec, which promises 4 ulps.
__m256 vector_exp(__m256) __asm__("_ZGVdN8v_expf");
__m256 vector_ln(__m256) __asm__("_ZGVdN8v_logf");

namespace vusim::bench {
namespace {

template <class T>
void add(Arrays x) {
  for (std::size_t lane = 0; lane < x.elements; lane += 8)
    T::store(x.dst, lane, T::load(x.a, lane) + T::load(x.b, lane));
}

void bitwise_and(Arrays x) {
  for (std::size_t at = 0; at < 2 * x.elements; at += 32)
    put(x.dst + at, get<__m256i>(x.a + at) & get<__m256i>(x.b + at));
}

__m256i add_f32(const std::byte* a, const std::byte* b) {
  return _mm256_castps_si256(F32::load(a, 0) + F32::load(b, 0));
}
__m256i add_f16(const std::byte* a, const std::byte* b) {
  return _mm256_set_m128i(F16::narrow(F16::load(a, 8) + F16::load(b, 8)),
                          F16::narrow(F16::load(a, 0) + F16::load(b, 0)));
}
__m256i and_s16(const std::byte* a, const std::byte* b) { return get<__m256i>(a) & get<__m256i>(b); }

/// Every other block, blended into dst under a mask that was expanded beforehand.
template <auto block_function, std::size_t width, std::uint64_t high, std::uint64_t low>
void masked(Arrays x) {
  static constexpr struct Mask {
    constexpr Mask() {
      for (std::size_t at = 0; at < 256; ++at)
        bytes[at] =
            ((at / width < 64 ? low : high) >> at / width % 64 & 1) != 0 ? std::byte{0xFF} : std::byte{0};
    }
    std::byte bytes[256];
  } mask;
  for (std::size_t repeat = 0; repeat < 2 * x.elements * width; repeat += 512) {
    for (std::size_t block = 0; block < 8; ++block) {
      const std::size_t at = repeat + 64 * block;
      put(x.dst + at, _mm256_blendv_epi8(get<__m256i>(x.dst + at), block_function(x.a + at, x.b + at),
                                         get<__m256i>(mask.bytes + 32 * block)));
    }
  }
}

template <class T, auto function>
void math(Arrays x) {
  for (std::size_t lane = 0; lane < x.elements; lane += 8)
    T::store(x.dst, lane, function(T::load(x.a, lane)));
}

constexpr Work plain_table[]{
    {"f32 add", "vadd.f32 d, a, b", add<F32>},
    {"f16 add", "vadd.f16 d, a, b", add<F16>},
    {"s16 and", "vand.s16 d, a, b", bitwise_and},
};

constexpr std::uint64_t alternate = 0x5555555555555555, low = 0x9e3779b97f4a7c15, high = 0xc2b2ae3d27d4eb4f;

// clang-format off
#define STRIDED " d{blk=2, rep=16}, a{blk=2, rep=16}, b{blk=2, rep=16}, bits="
constexpr Work masked_table[]{
    {"f32 add, stride 2, alternate lanes", "vadd.f32" STRIDED "0x5555555555555555", masked<add_f32, 4, 0, alternate>},
    {"f32 add, stride 2, irregular lanes", "vadd.f32" STRIDED "0x9e3779b97f4a7c15", masked<add_f32, 4, 0, low>},
    {"f16 add, stride 2, alternate lanes", "vadd.f16" STRIDED "0x55555555555555555555555555555555", masked<add_f16, 2, alternate, alternate>},
    {"f16 add, stride 2, irregular lanes", "vadd.f16" STRIDED "0xc2b2ae3d27d4eb4f9e3779b97f4a7c15", masked<add_f16, 2, high, low>},
    {"s16 and, stride 2, alternate lanes", "vand.s16" STRIDED "0x55555555555555555555555555555555", masked<and_s16, 2, alternate, alternate>},
    {"s16 and, stride 2, irregular lanes", "vand.s16" STRIDED "0xc2b2ae3d27d4eb4f9e3779b97f4a7c15", masked<and_s16, 2, high, low>},
};
// clang-format on

constexpr Work math_table[]{
    {"f32 exp", "vexp.f32 d, a", math<F32, vector_exp>, Data::narrow, 4},
    {"f16 exp", "vexp.f16 d, a", math<F16, vector_exp>, Data::narrow, 1},
    {"f32 ln", "vln.f32 d, a", math<F32, vector_ln>, Data::positive, 4},
    {"f16 ln", "vln.f16 d, a", math<F16, vector_ln>, Data::positive, 1},
};

}  // namespace

constexpr std::span<const Work> plain_works = plain_table, masked_works = masked_table,
                                math_works = math_table;

}  // namespace vusim::bench
