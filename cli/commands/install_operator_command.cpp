#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/subcommand.h"
#include "runtime/packages/install.h"

namespace vusim::cli {
namespace {

struct Options {
  std::vector<std::string> folders;
  std::string opp;
  std::string vendor = "customize";
  std::vector<std::string> defines;
  std::vector<std::string> includes;
  cc::Request request;
};

Action declare(CLI::App& app) {
  const auto options = std::make_shared<Options>();
  app.add_option("folders", options->folders, "Each holds an operator's op_host and op_kernel")
      ->required()
      ->type_name("DIR");
  app.add_option("--into", options->opp, "The folder that holds vendors/")
      ->envname("ASCEND_OPP_PATH")
      ->required()
      ->type_name("DIR");
  app.add_option("--vendor", options->vendor, "The folder below that")
      ->capture_default_str()
      ->type_name("NAME");
  app.add_option("--config", options->request.machine.config, "The preset or file that hosts run on")
      ->type_name("NAME|FILE");
  app.add_option("-D", options->defines, "A macro for the operators' sources; repeatable")
      ->type_name("NAME[=VALUE]")
      ->allow_extra_args(false);
  app.add_option("-I", options->includes, "A folder of headers for them; repeatable")
      ->type_name("DIR")
      ->allow_extra_args(false);
  return [options](const Invocation& invocation) {
    for (const std::string& define : options->defines) options->request.arguments.push_back("-D" + define);
    for (const std::string& folder : options->includes) options->request.arguments.push_back("-I" + folder);
    const packages::Destination destination{options->opp, options->vendor};
    const std::vector<std::string> names = packages::install(options->folders, options->request, destination);
    invocation.console.print(
        fmt::format("installed {} in {}\n", fmt::join(names, ", "), destination.folder().string()));
    return exit_status::success;
  };
}

}  // namespace

constinit const Subcommand install_operator_subcommand{
    .name = "install-operator",
    .summary = "Make operators' aclnn headers and library, in place of the vendor's packaging",
    .examples =
        "  vusim install-operator add_custom/   (into the toolkit whose set_env.sh was sourced)\n"
        "  vusim install-operator add_custom/ --into opp && source opp/vendors/customize/bin/set_env.bash",
    .declare = declare,
};

}  // namespace vusim::cli
