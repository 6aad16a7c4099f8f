// A sweep's answers, for the terminal.
#pragma once

#include <string>
#include <vector>

#include "formats/sweep_results.h"

namespace vusim {

/// Such as `vector.write_delay_cycles + 1`.
std::string describe(const Variation& variation);

/// The swept values of a point, such as `ub.bank_groups=8 tiling.buffers=2`.
std::string describe_point(const SweepResults& results, std::size_t point);

/// A sentence that names the key, and what bounds the run instead.
std::string describe(const SweepResults& results, const IdleKnob& knob);

std::string describe(const SweepResults& results);

}  // namespace vusim
