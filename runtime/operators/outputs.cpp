#include "runtime/operators/outputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "runtime/operators/calling_convention.h"
#include "suite/generators.h"

namespace vusim::user {
namespace {

std::span<const std::byte> bytes_in(Chip& chip, const PlacedTensor& tensor) {
  const Buffer& buffer = chip.buffers()[tensor.buffer];
  return {chip.memory_of(tensor.buffer)->at(buffer.address), buffer.size};
}

/// What lies past the reported shape is no part of the output, and need not be defined.
void take_reported_shape(PlacedTensor& output, const ShapeReport& report, Chip& chip) {
  const std::optional<Dimensions> reported = shape_in(report);
  if (!reported) return;
  const Dimensions& shape = *reported;
  Buffer buffer = chip.buffers()[output.buffer];
  if (is_within_limits(shape, bits_of(output.type), {.tensor_bytes = limits::largest_tensor}) &&
      element_count(shape) <= element_count(output.shape)) {
    buffer.size = bytes_of(output.type, element_count(shape));
    output.buffer = chip.declare(std::move(buffer));
    output.shape = shape;
  } else if (Finding* finding = chip.findings().add(Rule::gm_bounds, buffer.site)) {
    finding->message = fmt::format("the kernel reports the shape {} for '{}', which has room only for {}",
                                   format_shape(shape), output.name, format_shape(output.shape));
  }
}

/// A store of undefined bytes leaves their origin.
bool is_untouched(const PlacedTensor& tensor, Chip& chip) {
  const Run bytes{chip.buffers()[tensor.buffer].address, chip.buffers()[tensor.buffer].size};
  const Memory& gm = *chip.memory_of(tensor.buffer);
  return gm.definedness().count_undefined(bytes) == bytes.size &&
         !gm.origins().any_of(bytes, [](Run, const Origin&) { return true; });
}

}  // namespace

std::vector<PlacedTensor> place_outputs(const HostPlan& plan, const Case& test, Chip& chip,
                                        std::span<const PlacedTensor> declared) {
  std::vector<PlacedTensor> tensors;
  for (const PlannedOutput& output : plan.outputs) {
    const std::uint64_t count = element_count(output.shape);
    const auto found = std::ranges::find(declared, output.name, &PlacedTensor::name);
    tensors.push_back(found != declared.end() ? *found
                                              : PlacedTensor{output.name, output.type, output.shape,
                                                             chip.allocate(output.name, output.type,
                                                                           bytes_of(output.type, count))});
    const bool has_contents = found != declared.end() && test.tensors[found - declared.begin()].contents;
    if (!output.fill.empty() && !has_contents)
      chip.load(tensors.back().buffer, generate_fill(output.type, count, output.fill.front()));
  }
  return tensors;
}

PlacedTensor place_shape_reports(const HostPlan& plan, Chip& chip) {
  const std::string name = "output shapes";
  const std::vector<std::byte> unreported((plan.outputs.size() + plan.left_out.size()) * sizeof(ShapeReport));
  const BufferId buffer = chip.allocate(name, ElementType::u64, unreported.size());
  chip.load(buffer, unreported);
  return {name, ElementType::u64, {}, buffer};
}

void settle_outputs(const HostPlan& plan, Chip& chip, const PlacedTensor& shape_reports,
                    std::span<PlacedTensor> outputs) {
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    const PlannedOutput& planned = plan.outputs[index];
    if (planned.shaped_by_kernel) {
      ShapeReport report{};
      std::memcpy(&report, &bytes_in(chip, shape_reports)[planned.shape_report * sizeof report],
                  sizeof report);
      take_reported_shape(outputs[index], report, chip);
    }
    if (planned.optional && is_untouched(outputs[index], chip)) outputs[index].scratch = true;
  }
}

}  // namespace vusim::user
