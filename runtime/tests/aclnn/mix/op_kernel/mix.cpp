#include "kernel_operator.h"
#include "mix_tiling.h"

extern "C" __global__ __aicore__ void mix(GM_ADDR x, GM_ADDR weight, GM_ADDR bias, GM_ADDR /*steps*/,
                                          GM_ADDR terms, GM_ADDR y, GM_ADDR /*cleared*/,
                                          GM_ADDR /*workspace*/, GM_ADDR data) {
  GET_TILING_DATA_WITH_STRUCT(MixTiling, tiling, data);
  using T = __gm__ DTYPE_X;
  AscendC::ListTensorDesc list(terms);
  for (int64_t nth = 0; nth < tiling.count; ++nth) {
    DTYPE_X sum = *(T*)weight * ((T*)x)[nth] + tiling.added + (bias != nullptr ? ((T*)bias)[nth] : 0);
    for (uint32_t term = 0; term < list.GetSize(); ++term) sum += list.GetDataPtr<DTYPE_X>(term)[nth];
    ((T*)y)[nth] = sum;  // STORE
  }
}
