#include "runtime/cpu_tests/objects.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/files/file_bytes.h"
#include "runtime/cc/arguments.h"
#include "toolchain/cache.h"
#include "toolchain/include_search.h"
#include "toolchain/kept_build.h"

namespace vusim::cpu_tests {

namespace fs = std::filesystem;
using cc::Words;
using cc::operator+;  // NOLINT(misc-unused-using-decls): the check overlooks operators

bool Object::has_read(const fs::path& other) const {
  return std::ranges::count(read, fs::weakly_canonical(other)) != 0;
}

void run_compiler(const cc::Request& request) {
  const cc::Outcome outcome = cc::compile(request);
  if (!outcome.succeeded) throw BuildFailure(outcome.diagnostics);
}

std::string ObjectStore::key_of(const cc::Request& request) const {
  return digest({toolchain_, ambient_digest(), digest(request.arguments), digest(request.precompiled),
                 request.machine.config.value_or(""), digest(request.machine.settings),
                 fmt::format("{} {} {}", static_cast<int>(request.linkage),
                             static_cast<int>(request.side.value_or(cc::Side::host)),
                             request.arch ? name_of(*request.arch) : "")});
}

Object ObjectStore::compile(const fs::path& source, cc::Request recipe) const {
  user::Paths searched = cc::sort_arguments(recipe.arguments).include_folders;
  std::ranges::copy(ambient_include_folders(), std::back_inserter(searched));
  recipe.arguments = recipe.arguments + Words{"-w", "-c", "-x", "c++", source};
  KeptBuild kept(key_of(recipe), ".o");
  Object object{kept.product([&](const fs::path& made) {
                  const std::string rule = made.string() + ".d";
                  recipe.arguments = recipe.arguments + Words{"-MMD", "-MF", rule, "-o", made};
                  run_compiler(recipe);
                  kept.watch(cc::prerequisites(read_text(rule)), searched);
                }),
                {}};
  for (const fs::path& place : kept.watched()) {
    if (is_file(place)) object.read.push_back(fs::canonical(place));
  }
  return object;
}

}  // namespace vusim::cpu_tests
