#include "bench/whole_kernels/native.h"

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numeric>

#include "bench/whole_kernels/shapes.h"

namespace bench::native {
namespace {

using Half = std::uint16_t;

template <class T, int count>
struct alignas(32) Tile : std::array<T, count> {};

/// Keeps the compiler from fusing the passes on either side, or from dropping one.
void end_pass(const void* tile) { asm volatile("" : : "r"(tile) : "memory"); }

template <class T, class Element>
void pass(T* to, int count, Element element) {
  for (int nth = 0; nth < count; ++nth) to[nth] = element(nth);
  end_pass(to);
}

template <class T>
void copy(T* to, const T* from, int count) {
  std::memcpy(to, from, count * sizeof(T));
  end_pass(to);
}

float sum_of(const float* values, int count) { return std::accumulate(values, values + count, 0.0F); }

float largest_of(const float* values, int count) {
  return std::accumulate(values, values + count, values[0], [](float a, float b) { return std::max(a, b); });
}

// g++ 12 does not vectorise conversions of halves.
void widen(float* to, const Half* from, int count) {
  for (int nth = 0; nth < count; nth += 8)
    _mm256_storeu_ps(to + nth,
                     _mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from + nth))));
  end_pass(to);
}

void narrow(Half* to, const float* from, int count) {
  for (int nth = 0; nth < count; nth += 8)
    _mm_storeu_si128(reinterpret_cast<__m128i*>(to + nth), _mm256_cvtps_ph(_mm256_loadu_ps(from + nth), 0));
  end_pass(to);
}

void round_to_bytes(std::int8_t* to, const Half* from, int count) {
  for (int nth = 0; nth < count; nth += 8) {
    const __m256i words =
        _mm256_cvtps_epi32(_mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from + nth))));
    const __m128i shorts = _mm_packs_epi32(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
    _mm_storeu_si64(to + nth, _mm_packs_epi16(shorts, shorts));
  }
  end_pass(to);
}

template <class In, int in_count, class Out, int out_count, class Compute>
void for_each_tile(const void* x, void* y, Compute compute) {
  std::array<Tile<In, in_count>, 2> sources;
  std::array<Tile<Out, out_count>, 2> results;
  for (std::int64_t tile = 0; tile < elements / in_count; ++tile) {
    copy(sources[tile % 2].data(), static_cast<const In*>(x) + tile * in_count, in_count);
    compute(results[tile % 2].data(), sources[tile % 2].data());
    copy(static_cast<Out*>(y) + tile * out_count, results[tile % 2].data(), out_count);
  }
}

template <int rows, int columns>
void rms_norm_of(const void* x, const void* weights, void* y) {
  constexpr int count = rows * columns;
  const auto* gamma = static_cast<const float*>(weights);
  Tile<float, count> squares;
  Tile<float, rows> scales;
  for_each_tile<float, count, float, count>(x, y, [&](float* result, const float* tile) {
    pass(squares.data(), count, [&](int nth) { return tile[nth] * tile[nth]; });
    pass(scales.data(), rows, [&](int row) { return sum_of(&squares[row * columns], columns); });
    pass(scales.data(), rows, [&](int row) { return 1 / std::sqrt(scales[row] / columns + epsilon); });
    for (int first = 0; first < count; first += columns) {
      const float scale = scales[first / columns];
      pass(result + first, columns, [&](int nth) { return tile[first + nth] * scale; });
      pass(result + first, columns, [&](int nth) { return result[first + nth] * gamma[nth]; });
    }
  });
}

template <int rows, int columns>
void softmax_of(const void* x, void* y) {
  constexpr int count = rows * columns;
  for_each_tile<float, count, float, count>(x, y, [](float* result, const float* tile) {
    for (int first = 0; first < count; first += columns) {
      const float largest = largest_of(tile + first, columns);
      pass(result + first, columns, [&](int nth) { return tile[first + nth] - largest; });
    }
    pass(result, count, [&](int nth) { return std::exp(result[nth]); });
    for (int first = 0; first < count; first += columns) {
      const float scale = 1 / sum_of(result + first, columns);
      pass(result + first, columns, [&](int nth) { return result[first + nth] * scale; });
    }
  });
}

struct Record {
  float score;
  std::int32_t place;

  bool operator<(const Record& other) const {
    return score > other.score || (score == other.score && place < other.place);
  }
};

void merge_pairs(Record* to, const Record* from, int length) {
  for (int first = 0; first < sorted_row; first += 2 * length) {
    const Record* middle = from + first + length;
    std::merge(middle - length, middle, middle, middle + length, to + first);
  }
}

}  // namespace

void rms_norm(const void* x, const void* second, void* y) { rms_norm_of<1, rms_row>(x, second, y); }

