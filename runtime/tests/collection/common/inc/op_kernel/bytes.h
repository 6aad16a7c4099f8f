#pragma once

#include "op_kernel/math_util.h"
#include "op_kernel/platform_util.h"

inline uint64_t BytesFor(uint64_t floats) {
  return Ops::Base::CeilAlign(4 * floats, Ops::Base::GetUbBlockSize());
}
