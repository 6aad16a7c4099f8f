#include "kernel_operator.h"

__global__ __aicore__ void fill(__gm__ int* y, int count) {
  int unused;
  for (int i = 0; i < count; ++i) y[i] = i;  // STORE
  AscendC::GlobalTensor<int> all;
  all.SetGlobalBuffer(y);
  AscendC::DataCacheCleanAndInvalid<int, AscendC::CacheLine::ENTIRE_DATA_CACHE>(all);
}

extern "C" void launch_fill(void* y, int count) { fill<<<1, nullptr, nullptr>>>((int*)y, count); }
