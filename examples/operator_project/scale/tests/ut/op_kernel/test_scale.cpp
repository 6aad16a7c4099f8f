#include <gtest/gtest.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <numeric>

#include "tikicpulib.h"
#include "tiling_case.h"

extern "C" __global__ __aicore__ void scale(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling);

class ScaleKernel : public testing::Test {
 protected:
  static constexpr int count = 1000;

  void SetUp() override { std::iota(x, x + count, 0.0F); }
  void TearDown() override {
    for (void* memory : std::initializer_list<void*>{x, y, tiling}) AscendC::GmFree(memory);
  }
  void Launch(uint32_t blocks) {
    ICPU_RUN_KF(scale, blocks, (uint8_t*)x, (uint8_t*)y, nullptr, (uint8_t*)tiling);
  }

  float* x = static_cast<float*>(AscendC::GmAlloc(count * sizeof(float)));
  float* y = static_cast<float*>(AscendC::GmAlloc(count * sizeof(float)));
  // This struct comes from the header that is made from the operator's host.
  ScaleTiling* tiling = static_cast<ScaleTiling*>(AscendC::GmAlloc(sizeof(ScaleTiling)));
};

TEST_F(ScaleKernel, TiledByHand) {
  *tiling = {.count = count, .tile = 256, .factor = 0.5F};
  Launch(2);
  for (int index = 0; index < count; ++index) ASSERT_EQ(y[index], index * 0.5F);
}

TEST_F(ScaleKernel, TiledByItsHost) {
  const gert::Tensor described({{count}, {count}}, {ge::FORMAT_ND, ge::FORMAT_ND, {}}, ge::DT_FLOAT);
  const Tiled tiled = RunTiling("Scale", described, 3, {.cores = 4, .ubBytes = 8 * 1024});
  std::memcpy(tiling, tiled.data.data(), tiled.data.size());
  Launch(tiled.blocks);

  std::system("cp -r ../../../../scale/tests/ut/op_kernel/scale_data ./");
  std::ofstream file("scale_data/y.txt");
  for (int index = 0; index < count; ++index) file << y[index] << std::endl;
  std::system("cd scale_data && sh compare_data.sh");
}
