#include "runtime/operators/search/collection.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "io/input_error.h"

namespace vusim::user {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_directory(path, unreadable);
}

bool is_operator(const fs::path& folder) {
  return std::ranges::any_of(std::array{"op_host", "op_kernel", "op_api"},
                             [&](const char* side) { return is_folder(folder / side); });
}

Paths children_of(const fs::path& folder) {
  std::error_code unreadable;
  Paths children(fs::directory_iterator(folder, unreadable), {});
  std::ranges::sort(children);
  return children;
}

}  // namespace

void add_folders(Paths& folders, const Paths& more) {
  for (const fs::path& folder : more) {
    if (is_folder(folder) && std::ranges::count(folders, folder) == 0) folders.push_back(folder);
  }
}

std::optional<fs::path> find_opbase() {
  const char* named = std::getenv("VUSIM_OPBASE");
  if (named == nullptr || *named == '\0') return std::nullopt;
  if (!is_folder(fs::path(named) / "pkg_inc/op_common"))
    throw InputError({named},
                     "VUSIM_OPBASE names no checkout of opbase: there is no pkg_inc/op_common in it");
  return fs::canonical(named);
}

Collection::Collection(const fs::path& operator_folder) {
  const fs::path own = fs::canonical(operator_folder);
  parent_ = own.parent_path();
  Paths passed;
  for (fs::path above = own; above.has_relative_path(); above = above.parent_path()) {
    passed.push_back(above);
    if (is_folder(above / "common/inc") || is_folder(above / "common/include")) ancestors_ = passed;
  }
}

Paths Collection::shared(const Paths& places) const {
  Paths folders;
  for (const fs::path& above : ancestors_) {
    for (const fs::path& place : places) add_folders(folders, {above / "common" / place});
  }
  return folders;
}

Paths Collection::siblings(std::string name) const {
  std::ranges::replace(name, '.', '/');
  Paths found;
  add_folders(found, {parent_ / name});
  for (const fs::path& above : ancestors_) {
    add_folders(found, {above / name});
    for (const fs::path& family : children_of(above)) add_folders(found, {family / name});
  }
  std::erase_if(found, [](const fs::path& folder) { return !is_operator(folder); });
  return found;
}

std::optional<fs::path> Collection::owner_of(const fs::path& file) const {
  const fs::path top = ancestors_.size() > 1 ? ancestors_.back() : parent_;
  std::optional<fs::path> owner;
  for (fs::path above = file.parent_path(); above.has_relative_path(); above = above.parent_path()) {
    if (above == top) return owner;
    if (!owner && above.filename() != "common" && is_operator(above)) owner = above;
  }
  return std::nullopt;
}

}  // namespace vusim::user
