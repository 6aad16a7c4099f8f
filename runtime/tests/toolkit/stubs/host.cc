// C++11. Its argument names a mistake to make.
#include <cstdio>
#include <string>
#include <vector>

#include "aclrtlaunch_look.h"
#include "aclrtlaunch_scale.h"
#include "tiling.h"

int main(int, char** argv) {
  const std::string mistake = argv[1];
  const std::size_t bytes = 64 * sizeof(float), reserved = 16 << 20;
  std::vector<float> values(64), spare(64);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = i;
  void *x, *y, *workspace;
  aclrtStream stream;
  aclrtSetDevice(0);
  aclrtCreateStream(&stream);
  aclrtMalloc(&x, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMalloc(&y, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMalloc(&workspace, reserved + bytes, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemcpy(x, bytes, values.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE);

  Tiling tiling = {mistake == "overrun" ? 72U : mistake == "short" ? 32U : 64U, 3.5F};
  const int blocks = mistake == "no-blocks" ? 0 : 1;
  Tiling* given = mistake == "null" ? nullptr : &tiling;
  std::printf("gave %u\n", ACLRT_LAUNCH_KERNEL(scale)(blocks, stream, x, y, -31, workspace, given));  // LAUNCH
  ACLRT_LAUNCH_KERNEL(look)(1, stream, workspace, nullptr);
  aclrtSynchronizeStream(stream);

  aclrtMemcpy(values.data(), bytes, y, bytes, ACL_MEMCPY_DEVICE_TO_HOST);  // BACK
  aclrtMemcpy(spare.data(), bytes, static_cast<char*>(workspace) + reserved, bytes, ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("last %g, spare %g, on %s\n", values[63], spare[1], aclrtGetSocName());  // USE
}
