// The calls of acl/acl.h that concern the device as a whole.
#include "acl/acl.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "ascendc/include/vusim/half.h"
#include "io/config_file.h"
#include "runtime/acl/host_call.h"
#include "runtime/include/vusim/host/platform.h"

using vusim::runtime::Allocations;
using vusim::runtime::check_device;
using vusim::runtime::DeviceLock;
using vusim::runtime::give;

namespace {

/// A file describes a chip by its figures, and only a preset by its name.
const char* soc_name(const vusim::MachineConfig& config) {
  struct Soc {
    std::string_view preset;
    const char* name;
  };
  constexpr std::array<Soc, 4> socs{{{"ascend910b2", "Ascend910B2"},
                                     {"ascend910b1", "Ascend910B1"},
                                     {"ascend910b3", "Ascend910B3"},
                                     {"ascend910b4", "Ascend910B4"}}};
  if (const char* const only = traits_of(config.arch).only_soc) return only;
  const bool is_preset = std::ranges::count(vusim::preset_names(), config.name) != 0;
  const auto* found = std::ranges::find_if(socs, [&](const Soc& soc) {
    if (is_preset) return soc.preset == config.name;
    const vusim::MachineConfig known = vusim::resolve_config({.config = std::string(soc.preset)});
    return known.cores == config.cores && known.clock_mhz == config.clock_mhz;
  });
  return (found != socs.end() ? *found : socs.front()).name;
}

aclError reset_device(std::int32_t id, bool forcibly) {
  if (const aclError error = check_device(id)) return error;
  const DeviceLock device;
  if (!device->handles.reset_device(id, forcibly)) return ACL_SUCCESS;
  device->await(device->streams.end_of_device(id));
  device->allocations.reset(id);
  return ACL_SUCCESS;
}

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

const char* aclrtGetSocName() { return soc_name(DeviceLock()->settings.config); }

const char* aclGetRecentErrMsg() {
  thread_local std::string given;
  given = std::exchange(DeviceLock()->last_message, "");
  return given.c_str();
}
aclError aclrtGetSysParamOpt(aclSysParamOpt /*option*/, std::int64_t* value) { return give(value, 0); }
aclError aclrtCtxGetSysParamOpt(aclSysParamOpt /*option*/, std::int64_t* value) { return give(value, 0); }
aclError aclrtPeekAtLastError(aclrtLastErrLevel /*level*/) { return DeviceLock()->last_error; }
aclError aclrtGetLastError(aclrtLastErrLevel /*level*/) {
  return std::exchange(DeviceLock()->last_error, ACL_SUCCESS);
}

aclError aclrtSetDevice(std::int32_t deviceId) {
  if (const aclError error = check_device(deviceId)) return error;
  DeviceLock()->handles.set_device(deviceId);
  return ACL_SUCCESS;
}
aclError aclrtResetDevice(std::int32_t deviceId) { return reset_device(deviceId, /*forcibly=*/false); }
aclError aclrtResetDeviceForce(std::int32_t deviceId) { return reset_device(deviceId, /*forcibly=*/true); }
aclError aclrtGetDevice(std::int32_t* deviceId) {
  const DeviceLock device;
  const std::optional<std::int32_t> id = device->handles.current_device();
  return id ? give(deviceId, *id) : device->refuse(ACL_ERROR_RT_CONTEXT_NULL, "no device is set");
}
aclError aclrtGetDeviceCount(std::uint32_t* count) { return give(count, 1); }
aclError aclrtGetRunMode(aclrtRunMode* runMode) { return give(runMode, ACL_HOST); }
aclError aclrtSynchronizeDevice() {
  const DeviceLock device;
  device->await(device->streams.end_of_device(device->handles.current_device().value_or(0)));
  return ACL_SUCCESS;
}
aclError aclrtSynchronizeDeviceWithTimeout(std::int32_t /*timeout*/) { return aclrtSynchronizeDevice(); }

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

aclError aclrtSetDeviceSatMode(aclrtFloatOverflowMode mode) {
  const DeviceLock device;
  vusim::MachineConfig& config = device->settings.config;
  if (mode != ACL_RT_OVERFLOW_MODE_SATURATION && mode != ACL_RT_OVERFLOW_MODE_INFNAN)
    return device->refuse(ACL_ERROR_INVALID_PARAM, "an unknown overflow mode");
  if (mode == ACL_RT_OVERFLOW_MODE_INFNAN && traits_of(config.arch).always_saturates)
    return device->refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "this chip always saturates");
  config.float_saturation = mode == ACL_RT_OVERFLOW_MODE_SATURATION;
  return ACL_SUCCESS;
}
aclError aclrtGetDeviceSatMode(aclrtFloatOverflowMode* mode) {
  const bool saturates = DeviceLock()->settings.config.float_saturation;
  return give(mode, saturates ? ACL_RT_OVERFLOW_MODE_SATURATION : ACL_RT_OVERFLOW_MODE_INFNAN);
}
