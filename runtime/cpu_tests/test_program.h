// Building one kind of an operator's tests into a program.
#pragma once

#include <filesystem>

#include "runtime/cpu_tests/operator_tests.h"
#include "runtime/cpu_tests/test_search.h"

namespace vusim::cpu_tests {

/// Writes `program`, and beside it any tiling header that it made and any host that the program loads. Throws
/// BuildFailure and InputError.
void build_program(const Tests& tests, const Request& request, const std::filesystem::path& program);

}  // namespace vusim::cpu_tests
