#pragma once

#include <vector>

#include "explore/layout_search.h"
#include "formats/advice.h"

namespace vusim::explore {

/// The lines on which wider block strides would save conflict cycles, in the layout that `settings` give.
std::vector<StrideAdvice> advise_on_strides(const Survey& survey, const Settings& settings,
                                            const MachineConfig& config);

}  // namespace vusim::explore
