#pragma once

#include "model/step.h"

namespace vusim {

/// Issues the hardware instructions that an admitted library call stands for, with the call's own site. The
/// mask register ends as it would after any other call of that form.
void run_library_call(Core& core, const Step& step);

}  // namespace vusim
