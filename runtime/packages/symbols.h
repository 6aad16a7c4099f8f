// What objects call and nobody defines.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>

namespace vusim::packages {

/// As the linker knows them. The runtime library counts as defining its own, and the C and C++ libraries
/// theirs.
std::set<std::string> missing_functions(std::span<const std::filesystem::path> objects);

/// Without its parameters, as `l0op::Mul`.
std::string function_named(const std::string& symbol);

}  // namespace vusim::packages
