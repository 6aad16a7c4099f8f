// What an operator's own CMakeLists.txt say about how it is built for one chip.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/operators/cmake_file.h"
#include "runtime/operators/search/collection.h"

namespace vusim::user {

/// The arguments after a keyword, up to the next one. "" gives those before the first.
std::vector<std::string> values_of(const CMakeCommand& command, std::string_view keyword);

/// A unit may be one model of the chip, as Ascend910B1.
bool names_chip(const std::vector<std::string>& units, const std::string& chip);

struct KernelFlags {
  Paths includes{};
  std::vector<std::string> defines{};  ///< as NAME or NAME=VALUE
};

class BuildFiles {
 public:
  /// The folders are the operator's, from the outermost in. Throws InputError.
  BuildFiles(std::span<const std::filesystem::path> folders, std::string chip);

  const std::vector<CMakeCommand>& commands() const { return commands_; }
  /// The call of `add_kernel_sources` for the chip, or else the one for all chips. May be null.
  const CMakeCommand* kernel_sources() const;
  /// The files that are named for this operator's kernel, from the kernels' folder.
  std::vector<std::string> entry_files(std::string_view type) const;
  /// Those that give the compiler options for this operator's kernel, in their order.
  std::vector<const CMakeCommand*> kernel_options(std::string_view type) const;

  /// The names of other operators.
  std::vector<std::string> dependencies() const;
  /// Those that are named for the libraries of definitions, inference and tiling.
  Paths host_sources() const;
  Paths host_includes() const;
  KernelFlags kernel_flags(std::string_view type) const;

 private:
  std::string chip_;
  CMakeVariables variables_;
  std::vector<CMakeCommand> commands_;
};

}  // namespace vusim::user
