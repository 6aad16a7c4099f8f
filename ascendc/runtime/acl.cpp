// The calls of acl/acl.h that touch no memory. Work is done by the time it is enqueued, so none has to wait.
#include "acl/acl.h"

#include <fmt/format.h>

#include <bit>
#include <utility>

#include "ascendc/include/vusim/half.h"
#include "ascendc/include/vusim/host/platform.h"
#include "ascendc/runtime/device.h"

using vusim::runtime::Allocations;
using vusim::runtime::DeviceLock;

namespace {

template <class Value, class Given>
aclError give(Value* result, Given value) {
  if (result == nullptr) return DeviceLock()->refuse(ACL_ERROR_INVALID_PARAM, "a null pointer for a result");
  *result = static_cast<Value>(value);
  return ACL_SUCCESS;
}

/// Every number names the same device, so that a host written for card 3 of a server runs as it is.
aclError check_device(std::int32_t id) {
  if (id >= 0) return ACL_SUCCESS;
  return DeviceLock()->refuse(ACL_ERROR_RT_INVALID_DEVICEID, fmt::format("there is no device {}", id));
}

/// Streams and contexts hold nothing, and need only be other than null.
aclError give_handle(void** handle) { return give(handle, &*DeviceLock()); }

struct Event {
  double recorded_us = 0;
};

aclError no_event() { return DeviceLock()->refuse(ACL_ERROR_INVALID_PARAM, "a null event"); }

}  // namespace

aclError aclInit(const char* /*configPath*/) {
  const DeviceLock reads_the_environment;
  return ACL_SUCCESS;
}
aclError aclFinalize() { return ACL_SUCCESS; }
aclError aclrtGetVersion(std::int32_t* major, std::int32_t* minor, std::int32_t* patch) {
  return give(major, 1) | give(minor, 0) | give(patch, 0);
}

float aclFloat16ToFloat(aclFloat16 value) { return std::bit_cast<half>(value); }
aclFloat16 aclFloatToFloat16(float value) { return std::bit_cast<aclFloat16>(half(value)); }

std::size_t aclDataTypeSize(aclDataType type) {
  switch (type) {
    case ACL_INT8:
    case ACL_UINT8:
    case ACL_BOOL: return 1;
    case ACL_FLOAT16:
    case ACL_BF16:
    case ACL_INT16:
    case ACL_UINT16: return 2;
    case ACL_FLOAT:
    case ACL_INT32:
    case ACL_UINT32:
    case ACL_COMPLEX32: return 4;
    case ACL_INT64:
    case ACL_UINT64:
    case ACL_DOUBLE:
    case ACL_COMPLEX64: return 8;
    case ACL_COMPLEX128: return 16;
    default: return 0;
  }
}

const char* aclrtGetSocName() {
  return DeviceLock()->settings.config.arch == vusim::Arch::v2201 ? "Ascend910B1" : "Ascend310P3";
}

const char* aclGetRecentErrMsg() { return DeviceLock()->last_message.c_str(); }
aclError aclrtPeekAtLastError(aclrtLastErrLevel /*level*/) { return DeviceLock()->last_error; }
aclError aclrtGetLastError(aclrtLastErrLevel /*level*/) {
  return std::exchange(DeviceLock()->last_error, ACL_SUCCESS);
}

aclError aclrtSetDevice(std::int32_t deviceId) { return check_device(deviceId); }
aclError aclrtResetDevice(std::int32_t deviceId) { return check_device(deviceId); }
aclError aclrtResetDeviceForce(std::int32_t deviceId) { return check_device(deviceId); }
aclError aclrtGetDevice(std::int32_t* deviceId) { return give(deviceId, 0); }
aclError aclrtGetDeviceCount(std::uint32_t* count) { return give(count, 1); }
aclError aclrtGetRunMode(aclrtRunMode* runMode) { return give(runMode, ACL_HOST); }
aclError aclrtSynchronizeDevice() { return ACL_SUCCESS; }
aclError aclrtSynchronizeDeviceWithTimeout(std::int32_t /*timeout*/) { return ACL_SUCCESS; }

