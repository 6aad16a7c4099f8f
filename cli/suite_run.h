#pragma once

#include "cli/options.h"
#include "cli/subcommand.h"

namespace vusim::cli {

/// Loads the suites, runs the chosen cases on the backend, and reports. Gives the exit status.
int run_suites(const Invocation& invocation, const SuiteOptions& options, conformance::Backend& backend);

}  // namespace vusim::cli
