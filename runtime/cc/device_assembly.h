#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vusim::cc {

/// For preprocessed text. Turns each `asm` statement that takes one of the device's registers into the
/// intrinsic that does the same, or else into a call that is refused if it is compiled. Gives nothing if
/// there is none.
std::optional<std::string> rewrite_device_assembly(std::string_view text);

}  // namespace vusim::cc
