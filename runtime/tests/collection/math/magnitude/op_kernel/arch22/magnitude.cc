#include "../../unary/unary.h"
#include "magnitude_key.h"
// A header with no guard may come twice, and may bring in the host's headers.
#include "magnitude_key.h"

template <bool unused>
__global__ __aicore__ void magnitude(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  Unary<AscendC::Abs>(x, y, data.length, BIAS);
}
