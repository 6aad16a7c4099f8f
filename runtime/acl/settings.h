// What the environment asks of a program that vusim cc built.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/machine/config.h"
#include "runtime/debug/request.h"

namespace vusim::runtime {

struct Settings {
  MachineConfig config{};
  bool sets_auto_sync = false;  ///< if the user does, an operator's own build has no say
  bool verbose = false;
  bool cycles = false;
  bool profile = false;
  bool strict = false;         ///< a warning fails the program too
  bool zeroed_memory = false;  ///< for a program that trusts fresh device memory to hold zeros
  std::optional<std::string> json{};
  std::optional<std::string> trace{};
  std::optional<std::string> html{};
  std::optional<std::string> recordings{};  ///< a folder
  debug::Request debug{};
};

/// `built_for` is as choose_machine takes it. Throws InputError.
Settings read_settings(std::string_view built_for);

}  // namespace vusim::runtime
