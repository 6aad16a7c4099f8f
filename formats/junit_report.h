#pragma once

#include <string>

#include "formats/result.h"

namespace vusim {

/// JUnit XML, with a `testsuite` for each suite file.
std::string junit_report(const RunReport& report);

}  // namespace vusim
