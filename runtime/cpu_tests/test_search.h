// Finding an operator's GoogleTest tests, and what its collection's build would compile them with.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "isa/ops/arch.h"
#include "runtime/operators/search/collection.h"

namespace vusim::cpu_tests {

using user::Paths;

enum class Kind : std::uint8_t { host, kernel };

constexpr const char* name_of(Kind kind) { return kind == Kind::host ? "host" : "kernel"; }

/// What a collection has for the tests of all its operators. It may have nothing.
struct Harness {
  std::filesystem::path root;  ///< the collection's, or else the operator's own
  std::filesystem::path side;  ///< holds the `main` for this kind of test; counts from `root`
  std::optional<std::filesystem::path> main{};
  Paths folders{};
};

struct Tests {
  Kind kind;
  std::filesystem::path home;  ///< the operator's folder
  Harness harness;
  Paths sources{};
  std::vector<std::string> flags{};
  /// Put before every source of a kernel's tests. Without one, the operator's host has to describe it.
  std::optional<std::filesystem::path> tiling_header{};
  bool is_built_for_arch = true;  ///< by the operator's own CMakeLists.txt, if it has one for these tests

  std::filesystem::path folder() const { return home / "tests/ut" / harness.side.filename(); }
};

/// Throws InputError.
Tests find_tests(const std::filesystem::path& operator_folder, Kind kind, Arch arch);

}  // namespace vusim::cpu_tests
