#include "conformance/operator_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "conformance/golden/operators.h"
#include "isa/number.h"

namespace vusim::conformance {
namespace {

double largest_finite_magnitude(const Tensor& tensor) {
  double largest = 0;
  for (std::uint64_t index = 0, count = element_count(tensor.shape); index < count; ++index) {
    const double value = to_double(tensor.type, load_element(tensor.type, tensor.bytes.data(), index));
    if (std::isfinite(value)) largest = std::max(largest, std::abs(value));
  }
  return largest;
}

}  // namespace

Closeness operator_closeness(std::string_view name, std::span<const Tensor> inputs) {
  // 128 roundings to f32; docs/kernels.md counts them. The ulp is for the last rounding, to f16 or a
  // subnormal.
  constexpr double relative = 0x1p-17;
  // A subnormal exponential is off by up to one step besides, and the product and the definition by half
  // each.
  if (name == "softmax") return {.any_nan = true, .ulp = 1, .atol = 2 * 0x1p-149, .rtol = relative};
  if (name != "layer_norm") return {};
  // The mean's error does not shrink with an element, and beta may cancel the rest.
  const double scale = largest_finite_magnitude(inputs[1]) + largest_finite_magnitude(inputs[2]);
  return {.any_nan = true, .ulp = 1, .atol = relative * scale, .rtol = relative};
}

OperatorCheck::OperatorCheck(Execution& execution) : execution_(&execution) {
  std::vector<Tensor> inputs;
  for (const PlacedTensor& input : execution.inputs()) {
    Snapshot snapshot = execution.snapshot(input);
    if (!snapshot.shadow.empty()) {
      not_compared_ = fmt::format("input {} is undefined", input.name);
      return;
    }
    inputs.push_back(std::move(snapshot.tensor));
  }
  const KernelCall& call = *execution.test().kernel;
  expected_ = golden::evaluate_operator(call.name, inputs, call.attrs);
  closeness_ = operator_closeness(call.name, inputs);
  const MachineConfig& config = execution.test().config;
  for (Tensor& output : expected_) {
    if (!golden::apply_saturation(call.name, config.arch, config.float_saturation, output))
      not_compared_ = "that gives a NaN and this chip's arithmetic saturates";
  }
}

void OperatorCheck::finish(CaseResult& result) {
  if (not_compared_) {
    result.remarks.push_back("not compared with the operator's definition, since " + *not_compared_);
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
                           expected, execution_->snapshot(output), closeness_)) {
      result.failures.push_back(std::move(*failure));
    }
  }
}

}  // namespace vusim::conformance
