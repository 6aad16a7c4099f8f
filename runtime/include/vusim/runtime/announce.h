// vusim cc puts this before each device source.
#pragma once

#include "ascendc/include/vusim/system/hooks.h"

[[maybe_unused]] static const bool vusim_code_announced = vusim::ascendc::announce_code(VUSIM_HAS_HOOKS);
