#pragma once

#include <cstdint>

struct Tiling {
  std::uint32_t count;
  float factor;
};
