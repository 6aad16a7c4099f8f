#include "runtime/operators/auto_sync.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "runtime/operators/search/build_files.h"
#include "toolchain/cache.h"

namespace vusim::user {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

struct Setting {
  bool on;
  FilePlace place;
};

/// One argument may hold several options. The last wins, as for the compiler.
std::optional<Setting> read_options(const CMakeCommand& command) {
  constexpr std::string_view flag = " --cce-auto-sync";
  const std::string options = fmt::format(" {} ", fmt::join(values_of(command, "OPTIONS"), " "));
  std::optional<Setting> setting;
  for (std::size_t at = 0; (at = options.find(flag, at)) != std::string::npos;) {
    at += flag.size();
    const std::string rest = options.substr(at, options.find(' ', at) - at);
    if (rest.empty() || rest[0] == '=')
      setting = {rest.empty() || !is_cmake_false(rest.substr(1)), command.place};
  }
  return setting;
}

std::optional<Setting> read_cmake_files(const BuiltOperator& op, std::span<const fs::path> folders) {
  const BuildFiles files(folders, op.chip);
  const CMakeCommand* sources = files.kernel_sources();
  std::optional<Setting> setting;
  if (const Words value = sources != nullptr ? values_of(*sources, "AUTO_SYNC") : Words{}; !value.empty())
    setting = {!is_cmake_false(value.front()), sources->place};
  for (const CMakeCommand* command : files.kernel_options(op.type)) {
    if (std::optional<Setting> option = read_options(*command)) setting = std::move(option);
  }
  return setting;
}

/// `auto_sync` is a truth value, or a map from chips to them.
std::optional<Setting> read_collection_list(const BuiltOperator& op, const fs::path& file) try {
  for (const nlohmann::json& entry : nlohmann::json::parse(read_text(file))) {
    if (entry.at("name") != op.type || !names_chip(entry.value("compute_units", Words{}), op.chip)) continue;
    const nlohmann::json value = entry.value("auto_sync", nlohmann::json(true));
    return Setting{value.is_object() ? value.value(op.chip, true) : value.get<bool>(), {file}};
  }
  return std::nullopt;
} catch (const nlohmann::json::exception& error) {
  throw InputError({file}, fmt::format("cannot read the collection's list of operators: {}", error.what()));
}

}  // namespace

std::optional<FilePlace> find_auto_sync_off(const BuiltOperator& op, std::span<const fs::path> folders) {
  std::optional<Setting> setting = read_cmake_files(op, folders);
  for (fs::path above = fs::weakly_canonical(folders.back()); !setting && above.has_relative_path();
       above = above.parent_path()) {
    const fs::path list = above / "scripts/kernel/binary_config/ascendc_config.json";
    if (fs::is_regular_file(list)) setting = read_collection_list(op, list);
  }
  return setting && !setting->on ? std::optional(setting->place) : std::nullopt;
}

}  // namespace vusim::user
