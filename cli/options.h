// The options that subcommands share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conformance/selection.h"
#include "conformance/worker_pool.h"
#include "formats/config_file.h"

namespace CLI {
class App;
}

namespace vusim::cli {

/// Of every subcommand that runs cases.
struct CommonOptions {
  ConfigOverrides overrides{};
  conformance::Selection selection{};
  bool list = false;
  conformance::PoolLimits limits{};
  bool strict = false;
  std::optional<std::string> waivers{};
  bool verbose = false;
  std::optional<std::string> json{};
  std::optional<std::string> junit{};
  std::vector<std::string> rerun_words{};  ///< a subcommand's own options that can change a verdict
};

/// Of those that take their cases from suite files.
struct SuiteOptions {
  std::vector<std::string> paths{};
  std::optional<std::string> save{};
  bool profile = false;
  std::optional<std::string> trace{};
  std::optional<std::string> html{};
  std::optional<std::string> shrink{};
  CommonOptions common{};
};

struct ExploreOptions {
  std::string sweep{};
  std::optional<std::string> out{};
  std::optional<std::uint64_t> row{};  ///< from 1
  CommonOptions common{};
};

struct DiffOptions {
  std::string before{};
  std::string after{};
  std::optional<double> cycles_tolerance{};  ///< in percent
};

void declare_common_options(CLI::App& app, CommonOptions& options);
void declare_suite_options(CLI::App& app, SuiteOptions& options);
void declare_explore_options(CLI::App& app, ExploreOptions& options);
void declare_advise_options(CLI::App& app, SuiteOptions& options);
void declare_diff_options(CLI::App& app, DiffOptions& options);

/// The options that can change a case's verdict, as words of a command.
std::vector<std::string> deciding_options(const CommonOptions& options);

}  // namespace vusim::cli
