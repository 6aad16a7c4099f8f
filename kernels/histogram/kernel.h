#pragma once

#include <cstdint>

#include "kernels/schedule.h"

namespace vusim::kernels {

enum class SampleType : std::uint32_t { f16, f32, s8, u8, s16, s32, s64 };

/// The workspace holds a row of counts for each core, and then a cache line for each core's extremes.
struct HistogramTiling {
  Schedule schedule{};
  std::uint64_t x_bytes = 0;
  SampleType type = SampleType::f32;
  std::uint32_t bins = 0;
  std::uint32_t float_output = 0;
  std::uint32_t counts_in_ub = 0;  ///< otherwise a core counts straight into its row

  constexpr std::uint64_t y_bytes() const { return bins * sizeof(std::int32_t); }
  constexpr std::uint64_t row_bytes() const { return align_up(y_bytes(), cache_line_bytes); }
  constexpr std::uint64_t row_offset(std::uint64_t core) const { return core * row_bytes(); }
  constexpr std::uint64_t extremes_offset(std::uint64_t core) const {
    return row_offset(schedule.cores) + core * cache_line_bytes;
  }
  constexpr std::uint64_t workspace_bytes() const { return extremes_offset(schedule.cores); }
};

void histogram_kernel(std::uint8_t* x, std::uint8_t* min, std::uint8_t* max, std::uint8_t* y,
                      std::uint8_t* workspace, std::uint8_t* tiling_data);

}  // namespace vusim::kernels
