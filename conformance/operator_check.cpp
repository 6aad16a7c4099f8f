#include "conformance/operator_check.h"

#include <fmt/format.h>

#include "conformance/golden/operators.h"

namespace vusim::conformance {

OperatorCheck::OperatorCheck(Execution& execution) : execution_(&execution) {
  std::vector<Tensor> inputs;
  for (const PlacedTensor& input : execution.inputs()) {
    Snapshot snapshot = execution.snapshot(input);
    if (!snapshot.shadow.empty()) {
      undefined_input_ = input.name;
      return;
    }
    inputs.push_back(std::move(snapshot.tensor));
  }
  const KernelCall& call = *execution.test().kernel;
  expected_ = golden::evaluate_operator(call.name, inputs, call.attrs);
}

void OperatorCheck::finish(CaseResult& result) {
  if (undefined_input_) {
    result.remarks.push_back(fmt::format(
        "not compared with the operator's definition, since input {} is undefined", *undefined_input_));
    return;
  }
  if (execution_->chip().findings().has_errors()) return;
  for (std::size_t i = 0; i < expected_.size(); ++i) {
    const PlacedTensor& output = execution_->outputs().at(i);
    const Snapshot expected{std::move(expected_[i])};
    if (output.type != expected.tensor.type || output.shape != expected.tensor.shape) {
      result.failures.push_back(
          {FailureKind::golden,
           fmt::format("{} is {} {}, but the operator's definition gives {} {}", output.name,
                       name_of(output.type), format_shape(output.shape), name_of(expected.tensor.type),
                       format_shape(expected.tensor.shape))});
    } else if (auto failure =
                   compare(execution_->subject(output, FailureKind::golden, "the operator's definition"),
                           expected, execution_->snapshot(output), {})) {
      result.failures.push_back(std::move(*failure));
    }
  }
}

}  // namespace vusim::conformance
