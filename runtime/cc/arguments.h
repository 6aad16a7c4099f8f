// A compiler's command line, sorted by the step that each word is for.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/config_file.h"

namespace vusim::cc {

using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

struct Source {
  std::string path;
  bool ascend_c = false;      ///< by its extension, or by `-x`
  std::size_t link_position;  ///< indexes `Arguments::link`
};

struct Arguments {
  std::vector<Source> sources{};
  std::optional<std::string> output{};
  /// The flag that stops short of linking, such as `-c`; else empty.
  std::string stop{};
  Words code{};          ///< for every step: they shape the code, so a precompiled header depends on them
  Words warnings{};      ///< and whatever else changes only what is printed
  Words macros{};        ///< each `-DNAME=VALUE` or `-UNAME`, as one word
  Words search{};        ///< include folders and forced includes
  Words dependencies{};  ///< `-MD` and its kin
  Words link{};          ///< in order, with an empty word in place of each source
  std::vector<std::filesystem::path> include_folders{};
  /// What the vendor's flags ask for.
  ConfigOverrides machine{};
  bool strict = false;        ///< a warning fails the program
  bool launch_stubs = false;  ///< as add_launch_stubs says
  bool archives = false;      ///< the product is a static library
};

/// Throws std::runtime_error.
Arguments sort_arguments(std::span<const std::string> words);

}  // namespace vusim::cc
