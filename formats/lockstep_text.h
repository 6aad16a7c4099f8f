#pragma once

#include <string>

#include "formats/result.h"

namespace vusim {

/// For a case's line: how much was compared, and the two cycle counts.
std::string summarise(const LockstepResult& result);

/// For the end of a run: the instructions compared and mirrored, by operation, and the totals. Empty if no
/// case ran in lockstep.
std::string describe_lockstep(const RunReport& report);

}  // namespace vusim
