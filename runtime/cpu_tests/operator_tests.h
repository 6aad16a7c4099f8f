// Building and running an operator's own GoogleTest tests. `vusim test-operator` is a thin shell around this.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/config_file.h"
#include "runtime/cpu_tests/test_search.h"
#include "toolchain/tool.h"

namespace vusim::cpu_tests {

struct Request {
  std::filesystem::path folder{};
  /// If not given, both, as far as the operator has them and its own build builds them.
  std::optional<Kind> kind{};
  ConfigOverrides machine{};
  bool strict = false;
  std::vector<std::string> defines{};
  Paths includes{};
  /// A new or empty folder to run in. Otherwise a temporary one is used.
  std::optional<std::filesystem::path> kept{};
  std::vector<std::string> arguments{};  ///< for GoogleTest
};

struct Verdict {
  enum class Ending : std::uint8_t { passed, failed, not_built, skipped };

  Kind kind;
  Ending ending;
  std::string reason{};
};

/// One verdict for each kind that has tests. What they and the compiler print goes to `relay`. Throws
/// std::runtime_error if there are none, and InputError.
std::vector<Verdict> run_tests(const Request& request, const OutputRelay& relay);

}  // namespace vusim::cpu_tests
