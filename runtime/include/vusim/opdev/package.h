// What the code calls that vusim generates for an operator.
#pragma once

#include "runtime/include/vusim/opdev/executor.h"

namespace vusim::aclnn {

/// Where an operator's sources are. Its host and kernels are built from them on first use.
struct Offer {
  std::string type;
  std::string folder;
  std::vector<std::string> defines{};
  std::vector<std::string> includes{};
};
bool offer(const Offer& sources);

/// Phase one of a call that is generated from the operator's definition.
aclnnStatus plan_generated(std::string_view type, const Arguments& arguments, std::uint64_t* workspace_bytes,
                           aclOpExecutor** executor);

}  // namespace vusim::aclnn
