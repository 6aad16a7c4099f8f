#pragma once

#include <vector>

#include "ascendc/include/vusim/entry.h"
#include "runtime/include/vusim/opdev/executor.h"
#include "runtime/operators/host_plan.h"

namespace vusim::aclnn {

/// The launch of an operator's kernel, as phase one has planned it.
struct KernelTask {
  void operator()(PhaseTwo& run) const;

  user::HostPlan plan;
  ascendc::Entry entry;
  bool turns_auto_sync_off;
  std::vector<std::vector<aclTensor>> tensors;  ///< by slot, as they then were
  std::vector<const aclTensor*>
      reshaped{};  ///< the outputs whose shapes the kernel reports, in that order; may hold nulls
};

}  // namespace vusim::aclnn
