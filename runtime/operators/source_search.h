// Finding kernels and hosts among a user's files, without compiling them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runtime/operators/search/file_kinds.h"
#include "suite/user_kernel.h"

namespace vusim::user {

class BuildFiles;

/// The one that a case with a `source` calls. Its name is then the case's text, with any template arguments.
FoundEntry find_source_entry(const UserKernel& kernel);

/// Where the chosen operator's two sides lie, and what they need of the collection around them.
class OperatorFolder {
 public:
  /// Throws InputError, as the others do.
  OperatorFolder(const UserKernel& kernel, Arch arch);

  /// Without those of other archs and of the aclnn interface, and of other operators' only what it needs.
  Paths host_sources() const { return find_host().sources; }
  Paths host_includes() const { return find_host().includes; }
  /// For the operator's hand-written aclnn interface.
  Paths interface_includes() const;

  /// `file` is a stem that the operator's definition gives, or empty.
  FoundEntry find_entry(const std::string& name, const std::string& file) const;
  Paths kernel_includes() const;
  /// As NAME or NAME=VALUE: what the operator's build defines for its kernel.
  std::vector<std::string> kernel_defines() const;

  /// Those whose CMakeLists.txt are the operator's own, from the outermost in.
  Paths project_folders() const;
  /// The folders of the operators that its CMakeLists.txt name, then of those that theirs name, and so on.
  Paths dependencies() const;

 private:
  struct Host {
    Paths sources;
    Paths includes;
  };

  std::filesystem::path home() const;
  BuildFiles build_files() const;
  std::string type() const;
  Paths folders_of(const std::filesystem::path& side) const;
  Paths own_host_sources() const;
  Paths host_folders() const;
  Host find_host() const;

  const UserKernel* kernel_;
  Arch arch_;
  std::filesystem::path host_;
  std::filesystem::path device_;
  Collection collection_;
};

}  // namespace vusim::user
