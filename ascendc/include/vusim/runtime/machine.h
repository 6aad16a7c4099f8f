// vusim cc puts this before a source, to carry its --config and --set into the program.
#pragma once

#include "ascendc/include/vusim/runtime/launch.h"

[[maybe_unused]] static const bool vusim_machine_chosen = vusim::runtime::choose_machine(VUSIM_MACHINE);
