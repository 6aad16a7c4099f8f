#include "runtime/cpu_tests/tiling_header.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "runtime/operators/invocation.h"
#include "runtime/operators/search/file_kinds.h"
#include "toolchain/cache.h"

namespace vusim::cpu_tests {
namespace {

namespace fs = std::filesystem;

/// The one that its folder is named for, or else any that has tiling data. A host may bring in others.
std::string type_among(const host::Registry& registry, const std::string& name) {
  std::string chosen;
  for (const auto& [type, registered] : *registry.operators) {
    if (user::same_name(type, name)) return type;
    if (registry.tiling_classes->contains(type)) chosen = type;
  }
  return chosen;
}

}  // namespace

bool registers_own_tiling(const fs::path& kernel_folder, Arch arch) {
  return std::ranges::any_of(user::files_for(arch, kernel_folder), [](const fs::path& file) {
    return user::Outline(file).names.contains("REGISTER_TILING_DEFAULT");
  });
}

fs::path make_tiling_header(const fs::path& host_library, const UserKernel& kernel) {
  const host::Registry registry = user::load_host(host_library, kernel);
  const std::string name = kernel.operator_folder->filename();
  std::string structs = user::tiling_structs(registry, type_among(registry, name), 0);
  // Tests make such a struct, and set only the fields that they care for.
  boost::replace_all(structs, "; ", "{};\n  ");
  const std::string text = "#pragma once\n#include \"kernel_tiling/kernel_tiling.h\"\n" + structs;
  fs::path header = cache_folder() / "kernels" / digest({text}) / (name + "_tiling_data.h");
  if (!fs::exists(header)) write_text(header, text);
  return header;
}

}  // namespace vusim::cpu_tests
