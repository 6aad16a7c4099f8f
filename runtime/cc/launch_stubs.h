// What `ascendc_library` adds to a source's kernels, in text that was preprocessed with keep_qualifiers.h.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace vusim::cc {

/// Puts the C function `aclrtlaunch_NAME` after each kernel that its name alone identifies. If `macros`
/// define HAVE_WORKSPACE, each kernel also starts by moving its workspace past the system's part. No line
/// moves.
std::optional<std::string> add_launch_stubs(std::string_view text, std::span<const std::string> macros);

}  // namespace vusim::cc
