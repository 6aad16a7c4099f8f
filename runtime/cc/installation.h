#pragma once

#include <filesystem>

namespace vusim::cc {

/// Where the files lie that come with the command.
struct Installation {
  std::filesystem::path root;     ///< what the project's own `#include` lines count from
  std::filesystem::path runtime;  ///< the shared library
  std::filesystem::path data;     ///< holds docs/, examples/, configs/ and conformance/suites/
  std::filesystem::path forwarding_headers;
  std::filesystem::path plugin;  ///< for g++; it may be missing

  /// Holds kernel_operator.h.
  std::filesystem::path device_headers() const { return root / "ascendc" / "include"; }
  /// Holds acl/acl.h.
  std::filesystem::path host_headers() const { return root / "runtime" / "include"; }
};

/// Reads ../lib/vusim/layout.txt beside the running command or runtime library, or else that of the build
/// that made it.
Installation find_installation();

}  // namespace vusim::cc