void rms_norm_of_short_rows(const void* x, const void* second, void* y) {
  rms_norm_of<short_rows_per_tile, short_row>(x, second, y);
}

void softmax(const void* x, const void* /*second*/, void* y) { softmax_of<1, softmax_row>(x, y); }

void softmax_of_short_rows(const void* x, const void* /*second*/, void* y) {
  softmax_of<short_rows_per_tile, short_row>(x, y);
}

void swiglu(const void* x, const void* /*second*/, void* y) {
  Tile<float, gate_tile> gate;
  Tile<float, gate_tile> other;
  for_each_tile<Half, 2 * gate_tile, Half, gate_tile>(x, y, [&](Half* result, const Half* tile) {
    widen(gate.data(), tile, gate_tile);
    pass(other.data(), gate_tile, [&](int nth) { return -gate[nth]; });
    pass(other.data(), gate_tile, [&](int nth) { return std::exp(other[nth]); });
    pass(other.data(), gate_tile, [&](int nth) { return other[nth] + 1; });
    pass(gate.data(), gate_tile, [&](int nth) { return gate[nth] / other[nth]; });
    widen(other.data(), tile + gate_tile, gate_tile);
    pass(gate.data(), gate_tile, [&](int nth) { return gate[nth] * other[nth]; });
    narrow(result, gate.data(), gate_tile);
  });
}

void quantise(const void* x, const void* /*second*/, void* y) {
  constexpr int count = quantised_row;
  Tile<float, count> wide;
  Tile<float, count> sizes;
  Tile<Half, count> halves;
  for_each_tile<Half, count, std::int8_t, count>(x, y, [&](std::int8_t* result, const Half* row) {
    widen(wide.data(), row, count);
    pass(sizes.data(), count, [&](int nth) { return std::abs(wide[nth]); });
    const float scale = 127 / largest_of(sizes.data(), count);
    pass(wide.data(), count, [&](int nth) { return wide[nth] * scale; });
    narrow(halves.data(), wide.data(), count);
    round_to_bytes(result, halves.data(), count);
  });
}

void gather_rows(const void* x, const void* second, void* y) {
  std::array<Tile<float, gathered_row>, 2> rows;
  for (std::int64_t core = 0; core < cores; ++core) {
    for (std::int64_t nth = core; nth < elements / gathered_row; nth += cores) {
      const std::int64_t index = static_cast<const std::int32_t*>(second)[nth];
      float* row = rows[nth / cores % 2].data();
      copy(row, static_cast<const float*>(x) + index * gathered_row, gathered_row);
      copy(static_cast<float*>(y) + nth * gathered_row, row, gathered_row);
    }
  }
}

void copy_padded(const void* x, const void* /*second*/, void* y) {
  constexpr int count = padded_rows_per_tile * padded_columns;
  std::array<Tile<float, count>, 2> tiles;
  const auto* row = static_cast<const float*>(x);
  for (std::int64_t tile = 0; tile < elements / source_columns / padded_rows_per_tile; ++tile) {
    float* local = tiles[tile % 2].data();
    for (int first = 0; first < count; first += padded_columns, row += source_columns) {
      copy(local + first, row, kept_columns);
      std::fill(local + first + kept_columns, local + first + padded_columns, 0.0F);
    }
    copy(static_cast<float*>(y) + tile * count, local, count);
  }
}

void top_k_by_sort(const void* x, const void* /*second*/, void* y) {
  Tile<Record, sorted_row> sorted;
  Tile<Record, sorted_row> merged;
  for_each_tile<float, sorted_row, Record, top_k>(x, y, [&](Record* result, const float* row) {
    pass(sorted.data(), sorted_row, [&](int nth) { return Record{row[nth], nth}; });
    for (auto* group = sorted.begin(); group != sorted.end(); group += 32) std::sort(group, group + 32);
    for (const int length : {32, 128}) {
      merge_pairs(merged.data(), sorted.data(), length);
      merge_pairs(sorted.data(), merged.data(), 2 * length);
    }
    copy(result, sorted.data(), top_k);
  });
}

void histogram(const void* x, const void* /*second*/, void* y) {
  using Word = std::int32_t;
  for_each_tile<Word, histogram_tile, Word, bins>(x, y, [](Word* counts, const Word* tile) {
    pass(counts, bins, [](int) { return 0; });
    for (int nth = 0; nth < histogram_tile; ++nth) ++counts[tile[nth] & (bins - 1)];
  });
}

void scan(const void* x, const void* /*second*/, void* y) {
  constexpr int share = elements / cores;
  const auto* const words = static_cast<const std::uint32_t*>(x);
  for (int first = 0; first < elements; first += share)
    std::partial_sum(words + first, words + first + share, static_cast<std::uint32_t*>(y) + first);
}

}  // namespace bench::native
