#include "runtime/operators/search/build_files.h"

#include <algorithm>
#include <array>
#include <regex>
#include <sstream>
#include <utility>

#include "io/files/file_bytes.h"
#include "isa/text/spelling.h"
#include "runtime/operators/search/file_kinds.h"

namespace vusim::user {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// What the collections' own top folders would have set.
CMakeVariables inherited_by(const fs::path& folder, const std::string& chip) {
  // vusim supplies the toolkit's headers, so a path into the toolkit is to lead nowhere.
  CMakeVariables variables{
      {"ASCEND_COMPUTE_UNIT", chip}, {"BUILD_OPEN_PROJECT", "ON"}, {"ASCEND_CANN_PACKAGE_PATH", "/dev/null"}};
  if (const Paths common = Collection(folder).shared({"inc", "include"}); !common.empty())
    variables["OP_COMMON_DIR"] = common.front().parent_path();
  for (fs::path above = fs::canonical(folder); above.has_relative_path(); above = above.parent_path()) {
    if (!is_file(above / "CMakeLists.txt") || !is_file(above / "build.sh")) continue;
    variables["CMAKE_SOURCE_DIR"] = variables["PROJECT_SOURCE_DIR"] = above;
    break;
  }
  return variables;
}

fs::path path_in(const CMakeCommand& command, const std::string& written) {
  return (fs::absolute(command.place.file).parent_path() / written).lexically_normal();
}

bool gives_options(const CMakeCommand& command, const std::string& chip) {
  const Words units = values_of(command, "COMPUTE_UNIT");
  return (command.name == "add_ops_compile_options" || command.name == "npu_op_kernel_options") &&
         (units.empty() || names_chip(units, chip));
}

}  // namespace

Words values_of(const CMakeCommand& command, std::string_view keyword) {
  constexpr std::array keywords{
      "ACLNNTYPE",      "AUTO_SYNC",  "COMPUTE_UNIT", "COMPUTE_UNITS",  "DEPENDENCIES",
      "DISABLE_IN_OPP", "DIR",        "HOSTCPU",      "HOSTNAME",       "IMPL_MODE",
      "KERNEL_SRC",     "MODE",       "OP_NAME",      "OPTIONS",        "OPTYPE",
      "OP_TYPE",        "KERNEL_DIR", "KERNEL_FILE",  "SIMPLIFIED_KEY", "TILING_DIR"};
  Words values;
  std::string_view current;
  for (const std::string& argument : command.arguments) {
    if (std::ranges::count(keywords, argument) != 0) {
      current = argument;
    } else if (current == keyword) {
      values.push_back(argument);
    }
  }
  return values;
}

bool names_chip(const Words& units, const std::string& chip) {
  return std::ranges::any_of(units,
                             [&](const std::string& unit) { return lower_case(unit).starts_with(chip); });
}

BuildFiles::BuildFiles(std::span<const fs::path> folders, std::string chip) : chip_(std::move(chip)) {
  for (const fs::path& folder : folders) {
    const fs::path file = folder / "CMakeLists.txt";
    if (!is_file(file)) continue;
    if (variables_.empty()) variables_ = inherited_by(folder, chip_);
    variables_["CMAKE_CURRENT_SOURCE_DIR"] = variables_["CMAKE_CURRENT_LIST_DIR"] = fs::canonical(folder);
    std::ranges::move(read_cmake_file(file, variables_), std::back_inserter(commands_));
  }
}

const CMakeCommand* BuildFiles::kernel_sources() const {
  const CMakeCommand* for_all = nullptr;
  for (const CMakeCommand& command : commands_) {
    if (command.name != "add_kernel_sources") continue;
    const Words units = values_of(command, "COMPUTE_UNITS");
    if (names_chip(units, chip_)) return &command;
    if (units.empty() && for_all == nullptr) for_all = &command;
  }
  return for_all;
}

Words BuildFiles::entry_files(std::string_view type) const {
  Words files = kernel_sources() != nullptr ? values_of(*kernel_sources(), "KERNEL_SRC") : Words{};
  for (const CMakeCommand& command : commands_) {
    const Words types = values_of(command, "OP_TYPE");
    const Words units = values_of(command, "COMPUTE_UNIT");
    if (command.name != "npu_op_kernel_sources" || types.empty() || !same_name(types.front(), type)) continue;
    if (!units.empty() && !names_chip(units, chip_)) continue;
    const Words folder = values_of(command, "KERNEL_DIR");
    for (const std::string& file : values_of(command, "KERNEL_FILE"))
      files.push_back((fs::path(folder.empty() ? "" : folder.front()) / file).lexically_normal());
  }
  return files;
}

std::vector<const CMakeCommand*> BuildFiles::kernel_options(std::string_view type) const {
  std::vector<const CMakeCommand*> found;
  const CMakeCommand* sources = kernel_sources();
  for (const CMakeCommand& command : commands_) {
    // The operator comes first, after any target, unless a keyword names it.
    Words types = values_of(command, "OP_NAME");
    if (types.empty()) types = values_of(command, "");
    const bool is_meant = !types.empty() && (types.back() == "ALL" || same_name(types.back(), type));
    if (&command == sources || (is_meant && gives_options(command, chip_))) found.push_back(&command);
  }
  return found;
}

Words BuildFiles::dependencies() const {
  Words names;
  for (const CMakeCommand& command : commands_)
    std::ranges::move(values_of(command, "DEPENDENCIES"), std::back_inserter(names));
  for (const auto& [variable, list] : variables_) {
    std::istringstream items(variable.ends_with("_depends") ? list : "");
    for (std::string name; std::getline(items, name, ';');) names.push_back(name);
  }
  return names;
}

Paths BuildFiles::host_sources() const {
  Paths sources;
  for (const CMakeCommand& command : commands_) {
    if (command.name != "target_sources" || command.arguments.empty()) continue;
    const std::string& target = command.arguments.front();
    if (!target.starts_with("op_host_aclnn") && target != "opsproto" && target.find("tiling") == target.npos)
      continue;
    for (const std::string& argument : command.arguments) {
      if (const fs::path file = path_in(command, argument); is_file(file)) sources.push_back(file);
    }
  }
  return sources;
}

Paths BuildFiles::host_includes() const {
  Paths folders;
  for (const CMakeCommand& command : commands_) {
    if (command.name != "target_include_directories" || command.arguments.empty()) continue;
    for (const std::string& argument : std::span(command.arguments).subspan(1))
      add_folders(folders, {path_in(command, argument)});
  }
  return folders;
}

KernelFlags BuildFiles::kernel_flags(std::string_view type) const {
  KernelFlags flags;
  for (const CMakeCommand* command : kernel_options(type)) {
    for (const std::string& argument : values_of(*command, "OPTIONS")) {
      // One argument may hold several options, and a folder's name may hold blanks.
      static const std::regex between(R"(\s+(?=-|$))");
      for (const std::string& option :
           Words(std::sregex_token_iterator(argument.begin(), argument.end(), between, -1), {})) {
        if (option.starts_with("-I")) add_folders(flags.includes, {path_in(*command, option.substr(2))});
        if (option.starts_with("-D")) flags.defines.push_back(option.substr(2));
      }
    }
  }
  return flags;
}

}  // namespace vusim::user
