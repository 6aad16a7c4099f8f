// A user's kernel, built with the text that the vendor's build would generate for it, and its host side.
#pragma once

#include "ascendc/include/vusim/entry.h"
#include "runtime/operators/host_plan.h"
#include "runtime/operators/source_search.h"

namespace vusim::user {

/// These three throw InputError.
std::filesystem::path build_host(const UserKernel& kernel, const OperatorFolder& folder);
ascendc::Entry load_source_kernel(const UserKernel& kernel, Arch arch);
ascendc::Entry load_operator_kernel(const UserKernel& kernel, Arch arch, const OperatorFolder& folder,
                                    const HostPlan& plan);

/// Empty unless a device has no kernel for the plan's tiling key.
std::string why_unselected(const HostPlan& plan, const ascendc::Entry& entry);

}  // namespace vusim::user
