#include "kernels/operator.h"

#include <algorithm>

#include "ascendc/launch.h"
#include "kernels/planning.h"
#include "model/chip.h"

namespace vusim::kernels {

std::span<const Operator> operators() {
  static const std::vector<Operator> table{
      {"logical_and", {"x", "y"}, {"out"}, {}, plan_logical_and},
      {"logical_or", {"x", "y"}, {"out"}, {}, plan_logical_or},
      {"logical_xor", {"x", "y"}, {"out"}, {}, plan_logical_xor},
      {"logical_not", {"x"}, {"out"}, {}, plan_logical_not},
      {"histogram_v2", {"x", "min", "max"}, {"y"}, {"bins", "y_dtype"}, plan_histogram, {"min", "max"}},
      {"vector_padding", {"x"}, {"y"}, {"mode", "side"}, plan_padding},
      {"add", {"x", "y"}, {"out"}, {}, plan_add},
      {"softmax", {"x"}, {"y"}, {}, plan_softmax},
      {"layer_norm", {"x", "gamma", "beta"}, {"y"}, {"epsilon"}, plan_layer_norm},
      {"nd_to_nz", {"x"}, {"y"}, {"pad_blocks"}, plan_nd_to_nz},
  };
  return table;
}

const Operator* find_operator(std::string_view name) {
  const auto table = operators();
  const auto found = std::ranges::find(table, name, &Operator::name);
  return found == table.end() ? nullptr : &*found;
}

std::vector<BufferId> launch(Chip& chip, const Operator& op, const Plan& plan,
                             std::span<const BufferId> inputs, const Relayout& relayout) {
  // The tiling data comes first, so that a read rounded up past the last input meets nothing that is written.
  const BufferId tiling = chip.allocate("tiling", ElementType::u8, plan.tiling.size());
  chip.load(tiling, plan.tiling);
  std::vector<BufferId> outputs;
  for (std::size_t index = 0; index < plan.outputs.size(); ++index) {
    const Output& output = plan.outputs[index];
    outputs.push_back(
        chip.allocate(op.outputs[index], output.type, bytes_of(output.type, element_count(output.shape))));
  }
  const BufferId workspace = chip.allocate("workspace", ElementType::u8, plan.workspace_bytes);

  std::vector<std::uint8_t*> arguments;
  const auto pass = [&](BufferId buffer) {
    std::byte* first = chip.memory_of(buffer)->at(chip.buffers()[buffer].address);
    arguments.push_back(reinterpret_cast<std::uint8_t*>(first));
  };
  std::ranges::for_each(inputs, pass);
  std::ranges::for_each(outputs, pass);
  pass(workspace);
  pass(tiling);

  ascendc::launch(chip, [&] { plan.entry(arguments); }, relayout);
  return outputs;
}

}  // namespace vusim::kernels
