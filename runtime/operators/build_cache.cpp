#include "runtime/operators/build_cache.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "io/files/file_bytes.h"
#include "toolchain/cache.h"
#include "toolchain/include_search.h"
#include "toolchain/kept_build.h"

namespace vusim::user {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

void rename_function(std::string& source, const std::string& name) {
  constexpr const char* blanks = " \t\r\n";
  for (std::size_t at = source.rfind(name); at != std::string::npos && at != 0;
       at = source.rfind(name, at - 1)) {
    const std::string_view before =
        std::string_view(source).substr(0, source.find_last_not_of(blanks, at - 1) + 1);
    const std::string_view after = std::string_view(source).substr(
        std::min(source.find_first_not_of(blanks, at + name.size()), source.size()));
    const bool starts_word =
        std::isalnum(static_cast<unsigned char>(source[at - 1])) == 0 && source[at - 1] != '_';
    if (starts_word && (after.starts_with("<<<") || (before.ends_with("void") && after.starts_with('('))))
      source.insert(at, renamed_prefix);
  }
}

/// The source's own text is copied in, so that no message speaks of a file that its author has never seen.
std::string text_of(const Unit& unit) {
  std::string source(without_byte_order_mark(read_text(unit.source)));
  if (!unit.renamed.empty()) rename_function(source, unit.renamed);
  return fmt::format("#line 1 \"<vusim>\"\n{}#line 1 {:?}\n{}\n\n#line 1 \"<vusim>\"\n{}", unit.before,
                     unit.source.string(), source, unit.after);
}

class Builder {
 public:
  Builder(const Library& library, const UserKernel& kernel) : library_(library), kernel_(kernel) {
    for (const std::string& define : kernel.defines) flags_.push_back("-D" + define);
    for (const auto* folders : {&kernel.includes, &library.includes}) {
      for (const fs::path& folder : *folders) flags_.insert(flags_.end(), {"-I", folder});
      folders_.insert(folders_.end(), folders->begin(), folders->end());
    }
    std::ranges::transform(library.units, std::back_inserter(texts_), text_of);
  }

  fs::path product() {
    KeptBuild kept(
        digest({cc::toolchain_digest(), ambient_digest(), digest(flags_), digest(texts_),
                folder_of_relative_paths(),
                fmt::format("{} {}", static_cast<int>(library_.side), static_cast<int>(library_.arch))}),
        ".so");
    return kept.product([&](const fs::path& made) {
      // The lines of the functions that the linker drops count from address 0, so the others must lie far
      // from it.
      Words link{"-Wl,--gc-sections,--section-start=.text=0x1000000", "-o", made};
      for (std::size_t unit = 0; unit < texts_.size(); ++unit)
        link.push_back(compile(unit, made.parent_path(), kept));
      run(link);
    });
  }

 private:
  /// A program is mostly run in another folder than it was built in.
  std::string folder_of_relative_paths() const {
    const auto is_relative = [](const fs::path& path) { return path.is_relative(); };
    return std::ranges::any_of(folders_, is_relative) ||
                   std::ranges::any_of(library_.units, is_relative, &Unit::source)
               ? fs::current_path()
               : "";
  }

  std::string compile(std::size_t unit, const fs::path& folder, KeptBuild& kept) {
    const std::string stem = folder / std::to_string(unit);
    const fs::path home = library_.units[unit].source.parent_path();
    write_text(stem + ".cpp", texts_[unit]);
    // With nothing exported but one function, the linker drops what that does not reach, such as a main().
    Words command{"-fvisibility=hidden",
                  "-ffunction-sections",
                  "-fdata-sections",
                  "-w",
                  "-iquote",
                  home.empty() ? "." : home,
                  "-MMD",
                  "-MF",
                  stem + ".d",
                  "-c",
                  stem + ".cpp",
                  "-o",
                  stem + ".o"};
    command.insert(command.end(), flags_.begin(), flags_.end());
    run(command);
    std::vector<fs::path> searched = folders_;
    searched.push_back(home);
    kept.watch(cc::prerequisites(read_text(stem + ".d")), searched);
    return stem + ".o";
  }

  void run(const Words& arguments) const {
    const bool host = library_.side == cc::Side::host;
    cc::Outcome outcome = cc::compile({.arguments = arguments,
                                       .linkage = cc::Linkage::plugin,
                                       .side = library_.side,
                                       .precompiled = host ? Words{"vusim/host/operator_host.h"}
                                                           : Words{"vusim/entry.h", "vusim/runtime/launch.h"},
                                       .arch = library_.arch});
    if (outcome.succeeded) return;
    if (outcome.diagnostics.ends_with('\n')) outcome.diagnostics.pop_back();
    throw InputError(kernel_.place, fmt::format("the {} does not build:\n{}", host ? "host side" : "kernel",
                                                outcome.diagnostics));
  }

  const Library& library_;
  const UserKernel& kernel_;
  Words flags_;
  Words texts_;
  std::vector<fs::path> folders_ = ambient_include_folders();
};

}  // namespace

fs::path build(const Library& library, const UserKernel& kernel) {
  return Builder(library, kernel).product();
}

void* load(const fs::path& library, const char* function, int binding, const UserKernel& kernel) {
  void* handle = dlopen(library.c_str(), binding | RTLD_LOCAL);
  void* address = handle != nullptr ? dlsym(handle, function) : nullptr;
  if (address == nullptr)
    throw InputError(kernel.place, fmt::format("cannot load what was built: {}", dlerror()));
  return address;
}

}  // namespace vusim::user
