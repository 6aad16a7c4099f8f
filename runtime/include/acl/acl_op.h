// Descriptions of tensors and buffers, in which test harnesses keep their shapes and pointers. The calls that
// would take them run models, which are out of scope.
#pragma once

#include "acl/acl_base.h"

struct aclTensorDesc;
struct aclDataBuffer;
struct aclopAttr;

constexpr aclError ACL_ERROR_OP_TYPE_NOT_MATCH = 100020;
constexpr aclError ACL_ERROR_OP_INPUT_NOT_MATCH = 100021;
constexpr aclError ACL_ERROR_OP_OUTPUT_NOT_MATCH = 100022;
constexpr aclError ACL_ERROR_OP_ATTR_NOT_MATCH = 100023;

extern "C" {
/// Null for a negative rank, or for a rank without its dimensions.
aclTensorDesc* aclCreateTensorDesc(aclDataType dataType, int numDims, const std::int64_t* dims,
                                   aclFormat format);
void aclDestroyTensorDesc(const aclTensorDesc* desc);
aclDataType aclGetTensorDescType(const aclTensorDesc* desc);
aclFormat aclGetTensorDescFormat(const aclTensorDesc* desc);
std::size_t aclGetTensorDescNumDims(const aclTensorDesc* desc);
/// -1 if there is no such dimension.
std::int64_t aclGetTensorDescDim(const aclTensorDesc* desc, std::size_t index);
aclError aclGetTensorDescDimV2(const aclTensorDesc* desc, std::size_t index, std::int64_t* dimSize);
/// 0 if a dimension is unknown.
std::size_t aclGetTensorDescElementCount(const aclTensorDesc* desc);
std::size_t aclGetTensorDescSize(const aclTensorDesc* desc);

/// The memory stays the caller's.
aclDataBuffer* aclCreateDataBuffer(void* data, std::size_t size);
aclError aclDestroyDataBuffer(const aclDataBuffer* dataBuffer);
aclError aclUpdateDataBuffer(aclDataBuffer* dataBuffer, void* data, std::size_t size);
void* aclGetDataBufferAddr(const aclDataBuffer* dataBuffer);
std::size_t aclGetDataBufferSizeV2(const aclDataBuffer* dataBuffer);
}

#define VUSIM_ACL_OUT_OF_SCOPE(Result, name) \
  __attribute__((unavailable("not supported by vusim: " #name))) Result name(...)
VUSIM_ACL_OUT_OF_SCOPE(aclopAttr*, aclopCreateAttr);
VUSIM_ACL_OUT_OF_SCOPE(void, aclopDestroyAttr);
VUSIM_ACL_OUT_OF_SCOPE(aclError, aclopSetModelDir);
VUSIM_ACL_OUT_OF_SCOPE(aclError, aclopExecuteV2);
VUSIM_ACL_OUT_OF_SCOPE(aclError, aclopCompileAndExecute);
VUSIM_ACL_OUT_OF_SCOPE(aclError, aclopCompileAndExecuteV2);
VUSIM_ACL_OUT_OF_SCOPE(aclError, aclmdlLoadFromFile);
VUSIM_ACL_OUT_OF_SCOPE(aclError, aclmdlExecute);
VUSIM_ACL_OUT_OF_SCOPE(aclError, aclrtBinaryLoadFromFile);
#undef VUSIM_ACL_OUT_OF_SCOPE
