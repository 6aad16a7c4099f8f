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
/// copy-truncated, mask-stray-bits and zero-work.
bool check_advisories(const Reporter& report);
/// shift-sign.
bool check_shift_sign(const Reporter& report);
/// operand-scope and buffer-capacity, for init_buffer.
bool check_new_buffer(const Reporter& report);

bool mask_argument_is_legal(const Instruction& instruction);

}  // namespace vusim
