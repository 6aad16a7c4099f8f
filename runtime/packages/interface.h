// The aclnn functions that an operator's definition stands for.
#pragma once

#include <string>
#include <vector>

#include "runtime/include/vusim/host/op_def.h"

namespace vusim::packages {

/// Both phases under one name.
struct Interface {
  std::string name;    ///< as `aclnnFooBar`
  std::string header;  ///< as `aclnn_foo_bar.h`
  std::string declarations;
  std::string definitions;
};

/// For each version: the plain one, and the inner one that a thin hand-written layer calls.
std::vector<Interface> interfaces_of(const std::string& type, const ops::OpDef& definition);

/// `AbcAAc` gives `abc_a_ac`.
std::string in_snake_case(std::string_view type);

}  // namespace vusim::packages
