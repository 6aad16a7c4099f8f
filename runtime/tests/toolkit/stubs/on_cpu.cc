#include "tikicpulib.h"
#include "tiling.h"

#if !defined(ASCENDC_CPU_DEBUG) || !defined(__CCE_KT_TEST__)
#error this is a test for a CPU
#endif

enum class Shift : std::int16_t {};
extern "C" __global__ __aicore__ void scale(GM_ADDR, __gm__ float*, Shift, GM_ADDR, Tiling);

int main() {
  const auto allocate = [] { return static_cast<float*>(AscendC::GmAlloc(64 * sizeof(float))); };
  float *x = allocate(), *y = allocate(), *workspace = allocate();
  for (int i = 0; i < 64; ++i) x[i] = i;
  ICPU_RUN_KF(scale, 1, (uint8_t*)x, y, Shift{1}, (uint8_t*)workspace, Tiling{64, 2});
  std::printf("last %g, spare %g, arch %d\n", y[63], workspace[1], __CCE_AICORE__);
}
