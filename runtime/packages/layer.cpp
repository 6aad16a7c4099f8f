#include "runtime/packages/layer.h"

#include <algorithm>
#include <regex>

#include "runtime/operators/source_search.h"
#include "toolchain/cache.h"

namespace vusim::packages {
namespace {

namespace fs = std::filesystem;
using user::is_source;

std::vector<std::string> types_launched_by(const fs::path& source) {
  static const std::regex registration(R"(OP_TYPE_REGISTER\(\s*(\w+))");
  const std::string text = read_text(source);
  return {std::sregex_token_iterator(text.begin(), text.end(), registration, 1), {}};
}

/// The nearest above the file that has an operator's parts.
fs::path operator_folder_of(const fs::path& file) {
  fs::path folder = file.parent_path();
  while (folder.filename() == "op_api" || folder.filename() == "op_host") folder = folder.parent_path();
  return folder;
}

bool has_kernel(const fs::path& folder, const std::string& type, Arch arch) {
  try {
    const UserKernel kernel{.operator_folder = folder};
    user::OperatorFolder(kernel, arch).find_entry(type, "");
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

Layer find_layer(const fs::path& folder) {
  Layer layer;
  for (const char* part : {"op_api", "op_host"}) {
    if (!fs::is_directory(folder / part)) continue;
    for (const fs::path& file : code_below(folder / part)) {
      const user::Outline outline(file);
      const auto has = [&](const char* name) { return outline.names.contains(name); };
      const bool is_of_layer =
          has("aclOpExecutor") || (file.parent_path().filename() == "op_api" && has("aclTensor"));
      if (is_source(file) && is_of_layer && !has("main")) layer.sources.push_back(file);
      if (!is_source(file) && file.filename().string().starts_with("acl")) layer.headers.push_back(file);
    }
  }
  return layer;
}

std::vector<Sibling> find_siblings(const std::vector<fs::path>& headers, const std::set<std::string>& wanted,
                                   const std::set<std::string>& offered, Arch arch) {
  std::vector<Sibling> siblings;
  for (const fs::path& header : headers) {
    const fs::path source = fs::weakly_canonical(fs::path(header).replace_extension(".cpp"));
    if (is_source(header) || !fs::is_regular_file(source)) continue;
    const auto is_wanted = [&](const user::Definition& each) { return wanted.contains(each.name); };
    if (std::ranges::none_of(user::Outline(source).exported, is_wanted)) continue;

    Sibling sibling{source, operator_folder_of(source), types_launched_by(source)};
    const bool launches_offered =
        std::erase_if(sibling.types, [&](const std::string& type) { return offered.contains(type); }) != 0;
    const auto is_built_in = [&](const std::string& type) { return !has_kernel(sibling.folder, type, arch); };
    if (std::erase_if(sibling.types, is_built_in) == 0 || !sibling.types.empty() || launches_offered)
      siblings.push_back(std::move(sibling));
  }
  return siblings;
}

}  // namespace vusim::packages
