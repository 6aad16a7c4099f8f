// A subcommand is a file that defines one of these, and an entry in command_line.cpp's list.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "cli/command_line.h"

namespace CLI {
class App;
}

namespace vusim::cli {

struct Invocation {
  std::string program;  ///< as it was typed
  std::string_view subcommand;
  Console& console;
  conformance::Backend& model;

  conformance::Requester heard_by(conformance::Listener& listener) const {
    return {program, subcommand, listener};
  }
};

/// Gives the exit status. May throw InputError.
using Action = std::function<int(const Invocation&)>;

struct Subcommand {
  std::string_view name;
  std::string_view summary;
  std::string_view examples;
  /// Adds the options, and gives what to do once they are parsed.
  Action (*declare)(CLI::App& app);
};

extern const Subcommand run_subcommand;
extern const Subcommand cosim_subcommand;
extern const Subcommand cc_subcommand;
extern const Subcommand install_operator_subcommand;
extern const Subcommand test_operator_subcommand;
extern const Subcommand fuzz_subcommand;
extern const Subcommand mutate_subcommand;
extern const Subcommand signoff_subcommand;
extern const Subcommand explore_subcommand;
extern const Subcommand advise_subcommand;
extern const Subcommand coverage_subcommand;
extern const Subcommand merge_subcommand;
extern const Subcommand diff_subcommand;
extern const Subcommand reference_subcommand;

}  // namespace vusim::cli
