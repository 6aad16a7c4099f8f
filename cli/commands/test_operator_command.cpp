#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <memory>

#include "cli/subcommand.h"
#include "runtime/cpu_tests/operator_tests.h"

namespace vusim::cli {
namespace {

using cpu_tests::Verdict;

int conclude(const std::vector<Verdict>& verdicts, Console& console) {
  constexpr std::array endings{"passed", "failed", "do not build", "skipped"};
  for (const Verdict& verdict : verdicts) {
    console.print(fmt::format("vusim: {} tests {}{}{}\n", name_of(verdict.kind),
                              endings[static_cast<int>(verdict.ending)], verdict.reason.empty() ? "" : ": ",
                              verdict.reason));
  }
  const auto count = [&](Verdict::Ending ending) {
    return std::ranges::count(verdicts, ending, &Verdict::ending);
  };
  const auto passed = count(Verdict::Ending::passed);
  return passed != 0 && passed + count(Verdict::Ending::skipped) == std::ssize(verdicts)
             ? exit_status::success
             : exit_status::failure;
}

Action declare(CLI::App& app) {
  const auto request = std::make_shared<cpu_tests::Request>();
  app.add_option("folder", request->folder, "The operator's, which holds op_host, op_kernel and tests")
      ->required()
      ->type_name("DIR");
  app.add_option("arguments", request->arguments, "For GoogleTest, after --")->type_name("");
  CLI::Option* kernel = app.add_flag_callback(
      "--kernel", [request] { request->kind = cpu_tests::Kind::kernel; },
      "Only the tests in tests/ut/op_kernel");
  app.add_flag_callback(
         "--host", [request] { request->kind = cpu_tests::Kind::host; }, "Only those in tests/ut/op_host")
      ->excludes(kernel);
  app.add_option("--config", request->machine.config, "The preset or file that kernels run on")
      ->type_name("NAME|FILE");
  app.add_option("--set", request->machine.settings, "Set one key; repeatable")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  app.add_flag("--strict", request->strict, "A warning fails a test too");
  app.add_option("-D", request->defines, "A macro for every source; repeatable")
      ->type_name("NAME[=VALUE]")
      ->allow_extra_args(false);
  app.add_option("-I", request->includes, "A folder of headers; repeatable")
      ->type_name("DIR")
      ->allow_extra_args(false);
  app.add_option("--keep", request->kept,
                 "Run in this new folder, and leave the programs and their data there")
      ->type_name("DIR");
  return [request](const Invocation& invocation) {
    Console& console = invocation.console;
    return conclude(cpu_tests::run_tests(*request, [&](std::string_view text) { console.print(text); }),
                    console);
  };
}

}  // namespace

constinit const Subcommand test_operator_subcommand{
    .name = "test-operator",
    .summary = "Build and run an operator's own GoogleTest tests of its kernel, tiling and inference",
    .examples =
        "  vusim test-operator ops-math/examples/add_example\n"
        "  vusim test-operator ops-nn/norm/rms_norm --kernel -- --gtest_filter='*float*'",
    .declare = declare,
};

}  // namespace vusim::cli
