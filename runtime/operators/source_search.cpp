#include "runtime/operators/source_search.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/operators/search/borrowing.h"
#include "runtime/operators/search/build_files.h"

namespace vusim::user {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

std::vector<FoundEntry> entries_in(const Paths& files) {
  std::vector<FoundEntry> entries;
  for (const fs::path& file : files) std::ranges::move(Outline(file).entries, std::back_inserter(entries));
  return entries;
}

Words names_of(const std::vector<FoundEntry>& entries) {
  Words names;
  for (const FoundEntry& entry : entries) {
    if (std::ranges::count(names, entry.name) == 0) names.push_back(entry.name);
  }
  return names;
}

/// The folder itself if it has an op_host. Otherwise it may hold several projects, and a project may keep
/// both sides in one folder.
fs::path find_host_folder(const UserKernel& kernel) {
  const fs::path& folder = *kernel.operator_folder;
  if (fs::is_directory(folder / "op_host")) return folder / "op_host";
  Paths hosts;
  for (const fs::path& file : code_below(folder)) {
    const Words types = Outline(file).operators;
    if (kernel.entry.empty() ? types.empty() : !has_name(types, kernel.entry)) continue;
    fs::path host = folder;
    for (const fs::path& step : file.lexically_relative(folder).parent_path()) {
      if (host.filename() != "op_host") host /= step;
    }
    if (std::ranges::count(hosts, host) == 0) hosts.push_back(host);
  }
  if (hosts.size() == 1) return hosts.front();
  throw InputError(
      kernel.place,
      hosts.empty() ? fmt::format("nothing in '{}' defines {} with OP_ADD", folder.string(),
                                  kernel.entry.empty() ? "an operator" : kernel.entry)
                    : fmt::format("'{}' holds several operators; choose one by its folder, or with 'entry'",
                                  folder.string()));
}

std::string chip_of(Arch arch) { return std::string(traits_of(arch).chips.front()); }

}  // namespace

FoundEntry find_source_entry(const UserKernel& kernel) {
  const std::vector<FoundEntry> entries = entries_in(kernel.sources);
  if (kernel.entry.empty()) {
    const Words choices = names_of(entries);
    if (choices.size() == 1) return entries.front();
    throw InputError(kernel.place,
                     choices.empty()
                         ? "the source has no __global__ function of its own; name one with 'entry'"
                         : fmt::format("choose an 'entry' among {}", fmt::join(choices, ", ")));
  }
  const std::string qualified = kernel.entry.substr(0, kernel.entry.find_first_of("< "));
  const auto found =
      std::ranges::find(entries, qualified.substr(qualified.rfind(':') + 1), &FoundEntry::name);
  // One that a header or a macro defines is left for the compiler to find.
  return {found != entries.end() ? found->source : kernel.sources.front(), kernel.entry};
}

OperatorFolder::OperatorFolder(const UserKernel& kernel, Arch arch)
    : kernel_(&kernel),
      arch_(arch),
      host_(find_host_folder(kernel)),
      device_(host_.parent_path() / "op_kernel"),
      collection_(home()) {
  if (!fs::is_directory(device_)) device_ = *kernel.operator_folder;
}

fs::path OperatorFolder::home() const {
  return fs::canonical(host_.filename() == "op_host" ? host_ / ".." : host_);
}

BuildFiles OperatorFolder::build_files() const { return {project_folders(), chip_of(arch_)}; }

/// As far as it is known before the host has run.
std::string OperatorFolder::type() const {
  if (!kernel_->entry.empty()) return kernel_->entry;
  for (const fs::path& file : files_for(arch_, host_)) {
    const Outline outline(file);
    if (outline.names.contains("OP_ADD") && !outline.operators.empty()) return outline.operators.back();
  }
  return home().filename();
}

Paths OperatorFolder::folders_of(const fs::path& side) const {
  Paths folders{side};
  for (const fs::path& file : files_for(arch_, side)) add_folders(folders, {file.parent_path()});
  return folders;
}

Paths OperatorFolder::project_folders() const {
  const fs::path& named = *kernel_->operator_folder;
  Paths folders{named};
  for (const fs::path& folder : {device_ == named ? named : device_.parent_path(), host_, device_}) {
    const auto is_same = [&](const fs::path& other) { return fs::equivalent(other, folder); };
    if (std::ranges::none_of(folders, is_same)) folders.push_back(folder);
  }
  return folders;
}

Paths OperatorFolder::dependencies() const {
  Paths found{home()};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const BuildFiles files =
        next == 0 ? build_files() : BuildFiles(Paths{found[next], found[next] / "op_host"}, chip_of(arch_));
    for (const std::string& name : files.dependencies()) {
      // An experimental operator may have the name of the regular one that it depends on.
      Paths named = collection_.siblings(name);
      std::erase(named, found[next]);
      if (!named.empty()) add_folders(found, {named.front()});
    }
  }
  return {found.begin() + 1, found.end()};
}

