// The calls of aclnn/acl_meta.h that make, describe and destroy arguments.
#include <set>

#include "runtime/acl/device.h"
#include "runtime/aclnn/handles.h"
#include "runtime/aclnn/status.h"

namespace vusim::aclnn {
namespace {

std::set<const void*>& held() {
  static auto* const handles = new std::set<const void*>;  // a host's static destructors may use it
  return *handles;
}

template <class T, class... Given>
T* create(const Given&... given) {
  T* const made = new T(given...);
  hand_out(made);
  return made;
}

template <class Made, class T>
Made* create_array(const T* items, std::uint64_t count) {
  return or_null(
      [&] { return create<Made>(count != 0 ? &required(items, "an array's data") : items, count); });
}

template <class T>
aclnnStatus destroy(const T* handle) {
  if (!take_back(handle)) return handle == nullptr ? ACLNN_SUCCESS : ACLNN_ERR_PARAM_INVALID;
  if constexpr (std::is_same_v<T, aclTensorList> || std::is_same_v<T, aclScalarList>) {
    for (const auto* item : handle->items) destroy(item);
  }
  delete handle;
  return ACLNN_SUCCESS;
}

op::Shape shape_of(const std::int64_t* dims, std::uint64_t count) {
  if (count > op::MAX_DIM_NUM)
    throw Failure(ACLNN_ERR_PARAM_INVALID, "a tensor has {} dimensions, more than {}", count,
                  op::MAX_DIM_NUM);
  op::Shape shape;
  op::ToShape(count != 0 ? &required(dims, "a tensor's shape") : dims, count, shape);
  return shape;
}

/// Gives `part(handle)`.
template <class Handle, class Result, class Part>
aclnnStatus tell(const Handle* handle, Result* result, Part part) {
  return status_of([&] {
    required(result, "the place for the result") = std::invoke(part, required(handle, "what is asked about"));
  });
}

template <class Part>
aclnnStatus tell_numbers(const aclTensor* tensor, std::int64_t** numbers, std::uint64_t* count, Part part) {
  return tell(tensor, numbers, [&](const aclTensor& own) {
    const std::vector<std::int64_t> list = part(own);
    auto* const copy = new std::int64_t[required(count, "the place for the count") = list.size()];
    std::ranges::copy(list, copy);
    return copy;
  });
}

}  // namespace

void hand_out(const void* handle) {
  const runtime::DeviceLock lock;
  held().insert(handle);
}

bool is_held(const void* handle) {
  const runtime::DeviceLock lock;
  return held().contains(handle);
}

bool take_back(const void* handle) {
  const runtime::DeviceLock lock;
  return held().erase(handle) != 0;
}

}  // namespace vusim::aclnn

using namespace vusim::aclnn;

aclnnStatus aclnnInit(const char* /*configPath*/) { return ACLNN_SUCCESS; }
aclnnStatus aclnnFinalize() { return ACLNN_SUCCESS; }

aclnnStatus aclInitTensor(aclTensor* tensor, const int64_t* viewDims, uint64_t viewDimsNum,
                          aclDataType dataType, const int64_t* stride, int64_t offset, aclFormat format,
                          const int64_t* storageDims, uint64_t storageDimsNum, void* tensorData) {
  return status_of([&] {
    const aclTensor made{.type = op::ToOpDataType(dataType), .offset = offset, .is_callers = true};
    made.reshape(shape_of(viewDims, viewDimsNum));
    if (storageDims != nullptr) made.stored = shape_of(storageDims, storageDimsNum);
    if (stride != nullptr) made.strides.assign(stride, stride + viewDimsNum);
    made.reformat(op::ToOpFormat(format));
    made.SetStorageAddr(tensorData);
    const auto is_negative = [](std::int64_t number) { return number < 0; };
    if (offset < 0 || std::ranges::any_of(made.strides, is_negative) ||
        std::ranges::any_of(op::ToShapeVector(made.view), is_negative) || made.Numel() < 0)
      throw Failure(ACLNN_ERR_PARAM_INVALID,
                    "a tensor's shape, strides or offset are negative, or too large");
    required(tensor, "the tensor") = made;
  });
}

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                           const int64_t* stride, int64_t offset, aclFormat format,
                           const int64_t* storageDims, uint64_t storageDimsNum, void* tensorData) {
  aclTensor made;
  const aclnnStatus status = aclInitTensor(&made, viewDims, viewDimsNum, dataType, stride, offset, format,
                                           storageDims, storageDimsNum, tensorData);
  return status == ACLNN_SUCCESS ? create<aclTensor>(made) : nullptr;
}

