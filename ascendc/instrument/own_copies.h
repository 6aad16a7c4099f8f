#pragma once

namespace vusim::instrument {

/// Keeps this source's copies of the libraries' inline functions to itself. The linker would otherwise choose
/// one copy for the whole program: the simulator would run with hooks, or the user's code without.
void keep_own_copies();

}  // namespace vusim::instrument
