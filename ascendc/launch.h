#pragma once

#include <functional>

#include "isa/relayout.h"

namespace vusim {
class Chip;
}

namespace vusim::ascendc {

/// Runs `kernel` on every core of the chip, with the Ascend C calls that it makes going to that core.
void launch(Chip& chip, const std::function<void()>& kernel, const Relayout& relayout = {});

}  // namespace vusim::ascendc
