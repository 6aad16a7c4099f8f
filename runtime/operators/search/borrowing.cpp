#include "runtime/operators/search/borrowing.h"

#include <algorithm>
#include <map>

#include "runtime/operators/search/file_kinds.h"

namespace vusim::user {
namespace {

namespace fs = std::filesystem;

/// Whether a source gets its declarations from the file, as far as the file's name shows.
bool is_declared_by(const Outline& source, const fs::path& file) {
  return std::ranges::any_of(source.includes,
                             [&](const fs::path& name) { return name.filename() == file.filename(); });
}

/// Whether the files so far declare and use a function of the source's, and do not define it.
bool is_lacking(const Definition& function, const Outline& source, const IncludeWalk& walk) {
  bool declared = false;
  int mentions = 0;
  for (const auto& [file, outline] : walk.files()) {
    if (outline.definitions.contains(function)) return false;
    if (!outline.names.contains(function.owner)) continue;
    const bool declares_for_itself =
        is_source(file) && function.owner == function.name && outline.names.contains("extern");
    declared |=
        declares_for_itself || (outline.names.contains(function.name) && is_declared_by(source, file));
    mentions += declares_for_itself ? 2 : 1;
  }
  return declared && mentions > 1;
}

bool is_needed(const Outline& source, const std::string& type, const IncludeWalk& walk) {
  return has_name(source.operators, type) || has_name(source.served, type) ||
         std::ranges::any_of(source.exported,
                             [&](const Definition& function) { return is_lacking(function, source, walk); });
}

/// A missing function matters only when it is called, but a missing table of virtual functions on loading.
bool has_lacking_table(const Outline& source, const IncludeWalk& walk) {
  return std::ranges::any_of(source.exported, [&](const Definition& member) {
    bool is_used = false;
    bool is_virtual = false;
    for (const auto& [file, outline] : walk.files()) {
      if (!outline.names.contains(member.owner)) continue;
      is_used |= is_source(file);
      is_virtual |= outline.names.contains("virtual") || outline.names.contains("override");
    }
    return member.owner != member.name && is_used && is_virtual && is_lacking(member, source, walk);
  });
}

}  // namespace

Paths with_borrowed_sources(Paths own, const std::string& type, IncludeWalk& walk, const Lenders& lenders) {
  for (const fs::path& source : own) walk.visit(source);
  std::map<fs::path, Outline> offered;
  const auto borrow = [&](const Paths& sources, const auto& is_wanted) {
    for (const fs::path& source : sources) {
      if (walk.files().contains(fs::canonical(source))) continue;
      const Outline& outline = offered.try_emplace(source, source).first->second;
      if (!is_host_source(source, outline) || !is_wanted(outline)) continue;
      own.push_back(source);
      walk.visit(source);
    }
  };
  for (std::size_t before = 0; before != own.size();) {
    before = own.size();
    const Offer offer = lenders(walk);
    borrow(offer.for_this_arch, [&](const Outline& source) { return is_needed(source, type, walk); });
    borrow(offer.for_other_archs, [&](const Outline& source) { return has_lacking_table(source, walk); });
  }
  return own;
}

}  // namespace vusim::user