aclScalar* aclCreateScalar(void* value, aclDataType dataType) {
  return or_null([&] {
    return create<aclScalar>(&required(static_cast<char*>(value), "a scalar's value"),
                             op::ToOpDataType(dataType));
  });
}

aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) {
  return create_array<aclIntArray>(value, size);
}
aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) {
  return create_array<aclFloatArray>(value, size);
}
aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) {
  return create_array<aclBoolArray>(value, size);
}
aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size) {
  return create_array<aclTensorList>(const_cast<aclTensor* const*>(value), size);
}
aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size) {
  return create_array<aclScalarList>(const_cast<aclScalar* const*>(value), size);
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return destroy(tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return destroy(scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return destroy(array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return destroy(array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return destroy(array); }
aclnnStatus aclDestroyTensorList(const aclTensorList* list) { return destroy(list); }
aclnnStatus aclDestroyScalarList(const aclScalarList* list) { return destroy(list); }
aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor) { return destroy(executor); }

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** viewDims, uint64_t* viewDimsNum) {
  return tell_numbers(tensor, viewDims, viewDimsNum,
                      [](const aclTensor& own) { return op::ToShapeVector(own.view); });
}
aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** storageDims, uint64_t* storageDimsNum) {
  return tell_numbers(tensor, storageDims, storageDimsNum,
                      [](const aclTensor& own) { return op::ToShapeVector(own.stored); });
}
aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** stridesValue, uint64_t* stridesNum) {
  return tell_numbers(tensor, stridesValue, stridesNum, [](const aclTensor& own) { return own.strides; });
}
aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) {
  return tell(tensor, offset, &aclTensor::offset);
}
aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) {
  return tell(tensor, format, [](const aclTensor& own) { return op::ToAclFormat(own.view_format); });
}
aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType) {
  return tell(tensor, dataType, [](const aclTensor& own) { return op::ToAclDataType(own.type); });
}
aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** addr) {
  return tell(tensor, addr, &aclTensor::GetStorageAddr);
}
aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* size) {
  return tell(array, size, &aclIntArray::Size);
}
aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* size) {
  return tell(array, size, &aclFloatArray::Size);
}
aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* size) {
  return tell(array, size, &aclBoolArray::Size);
}
aclnnStatus aclGetTensorListSize(const aclTensorList* list, uint64_t* size) {
  return tell(list, size, &aclTensorList::Size);
}
aclnnStatus aclGetScalarListSize(const aclScalarList* list, uint64_t* size) {
  return tell(list, size, &aclScalarList::Size);
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor) {
  return status_of([&] { required(executor, "the executor").is_repeatable = true; });
}

// Tasks share their tensors' storage, so the executor and the index are not needed.
aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* addr) {
  return status_of([&] { required(tensor, "the tensor").SetStorageAddr(addr); });
}
aclnnStatus aclSetTensorAddr(aclOpExecutor* /*executor*/, size_t /*index*/, aclTensor* tensor, void* addr) {
  return aclSetRawTensorAddr(tensor, addr);
}
aclnnStatus aclSetDynamicTensorAddr(aclOpExecutor* /*executor*/, size_t /*irIndex*/, size_t relativeIndex,
                                    aclTensorList* tensors, void* addr) {
  return aclSetRawTensorAddr(
      tensors != nullptr && relativeIndex < tensors->Size() ? (*tensors)[relativeIndex] : nullptr, addr);
}
[[gnu::alias("aclSetTensorAddr")]] decltype(aclSetTensorAddr) aclSetInputTensorAddr, aclSetOutputTensorAddr;
[[gnu::alias("aclSetDynamicTensorAddr")]] decltype(aclSetDynamicTensorAddr) aclSetDynamicInputTensorAddr,
    aclSetDynamicOutputTensorAddr;
