#include "runtime/cpu_tests/stage.h"

#include <regex>
#include <set>

#include "toolchain/cache.h"

namespace vusim::cpu_tests {
namespace {

namespace fs = std::filesystem;

/// A link is copied as what it leads to, so that nothing is written through it. The tests may change a copy.
void copy_tree(const fs::path& from, const fs::path& to) {
  if (fs::is_regular_file(from) && !fs::exists(to)) {
    fs::create_directories(to.parent_path());
    fs::copy_file(from, to);
    fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
  } else if (fs::is_directory(from)) {
    const std::string target = fs::canonical(from) / "";
    const bool leads_back =
        fs::is_symlink(from) && (fs::canonical(from.parent_path()) / "").string().starts_with(target);
    if (leads_back) return;
    fs::create_directories(to);
    for (const fs::directory_entry& entry : fs::directory_iterator(from))
      copy_tree(entry, to / entry.path().filename());
  }
}

/// As they count from the root.
std::set<fs::path> test_folders_named_in(const fs::path& source) {
  static const std::regex path(R"((\w+/){1,4}tests/ut/\w+)");
  const std::string text = read_text(source);
  std::set<fs::path> folders;
  for (std::size_t at = 0; (at = text.find("/tests/ut/", at + 1)) != std::string::npos;) {
    const std::size_t start = text.find_last_of("\" \n", at) + 1;
    const std::string word = text.substr(start, text.find_first_of("\" \n", at) - start);
    if (std::smatch found; std::regex_search(word, found, path)) folders.insert(found.str());
  }
  return folders;
}

}  // namespace

fs::path set_stage(const Tests& tests, const fs::path& stage) {
  const fs::path& root = tests.harness.root;
  // Some tests know the root by the two files.
  std::set<fs::path> copied{tests.folder().lexically_relative(root), "CMakeLists.txt", "README.md"};
  for (const fs::path& source : tests.sources) copied.merge(test_folders_named_in(source));
  for (const fs::path& place : copied) copy_tree(root / place, stage / place);
  fs::path folder = stage / "build" / tests.harness.side;
  fs::create_directories(folder);
  return folder;
}

}  // namespace vusim::cpu_tests
