#include <CLI/CLI.hpp>

#include "cli/subcommand.h"
#include "isa/encoding.h"
#include "isa/reference.h"

namespace vusim::cli {
namespace {

Action declare(CLI::App& app) {
  CLI::Option* package =
      app.add_flag("--package")->description("Print the instruction word as a SystemVerilog package");
  CLI::Option* encoding = app.add_flag("--encoding")
                              ->description("Print the instruction word's fields and codes")
                              ->excludes(package);
  return [=](const Invocation& invocation) {
    invocation.console.print(*package    ? encoding_package()
                             : *encoding ? encoding_reference()
                                         : instruction_reference());
    return exit_status::success;
  };
}

}  // namespace

constinit const Subcommand reference_subcommand{
    .name = "reference",
    .summary = "Print the instruction reference as Markdown",
    .examples = "  vusim reference > instructions.md\n  vusim reference --package > vusim_isa_pkg.sv",
    .declare = declare,
};

}  // namespace vusim::cli
