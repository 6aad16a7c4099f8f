#include "runtime/operators/search/file_kinds.h"

#include <algorithm>
#include <array>

#include "isa/text/spelling.h"
#include "suite/user_kernel.h"

namespace vusim::user {
namespace {

namespace fs = std::filesystem;

/// By its folders, and by the end of its name.
bool is_marked(const fs::path& relative, const std::vector<std::string>& marks) {
  return std::ranges::any_of(marks, [&](const std::string& mark) {
    return std::ranges::count(relative.parent_path(), fs::path(mark)) != 0 ||
           relative.stem().string().ends_with("_" + mark);
  });
}

bool is_for_another_job(const fs::path& relative) {
  return is_marked(relative, {"op_api", "tests", "ut", "build", "build_out"});
}

bool is_for_another_arch(const fs::path& relative, Arch arch) {
  std::vector<std::string> marks{"arch35", "arch38", "apt", "regbase"};
  for (const ArchTraits& other : arch_table) {
    for (const std::string_view folder : other.source_folders) {
      if (other.arch != arch && !folder.empty()) marks.emplace_back(folder);
    }
  }
  return is_marked(relative, marks);
}

}  // namespace

bool same_name(std::string_view first, std::string_view second) {
  const auto plain = [](std::string_view name) {
    std::string letters = lower_case(name);
    std::erase(letters, '_');
    return letters;
  };
  return plain(first) == plain(second);
}

bool has_name(std::span<const std::string> names, std::string_view name) {
  return std::ranges::any_of(names, [&](const std::string& other) { return same_name(other, name); });
}

bool is_source(const fs::path& file) {
  return std::ranges::count(std::array{".cpp", ".cc", ".cxx", ".asc", ".cce"}, file.extension()) != 0;
}

bool is_host_source(const fs::path& file, const Outline& outline) {
  const auto has = [&](const char* word) { return outline.names.contains(word); };
  const bool is_interface = file.filename().string().starts_with("aclnn") || has("aclOpExecutor");
  return is_source(file) && (!outline.operators.empty() ||
                             !(is_interface || has("__aicore__") || has("__global__") || has("main")));
}

Paths files_for(Arch arch, const fs::path& folder) {
  Paths files = code_below(folder);
  std::erase_if(files, [&](const fs::path& file) {
    const fs::path relative = file.lexically_relative(folder);
    return is_for_another_job(relative) || is_for_another_arch(relative, arch);
  });
  return files;
}

Paths sources_for_other_archs(Arch arch, const fs::path& folder) {
  Paths files = code_below(folder);
  std::erase_if(files, [&](const fs::path& file) {
    const fs::path relative = file.lexically_relative(folder);
    return !is_source(file) || is_for_another_job(relative) || !is_for_another_arch(relative, arch);
  });
  return files;
}

}  // namespace vusim::user
