// C++11. Its argument is the length of its tensors, and the operator takes that to be 64.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "acl/acl.h"
#include "aclnn_add_offset.h"

int main(int, char** argv) {
  const std::int64_t count = std::atoi(argv[1]);
  const std::size_t bytes = count * sizeof(float);
  std::vector<float> values(count, 5);
  void *x, *y, *workspace = nullptr;
  aclrtSetDevice(0);
  aclrtMalloc(&x, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMalloc(&y, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemcpy(x, bytes, values.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE);
  const auto tensor = [&](void* data) {
    return aclCreateTensor(&count, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, &count, 1, data);
  };

  std::uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  if (aclnnAddOffsetGetWorkspaceSize(tensor(x), tensor(y), &size, &executor) != 0) return 3;
  if (size != 0) aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST);
  aclnnAddOffset(workspace, size, executor, nullptr);
  aclrtSynchronizeDevice();
  aclrtMemcpy(values.data(), bytes, y, bytes, ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("last %g\n", values.back());
}
