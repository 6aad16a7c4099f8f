// Building one kind of an operator's tests into a program.
#pragma once

#include <filesystem>
#include <string>

#include "runtime/cpu_tests/operator_tests.h"
#include "runtime/cpu_tests/test_search.h"

namespace vusim::cpu_tests {

/// Writes `program`, and beside it any tiling header that it made and any host that the program loads. Gives
/// the compiler's errors for host tests that it had to leave out. Throws BuildFailure and InputError.
std::string build_program(const Tests& tests, const Request& request, const std::filesystem::path& program);

}  // namespace vusim::cpu_tests
