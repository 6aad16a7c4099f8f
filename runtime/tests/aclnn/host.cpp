// Makes the aclnn calls that its argument names, and prints what they gave. It keeps to C++11.
#include <cstdio>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "aclnn_double_turned.h"
#include "aclnn_keep_positive.h"
#include "aclnn_mix_v2.h"
#include "aclnnop/aclnn_mix.h"

using Dims = std::vector<int64_t>;

template <class T>
struct Tensor {
  Tensor(std::vector<T> values, aclDataType type, Dims shape, Dims strides = {}, int64_t offset = 0)
      : count(values.size()) {
    aclrtMalloc(&data, sizeof(T) * count, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(data, sizeof(T) * count, values.data(), sizeof(T) * count, ACL_MEMCPY_HOST_TO_DEVICE);
    handle = aclCreateTensor(shape.data(), shape.size(), type, strides.empty() ? nullptr : strides.data(),
                             offset, ACL_FORMAT_NCL, &count, 1, data);
  }

  void show() const {
    std::vector<T> values(count);
    aclrtSynchronizeDevice();
    aclrtMemcpy(values.data(), sizeof(T) * count, data, sizeof(T) * count, ACL_MEMCPY_DEVICE_TO_HOST);
    for (const T value : values) std::printf("%g ", double(value));
    std::puts(".");
  }

  int64_t count;
  void* data;
  aclTensor* handle;
};
using Floats = Tensor<float>;
using Ints = Tensor<int32_t>;

uint64_t size;
aclOpExecutor* executor;

void tell(aclnnStatus status) {
  if (status != ACLNN_SUCCESS) std::printf("gave %d: %s\n", status, aclGetRecentErrMsg());
}

/// Every operator's phase two is the same.
void run(aclnnStatus planned) {
  void* workspace = nullptr;
  if (planned == ACLNN_SUCCESS && size != 0) aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST);
  tell(planned == ACLNN_SUCCESS ? aclnnMix(workspace, size, executor, nullptr) : planned);
}

int main(int, char** arguments) {
  const std::string use = arguments[1];
  aclrtSetDevice(0);
  const Floats x({1, 2, 3, 4}, ACL_FLOAT, {2, 2}), y({9, 9, 9, 9}, ACL_FLOAT, {2, 2});
  double ten = 10;
  const aclScalar* weight = aclCreateScalar(&ten, ACL_DOUBLE);
  const int64_t hundreds[] = {100, 200};
  const aclIntArray* steps = aclCreateIntArray(hundreds, 2);
  const aclTensorList* none = aclCreateTensorList(nullptr, 0);
  const auto mix = [&](const aclTensor* from, const aclTensor* to, std::string mode) {
    return aclnnMixGetWorkspaceSize(from, weight, nullptr, steps, none, 0, mode.empty() ? nullptr : &mode[0],
                                    nullptr, to, nullptr, &size, &executor);
  };

  if (use == "everything") {
    const aclTensor* terms[] = {Floats({0.5, 0, 0, 0}, ACL_FLOAT, {4}).handle,
                                Floats({0, 0.25, 0, 0}, ACL_FLOAT, {4}).handle};
    const aclTensorList* list = aclCreateTensorList(terms, 2);
    const Floats cleared({7, 7}, ACL_FLOAT, {2});
    run(aclnnMixV2GetWorkspaceSize(x.handle, weight, x.handle, steps, list, 1000, nullptr, steps, 20000,
                                   y.handle, cleared.handle, &size, &executor));
    y.show();
    cleared.show();
    std::printf("destroyed %d\n", aclDestroyTensorList(list));
    aclDestroyTensor(terms[0]);
  }
  if (use == "views") {
    const Ints turned({0, 1, 2, 3, 4}, ACL_INT32, {2, 2}, {1, 2}, 1),
        sparse(std::vector<int32_t>(7), ACL_INT32, {2, 2}, {4, 2});
    run(mix(turned.handle, sparse.handle, ""));
    sparse.show();
  }
  if (use == "in-place") {
    const Floats mixed({-1, 2, -3, 4}, ACL_FLOAT, {4});
    run(aclnnKeepPositiveGetWorkspaceSize(mixed.handle, y.handle, &size, &executor));
    mixed.show();
    y.show();
    int64_t* dims;
    aclGetViewShape(y.handle, &dims, &size);
    std::printf("rank %d, length %d\n", int(size), int(dims[0]));
  }
  if (use == "again") {
    mix(x.handle, y.handle, "");
    aclSetAclOpExecutorRepeatable(executor);
    run(ACLNN_SUCCESS);
    aclSetInputTensorAddr(executor, 0, x.handle, y.data);
    run(ACLNN_SUCCESS);
    y.show();
  }
  if (use == "by-hand") {
    const Ints matrix({1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6}, ACL_INT32, {2, 3}, {6, 2});
    const Tensor<double> doubles(std::vector<double>(6), ACL_DOUBLE, {3, 2});
    run(aclnnDoubleTurnedGetWorkspaceSize(matrix.handle, doubles.handle, &size, &executor));
    doubles.show();
    run(aclnnDoubleTurnedGetWorkspaceSize(x.handle, y.handle, &size, &executor));
    y.show();
  }
  if (use == "arithmetic") {
    run(aclnnDoubleTurnedGetWorkspaceSize(Tensor<int16_t>({1, 5, 7, 2}, ACL_INT16, {2, 2}).handle, y.handle,
                                          &size, &executor));
    y.show();
  }
  if (use == "mistakes") {
    run(mix(nullptr, y.handle, ""));
    run(mix(Ints({1}, ACL_INT16, {1}).handle, y.handle, ""));
    run(mix(x.handle, y.handle, "fancy"));
    run(aclnnKeepPositiveGetWorkspaceSize(Floats({1, 2, 3}, ACL_FLOAT, {2}, {2}).handle, y.handle, &size,
                                          &executor));
    run(aclnnDoubleTurnedGetWorkspaceSize(Floats({1}, ACL_FLOAT, {1}).handle, y.handle, &size, &executor));
    mix(x.handle, y.handle, "");
    tell(aclnnMix(nullptr, 0, executor, nullptr));
    run(ACLNN_SUCCESS);
  }
  if (use == "overrun") run(mix(Floats(std::vector<float>(64), ACL_FLOAT, {64}).handle, y.handle, ""));
  if (use == "built-in")
    run(aclnnDoubleTurnedGetWorkspaceSize(Ints({1}, ACL_UINT32, {1, 1}).handle, y.handle, &size, &executor));
  if (use == "early-free") {
    run(mix(x.handle, y.handle, ""));
    aclrtFree(x.data);  // FREE
  }
}
