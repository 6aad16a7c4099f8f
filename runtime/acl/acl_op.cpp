#include "acl/acl_op.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "runtime/acl/host_call.h"

using vusim::runtime::DeviceLock;
using vusim::runtime::give;

struct aclTensorDesc {
  aclDataType type;
  aclFormat format;
  std::vector<std::int64_t> dimensions;
};

struct aclDataBuffer {
  void* data;
  std::size_t size;
};

namespace {

aclError refuse(const char* why) { return DeviceLock()->refuse(ACL_ERROR_INVALID_PARAM, why); }

}  // namespace

aclTensorDesc* aclCreateTensorDesc(aclDataType dataType, int numDims, const std::int64_t* dims,
                                   aclFormat format) {
  if (numDims < 0 || (numDims > 0 && dims == nullptr))
    return refuse("aclCreateTensorDesc with a negative rank, or with no dimensions"), nullptr;
  return new aclTensorDesc{dataType, format, {dims, dims + numDims}};
}

void aclDestroyTensorDesc(const aclTensorDesc* desc) { delete desc; }

aclDataType aclGetTensorDescType(const aclTensorDesc* desc) {
  return desc != nullptr ? desc->type : ACL_DT_UNDEFINED;
}

aclFormat aclGetTensorDescFormat(const aclTensorDesc* desc) {
  return desc != nullptr ? desc->format : ACL_FORMAT_UNDEFINED;
}

std::size_t aclGetTensorDescNumDims(const aclTensorDesc* desc) {
  return desc != nullptr ? desc->dimensions.size() : 0;
}

std::int64_t aclGetTensorDescDim(const aclTensorDesc* desc, std::size_t index) {
  return index < aclGetTensorDescNumDims(desc) ? desc->dimensions[index] : -1;
}

aclError aclGetTensorDescDimV2(const aclTensorDesc* desc, std::size_t index, std::int64_t* dimSize) {
  if (index >= aclGetTensorDescNumDims(desc)) return refuse("aclGetTensorDescDimV2 of no such dimension");
  return give(dimSize, desc->dimensions[index]);
}

std::size_t aclGetTensorDescElementCount(const aclTensorDesc* desc) {
  if (desc == nullptr || std::ranges::any_of(desc->dimensions, [](std::int64_t size) { return size < 0; }))
    return 0;
  return std::accumulate(desc->dimensions.begin(), desc->dimensions.end(), std::size_t{1}, std::multiplies());
}

std::size_t aclGetTensorDescSize(const aclTensorDesc* desc) {
  return aclGetTensorDescElementCount(desc) * aclDataTypeSize(aclGetTensorDescType(desc));
}

aclDataBuffer* aclCreateDataBuffer(void* data, std::size_t size) { return new aclDataBuffer{data, size}; }

aclError aclDestroyDataBuffer(const aclDataBuffer* dataBuffer) {
  if (dataBuffer == nullptr) return refuse("aclDestroyDataBuffer of a null pointer");
  delete dataBuffer;
  return ACL_SUCCESS;
}

aclError aclUpdateDataBuffer(aclDataBuffer* dataBuffer, void* data, std::size_t size) {
  return give(dataBuffer, aclDataBuffer{data, size});
}

void* aclGetDataBufferAddr(const aclDataBuffer* dataBuffer) {
  return dataBuffer != nullptr ? dataBuffer->data : nullptr;
}

std::size_t aclGetDataBufferSizeV2(const aclDataBuffer* dataBuffer) {
  return dataBuffer != nullptr ? dataBuffer->size : 0;
}
