#include "runtime/cc/installation.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <sstream>
#include <stdexcept>

#include "toolchain/cache.h"

namespace vusim::cc {

namespace fs = std::filesystem;

Installation find_installation() {
  Dl_info own{};
  const bool is_in_runtime = dladdr(reinterpret_cast<void*>(&find_installation), &own) != 0 &&
                             std::string_view(own.dli_fname).ends_with(".so");
  fs::path layout =
      fs::canonical(is_in_runtime ? own.dli_fname : "/proc/self/exe").parent_path().parent_path() /
      "lib/vusim/layout.txt";
  if (!fs::exists(layout) && fs::exists(VUSIM_BUILD_LAYOUT)) layout = VUSIM_BUILD_LAYOUT;
  if (!fs::exists(layout)) {
    throw std::runtime_error(
        fmt::format("'{}' is missing. Move the whole of vusim's prefix, or link to the command; a copy of it "
                    "finds nothing",
                    layout.string()));
  }

  std::istringstream lines(read_text(layout));
  const auto value_of = [&](std::string_view key) {
    std::string line;
    if (!std::getline(lines, line) || !line.starts_with(key))
      throw std::runtime_error(fmt::format("{}: expected a line '{}'", layout.string(), key));
    return line.substr(key.size());
  };
  value_of("vusim: 1");
  const auto path_of = [&](std::string_view key) {
    return fs::weakly_canonical(layout.parent_path() / value_of(key));
  };
  return {path_of("headers: "), path_of("runtime: "), path_of("data: "), layout.parent_path() / "include",
          layout.parent_path() / "instrument.so"};
}

}  // namespace vusim::cc
