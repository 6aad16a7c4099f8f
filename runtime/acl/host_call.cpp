#include "runtime/acl/host_call.h"

#include <fmt/format.h>

#include <utility>

#include "acl/acl_rt.h"

namespace vusim::runtime {
namespace {

thread_local HostCall::Announcement announced;

}  // namespace

aclError check_device(std::int32_t id) {
  if (id >= 0) return ACL_SUCCESS;
  return DeviceLock()->refuse(ACL_ERROR_RT_INVALID_DEVICEID, fmt::format("there is no device {}", id));
}

HostCall::HostCall(std::string_view name) : name_(name), call_(std::exchange(announced, {})) {}

aclError HostCall::require(const std::optional<Flaw>& flaw) {
  return flaw ? fail(Rule::acl_misuse, flaw->description, flaw->error) : ACL_SUCCESS;
}

aclError HostCall::fail(Rule rule, std::string_view what, aclError error, Severity ceiling) {
  const std::string message = fmt::format("{} {}", name_, what);
  device_->report(rule, call_.site, message, {}, ceiling);
  return device_->refuse(error, message);
}

}  // namespace vusim::runtime

void vusim_announce_call(const char* file, std::uint32_t line, const char* arguments, bool by_vusim_cc) {
  vusim::runtime::announced = {{file, line}, arguments, by_vusim_cc};
}
