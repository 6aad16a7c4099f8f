#include "runtime/cc/arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "isa/text/spelling.h"
#include "runtime/cc/tokens.h"

namespace vusim::cc {
namespace {

using Names = std::initializer_list<std::string_view>;

bool starts_with_any(std::string_view word, Names prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return word.starts_with(prefix); });
}

/// The flags whose value may be the next word. A null list means that the flag is looked at more closely.
struct ValueFlag {
  std::string_view name;
  Words Arguments::* list;
};

constexpr std::array<ValueFlag, 24> value_flags{{{"-o", nullptr},
                                                 {"-x", nullptr},
                                                 {"-D", nullptr},
                                                 {"-U", nullptr},
                                                 {"-mllvm", nullptr},
                                                 {"-I", &Arguments::search},
                                                 {"-isystem", &Arguments::search},
                                                 {"-iquote", &Arguments::search},
                                                 {"-idirafter", &Arguments::search},
                                                 {"-include", &Arguments::search},
                                                 {"-imacros", &Arguments::search},
                                                 {"-MF", &Arguments::dependencies},
                                                 {"-MT", &Arguments::dependencies},
                                                 {"-MQ", &Arguments::dependencies},
                                                 {"-l", &Arguments::link},
                                                 {"-L", &Arguments::link},
                                                 {"-Xlinker", &Arguments::link},
                                                 {"-z", &Arguments::link},
                                                 {"-T", &Arguments::link},
                                                 {"-Xclang", &Arguments::code},
                                                 {"-Xassembler", &Arguments::code},
                                                 {"-isysroot", &Arguments::code},
                                                 {"-target", &Arguments::code},
                                                 {"--param", &Arguments::code}}};

/// The runtime library stands in for all of these.
bool is_vendor_library(std::string_view name) {
  return std::string_view(" " VUSIM_VENDOR_LIBRARIES " ").find(fmt::format(" {} ", name)) !=
         std::string_view::npos;
}

/// The driver has the toolkit's headers already, and knows which of them a user's own should win over.
bool is_toolkit_include_folder(const std::filesystem::path& folder) {
  std::error_code unreadable;
  return std::filesystem::is_symlink(folder / "vusim/runtime/launch.h", unreadable);
}

std::string preset_for(std::string_view flag, std::string_view value) {
  const std::string chip = lower_case(value);
  for (const std::string_view preset : {"ascend910b1", "ascend910b3", "ascend910b4"}) {
    if (chip.starts_with(preset)) return std::string(preset);
  }
  if (starts_with_any(chip, {"dav-2201", "dav-c220", "ascend910b", "ascend910_93"})) return "ascend910b";
  if (starts_with_any(chip, {"dav-2002", "dav-m200", "ascend310p"})) return "ascend310p";
  throw std::runtime_error(
      fmt::format("not supported by vusim: {}={}; it models dav-2201 and dav-2002", flag, value));
}

/// Says whether the word is for the vendor's compiler alone.
bool take_vendor_flag(std::string_view word, ConfigOverrides& machine) {
  const std::string_view flag = word.substr(0, word.find('='));
  const std::string_view value = word.substr(std::min(flag.size() + 1, word.size()));
  if (is_any(flag, {"--npu-arch", "--npu-soc", "--cce-aicore-arch", "--cce-soc-version"})) {
    machine.config = preset_for(flag, value);
  } else if (flag == "--enable-simt") {
    throw std::runtime_error("not supported by vusim: --enable-simt");
  } else if (flag == "--cce-auto-sync") {
    machine.settings.emplace_back(is_any(value, {"off", "false", "0"}) ? "auto_sync=false"
                                                                       : "auto_sync=true");
  }
  return starts_with_any(flag, {"--npu-", "--cce-", "-cce-", "--asc-", "-Xaicore", "-Xhost"}) ||
         is_any(flag, {"-lineinfo", "--sanitizer", "--gcc-toolchain", "--run-mode",
                       "-forward-options-to-host-compiler"});
}

