#include "runtime/operators/search/borrowing.h"

#include <algorithm>
#include <map>

#include "runtime/operators/search/file_kinds.h"

namespace vusim::user {
namespace {

namespace fs = std::filesystem;

bool is_lacking(const Definition& function, const IncludeWalk& walk) {
  // The header that declares a name is no user of it.
  int mentions = 0;
  for (const auto& [file, outline] : walk.files()) {
    if (outline.definitions.contains(function)) return false;
    if (outline.names.contains(function.owner)) ++mentions;
  }
  return mentions > 1;
}

bool is_needed(const Outline& source, const std::string& type, const IncludeWalk& walk) {
  return has_name(source.operators, type) || has_name(source.served, type) ||
         std::ranges::any_of(source.exported, [&](const Definition& function) { return is_lacking(function, walk); });
}

}  // namespace

Paths with_borrowed_sources(Paths own, const std::string& type, IncludeWalk& walk,
                            const Lenders& lenders) {
  for (const fs::path& source : own) walk.visit(source);
  std::map<fs::path, Outline> offered;
  for (std::size_t before = 0; before != own.size();) {
    before = own.size();
    for (const fs::path& source : lenders(walk)) {
      if (walk.files().contains(fs::canonical(source))) continue;
      const Outline& outline = offered.try_emplace(source, source).first->second;
      if (!is_host_source(source, outline) || !is_needed(outline, type, walk)) continue;
      own.push_back(source);
      walk.visit(source);
    }
  }
  return own;
}

}  // namespace vusim::user
