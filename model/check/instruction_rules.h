// The rules that judge one instruction by itself, in the order in which they are evaluated. Each returns
// whether the instruction may go on.
#pragma once

#include "model/check/reporter.h"

namespace vusim {

/// op-unsupported, dtype-unsupported, mask-range and param-range. The rest may assume fields within range.
bool check_fields(const Reporter& report);
/// operand-scope, operand-align and buffer-capacity.
bool check_placement(const Reporter& report);
/// operand-bounds.
bool check_bounds(const Reporter& report);
/// gm-bounds and gm-overread.
bool check_gm_bounds(const Reporter& report);
/// gather-index, and operand-bounds for the footprints that data decides.
bool check_indirect(const Reporter& report);
/// operand-overlap.
bool check_overlap(const Reporter& report);
/// scratch-clobber.
bool check_scratch(const Reporter& report);
/// copy-truncated, mask-stray-bits, zero-work and shift-sign.
bool check_advisories(const Reporter& report);

/// For the instructions that touch no memory: a buffer that does not fit, or a wait that cannot end.
bool check_control(const Reporter& report);
/// Whether a refused step is one that the hardware would never get past.
bool blocks_for_ever(const Step& step);

bool mask_argument_is_legal(const Instruction& instruction);

}  // namespace vusim
