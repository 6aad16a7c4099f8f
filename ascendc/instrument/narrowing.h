// A number of repeats that was too large for the variable that held it on its way to a call.
//
// Only the front end still tells `n % 256` from a conversion. So every conversion to a short type is marked
// there, and what flows where is noted. Once the whole source has been read, the marks that lead to no count
// are taken out again.
#pragma once

#include "ascendc/instrument/gcc.h"

namespace vusim::instrument {

/// While the function is still a tree of C++.
void mark_narrowings(tree function);
/// Once it is flat.
void drop_idle_marks(tree function);

}  // namespace vusim::instrument
