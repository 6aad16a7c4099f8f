// The options of sorting and layout calls, which a host and its kernel both name.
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

constexpr bool can_change_format(AscendC::TransDataConfig config) {
  using enum AscendC::DataFormat;
  const auto other = config.srcFormat == NCDHW ? config.dstFormat : config.srcFormat;
  return (config.srcFormat == NCDHW || config.dstFormat == NCDHW) &&
         (other == NDC1HWC0 || other == FRACTAL_Z_3D);
}

}  // namespace vusim::ascendc
