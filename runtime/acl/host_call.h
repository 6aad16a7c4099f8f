// What the calls of acl/acl.h share: checking their arguments, and failing with a finding at the host's line.
#pragma once

#include <optional>
#include <string_view>

#include "ascendc/raw/host_memory.h"
#include "runtime/acl/device.h"

namespace vusim::runtime {

template <class Value, class Given>
aclError give(Value* result, Given value) {
  if (result == nullptr) return DeviceLock()->refuse(ACL_ERROR_INVALID_PARAM, "a null pointer for a result");
  *result = static_cast<Value>(value);
  return ACL_SUCCESS;
}

aclError check_device(std::int32_t id);

/// One call, with the device locked.
class HostCall {
 public:
  struct Announcement {
    SourceSite site{};
    const char* arguments = "";
    bool by_vusim_cc = false;  ///< otherwise the caller's own loads and stores are not seen
  };

  explicit HostCall(std::string_view name);
  HostCall(const HostCall&) = delete;
  HostCall& operator=(const HostCall&) = delete;
  /// The call may have given the host's own loads and stores something new to run into.
  ~HostCall() { ascendc::watch_more_of_host(); }

  aclError require_device() { return require(device_->handles.flaw_of_device()); }
  aclError require_stream(aclrtStream stream) { return require(device_->handles.flaw_of_stream(stream)); }

 protected:
  aclError require(const std::optional<Flaw>& flaw);
  /// `what` goes after the call's name.
  aclError fail(Rule rule, std::string_view what, aclError error = ACL_ERROR_INVALID_PARAM,
                Severity ceiling = Severity::error);
  /// For a call that fails on a device too, but that had nothing to do.
  aclError refuse_harmlessly(std::string_view what, aclError error = ACL_ERROR_INVALID_PARAM) {
    return fail(Rule::acl_misuse, what, error, Severity::warning);
  }

  DeviceLock device_;
  std::string_view name_;
  Announcement call_;
};

}  // namespace vusim::runtime
