#include "model/exec/indirect.h"

#include "isa/addressing.h"
#include "model/core.h"
#include "model/exec/scalar_math.h"

namespace vusim {
namespace {

void list_offsets(const Core& core, Step& step, std::vector<Run>& listed) {
  const Instruction& instruction = step.instruction;
  const Role role = instruction.op == Opcode::vscatter ? Role::dst : Role::src0;
  const std::uint64_t size = instruction.op == Opcode::vgatherb ? block_bytes : bytes_of(instruction.type);
  const std::uint64_t start = instruction.operand(role).address;
  step.footprints[Role::aux].for_each_run([&](Run offsets) {
    for (std::uint64_t at = offsets.address; at < offsets.end(); at += sizeof(std::uint32_t)) {
      listed.push_back({start + instruction.argument + load_as<std::uint32_t>(core.ub().at(at)), size});
    }
  });
  step.resolution.footprints[role] = {.base = start, .lane_bytes = size, .listed = listed};
}

bool built_in_pattern_keeps(std::int64_t pattern, std::uint64_t lane) {
  const auto number = static_cast<std::uint64_t>(pattern);
  return number == 7 || (number <= 2 ? lane % 2 == number - 1 : lane % 4 == number - 3);
}

void list_kept(const Core& core, Step& step, std::vector<Run>& listed) {
  const Footprint& source = step.footprints[Role::src0];
  const Footprint& pattern = step.footprints[Role::aux];
  const std::uint64_t width = source.lane_bytes;
  const auto keeps = [&](std::uint64_t repeat, std::uint64_t lane) {
    if (pattern.rows == 0) return built_in_pattern_keeps(step.instruction.argument, lane);
    return (*core.ub().at(pattern.address_of(repeat, lane / 8)) >> lane % 8 & std::byte{1}) != std::byte{0};
  };
  // With strides of 0 a call can keep far more than any UB holds. The count is then all that matters.
  std::uint64_t kept_bytes = 0;
  for (std::uint64_t repeat = 0; repeat < source.rows && kept_bytes <= core.ub().range().size; ++repeat) {
    for (std::uint64_t lane = 0;
         lane * width < source.row(repeat).bytes && kept_bytes <= core.ub().range().size; ++lane) {
      if (!keeps(repeat, lane)) continue;
      listed.push_back({source.address_of(repeat, lane * width), width});
      kept_bytes += width;
    }
    listed.emplace_back();
  }
  step.resolution.footprints[Role::dst] = Footprint::of({step.instruction.dst.address, kept_bytes});
  step.resolution.footprints[Role::dst].lane_bytes = width;
}

}  // namespace

void resolve_indirect(const Core& core, Step& step, std::vector<Run>& listed) {
  listed.clear();
  switch (step.operation.family()) {
    case Family::select:
      step.resolution.footprints[Role::aux] = selector_footprint(
          static_cast<std::uint32_t>(core.registers().compare_mask), select_mode::tensor_tensor, step.lanes);
      break;
    case Family::gather_mask: list_kept(core, step, listed); break;
    default: list_offsets(core, step, listed); break;
  }
  step.picked = listed;
}

}  // namespace vusim
