// What a host and its kernel both know of the calls that reduce, sort or move: options, and memory needs.
#pragma once

#include <cstdint>

#include "ascendc/include/vusim/tensor_traits.h"

namespace AscendC {

enum class TopKMode : std::uint8_t { TOPK_NORMAL, TOPK_NSMALL };
enum class TopKAlgo : std::uint8_t { RADIX_SELECT, MERGE_SORT };
enum class TopKOrder : std::uint8_t { UNSET, LARGEST, SMALLEST };

struct TopKConfig {
  TopKAlgo algo = TopKAlgo::MERGE_SORT;
  TopKOrder order = TopKOrder::UNSET;
  bool sorted = true;
};
inline constexpr TopKConfig defaultTopKConfig;

enum class SortType : std::uint8_t { RADIX_SORT, MERGE_SORT };

struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false;
  bool hasSrcIndex = false;
  bool hasDstIndex = false;
};

struct TransDataConfig {
  DataFormat srcFormat;
  DataFormat dstFormat;
};

}  // namespace AscendC

namespace vusim::ascendc {

/// The bytes of temporary memory that a call needs, and the most that it uses.
struct TemporaryRange {
  std::uint32_t least;
  std::uint32_t most;

  void report(std::uint32_t& max_value, std::uint32_t& min_value) const {
    max_value = most;
    min_value = least;
  }
};

inline constexpr TemporaryRange for_gathering{1024, 8192};
inline constexpr TemporaryRange for_selecting{512, 8192};
inline constexpr TemporaryRange for_scanning{4096, 10240};

/// A partial result for each repeat of a row, and room to cast a repeat on the way in and out.
constexpr TemporaryRange for_reducing(std::int64_t columns) {
  const auto bytes = static_cast<std::uint32_t>(640 + columns / 512 * 32);
  return {bytes, bytes};
}

constexpr bool can_change_format(AscendC::TransDataConfig config) {
  using enum AscendC::DataFormat;
  const auto other = config.srcFormat == NCDHW ? config.dstFormat : config.srcFormat;
  return (config.srcFormat == NCDHW || config.dstFormat == NCDHW) &&
         (other == NDC1HWC0 || other == FRACTAL_Z_3D);
}

}  // namespace vusim::ascendc
