#pragma once

#include "acl/acl_base.h"

#define ACL_EVENT_SYNC 0x1U
#define ACL_EVENT_CAPTURE_STREAM_PROGRESS 0x2U
#define ACL_EVENT_TIME_LINE 0x8U
#define ACL_STREAM_FAST_LAUNCH 0x1U
#define ACL_STREAM_FAST_SYNC 0x2U

enum aclrtRunMode : int { ACL_DEVICE, ACL_HOST };

enum aclrtMemcpyKind : int {
  ACL_MEMCPY_HOST_TO_HOST,
  ACL_MEMCPY_HOST_TO_DEVICE,
  ACL_MEMCPY_DEVICE_TO_HOST,
  ACL_MEMCPY_DEVICE_TO_DEVICE,
  ACL_MEMCPY_DEFAULT,
};

enum aclrtMemMallocPolicy : int {
  ACL_MEM_MALLOC_HUGE_FIRST,
  ACL_MEM_MALLOC_HUGE_ONLY,
  ACL_MEM_MALLOC_NORMAL_ONLY,
  ACL_MEM_MALLOC_HUGE_FIRST_P2P,
  ACL_MEM_MALLOC_HUGE_ONLY_P2P,
  ACL_MEM_MALLOC_NORMAL_ONLY_P2P,
  ACL_MEM_TYPE_LOW_BAND_WIDTH = 0x0100,
  ACL_MEM_TYPE_HIGH_BAND_WIDTH = 0x1000,
};

enum aclrtMemAttr : int {
  ACL_DDR_MEM,
  ACL_HBM_MEM,
  ACL_DDR_MEM_HUGE,
  ACL_DDR_MEM_NORMAL,
  ACL_HBM_MEM_HUGE,
  ACL_HBM_MEM_NORMAL,
};

enum aclrtDevAttr : int {
  ACL_DEV_ATTR_AICORE_CORE_NUM = 101,
  ACL_DEV_ATTR_CUBE_CORE_NUM = 102,
  ACL_DEV_ATTR_VECTOR_CORE_NUM = 201,
  ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE = 301,
  ACL_DEV_ATTR_L2_CACHE_SIZE = 302,
};

enum aclrtEventRecordedStatus : int {
  ACL_EVENT_RECORDED_STATUS_NOT_READY,
  ACL_EVENT_RECORDED_STATUS_COMPLETE,
};
enum aclrtStreamStatus : int { ACL_STREAM_STATUS_COMPLETE, ACL_STREAM_STATUS_NOT_READY };
enum aclrtFloatOverflowMode : int {
  ACL_RT_OVERFLOW_MODE_SATURATION,
  ACL_RT_OVERFLOW_MODE_INFNAN,
  ACL_RT_OVERFLOW_MODE_UNDEF,
};
enum aclSysParamOpt : int { ACL_OPT_DETERMINISTIC, ACL_OPT_ENABLE_DEBUG_KERNEL };
enum aclrtLastErrLevel : int { ACL_RT_THREAD_LEVEL };

extern "C" {
aclError aclrtSetDevice(std::int32_t deviceId);
aclError aclrtResetDevice(std::int32_t deviceId);
aclError aclrtResetDeviceForce(std::int32_t deviceId);
aclError aclrtGetDevice(std::int32_t* deviceId);
aclError aclrtGetDeviceCount(std::uint32_t* count);
aclError aclrtGetDeviceInfo(std::uint32_t deviceId, aclrtDevAttr attr, std::int64_t* value);
aclError aclrtGetRunMode(aclrtRunMode* runMode);
aclError aclrtSetDeviceSatMode(aclrtFloatOverflowMode mode);
aclError aclrtGetDeviceSatMode(aclrtFloatOverflowMode* mode);
/// Each is 0.
aclError aclrtGetSysParamOpt(aclSysParamOpt option, std::int64_t* value);
aclError aclrtCtxGetSysParamOpt(aclSysParamOpt option, std::int64_t* value);
aclError aclrtSynchronizeDevice();
aclError aclrtSynchronizeDeviceWithTimeout(std::int32_t timeout);
aclError aclrtGetLastError(aclrtLastErrLevel level);
aclError aclrtPeekAtLastError(aclrtLastErrLevel level);

aclError aclrtCreateContext(aclrtContext* context, std::int32_t deviceId);
aclError aclrtDestroyContext(aclrtContext context);
aclError aclrtSetCurrentContext(aclrtContext context);
aclError aclrtGetCurrentContext(aclrtContext* context);

aclError aclrtCreateStream(aclrtStream* stream);
aclError aclrtCreateStreamWithConfig(aclrtStream* stream, std::uint32_t priority, std::uint32_t flag);
aclError aclrtDestroyStream(aclrtStream stream);
aclError aclrtDestroyStreamForce(aclrtStream stream);
aclError aclrtSynchronizeStream(aclrtStream stream);
aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, std::int32_t timeout);
aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status);
aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event);

