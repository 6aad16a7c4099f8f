// An operator's hand-written aclnn functions.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "isa/ops/arch.h"
#include "suite/user_kernel.h"

namespace vusim::packages {

/// Its sources and its public headers, whose names start with `aclnn`.
struct Layer {
  std::vector<std::filesystem::path> sources{};
  std::vector<std::filesystem::path> headers{};
};
Layer find_layer(const std::filesystem::path& folder);

/// Another operator's source that a layer calls into.
struct Sibling {
  std::filesystem::path source;
  std::filesystem::path folder;    ///< that operator's
  std::vector<std::string> types;  ///< that it launches
};

/// Those beside the `headers` that define one of the `wanted` functions, unless all that they launch is built
/// in on a device, and so has no kernel to build. Their types leave out those that are `offered` already.
std::vector<Sibling> find_siblings(const std::vector<std::filesystem::path>& headers,
                                   const std::set<std::string>& wanted, const std::set<std::string>& offered,
                                   Arch arch);

}  // namespace vusim::packages
