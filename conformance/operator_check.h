// Holding a shipped kernel to its operator's definition.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "conformance/execution.h"

namespace vusim::conformance {

/// How far a kernel may be from its definition on these inputs. Most must give its very bits.
Closeness operator_closeness(std::string_view name, std::span<const Tensor> inputs);

class OperatorCheck {
 public:
  /// Evaluates the definition before the run, so that a kernel cannot change the inputs that it is judged on.
  explicit OperatorCheck(Execution& execution);

  void finish(CaseResult& result);

 private:
  Execution* execution_;
  std::vector<Tensor> expected_;
  Closeness closeness_;
  std::optional<std::string> not_compared_;  // the reason
};

}  // namespace vusim::conformance