aclError aclrtCreateEvent(aclrtEvent* event);
aclError aclrtCreateEventWithFlag(aclrtEvent* event, std::uint32_t flag);
aclError aclrtCreateEventExWithFlag(aclrtEvent* event, std::uint32_t flag);
aclError aclrtDestroyEvent(aclrtEvent event);
aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream);
aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream);
aclError aclrtSynchronizeEvent(aclrtEvent event);
aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, std::int32_t timeout);
aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status);
/// In simulated time.
aclError aclrtEventElapsedTime(float* ms, aclrtEvent start, aclrtEvent end);

aclError aclrtMalloc(void** devPtr, std::size_t size, aclrtMemMallocPolicy policy);
aclError aclrtMallocAlign32(void** devPtr, std::size_t size, aclrtMemMallocPolicy policy);
aclError aclrtFree(void* devPtr);
aclError aclrtMallocHost(void** hostPtr, std::size_t size);
aclError aclrtFreeHost(void* hostPtr);
aclError aclrtMemcpy(void* dst, std::size_t destMax, const void* src, std::size_t count,
                     aclrtMemcpyKind kind);
aclError aclrtMemcpyAsync(void* dst, std::size_t destMax, const void* src, std::size_t count,
                          aclrtMemcpyKind kind, aclrtStream stream);
aclError aclrtMemcpy2d(void* dst, std::size_t dpitch, const void* src, std::size_t spitch, std::size_t width,
                       std::size_t height, aclrtMemcpyKind kind);
aclError aclrtMemcpy2dAsync(void* dst, std::size_t dpitch, const void* src, std::size_t spitch,
                            std::size_t width, std::size_t height, aclrtMemcpyKind kind, aclrtStream stream);
aclError aclrtMemset(void* devPtr, std::size_t maxCount, std::int32_t value, std::size_t count);
aclError aclrtMemsetAsync(void* devPtr, std::size_t maxCount, std::int32_t value, std::size_t count,
                          aclrtStream stream);
aclError aclrtMemFlush(void* devPtr, std::size_t size);
aclError aclrtMemInvalidate(void* devPtr, std::size_t size);
aclError aclrtGetMemInfo(aclrtMemAttr attr, std::size_t* free, std::size_t* total);
}

/// Says where this thread's next call stands in the source, how its arguments were written, and whether vusim
/// cc compiled it.
void vusim_announce_call(const char* file, std::uint32_t line, const char* arguments, bool by_vusim_cc);

// Findings name the host's line through these. Taking a function's address still gives the function.
template <class Function>
Function* vusim_called_at(Function* function, const char* file, std::uint32_t line, const char* arguments,
                          bool by_vusim_cc) {
  vusim_announce_call(file, line, arguments, by_vusim_cc);
  return function;
}
#ifdef VUSIM_MACHINE
#define VUSIM_ACL_CALL(function, text) vusim_called_at(function, __FILE__, __LINE__, text, true)
#else
#define VUSIM_ACL_CALL(function, text) vusim_called_at(function, __FILE__, __LINE__, text, false)
#endif

