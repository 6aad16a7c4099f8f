#include "runtime/cpu_tests/test_search.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <regex>
#include <sstream>

#include "isa/text/spelling.h"
#include "runtime/operators/cmake_file.h"
#include "runtime/operators/search/file_kinds.h"
#include "toolchain/cache.h"

namespace vusim::cpu_tests {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Harness find_harness(const fs::path& home, Kind kind) {
  const std::string side = std::string("op_") + name_of(kind);
  for (fs::path root = home.parent_path(); root.has_relative_path(); root = root.parent_path()) {
    for (const fs::path place : {"tests/ut", "tests/ut/framework_normal"}) {
      const fs::path main = root / place / side / ("test_" + side + "_main.cpp");
      if (!fs::is_regular_file(main)) continue;
      Harness harness{root, place / side, main};
      user::add_folders(harness.folders, {main.parent_path(), root / place / "common"});
      return harness;
    }
  }
  return {home, "tests/ut/" + side};
}

/// Those in the folder itself, and in one below it that is named for the arch or its chip.
Paths sources_in(const fs::path& folder, Arch arch) {
  if (!fs::is_directory(folder)) return {};
  Paths files = user::files_for(arch, folder);
  std::erase_if(files, [&](const fs::path& file) {
    const std::string below = file.parent_path().lexically_relative(folder);
    const bool is_for_arch = below == "." || std::ranges::count(traits_of(arch).source_folders, below) != 0 ||
                             std::ranges::count(traits_of(arch).chips, below) != 0;
    return !is_for_arch || !user::is_source(file) || !file.filename().string().starts_with("test_");
  });
  return files;
}

/// What the CMakeLists.txt on the way to the tests would call.
std::vector<user::CMakeCommand> calls_of(const Tests& tests, Arch arch) {
  user::CMakeVariables variables{{"ASCEND_COMPUTE_UNIT", std::string(traits_of(arch).chips[0])},
                                 {"UT_TEST_ALL", "ON"},
                                 {"OP_HOST_UT", "ON"},
                                 {"OP_KERNEL_UT", "ON"},
                                 {"OP_TILING_MODULE_NAME", "_tiling"},
                                 {"OP_INFERSHAPE_MODULE_NAME", "_infershape"},
                                 {"PROJECT_SOURCE_DIR", tests.harness.root}};
  std::vector<user::CMakeCommand> calls;
  for (const fs::path& folder : {tests.home, tests.home / "tests", tests.home / "tests/ut", tests.folder()}) {
    if (!fs::is_regular_file(folder / "CMakeLists.txt")) continue;
    variables["CMAKE_CURRENT_SOURCE_DIR"] = variables["CMAKE_CURRENT_LIST_DIR"] = folder;
    std::ranges::move(user::read_cmake_file(folder / "CMakeLists.txt", variables), std::back_inserter(calls));
  }
  return calls;
}

/// Tests of both kinds, unless the operator's build names only one.
void read_host_build(Tests& tests, Arch arch) {
  const Words both{"_tiling", "_infershape"};
  Words endings;
  for (const user::CMakeCommand& call : calls_of(tests, arch)) {
    if (call.name.starts_with("add_modules_"))
      std::ranges::copy_if(both, std::back_inserter(endings), [&](const std::string& ending) {
        return std::ranges::count(call.arguments, ending) != 0;
      });
  }
  std::erase_if(tests.sources, [&](const fs::path& file) {
    const std::string stem = file.stem();
    // In the arch's own folder, more may follow.
    const bool is_below = file.parent_path() != tests.folder();
    return std::ranges::none_of(endings.empty() ? both : endings, [&](const std::string& ending) {
      return is_below ? stem.find(ending) != std::string::npos : stem.ends_with(ending);
    });
  });
}

/// What a call of AddOpTestCase or AddOpsTestCase says.
struct TestCase {
  std::string chips{};
  std::string options{};
  Paths sources{};
};

TestCase read_keywords(const user::CMakeCommand& call) {
  constexpr std::array keywords{"OP_NAME", "OTHER_COMPILE_OPTIONS", "SOC_VERSION", "TILING_SRC_FILES",
                                "UT_SRC_FILES"};
  TestCase said;
  std::string keyword;
  for (const std::string& word : call.arguments) {
    if (std::ranges::count(keywords, word) != 0) {
      keyword = word;
    } else if (keyword == "SOC_VERSION") {
      said.chips += word;
    } else if (keyword == "OTHER_COMPILE_OPTIONS") {
      said.options += word + ' ';
    } else if (keyword == "UT_SRC_FILES") {
      said.sources.push_back(fs::path(call.place.file).parent_path() / word);
    }
  }
  return said;
}

/// The operator's name may be left out.
TestCase read_positions(Words words) {
  if (!words.empty() && !words[0].starts_with("ascend")) words.erase(words.begin());
  words.resize(2);
  return {words[0], words[1]};
}

std::optional<TestCase> find_test_case(const Tests& tests, Arch arch) {
  for (const user::CMakeCommand& call : calls_of(tests, arch)) {
    if (call.name != "addoptestcase" && call.name != "addopstestcase") continue;
    TestCase said = call.name == "addoptestcase" ? read_positions(call.arguments) : read_keywords(call);
    const auto is_named = [&](std::string_view chip) {
      return !chip.empty() && lower_case(said.chips).find(chip) != std::string::npos;
    };
    if (std::ranges::any_of(traits_of(arch).chips, is_named)) return said;
  }
  return std::nullopt;
}

/// The collection's build says which name it looks for, and may name one header for a whole family.
std::optional<fs::path> find_tiling_header(const Tests& tests) {
  const fs::path build = tests.harness.root / "cmake/ut.cmake";
  const std::string text = fs::is_regular_file(build) ? read_text(build) : "";
  for (const std::string ending : {"_tiling_def.h", "_tiling.h"}) {
    fs::path own = tests.folder() / (tests.home.filename().string() + ending);
    const bool is_sought = text.empty() || text.find('}' + ending) != std::string::npos;
    if (is_sought && fs::is_regular_file(own)) return own;
  }
  std::smatch shared;
  if (std::regex_search(text, shared, std::regex(R"(\}/((\w+)/[\w/]+_tiling(_def)?\.h))")) &&
      *tests.home.lexically_relative(tests.harness.root).begin() == shared.str(2))
    return tests.harness.root / shared.str(1);
  return std::nullopt;
}

void read_kernel_build(Tests& tests, Arch arch) {
  const auto is_named_otherwise = [&](const fs::path& file) {
    return !file.filename().string().starts_with("test_" + tests.home.filename().string());
  };
  if (!std::ranges::all_of(tests.sources, is_named_otherwise))
    std::erase_if(tests.sources, is_named_otherwise);
  tests.tiling_header = find_tiling_header(tests);

  const std::optional<TestCase> said = find_test_case(tests, arch);
  tests.is_built_for_arch = said || !fs::exists(tests.folder() / "CMakeLists.txt");
  if (!said) return;
  if (!said->sources.empty()) tests.sources = said->sources;
  std::string options = said->options;
  std::ranges::replace(options, ';', ' ');
  std::istringstream words(options);
  tests.flags.assign(std::istream_iterator<std::string>(words), {});
}

}  // namespace

Tests find_tests(const fs::path& operator_folder, Kind kind, Arch arch) {
  const fs::path home = fs::canonical(operator_folder);
  Tests tests{kind, home, find_harness(home, kind)};
  tests.sources = sources_in(tests.folder(), arch);
  if (kind == Kind::kernel) {
    read_kernel_build(tests, arch);
  } else {
    read_host_build(tests, arch);
  }
  return tests;
}

}  // namespace vusim::cpu_tests
