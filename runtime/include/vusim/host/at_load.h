// For macros that register something.
#pragma once

#define VUSIM_JOIN_EXPANDED(first, second) first##second
#define VUSIM_JOIN(first, second) VUSIM_JOIN_EXPANDED(first, second)
/// Declares a variable whose initialiser runs when the library is loaded.
#define VUSIM_AT_LOAD [[maybe_unused]] static const auto VUSIM_JOIN(vusim_registered_, __COUNTER__)
