#pragma once

#include <string>

#include "ascendc/raw/undefined_bytes.h"
#include "runtime/acl/allocations.h"

namespace vusim::runtime {

/// Which bytes of the host's memory are undefined, and how that passes to GM and back.
class HostShadow {
 public:
  explicit HostShadow(const MachineConfig& config) : config_(config) {}

  /// For memory that has just been allocated.
  void undefine(const Allocation& allocation, std::string_view call);
  /// After bytes of GM have been copied to the host. For memory that both share, `copy` is their own place.
  /// `how` is a line for a report, or empty.
  void follow_download(const Allocation& source, Run bytes, const void* copy, const std::string& how);
  /// The same, the other way.
  void follow_upload(const void* source, Allocation& target, Run bytes);

  ascendc::UndefinedBytes& bytes() { return undefined_; }

 private:
  void mark(Run on_host, const ascendc::Provenance& provenance);

  const MachineConfig& config_;
  ascendc::UndefinedBytes undefined_;
};

}  // namespace vusim::runtime
