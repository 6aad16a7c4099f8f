// What a C++ file holds, as far as its tokens show. Every branch of an `#if` counts, and no macro is
// expanded.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace vusim::user {

/// A `__global__` function.
struct FoundEntry {
  std::filesystem::path source;
  std::string name;
  std::vector<bool> template_parameters{};  ///< true for one that takes a type
};

/// A function whose body stands outside any class.
struct Definition {
  std::string owner;  ///< the class of a member; otherwise the function's own name
  std::string name;

  auto operator<=>(const Definition&) const = default;
};

struct Outline {
  /// Throws InputError.
  explicit Outline(const std::filesystem::path& file);

  std::vector<std::string> includes;  ///< as they are written, `__has_include` too
  std::set<std::string> names;
  std::vector<FoundEntry> entries;
  std::set<Definition> definitions;
  std::set<Definition> exported;       ///< those that another file can link to
  std::vector<std::string> operators;  ///< those that it defines, or gives inference or tiling
  std::vector<std::string> served;     ///< those that it gives a tiling class or tiling data
};

}  // namespace vusim::user
