#pragma once

#include <functional>

namespace vusim::rtl {

/// Runs the process's SystemC simulation, calling `tick` on each rising edge of its clock, until that returns
/// false. An exception from `tick` ends the run and is passed on.
void run_clock(const std::function<bool()>& tick);

}  // namespace vusim::rtl
