// An instruction names its lists as offsets into one operand, where a kernel gives a tensor for each.
#pragma once

#include <cstdint>
#include <span>

#include "isa/instruction.h"

namespace vusim::ascendc {

struct ListedPart {
  Operand tensor;
  std::uint64_t bytes = 0;  ///< that the instruction touches from its start; with none, it may be anything
};

struct ListedOperand {
  Operand operand;
  OffsetList offsets{};
};

/// Gives an operand that spans the parts, with offsets in units of `unit` bytes. Where one part is misplaced
/// or too short, that alone is the operand, so that the checker names it.
ListedOperand span_parts(std::span<const ListedPart> parts, std::uint64_t unit);

}  // namespace vusim::ascendc
