// What all the project's tests share: running a tiling function for a machine of the test's choice.
#pragma once

#include <cstdint>
#include <vector>

#include "op_tiling_context_builder.h"

struct Chip {
  int cores;
  int ubBytes;
};

struct Tiled {
  ge::graphStatus status;
  uint32_t blocks;
  std::vector<uint8_t> data;
};

/// For an operator with one input, one output like it, and one attribute.
Tiled RunTiling(const char* type, gert::Tensor tensor, float attribute, Chip chip);
