#include "runtime/aclnn/kernel_task.h"

#include <cstring>

#include "ascendc/include/vusim/system/state.h"
#include "runtime/aclnn/phase_two.h"
#include "runtime/aclnn/status.h"
#include "runtime/include/vusim/runtime/launch.h"
#include "runtime/operators/calling_convention.h"

namespace vusim::aclnn {
namespace {

void* argument_for(PhaseTwo& run, const user::Slot& slot, const std::vector<aclTensor>& tensors) {
  std::vector<user::ListedTensor> listed;
  for (std::size_t nth = 0; nth < tensors.size(); ++nth) {
    const op::ShapeVector dims = op::ToShapeVector(tensors[nth].view);
    listed.push_back({{dims.begin(), dims.end()}, run.address_of(tensors[nth], slot.tensors[nth])});
  }
  if (slot.dynamic) return run.allocate("the list " + slot.name, user::describe_list(listed));
  return listed.empty() ? nullptr : const_cast<void*>(listed.front().address);
}

void take_reported_shape(PhaseTwo& run, const aclTensor& output, const std::byte* written) {
  user::ShapeReport report;
  std::memcpy(&report, written, sizeof report);
  const std::optional<Dimensions> dims = user::shape_in(report);
  if (!dims) return;
  op::Shape shape;
  op::ToShape({dims->begin(), dims->end()}, shape);
  if (shape.GetShapeSize() < 0 || shape.GetShapeSize() > output.Numel()) {
    return run.device->report(
        Rule::gm_bounds, {},
        fmt::format("the kernel reports the shape {} for an output that has room only for {}",
                    op::ToString(shape).GetString(), op::ToString(&output).GetString()));
  }
  output.reshape(shape);
  for (const aclTensor* copy : output.storage->copies) copy->reshape(shape);
}

}  // namespace

void KernelTask::operator()(PhaseTwo& run) const {
  std::vector<void*> arguments;
  arguments.reserve(entry.count);
  for (std::size_t slot = 0; slot < tensors.size(); ++slot)
    arguments.push_back(argument_for(run, plan.slots[slot], tensors[slot]));

  const Arch arch = run.device->settings.config.arch;
  const std::uint64_t workspace_bytes =
      traits_of(arch).system_workspace_bytes + user::kernels_workspace_bytes(plan, arch);
  void* const workspace = workspace_bytes == plan.workspace_bytes
                              ? run.workspace
                              : run.allocate("workspace", {}, workspace_bytes);
  std::byte* const reports =
      run.allocate("output shapes", std::vector<std::byte>(tensors.size() * sizeof(user::ShapeReport)));
  const std::array<void*, 3> extras{reports, workspace,
                                    run.allocate("tiling", plan.tiling, user::tiling_room)};
  for (const user::Extra extra : user::extras_of(plan, entry.count))
    arguments.push_back(extras[static_cast<std::size_t>(extra)]);
  if (arguments.size() != entry.count)
    throw Failure(ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
                  "the kernel of {} takes {} arguments, but would be given {}", plan.type, entry.count,
                  arguments.size());

  std::vector<void*> addresses;
  std::ranges::transform(arguments, std::back_inserter(addresses), [](void*& argument) { return &argument; });
  const auto kernel = [&] {
    AscendC::SetSysWorkspace(static_cast<std::uint8_t*>(workspace));
    entry.call(entry.function, addresses.data());
  };
  const runtime::Grid grid{.kernel = plan.type.c_str(),
                           .blocks = {plan.blocks, run.stream},
                           .is_built_without_auto_sync = turns_auto_sync_off};
  runtime::Launcher<decltype(kernel), runtime::UnknownSignature>{kernel, grid}();

  for (std::size_t nth = 0; nth < reshaped.size(); ++nth) {
    if (reshaped[nth] != nullptr)
      take_reported_shape(run, *reshaped[nth], reports + nth * sizeof(user::ShapeReport));
  }
}

}  // namespace vusim::aclnn
