// The cores take the tiles in turn. The last may be short, and need not fill a block.
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void scale(GM_ADDR xData, GM_ADDR yData, GM_ADDR workspace,
                                            GM_ADDR tilingData) {
  GET_TILING_DATA(tiling, tilingData);
  GlobalTensor<DTYPE_X> x, y;
  x.SetGlobalBuffer((__gm__ DTYPE_X*)xData, tiling.count);
  y.SetGlobalBuffer((__gm__ DTYPE_X*)yData, tiling.count);

  TPipe pipe;
  TQue<TPosition::VECIN, 2> inputs;
  TQue<TPosition::VECOUT, 2> outputs;
  pipe.InitBuffer(inputs, 2, tiling.tile * sizeof(DTYPE_X));
  pipe.InitBuffer(outputs, 2, tiling.tile * sizeof(DTYPE_X));

  for (uint32_t start = GetBlockIdx() * tiling.tile; start < tiling.count;
       start += GetBlockNum() * tiling.tile) {
    const uint32_t length = Std::min(tiling.tile, tiling.count - start);
    const DataCopyExtParams burst{1, static_cast<uint32_t>(length * sizeof(DTYPE_X)), 0, 0, 0};
    LocalTensor<DTYPE_X> input = inputs.AllocTensor<DTYPE_X>();
    DataCopyPad(input, x[start], burst, DataCopyPadExtParams<DTYPE_X>{false, 0, 0, 0});
    inputs.EnQue(input);

    input = inputs.DeQue<DTYPE_X>();
    LocalTensor<DTYPE_X> output = outputs.AllocTensor<DTYPE_X>();
    Muls(output, input, static_cast<DTYPE_X>(tiling.factor), length);
    outputs.EnQue(output);
    inputs.FreeTensor(input);

    output = outputs.DeQue<DTYPE_X>();
    DataCopyPad(y[start], output, burst);
    outputs.FreeTensor(output);
  }
}
