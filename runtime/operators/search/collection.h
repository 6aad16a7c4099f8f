// The repository around an operator: the folders that its operators share, and its other operators.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace vusim::user {

using Paths = std::vector<std::filesystem::path>;

/// Adds those that are folders and that `folders` lacks.
void add_folders(Paths& folders, const Paths& more);

/// The checkout that VUSIM_OPBASE names, if it is set. Throws InputError if that is no checkout of opbase.
std::optional<std::filesystem::path> find_opbase();

class Collection {
 public:
  /// An operator that lies in no collection has no shared folders, and only the operators beside it.
  explicit Collection(const std::filesystem::path& operator_folder);

  /// Those that exist of these places in each `common` folder above the operator, the nearest first.
  Paths shared(const Paths& places) const;
  /// From the operator's own out to the folder of the outermost `common`. Empty if there is none.
  const Paths& ancestors() const { return ancestors_; }
  /// The operators, or folders laid out like one, with that name, the nearest first. `a.b` is b in a.
  Paths siblings(std::string name) const;
  /// The folder of the operator in this collection that the file belongs to, if there is one.
  std::optional<std::filesystem::path> owner_of(const std::filesystem::path& file) const;

 private:
  std::filesystem::path parent_;
  Paths ancestors_;
};

}  // namespace vusim::user
