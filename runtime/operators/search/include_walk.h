// The headers that some sources reach, and a way to those that only a collection's own build would find.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "runtime/operators/search/collection.h"
#include "runtime/operators/search/outline.h"

namespace vusim::user {

class IncludeWalk {
 public:
  IncludeWalk(const Collection& collection, Paths folders);

  /// Reads the file and all that it includes, under any condition. Throws InputError.
  void visit(const std::filesystem::path& file);
  /// By their canonical paths.
  const std::map<std::filesystem::path, Outline>& files() const { return files_; }
  /// Those given, and after them one in the cache if some name was not found where it points.
  Paths folders() const;

 private:
  std::optional<std::filesystem::path> find(const std::string& name, const std::filesystem::path& beside);
  std::optional<std::filesystem::path> find_staged(const std::filesystem::path& name) const;

  const Collection& collection_;
  Paths folders_;
  std::map<std::filesystem::path, Outline> files_;
  std::map<std::string, std::string> stand_ins_;  ///< the text of a header for each such name
};

}  // namespace vusim::user
