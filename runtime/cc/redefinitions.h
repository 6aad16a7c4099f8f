// A source may define a macro that vusim defines too, such as a test's own GET_TILING_DATA. Its own wins.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace vusim::cc {

/// What a compiler printed, without its warnings that a macro from one of those folders was defined again.
std::string without_redefinitions(std::string_view printed, std::span<const std::filesystem::path> folders);

}  // namespace vusim::cc
