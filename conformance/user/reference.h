// A case's `reference` command, which says what its outputs should hold.
#pragma once

#include <vector>

#include "formats/suite.h"

namespace vusim::conformance {
class Execution;
}

namespace vusim::conformance::user {

/// Runs the command on the case's inputs, once the kernel has run. Gives the case's expected tensors with the
/// contents that they lacked, and one for each other file that it wrote. Throws InputError.
std::vector<ExpectedTensor> expect_reference(const Execution& execution);

}  // namespace vusim::conformance::user
