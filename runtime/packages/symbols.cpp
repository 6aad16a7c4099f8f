#include "runtime/packages/symbols.h"

#include <boost/core/demangle.hpp>
#include <iterator>
#include <regex>
#include <sstream>
#include <stdexcept>

#include "runtime/cc/installation.h"
#include "toolchain/tool.h"

namespace vusim::packages {
namespace {

std::set<std::string> symbols(std::vector<std::string> command,
                              std::span<const std::filesystem::path> files) {
  command.insert(command.begin(), {"nm", "--format=just-symbols"});
  command.insert(command.end(), files.begin(), files.end());
  const ToolResult listing = run_tool(command, ".", "install binutils");
  if (!listing.succeeded) throw std::runtime_error(listing.output);
  std::istringstream words(listing.output);
  return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace

std::set<std::string> missing_functions(std::span<const std::filesystem::path> objects) {
  if (objects.empty()) return {};
  static const std::regex of_the_toolkit("(_ZNK?[0-9](?!__)|_Z[0-9]|acl|Nnop|rt[A-Z]).*");
  static const std::set<std::string> of_runtime =
      symbols({"--dynamic", "--defined-only"}, std::array{cc::find_installation().runtime});
  const std::set<std::string> defined = symbols({"--defined-only"}, objects);
  std::set<std::string> missing = symbols({"--undefined-only", "--no-weak"}, objects);
  std::erase_if(missing, [&](const std::string& name) {
    return defined.contains(name) || of_runtime.contains(name) || !std::regex_match(name, of_the_toolkit);
  });
  return missing;
}

std::string function_named(const std::string& symbol) {
  const std::string whole = boost::core::demangle(symbol.c_str());
  return whole.substr(0, whole.find_first_of("([<"));
}

}  // namespace vusim::packages
