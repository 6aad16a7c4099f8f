#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <sstream>

#include "cli/subcommand.h"
#include "conformance/run/jobs.h"
#include "io/input_error.h"
#include "isa/text/spelling.h"
#include "runtime/cc/installation.h"

namespace vusim::cli {
namespace {

constexpr std::array subcommands{
    &run_subcommand,           &cosim_subcommand,    &cc_subcommand,     &install_operator_subcommand,
    &test_operator_subcommand, &fuzz_subcommand,     &mutate_subcommand, &signoff_subcommand,
    &explore_subcommand,       &advise_subcommand,   &merge_subcommand,  &coverage_subcommand,
    &diff_subcommand,          &reference_subcommand};

constexpr const char* footer = R"(Examples:
  vusim run suites/                  every case in a folder, on the model
  vusim cosim suites/                the same, with RTL in lockstep
  vusim cc add.asc -o add && ./add   Ascend C, with no device
  vusim explore sweep.yaml -o out    the best of many configurations
  vusim run --help                   a subcommand's options and examples

Exit status:
  0  everything passed
  1  something failed, or everything was skipped
  2  bad usage, a bad input file, or no case found)";

/// Leaves out the lists of what an option excludes, which crowd the page. Breaking one still gets its error.
struct HelpFormatter : CLI::Formatter {
  HelpFormatter() { column_width(32); }

  std::string make_option_opts(const CLI::Option* option) const override {
    const std::string text = Formatter::make_option_opts(option);
    return text.substr(0, std::min(text.find(" Excludes:"), text.find(":FLOAT")));
  }
};

std::string where_the_manual_is() {
  try {
    return "The manual (README.md), examples/, configs/ and conformance/suites/ are in\n  " +
           cc::find_installation().data.string() + "\n";
  } catch (const std::runtime_error& incomplete) {
    return std::string(incomplete.what()) + "\n";
  }
}

/// CLI11 would only say that the word was not expected.
void require_known_subcommand(std::string_view word) {
  std::vector<std::string_view> names(subcommands.size());
  std::ranges::transform(subcommands, names.begin(), &Subcommand::name);
  if (word.starts_with('-') || std::ranges::find(names, word) != names.end()) return;
  throw CLI::ValidationError(unknown_name("command", word, names));
}

int parse_and_run(std::span<const std::string> arguments, Console& console, conformance::Backend& model) {
  CLI::App app("Simulates an Ascend-style vector core and holds it to conformance suites.", "vusim");
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_version_flag("--version", "vusim " VUSIM_VERSION);
  app.require_subcommand(0, 1);
  std::map<std::string, Action> actions;
  for (const Subcommand* subcommand : subcommands) {
    const std::string name(subcommand->name);
    CLI::App* parser = app.add_subcommand(name, std::string(subcommand->summary));
    parser->footer("Examples:\n" + std::string(subcommand->examples));
    actions[name] = subcommand->declare(*parser);
  }
  app.footer(footer)->footer(where_the_manual_is);

  try {
    if (arguments.size() > 1) require_known_subcommand(arguments[1]);
    app.parse(std::vector(arguments.rbegin(), arguments.rend() - 1));
  } catch (const CLI::Success& help_or_version) {
    std::ostringstream text;
    app.exit(help_or_version, text);
    console.print(text.str());
    return exit_status::success;
  } catch (const CLI::ParseError& error) {
    console.print_error(std::string("vusim: ") + error.what() + "\nRun with --help for the usage.");
    return exit_status::bad_input;
  }
  if (app.get_subcommands().empty()) {
    console.print_error(app.help());
    return exit_status::bad_input;
  }
  const std::string& chosen = app.get_subcommands().front()->get_name();
  return actions.at(chosen)({arguments.front(), chosen, console, model});
}

}  // namespace

int run_command_line(std::span<const std::string> arguments, Console& console, conformance::Backend& model) {
  try {
    return parse_and_run(arguments, console, model);
  } catch (const InputError& error) {
    console.print_error(error.what());
  } catch (const conformance::SuiteMistakes& mistakes) {
    console.print_error(mistakes.what());
  } catch (const std::bad_alloc&) {
    console.print_error("vusim: out of memory");
  } catch (const std::exception& error) {
    console.print_error(std::string("vusim: ") + error.what());
  }
  return exit_status::bad_input;
}

}  // namespace vusim::cli
