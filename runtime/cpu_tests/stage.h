// The folders in which tests run. They reach their data from the collection's build folder, and write beside
// it.
#pragma once

#include <filesystem>

#include "runtime/cpu_tests/test_search.h"

namespace vusim::cpu_tests {

/// Lays `stage` out as the collection's root, with copies of the operator's tests and of any others that they
/// name. Gives the folder below its `build` in which they expect to run.
std::filesystem::path set_stage(const Tests& tests, const std::filesystem::path& stage);

}  // namespace vusim::cpu_tests
