#pragma once

#include <cstdint>

#include "kernels/schedule.h"

namespace vusim::kernels {

struct PaddingTiling {
  Schedule schedule{};
  std::uint64_t bytes = 0;
  std::uint32_t element_bytes = 0;
  std::uint16_t mode = 0;
  std::uint16_t right_side = 0;
};

void padding_kernel(std::uint8_t* x, std::uint8_t* y, std::uint8_t* workspace, std::uint8_t* tiling_data);

}  // namespace vusim::kernels
