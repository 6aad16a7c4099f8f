#pragma once

#include "ascendc/instrument/gcc.h"

namespace vusim::instrument {

/// Puts a hook before each load and store that could reach the device's memory, or bytes that came from
/// there. The body must be flat and not yet optimised, so that what is seen does not depend on the optimiser.
void hook_accesses(tree function, bool knows_ub);

}  // namespace vusim::instrument
