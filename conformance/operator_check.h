// Holding a shipped kernel to its operator's definition.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conformance/execution.h"

namespace vusim::conformance {

class OperatorCheck {
 public:
  /// Evaluates the definition before the run, so that a kernel cannot change the inputs that it is judged on.
  explicit OperatorCheck(Execution& execution);

  void finish(CaseResult& result);

 private:
  Execution* execution_;
  std::vector<Tensor> expected_;
  std::optional<std::string> undefined_input_;
};

}  // namespace vusim::conformance