aclError aclrtGetDeviceInfo(std::uint32_t /*deviceId*/, aclrtDevAttr attr, std::int64_t* value) {
  const DeviceLock device;
  const vusim::host::Machine& machine = vusim::host::ambient_machine;
  switch (attr) {
    case ACL_DEV_ATTR_AICORE_CORE_NUM:
    case ACL_DEV_ATTR_CUBE_CORE_NUM: return give(value, machine.cube_cores());
    case ACL_DEV_ATTR_VECTOR_CORE_NUM: return give(value, machine.cores);
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE: return give(value, Allocations::capacity);
    case ACL_DEV_ATTR_L2_CACHE_SIZE: return give(value, machine.l2_bytes);
  }
  return device->refuse(ACL_ERROR_INVALID_PARAM, "an unknown device attribute");
}

aclError aclrtGetMemInfo(aclrtMemAttr /*attr*/, std::size_t* free, std::size_t* total) {
  return give(free, Allocations::capacity - DeviceLock()->allocations.device_bytes()) |
         give(total, Allocations::capacity);
}

aclError aclrtCreateContext(aclrtContext* context, std::int32_t deviceId) {
  const aclError error = check_device(deviceId);
  return error != ACL_SUCCESS ? error : give_handle(context);
}
aclError aclrtDestroyContext(aclrtContext /*context*/) { return ACL_SUCCESS; }
aclError aclrtSetCurrentContext(aclrtContext /*context*/) { return ACL_SUCCESS; }
aclError aclrtGetCurrentContext(aclrtContext* context) { return give_handle(context); }

aclError aclrtCreateStream(aclrtStream* stream) { return give_handle(stream); }
aclError aclrtCreateStreamWithConfig(aclrtStream* stream, std::uint32_t /*priority*/,
                                     std::uint32_t /*flag*/) {
  return give_handle(stream);
}
aclError aclrtDestroyStream(aclrtStream /*stream*/) { return ACL_SUCCESS; }
aclError aclrtDestroyStreamForce(aclrtStream /*stream*/) { return ACL_SUCCESS; }
aclError aclrtSynchronizeStream(aclrtStream /*stream*/) { return ACL_SUCCESS; }
aclError aclrtSynchronizeStreamWithTimeout(aclrtStream /*stream*/, std::int32_t /*timeout*/) {
  return ACL_SUCCESS;
}
aclError aclrtStreamQuery(aclrtStream /*stream*/, aclrtStreamStatus* status) {
  return give(status, ACL_STREAM_STATUS_COMPLETE);
}
aclError aclrtStreamWaitEvent(aclrtStream /*stream*/, aclrtEvent /*event*/) { return ACL_SUCCESS; }

aclError aclrtCreateEvent(aclrtEvent* event) { return give(event, event != nullptr ? new Event : nullptr); }
aclError aclrtCreateEventWithFlag(aclrtEvent* event, std::uint32_t /*flag*/) {
  return aclrtCreateEvent(event);
}
aclError aclrtCreateEventExWithFlag(aclrtEvent* event, std::uint32_t /*flag*/) {
  return aclrtCreateEvent(event);
}
aclError aclrtDestroyEvent(aclrtEvent event) {
  delete static_cast<Event*>(event);
  return ACL_SUCCESS;
}
aclError aclrtRecordEvent(aclrtEvent event, aclrtStream /*stream*/) {
  if (event == nullptr) return no_event();
  static_cast<Event*>(event)->recorded_us = DeviceLock()->journal.elapsed_us();
  return ACL_SUCCESS;
}
aclError aclrtResetEvent(aclrtEvent /*event*/, aclrtStream /*stream*/) { return ACL_SUCCESS; }
aclError aclrtSynchronizeEvent(aclrtEvent /*event*/) { return ACL_SUCCESS; }
aclError aclrtQueryEventStatus(aclrtEvent /*event*/, aclrtEventRecordedStatus* status) {
  return give(status, ACL_EVENT_RECORDED_STATUS_COMPLETE);
}
aclError aclrtEventElapsedTime(float* ms, aclrtEvent start, aclrtEvent end) {
  if (start == nullptr || end == nullptr) return no_event();
  return give(ms, (static_cast<Event*>(end)->recorded_us - static_cast<Event*>(start)->recorded_us) / 1000);
}
