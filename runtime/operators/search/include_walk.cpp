#include "runtime/operators/search/include_walk.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/files/file_bytes.h"
#include "toolchain/cache.h"

namespace vusim::user {

namespace fs = std::filesystem;

IncludeWalk::IncludeWalk(const Collection& collection, Paths folders)
    : collection_(collection), folders_(std::move(folders)) {}

void IncludeWalk::visit(const fs::path& file) {
  const auto [found, is_new] = files_.try_emplace(fs::canonical(file), file);
  if (!is_new) return;
  for (const std::string& name : found->second.includes) {
    if (const std::optional<fs::path> header = find(name, found->first.parent_path())) visit(*header);
  }
}

std::optional<fs::path> IncludeWalk::find(const std::string& name, const fs::path& beside) {
  if (is_file(beside / name)) return beside / name;
  for (const fs::path& folder : folders_) {
    if (is_file(folder / name)) return folder / name;
  }
  std::optional<fs::path> staged = find_staged(fs::path(name).lexically_normal());
  if (staged) {
    stand_ins_[name] = fmt::format("#include \"{}\"\n", staged->string());
  } else if ((name.starts_with("atvoss/") || name.starts_with("op_common/atvoss/")) && !find_opbase()) {
    stand_ins_[name] =
        fmt::format("#error \"{} is part of opbase: set VUSIM_OPBASE to a checkout of it\"\n", name);
  }
  return staged;
}

/// A collection builds its kernels from a copy, in which each op_kernel has its operator's name and lies
/// beside the others, and beside the shared headers as `inc` or `common`.
std::optional<fs::path> IncludeWalk::find_staged(const fs::path& name) const {
  auto step = std::ranges::find_if(name, [](const fs::path& part) { return part != ".."; });
  if (step == name.begin() || step == name.end()) return std::nullopt;
  const std::string home = *step;
  fs::path rest;
  while (++step != name.end()) rest /= *step;

  Paths homes;
  if (home == "inc" || home == "common") homes = collection_.shared({"inc/op_kernel", "include/kernel"});
  for (const fs::path& sibling : collection_.siblings(home)) homes.push_back(sibling / "op_kernel");
  const auto found =
      std::ranges::find_if(homes, [&](const fs::path& folder) { return is_file(folder / rest); });
  return found != homes.end() ? std::optional(*found / rest) : std::nullopt;
}

Paths IncludeWalk::folders() const {
  if (stand_ins_.empty()) return folders_;
  std::vector<std::string> parts;
  std::ptrdiff_t depth = 0;
  for (const auto& [name, text] : stand_ins_) {
    parts.insert(parts.end(), {name, text});
    depth = std::max(depth, std::ranges::count(fs::path(name), fs::path("..")));
  }
  // Deep enough that no name leads out of its own folder in the cache.
  fs::path inside = cache_folder() / "stand_ins" / digest(parts);
  for (; depth != 0; --depth) inside /= "_";
  fs::create_directories(inside);
  for (const auto& [name, text] : stand_ins_) {
    if (const fs::path file = (inside / name).lexically_normal(); !is_file(file)) write_text(file, text);
  }
  Paths all = folders_;
  all.push_back(inside);
  return all;
}

}  // namespace vusim::user
