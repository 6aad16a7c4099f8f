#pragma once

#include <map>
#include <string>

#include "ascendc/include/vusim/entry.h"
#include "runtime/include/vusim/host/registry.h"
#include "runtime/operators/host_plan.h"
#include "runtime/operators/source_search.h"

namespace vusim::aclnn {

/// An operator that was built into the program, or installed. Its parts are built and loaded as they are
/// needed.
class Offered {
 public:
  /// Ends the program if there is no such operator, or if it does not build; and so do the calls below.
  static Offered& named(std::string_view type);

  explicit Offered(UserKernel sources) : sources_(std::move(sources)) {}

  const host::Registry& host();
  const ascendc::Entry& kernel_for(const user::HostPlan& plan);
  bool turns_auto_sync_off(const user::HostPlan& plan);

 private:
  const user::OperatorFolder& folder();

  UserKernel sources_;
  std::optional<user::OperatorFolder> folder_;
  std::optional<host::Registry> host_;
  std::map<std::vector<std::uint64_t>, ascendc::Entry> kernels_;  // by tiling key, types and formats
  std::optional<bool> turns_auto_sync_off_;
};

}  // namespace vusim::aclnn
