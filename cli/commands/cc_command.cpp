#include <unistd.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/subcommand.h"
#include "runtime/cc/compiler.h"
#include "runtime/cc/compiler_files.h"
#include "runtime/packages/package.h"

namespace vusim::cli {
namespace {

Action declare(CLI::App& app) {
  const auto request = std::make_shared<cc::Request>();
  app.add_option("--config", request->machine.config, "The preset or file that the program runs on")
      ->type_name("NAME|FILE");
  app.add_option("--set", request->machine.settings, "Set one key; repeatable")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  app.add_option("--compiler", request->compiler, "g++ or clang++, in place of $CXX")->type_name("COMMAND");
  const auto operators = std::make_shared<std::vector<std::string>>();
  app.add_option("--operator", *operators,
                 "The folder of an operator that the program calls by aclnn; repeatable")
      ->type_name("DIR")
      ->allow_extra_args(false);
  app.allow_extras();
  return [request, operators, &app](const Invocation& invocation) {
    request->arguments = app.remaining();
    cc::guard_compiler_outputs(*request);
    packages::add_operators(*request, *operators);
    if (Abilities::of_standard_output().colour && isatty(STDERR_FILENO) != 0)
      request->arguments.insert(request->arguments.begin(), "-fdiagnostics-color=always");
    const cc::Outcome outcome = cc::compile(*request);
    invocation.console.relay_error(outcome.diagnostics);
    return outcome.succeeded ? exit_status::success : exit_status::failure;
  };
}

}  // namespace

constinit const Subcommand cc_subcommand{
    .name = "cc",
    .summary = "Compile Ascend C against the model; takes sources, objects and flags as g++ does",
    .examples =
        "  vusim cc add.asc -o add && ./add\n"
        "  vusim cc --strict add.asc -o add   (a warning then fails the program)\n"
        "  vusim cc --config ascend310p kernel.cpp main.cpp -O2 -o demo\n"
        "  vusim cc main.cpp --operator add_custom/ -o app\n"
        "  VUSIM_PROFILE=1 ./demo",
    .declare = declare,
};

}  // namespace vusim::cli
