#pragma once

#include <cstddef>

namespace vusim {

/// Of the stack that a core's code runs on.
inline constexpr std::size_t core_stack_bytes = 4 << 20;

}  // namespace vusim
