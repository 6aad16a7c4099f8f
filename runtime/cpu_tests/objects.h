// Sources compiled one by one and kept, since a collection's test sources serve all its operators.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

#include "runtime/cc/compiler.h"
#include "runtime/operators/search/collection.h"

namespace vusim::cpu_tests {

/// The user's code does not compile or link. It says what the compiler printed.
struct BuildFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Object {
  std::filesystem::path file;
  user::Paths read;

  bool has_read(const std::filesystem::path& other) const;
};

class ObjectStore {
 public:
  /// `recipe` lacks the source and the output. Throws BuildFailure.
  Object compile(const std::filesystem::path& source, cc::Request recipe) const;

 private:
  std::string key_of(const cc::Request& request) const;

  std::string toolchain_ = cc::toolchain_digest();
};

/// Throws BuildFailure.
void run_compiler(const cc::Request& request);

}  // namespace vusim::cpu_tests
