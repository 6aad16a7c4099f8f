#include "kernel_operator.h"

using namespace AscendC;

// Each block has 32 elements.
extern "C" __global__ __aicore__ void add_offset(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GlobalTensor<float> in, out;
  in.SetGlobalBuffer((__gm__ float*)x + 32 * GetBlockIdx());
  out.SetGlobalBuffer((__gm__ float*)y + 32 * GetBlockIdx());
  LocalMemAllocator<Hardware::UB> ub;
  LocalTensor<float> tile = ub.Alloc<float>(32);
  DataCopy(tile, in, 32);
  PipeBarrier<PIPE_ALL>();
  Adds(tile, tile, float(OFFSET), 32);
  PipeBarrier<PIPE_ALL>();
  DataCopy(out, tile, 32);  // STORE
}
