// The host's side of the high-level calls: how much temporary memory they need, and their tiling.
#pragma once

#if __cplusplus < 202002L
#error "this header needs C++20: compile with bisheng or vusim cc, or give g++ -std=c++20"
#endif

#include "ascendc/include/kernel_tiling/kernel_tiling.h"
#include "runtime/include/vusim/host/platform.h"
#include "runtime/include/vusim/host/secure_c.h"
#include "runtime/include/vusim/host/tiling/math_tiling.h"
#include "runtime/include/vusim/host/tiling/normalization_tiling.h"
#include "runtime/include/vusim/host/tiling/shape_tiling.h"
#include "runtime/include/vusim/host/tiling/softmax_tiling.h"
#include "runtime/include/vusim/host/tiling/tiling_def.h"

namespace optiling {
using namespace vusim::tiling_names;
}
