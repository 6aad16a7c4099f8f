// Writing a program case back as a suite.
#pragma once

#include <string>
#include <string_view>

#include "formats/suite.h"

namespace vusim {

/// A suite of this one case, which must have a program. It needs no other file: the machine is a preset and
/// what differs from it, and all contents are spelt out. `description` becomes the opening comment. Its name
/// in reports is that of the file it is saved in.
std::string suite_text(const Case& test, std::string_view description);

}  // namespace vusim