class Sorter {
 public:
  Arguments sort(std::span<const std::string> words) {
    for (auto word = words.begin(); word != words.end(); ++word) {
      const auto flag =
          std::ranges::find_if(value_flags, [&](auto each) { return word->starts_with(each.name); });
      if (flag == value_flags.end() || is_any(*word, {"-lib", "-lineinfo"})) {
        take(*word);
      } else if (*word != flag->name) {
        take(*flag, word->substr(flag->name.size() + (flag->name == "--param" ? 1 : 0)));
      } else if (++word != words.end()) {
        take(*flag, *word);
      } else {
        throw std::runtime_error(fmt::format("{} needs a value", flag->name));
      }
    }
    return std::move(sorted_);
  }

 private:
  void take(const ValueFlag& flag, const std::string& value) {
    if (flag.name == "-o") sorted_.output = value;
    if (flag.name == "-x") language_ = value == "none" ? "" : value;
    if (flag.name == "-D" || flag.name == "-U") sorted_.macros.push_back(std::string(flag.name) + value);
    if (is_any(flag.name, {"-I", "-iquote", "-isystem"})) {
      if (is_toolkit_include_folder(value)) return;
      sorted_.include_folders.emplace_back(value);
    }
    if (flag.list == nullptr || (flag.name == "-l" && is_vendor_library(value))) return;
    (sorted_.*flag.list).emplace_back(flag.name);
    (sorted_.*flag.list).push_back(value);
  }

  void take(const std::string& word) {
    if (!word.starts_with('-')) return take_file(word);
    // With no `-vec`, it names a cube core and its two vector cores.
    if (word == "--cce-aicore-arch=dav-c220") sorted_.macros.emplace_back("-DVUSIM_MIXED_BY_DEFAULT");
    if (is_any(word, {"-lib", "--cce-build-static-lib"})) {
      sorted_.archives = true;
    } else if (!take_vendor_flag(word, sorted_.machine)) {
      take_flag(word == "-dc" ? "-c" : word == "--shared" ? "-shared" : word);
    }
  }

  void take_flag(const std::string& word) {
    if (is_any(word, {"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only"})) {
      sorted_.stop = word;
    } else if (word == "--strict") {
      sorted_.strict = true;
    } else if (word == "--launch-stubs") {
      sorted_.launch_stubs = true;
    } else if (word.starts_with("-M")) {
      sorted_.dependencies.push_back(word);
    } else if (starts_with_any(word, {"-Wl,", "-static", "-fuse-ld"}) ||
               is_any(word, {"-shared", "-rdynamic", "-s", "-pie", "-no-pie"})) {
      sorted_.link.push_back(word);
    } else if (starts_with_any(word, {"-W", "-pedantic", "-fdiagnostics", "-fmax-errors"}) || word == "-w") {
      sorted_.warnings.push_back(word);
    } else if (!is_implied(word)) {
      sorted_.code.push_back(word);
    }
  }

  /// The headers need C++20, and all code is position-independent.
  static bool is_implied(std::string_view word) {
    const bool older_standard = word.starts_with("-std=") && word.find("++2") == std::string_view::npos;
    return older_standard || is_any(word, {"-fPIC", "-fpic", "-fPIE", "-fpie", "-g"});
  }

  void take_file(const std::string& path) {
    const std::string extension = std::filesystem::path(path).extension().string();
    const bool ascend_c = is_any(language_, {"asc", "cce"}) || is_any(extension, {".asc", ".cce"});
    const bool is_source =
        ascend_c || !language_.empty() || is_any(extension, {".cpp", ".cc", ".cxx", ".c++", ".C", ".c"});
    if (is_source) sorted_.sources.push_back({path, ascend_c, sorted_.link.size()});
    sorted_.link.push_back(is_source ? "" : path);
  }

  Arguments sorted_;
  std::string language_;
};

}  // namespace

Arguments sort_arguments(std::span<const std::string> words) { return Sorter().sort(words); }

}  // namespace vusim::cc
