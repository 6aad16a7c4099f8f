#include "kernel_operator.h"
#include "mix_tiling.h"

extern "C" __global__ __aicore__ void keep_positive(GM_ADDR x, GM_ADDR rest, GM_ADDR kept, GM_ADDR shapes,
                                                    GM_ADDR /*workspace*/, GM_ADDR data) {
  GET_TILING_DATA_WITH_STRUCT(MixTiling, tiling, data);
  uint64_t count = 0;
  for (int64_t nth = 0; nth < tiling.count; ++nth) {
    const float value = ((__gm__ float*)x)[nth];
    if (value <= 0) continue;
    ((__gm__ float*)kept)[count++] = value;
    ((__gm__ float*)rest)[nth] = 0;
  }
  ((__gm__ uint64_t*)shapes)[0] = 1;
  ((__gm__ uint64_t*)shapes)[1] = count;
}
