#include "cli/subcommand.h"
#include "isa/reference.h"

namespace vusim::cli {
namespace {

int print_reference(const Invocation& invocation) {
  invocation.console.print(instruction_reference());
  return exit_status::success;
}

}  // namespace

constinit const Subcommand reference_subcommand{
    .name = "reference",
    .summary = "Print the instruction reference as Markdown",
    .examples = "  vusim reference > instructions.md",
    .declare = [](CLI::App&) -> Action { return print_reference; },
};

}  // namespace vusim::cli
