#pragma once

#include <span>
#include <string>

#include "rtl_bridge/lockstep/expectation.h"

namespace vusim::rtl {

/// A suite of one case that needs no other file: these instructions, in this order, on the bytes and under
/// the modes that they met.
std::string reproducer_for(std::span<const Expectation* const> instructions, std::string_view description);

}  // namespace vusim::rtl
