// What each shipped kernel must give: its operator's mathematical definition.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/tensor.h"

namespace vusim::golden {

/// The outputs, with their types and shapes, for inputs that the kernel's host side accepted.
std::vector<Tensor> evaluate_operator(std::string_view name, std::span<const Tensor> inputs,
                                      const std::map<std::string, std::string>& attrs);

}  // namespace vusim::golden
