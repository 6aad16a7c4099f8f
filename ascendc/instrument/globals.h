// A function tells the simulator of the global variables that it names, so that each core can have its own.
#pragma once

#include "ascendc/instrument/gcc.h"

namespace vusim::instrument {

/// Those of the user's that can change, or that lie in GM.
std::vector<tree> globals_used_in(gimple_seq body);
void enlist(const std::vector<tree>& globals, tree function, gimple_seq& body);

}  // namespace vusim::instrument