#define aclrtMalloc(...) VUSIM_ACL_CALL(aclrtMalloc, #__VA_ARGS__)(__VA_ARGS__)
#define aclrtMallocAlign32(...) VUSIM_ACL_CALL(aclrtMallocAlign32, #__VA_ARGS__)(__VA_ARGS__)
#define aclrtMallocCached aclrtMalloc
#define aclrtFree(...) VUSIM_ACL_CALL(aclrtFree, "")(__VA_ARGS__)
#define aclrtMallocHost(...) VUSIM_ACL_CALL(aclrtMallocHost, #__VA_ARGS__)(__VA_ARGS__)
#define aclrtFreeHost(...) VUSIM_ACL_CALL(aclrtFreeHost, "")(__VA_ARGS__)
#define aclrtMemcpy(...) VUSIM_ACL_CALL(aclrtMemcpy, "")(__VA_ARGS__)
#define aclrtMemcpyAsync(...) VUSIM_ACL_CALL(aclrtMemcpyAsync, "")(__VA_ARGS__)
#define aclrtMemcpy2d(...) VUSIM_ACL_CALL(aclrtMemcpy2d, "")(__VA_ARGS__)
#define aclrtMemset(...) VUSIM_ACL_CALL(aclrtMemset, "")(__VA_ARGS__)
#define aclrtMemsetAsync(...) VUSIM_ACL_CALL(aclrtMemsetAsync, "")(__VA_ARGS__)
#define aclrtMemcpy2dAsync(...) VUSIM_ACL_CALL(aclrtMemcpy2dAsync, "")(__VA_ARGS__)
#define aclrtMemFlush(...) VUSIM_ACL_CALL(aclrtMemFlush, "")(__VA_ARGS__)
#define aclrtMemInvalidate(...) VUSIM_ACL_CALL(aclrtMemInvalidate, "")(__VA_ARGS__)

#define aclrtDestroyContext(...) VUSIM_ACL_CALL(aclrtDestroyContext, "")(__VA_ARGS__)
#define aclrtSetCurrentContext(...) VUSIM_ACL_CALL(aclrtSetCurrentContext, "")(__VA_ARGS__)
#define aclrtCreateStream(...) VUSIM_ACL_CALL(aclrtCreateStream, "")(__VA_ARGS__)
#define aclrtCreateStreamWithConfig(...) VUSIM_ACL_CALL(aclrtCreateStreamWithConfig, "")(__VA_ARGS__)
#define aclrtDestroyStream(...) VUSIM_ACL_CALL(aclrtDestroyStream, "")(__VA_ARGS__)
#define aclrtDestroyStreamForce(...) VUSIM_ACL_CALL(aclrtDestroyStreamForce, "")(__VA_ARGS__)
#define aclrtSynchronizeStream(...) VUSIM_ACL_CALL(aclrtSynchronizeStream, "")(__VA_ARGS__)
#define aclrtSynchronizeStreamWithTimeout(...) \
  VUSIM_ACL_CALL(aclrtSynchronizeStreamWithTimeout, "")(__VA_ARGS__)
#define aclrtStreamQuery(...) VUSIM_ACL_CALL(aclrtStreamQuery, "")(__VA_ARGS__)
#define aclrtStreamWaitEvent(...) VUSIM_ACL_CALL(aclrtStreamWaitEvent, "")(__VA_ARGS__)
#define aclrtCreateEvent(...) VUSIM_ACL_CALL(aclrtCreateEvent, "")(__VA_ARGS__)
#define aclrtCreateEventWithFlag(...) VUSIM_ACL_CALL(aclrtCreateEventWithFlag, "")(__VA_ARGS__)
#define aclrtCreateEventExWithFlag(...) VUSIM_ACL_CALL(aclrtCreateEventExWithFlag, "")(__VA_ARGS__)
#define aclrtDestroyEvent(...) VUSIM_ACL_CALL(aclrtDestroyEvent, "")(__VA_ARGS__)
#define aclrtRecordEvent(...) VUSIM_ACL_CALL(aclrtRecordEvent, "")(__VA_ARGS__)
#define aclrtResetEvent(...) VUSIM_ACL_CALL(aclrtResetEvent, "")(__VA_ARGS__)
#define aclrtSynchronizeEvent(...) VUSIM_ACL_CALL(aclrtSynchronizeEvent, "")(__VA_ARGS__)
#define aclrtSynchronizeEventWithTimeout(...) \
  VUSIM_ACL_CALL(aclrtSynchronizeEventWithTimeout, "")(__VA_ARGS__)
#define aclrtQueryEventStatus(...) VUSIM_ACL_CALL(aclrtQueryEventStatus, "")(__VA_ARGS__)
#define aclrtEventElapsedTime(...) VUSIM_ACL_CALL(aclrtEventElapsedTime, "")(__VA_ARGS__)
