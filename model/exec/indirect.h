// The footprints that data decides.
#pragma once

#include <vector>

#include "model/step.h"

namespace vusim {

inline bool is_indirect(const Instruction& instruction) {
  return (instruction.op >= Opcode::vgather && instruction.op <= Opcode::vreduce) ||
         (instruction.op == Opcode::vsel_cmpmask && instruction.argument == select_mode::tensor_tensor);
}

/// Reads the offsets, the pattern or CMPMASK, and completes the step's footprints. `listed` gets what a
/// gather picks or a scatter hits, an element or block at a time, or the elements that vreduce keeps, with an
/// empty run after each repeat.
void resolve_indirect(const Core& core, Step& step, std::vector<Run>& listed);

}  // namespace vusim
