#pragma once

#include <cstdint>

struct MixTiling {
  int64_t count;
  float added;
};
