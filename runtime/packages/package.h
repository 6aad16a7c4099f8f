// All that a host needs to call the operators of one folder: headers, and objects to link.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "runtime/cc/compiler.h"

namespace vusim::packages {

struct Package {
  std::string name;                            ///< of its first operator
  std::map<std::string, std::string> headers;  ///< their texts, by the paths that hosts include
  std::vector<std::filesystem::path> objects;  ///< in the cache
};

/// The `-D` and `-I` of the request apply to all of the operator's sources, and so do its machine and
/// compiler. Its host side and kernels are not in the package: they are built from the folder when they are
/// first called. Throws InputError.
Package build_package(const std::filesystem::path& folder, const cc::Request& request);

/// Adds what it takes to call those operators to a compiler's command line.
void add_operators(cc::Request& request, const std::vector<std::string>& folders);

/// Operators that call each other have objects in common.
inline constexpr const char* allow_shared_objects = "-Wl,--allow-multiple-definition";

}  // namespace vusim::packages
