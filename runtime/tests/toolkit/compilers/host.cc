// C++11. It fills COUNT elements of 16, and then leaves in the way that is named.
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "acl/acl.h"
#include "acl/acl_op_compiler.h"
#include "aclnn/acl_meta.h"
#include "securec.h"
#if __cplusplus >= 201703L
#include "tiling/platform/platform_ascendc.h"
#endif

extern "C" void launch_fill(void* y, int count);

int main(int, char** argv) {
  const std::int64_t shape[] = {2, 8};
  aclTensorDesc* description = aclCreateTensorDesc(ACL_INT32, 2, shape, ACL_FORMAT_ND);
  const std::size_t bytes = aclGetTensorDescSize(description);
  std::int64_t size = 0;
  std::printf("%zu bytes, a third dimension gives %d\n", bytes, aclGetTensorDescDimV2(description, 2, &size));
  aclDestroyTensorDesc(description);

  // Memory from one library's name is good in all the others.
  void* library = dlopen("libopapi.so", RTLD_NOW);
  void* y = nullptr;
  reinterpret_cast<decltype(&aclrtMalloc)>(dlsym(library, "aclrtMalloc"))(&y, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
  dlclose(library);
  aclDataBuffer* buffer = aclCreateDataBuffer(y, bytes);
  launch_fill(aclGetDataBufferAddr(buffer), std::atoi(argv[1]));
  aclrtSynchronizeDevice();
  int values[16];
  aclrtMemcpy(values, bytes, y, aclGetDataBufferSizeV2(buffer), ACL_MEMCPY_DEVICE_TO_HOST);  // BACK
  aclDestroyDataBuffer(buffer);
  std::printf("last %d\n", values[15]);
  std::fflush(stdout);

  const std::string way = argv[2];
  at_quick_exit([] { std::fputs("its handler ran\n", stderr); });
  if (way == "exit") std::exit(0);
  if (way == "_exit") _exit(0);
  if (way == "_Exit") std::_Exit(0);
  if (way == "quick_exit") std::quick_exit(0);
  if (way == "pthread_exit") pthread_exit(nullptr);
  if (way == "seven") _exit(7);
#if __cplusplus >= 201703L
  std::printf("%u cores\n", platform_ascendc::PlatformAscendCManager::GetInstance()->GetCoreNumAiv());
#endif
#ifdef MODEL
  aclopSetModelDir(".");
#endif
}
