#include "kernel_operator.h"
#include "tiling.h"

using namespace AscendC;

enum class Shift : std::int16_t {};

// y = factor * x + shift, and the same in the workspace.
extern "C" __global__ __aicore__ void scale(GM_ADDR x, __gm__ float* y, Shift shift, GM_ADDR workspace,
                                            Tiling tiling) {
  GlobalTensor<float> in, out, spare;
  in.SetGlobalBuffer((__gm__ float*)x);
  out.SetGlobalBuffer(y);
  spare.SetGlobalBuffer((__gm__ float*)workspace);
  LocalMemAllocator<Hardware::UB> ub;
  LocalTensor<float> tile = ub.Alloc<float>(64);
  DataCopy(tile, in, tiling.count);  // LOAD
  PipeBarrier<PIPE_ALL>();
  Muls(tile, tile, tiling.factor, tiling.count);
  PipeBarrier<PIPE_V>();
  Adds(tile, tile, (float)shift, tiling.count);
  PipeBarrier<PIPE_ALL>();
  DataCopy(out, tile, tiling.count);
  DataCopy(spare, tile, tiling.count);
}

namespace inner {

__global__ __aicore__ void look(GM_ADDR workspace, GM_ADDR) {
  printf("moved by %d, and then by %d\n", int(workspace - GetSysWorkSpacePtr()),
         int(GetUserWorkspace(workspace) - workspace));
}

}  // namespace inner

template <class T>
__global__ __aicore__ void has_no_stub(GM_ADDR, T) {}
