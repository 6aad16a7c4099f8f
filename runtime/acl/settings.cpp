#include "runtime/acl/settings.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "io/config_file.h"
#include "io/files/output_guard.h"
#include "io/files/whole_file.h"
#include "io/input_error.h"

namespace vusim::runtime {
namespace {

std::optional<std::string> variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != 0 ? std::optional<std::string>(value) : std::nullopt;
}

bool switched_on(const char* name) { return variable(name).value_or("0") != "0"; }

/// Absolute, since the program may change its folder before it ends.
std::optional<std::string> report_path(const char* name, OutputGuard& guard) {
  const std::optional<std::string> path = variable(name);
  if (!path) return std::nullopt;
  guard.claim(name, *path);
  return std::filesystem::absolute(*path).string();
}

std::optional<std::string> recordings_path(const char* name, OutputGuard& guard) {
  const std::optional<std::string> path = variable(name);
  if (!path) return std::nullopt;
  std::filesystem::create_directories(*path);
  if (const std::error_code error = probe_folder(*path))
    throw InputError({*path}, "cannot write in the folder: " + error.message());
  const auto recorded_as = [](const char* extension) {
    return [extension](const std::filesystem::path& file) {
      constexpr std::string_view prefix = "launch";
      const std::string text = file.string();
      const std::size_t after_number = text.find_first_not_of("0123456789", prefix.size());
      return file.extension() == extension && text.starts_with(prefix) && after_number >= prefix.size() + 4 &&
             after_number == text.find('.');
    };
  };
  guard.claim_in(name, *path, FileKind::made_suite, recorded_as(".yaml"));
  guard.claim_in(name, *path, FileKind::recorded_bytes, recorded_as(".bin"));
  return std::filesystem::absolute(*path).string();
}

template <class Item>
std::vector<Item> list_of(const char* name, std::optional<Item> (*parse)(std::string_view),
                          const char* needs) {
  std::vector<Item> items;
  std::istringstream list(variable(name).value_or(""));
  for (std::string text; std::getline(list >> std::ws, text, ',');) {
    std::optional<Item> item = parse(text);
    if (!item) throw InputError({name}, std::string("needs ") + needs + ", not '" + text + "'");
    items.push_back(std::move(*item));
  }
  return items;
}

ConfigOverrides overrides_of(std::string_view built_for) {
  ConfigOverrides overrides{.config = variable("VUSIM_CONFIG")};
  std::istringstream lines{std::string(built_for)};
  std::string text;
  if (std::getline(lines, text) && !text.empty() && !overrides.config) overrides.config = text;
  while (std::getline(lines, text)) overrides.settings.push_back(text);

  std::string list = variable("VUSIM_SET").value_or("");
  std::ranges::replace(list, ',', ' ');
  for (std::istringstream words(list); words >> text;) overrides.settings.push_back(text);
  return overrides;
}

}  // namespace

Settings read_settings(std::string_view built_for) {
  const ConfigOverrides overrides = overrides_of(built_for);
  OutputGuard guard;
  if (overrides.config) guard.spare(*overrides.config);
  return {.config = resolve_config(overrides),
          .sets_auto_sync = std::ranges::any_of(
              overrides.settings, [](const std::string& each) { return each.starts_with("auto_sync="); }),
          .verbose = switched_on("VUSIM_VERBOSE"),
          .cycles = switched_on("VUSIM_CYCLES"),
          .profile = switched_on("VUSIM_PROFILE"),
          .strict = switched_on("VUSIM_STRICT"),
          .zeroed_memory = switched_on("VUSIM_ZEROED_MEMORY"),
          .json = report_path("VUSIM_JSON", guard),
          .trace = report_path("VUSIM_TRACE", guard),
          .html = report_path("VUSIM_HTML", guard),
          .recordings = recordings_path("VUSIM_RECORD", guard),
          .debug = {list_of("VUSIM_WATCH", debug::parse_watch, debug::watch_form),
                    list_of("VUSIM_STOP_ON", debug::parse_mishap, debug::mishap_form),
                    list_of("VUSIM_DUMP_AFTER", debug::parse_moment, debug::moment_form)}};
}

}  // namespace vusim::runtime
