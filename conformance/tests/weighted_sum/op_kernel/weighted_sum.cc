#include "kernel_operator.h"
#include "key.h"

#if ORIG_DTYPE_Y != DT_INT32 || FORMAT_X != FORMAT_ND
#error "the type macros are wrong"
#endif

template <typename T, bool BIASED>
__global__ __aicore__ void weighted_sum(GM_ADDR x, GM_ADDR bias, GM_ADDR length, GM_ADDR y, GM_ADDR workspace,
                                        GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  if (data.softmax.srcK != 7 || BIASED != (bias != nullptr)) AscendC::Trap();
  AscendC::ListTensorDesc terms(x);
  for (int i = 0; i < data.length; ++i) {
    float sum = BIASED ? float(((T*)bias)[0]) : 0;
    for (int term = 0; term < data.terms.count; ++term)
      sum += data.terms.weights[term] * terms.GetDataPtr<T>(term)[i];
    ((DTYPE_Y*)y)[i] += sum;
  }
}