Paths OperatorFolder::own_host_sources() const {
  Paths sources;
  Paths of_others;
  bool chosen = false;
  for (const fs::path& file : files_for(arch_, host_)) {
    const Outline outline(file);
    if (!is_host_source(file, outline)) continue;
    const bool is_chosen = has_name(outline.operators, kernel_->entry);
    chosen |= is_chosen;
    (outline.operators.empty() || is_chosen ? sources : of_others).push_back(file);
  }
  if (!chosen) sources.insert(sources.end(), of_others.begin(), of_others.end());
  if (sources.empty()) throw InputError(kernel_->place, fmt::format("'{}' holds no source", host_.string()));
  for (const fs::path& file : build_files().host_sources()) {
    const bool is_outside = *fs::relative(file, host_).begin() == "..";
    if (is_outside && std::ranges::count(sources, file) == 0 && is_host_source(file, Outline(file)))
      sources.push_back(file);
  }
  return sources;
}

Paths OperatorFolder::host_folders() const {
  Paths folders = folders_of(host_);
  add_folders(folders, collection_.shared({"inc", "include", "inc/op_host", "inc/op_api"}));
  add_folders(folders, {device_, host_ / ".."});
  add_folders(folders, build_files().host_includes());
  add_folders(folders, collection_.ancestors());
  for (const fs::path& other : dependencies()) add_folders(folders, {other / "op_host", other.parent_path()});
  if (const std::optional<fs::path> opbase = find_opbase())
    add_folders(folders, {*opbase / "pkg_inc/op_common", *opbase / "pkg_inc"});
  return folders;
}

OperatorFolder::Host OperatorFolder::find_host() const {
  Paths homes;
  for (const fs::path& other : dependencies()) add_folders(homes, {other / "op_host"});
  add_folders(homes, collection_.shared({"src"}));
  if (const std::optional<fs::path> opbase = find_opbase())
    add_folders(homes, {*opbase / "src/op_common/atvoss"});
  const auto lenders = [&](const IncludeWalk& walk) {
    for (const auto& [file, outline] : walk.files()) {
      const std::optional<fs::path> owner = collection_.owner_of(file);
      if (owner && owner != home()) add_folders(homes, {*owner / "op_host"});
    }
    Offer offer{.for_this_arch = {}, .for_other_archs = sources_for_other_archs(arch_, host_)};
    for (const fs::path& folder : homes) {
      std::ranges::copy_if(files_for(arch_, folder), std::back_inserter(offer.for_this_arch), is_source);
      std::ranges::copy(sources_for_other_archs(arch_, folder), std::back_inserter(offer.for_other_archs));
    }
    return offer;
  };
  IncludeWalk walk(collection_, host_folders());
  Paths sources = with_borrowed_sources(own_host_sources(), type(), walk, lenders);
  return {std::move(sources), walk.folders()};
}

Paths OperatorFolder::interface_includes() const {
  Paths folders;
  Paths operators = dependencies();
  operators.insert(operators.begin(), home());
  for (const fs::path& folder : operators)
    add_folders(folders, {folder / "op_api", folder / "op_host/op_api", folder / "op_host"});
  add_folders(folders, collection_.shared({"inc", "inc/op_api", "inc/external", "include", "include/common",
                                           "include/external", "stub/op_api"}));
  add_folders(folders, host_folders());
  return folders;
}

Paths OperatorFolder::kernel_includes() const {
  Paths folders = folders_of(device_);
  add_folders(folders, build_files().kernel_flags(type()).includes);
  add_folders(folders, collection_.shared({"inc", "include/kernel"}));
  if (const std::optional<fs::path> opbase = find_opbase())
    add_folders(folders, {*opbase / "pkg_inc/op_common"});
  IncludeWalk walk(collection_, folders);
  for (const fs::path& file : files_for(arch_, device_)) walk.visit(file);
  return walk.folders();
}

Words OperatorFolder::kernel_defines() const { return build_files().kernel_flags(type()).defines; }

FoundEntry OperatorFolder::find_entry(const std::string& name, const std::string& file) const {
  const std::vector<FoundEntry> entries = entries_in(files_for(arch_, device_));
  const Words built = build_files().entry_files(name);
  const auto fitness = [&](const FoundEntry& entry) {
    const std::string stem = entry.source.stem();
    return std::tuple(same_name(entry.name, name),
                      std::ranges::count(built, entry.source.lexically_relative(device_).string()),
                      stem == file, same_name(stem, name), is_source(entry.source));
  };
  const auto best = std::ranges::max_element(entries, {}, fitness);
  if (best == entries.end() || (!same_name(best->name, name) && names_of(entries).size() != 1)) {
    throw InputError(kernel_->place,
                     fmt::format("'{}' holds no __global__ function for {}", device_.string(), name));
  }
  return *best;
}

}  // namespace vusim::user
