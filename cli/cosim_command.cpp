#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <iostream>
#include <memory>

#include "cli/replay.h"
#include "cli/subcommand.h"
#include "cli/suite_run.h"

#ifdef VUSIM_HAS_SYSTEMC
#include "rtl_bridge/bench/lockstep_backend.h"
#include "rtl_bridge/verilate/design_builder.h"
#endif

namespace vusim::cli {
namespace {

struct CosimOptions {
  SuiteOptions suites{};
  std::optional<std::string> dut{};
  std::optional<std::string> log_to_replay{};
  std::optional<std::string> design_config{};
  double back_pressure = 0;
  std::uint64_t seed = 1;
  std::string out = "vusim-out";
  bool no_waveform = false;
  std::string log_folder{};
};

#ifdef VUSIM_HAS_SYSTEMC
int run_in_lockstep(const Invocation& invocation, CosimOptions options) {
  std::vector<std::string>& rerun = options.suites.common.rerun_words;
  if (options.dut) rerun = {"--dut", *options.dut};
  if (options.design_config) rerun = {"--rtl-config", *options.design_config};
  if (options.back_pressure > 0)
    rerun.insert(rerun.end(), {"--back-pressure", fmt::to_string(options.back_pressure), "--seed",
                               fmt::to_string(options.seed)});

  std::optional<DesignDescription> dut;
  if (options.dut) dut = load_design(*options.dut);
  if (options.design_config) dut = rtl::builtin_design(resolve_config({options.design_config}));
  const auto build = [&](const MachineConfig& config) -> std::shared_ptr<const rtl::DesignFactory> {
    return rtl::build_design(dut ? *dut : rtl::builtin_design(config),
                             [&](std::string_view news) { std::cerr << printable_lines(news); });
  };
  rtl::LockstepBackend backend(
      {build, {options.back_pressure, options.seed}, options.out, !options.no_waveform, options.log_folder});
  return run_suites(invocation, options.suites, backend);
}
#else
int run_in_lockstep(const Invocation& /*invocation*/, const CosimOptions& /*options*/) {
  throw std::runtime_error(
      "this vusim was built without SystemC, so cosim can only --replay; install libsystemc-dev and build "
      "again");
}
#endif

Action declare(CLI::App& app) {
  auto options = std::make_shared<CosimOptions>();
  declare_suite_options(app, options->suites);
  CLI::Option* dut_option =
      app.add_option("--dut", options->dut,
                     "Your own design's description, in place of the built-in vector unit")
          ->type_name("FILE");
  CLI::Option* replay_option =
      app.add_option("--replay", options->log_to_replay,
                     "Check a log of events from another simulator, in place of suites")
          ->type_name("FILE");
  for (CLI::Option* option : {
           app.add_option("--rtl-config", options->design_config,
                          "The built-in unit's bank geometry, where it is not to be the model's")
               ->type_name("NAME|FILE")
               ->excludes(dut_option),
           app.add_option("--back-pressure", options->back_pressure,
                          "The chance, in each cycle, of stalling the design's writes")
               ->type_name("P")
               ->check(CLI::Range(0.0, 0.99)),
           app.add_option("--seed", options->seed, "For the back-pressure")
               ->check(CLI::NonNegativeNumber)
               ->type_name("N")
               ->capture_default_str(),
           app.add_option("--out", options->out, "Where a mismatch leaves its reproducer and its waveform")
               ->type_name("DIR")
               ->capture_default_str(),
           app.add_flag("--no-waveform", options->no_waveform,
                        "Leave the waveform out, and save building the design again for it"),
           app.add_option("--log-events", options->log_folder,
                          "Write each case's events, as --replay reads them")
               ->type_name("DIR"),
           app.get_option("PATH")->required(false),
           app.get_option("--profile"),
           app.get_option("--trace"),
           app.get_option("--html"),
           app.get_option("--save"),
       }) {
    option->excludes(replay_option);
  }
  return [options](const Invocation& invocation) {
    if (options->log_to_replay)
      return replay(invocation, options->suites.common, *options->log_to_replay, options->dut);
    if (options->suites.paths.empty())
      throw std::runtime_error("cosim needs a suite to run, or --replay FILE");
    return run_in_lockstep(invocation, *options);
  };
}

}  // namespace

constinit const Subcommand cosim_subcommand{
    .name = "cosim",
    .summary = "Run suites with RTL in lockstep",
    .examples = R"(  vusim cosim suites/
  vusim cosim suites/ --set ub.bank_groups=8 --back-pressure 0.3 --seed 7
  vusim cosim suites/ --dut my_unit/dut.yaml --waivers waivers.yaml --json nightly.json
  vusim cosim --replay fpga.log)",
    .declare = declare,
};

}  // namespace vusim::cli
