#include "runtime/operators/source_search.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "io/files/file_bytes.h"
#include "io/tests/input_files.h"
#include "toolchain/cache.h"

namespace vusim::user {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class SourceSearch : public InputFiles {
 protected:
  SourceSearch() {
    setenv("VUSIM_CACHE", (folder / "cache").c_str(), 1);
    unsetenv("VUSIM_OPBASE");
    write("common/inc/shared.h", "");
    write("math/mine/op_host/def.cpp", "OP_ADD(Mine);");
    write("math/mine/op_kernel/mine.cpp", "__global__ void mine() {}");
    kernel_.operator_folder = folder / "math/mine";
  }
  ~SourceSearch() override { unsetenv("VUSIM_OPBASE"); }

  OperatorFolder mine() const { return {kernel_, Arch::v2201}; }

  std::vector<std::string> shown(const Paths& paths) const {
    std::vector<std::string> names;
    for (const fs::path& path : paths) names.push_back(fs::relative(path, folder));
    return names;
  }
  std::vector<std::string> sources() const {
    std::vector<std::string> names;
    for (const fs::path& path : mine().host_sources()) names.push_back(path.filename());
    return names;
  }
  /// What a compiler would read for that name.
  static std::string included(const Paths& folders, const std::string& name) {
    for (const fs::path& searched : folders) {
      if (is_file(searched / name)) return read_text(searched / name);
    }
    return "(not found)";
  }

 private:
  UserKernel kernel_;
};

TEST_F(SourceSearch, FollowsDependenciesThroughOtherFamiliesAndRoundCycles) {
  write("math/mine/op_host/CMakeLists.txt",
        "add_modules_sources(DEPENDENCIES near absent COMPUTE_UNIT other)");
  write("math/near/CMakeLists.txt",
        "add_all_modules_sources(DEPENDENCIES mine far)\nset(near_depends norm/last)");
  for (const char* other : {"math/near", "math/other", "index/near", "index/far", "norm/last"})
    write(std::string(other) + "/op_host/any.h", "");
  EXPECT_THAT(shown(mine().dependencies()), ElementsAre("math/near", "index/far", "norm/last"));
}

TEST_F(SourceSearch, BorrowsWhatRegistersSomethingForTheOperator) {
  write("math/mine/CMakeLists.txt", "add_modules_sources(DEPENDENCIES base)");
  write("math/base/op_host/tiling.cpp", "IMPL_OP_OPTILING(Base); IMPL_OP_OPTILING(Mine);");
  write("math/base/op_host/class.cpp", "REGISTER_TILING_TEMPLATE(\"Mine\", Small, 1);");
  write("math/base/op_host/def.cpp", "OP_ADD(Base); // IMPL_OP(Mine)");
  write("math/base/op_host/arch35/newer.cpp", "IMPL_OP_OPTILING(Mine);");
  EXPECT_THAT(sources(), UnorderedElementsAre("def.cpp", "tiling.cpp", "class.cpp"));
}

TEST_F(SourceSearch, BorrowsTheSourcesOfFunctionsThatAreUsed) {
  write("math/mine/op_host/tiling.cpp",
        "#include \"math/base/op_host/base.h\"\nint Tile() { return Split().Run(); }");
  write("math/base/op_host/base.h", "struct Split { int Run(); }; int Round(); int Unused(); int Tile();");
  const std::string header = "#include \"base.h\"\n";
  write("math/base/op_host/split.cpp",
        header + "namespace a { MACRO(x) int Split::Run() { return Round(); } }");
  write("math/base/op_host/round.cpp", header + "#define OPEN \\\n {\nint Round() { return 1; }");
  write("math/base/op_host/unused.cpp", header + "int Unused() { return 1; }");
  write("math/base/op_host/private.cpp", header + "namespace { int Round() { return 1; } }");
  write("math/base/op_host/same_name.cpp", header + "int Tile() { return 1; }");
  write("common/src/unrelated.cpp", "int Round() { return 2; }");
  EXPECT_THAT(sources(), UnorderedElementsAre("def.cpp", "tiling.cpp", "split.cpp", "round.cpp"));
}

TEST_F(SourceSearch, TakesOfAnotherArchOnlyWhatLoadingNeeds) {
  write("math/mine/op_host/tiling.cpp",
        "#include \"newer.h\"\nint Tile() { return Newer().Run() + Round(); }");
  write("math/mine/op_host/newer.h",
        "struct Newer { virtual int Run(); }; struct Unused { virtual int Run(); }; int Round();");
  const std::string header = "#include \"newer.h\"\n";
  write("math/mine/op_host/newer_arch35.cpp", header + "int Newer::Run() { return 1; }");
  write("math/mine/op_host/arch35/unused.cpp", header + "int Unused::Run() { return 1; }");
  write("math/mine/op_host/arch35/round.cpp", header + "int Round() { return 1; }");
  EXPECT_THAT(sources(), UnorderedElementsAre("def.cpp", "tiling.cpp", "newer_arch35.cpp"));
}

TEST_F(SourceSearch, TakesTheSourcesAndFoldersThatItsBuildNames) {
  write("math/mine/CMakeLists.txt", R"(
    target_sources(optiling PRIVATE op_host/def.cpp ${OP_COMMON_DIR}/lists/tiling.cpp)
    target_sources(opapi PRIVATE ${OP_COMMON_DIR}/lists/interface.cpp)
    target_include_directories(optiling PRIVATE ../helpers)
    add_ops_compile_options(OP_NAME Mine OPTIONS "-I${OP_COMMON_DIR}/lists -DN=4")
    add_ops_compile_options(OP_NAME Other OPTIONS -DM))");
  for (const char* file : {"common/lists/tiling.cpp", "common/lists/interface.cpp", "math/helpers/a.h"})
    write(file, "");
  EXPECT_THAT(sources(), ElementsAre("def.cpp", "tiling.cpp"));
  EXPECT_THAT(shown(mine().host_includes()), Contains("math/helpers"));
  EXPECT_THAT(shown(mine().kernel_includes()), Contains("common/lists"));
  EXPECT_THAT(mine().kernel_defines(), ElementsAre("N=4"));
}

TEST_F(SourceSearch, TheBuildChoosesAmongEntriesOfOneName) {
  write("math/mine/op_kernel/arch22/entry.cpp", "__global__ void mine() {}");
  EXPECT_EQ(mine().find_entry("Mine", "").source.filename(), "mine.cpp");
  write("math/mine/op_kernel/CMakeLists.txt", "add_kernel_sources(KERNEL_SRC arch22/entry.cpp)");
  EXPECT_EQ(mine().find_entry("Mine", "").source.filename(), "entry.cpp");
}

TEST_F(SourceSearch, AnEntryMayBeATemplateOnlyForItsTests) {
  const auto parameters = [&](const std::string& opening) {
    write("math/mine/op_kernel/mine.cpp",
          opening + "\ntemplate <int mode>\n#endif\n__global__ void mine() {}");
    return mine().find_entry("Mine", "").template_parameters.size();
  };
  EXPECT_EQ(parameters("#ifdef __CCE_KT_TEST__"), 0);
  EXPECT_EQ(parameters("#if !defined(ASCENDC_CPU_DEBUG)  // a device\n#if A\n#endif\n#else"), 0);
  EXPECT_EQ(parameters("#ifndef __CCE_KT_TEST__"), 1);
  EXPECT_EQ(parameters("#if defined(__CCE_KT_TEST__) || defined(__CCE_AICORE__)"), 1);
}

TEST_F(SourceSearch, AKernelFindsHeadersWhereItsCollectionWouldCopyThem) {
  write("math/mine/op_kernel/mine.h", "#include \"../../base/deep/a.h\"\n#include \"../base/absent.h\"");
  write("index/base/op_kernel/deep/a.h", "#include \"../inc/b.h\"");
  write("common/inc/op_kernel/b.h", "");
  const Paths folders = mine().kernel_includes();
  EXPECT_THAT(included(folders, "../../base/deep/a.h"), HasSubstr("index/base/op_kernel/deep/a.h"));
  EXPECT_THAT(included(folders, "../inc/b.h"), HasSubstr("common/inc/op_kernel/b.h"));
  EXPECT_EQ(included(folders, "../base/absent.h"), "(not found)");
}

TEST_F(SourceSearch, AFrameworkComesFromTheCheckoutThatTheUserNames) {
  write("math/mine/op_host/tiling.cpp", "#include \"atvoss/plan.h\"\nint Tile() { return Plan(); }");
  EXPECT_THAT(included(mine().host_includes(), "atvoss/plan.h"),
              testing::ContainsRegex("#error .*set VUSIM_OPBASE"));

  setenv("VUSIM_OPBASE", (folder / "base").c_str(), 1);
  EXPECT_THAT(error_of([&] { sources(); }).what(), HasSubstr("no checkout of opbase"));

  write("base/pkg_inc/op_common/atvoss/plan.h", "int Plan();");
  write("base/src/op_common/atvoss/plan.cpp",
        "#include \"op_common/atvoss/plan.h\"\nint Plan() { return 1; }");
  EXPECT_EQ(included(mine().host_includes(), "atvoss/plan.h"), "int Plan();");
  EXPECT_THAT(sources(), Contains("plan.cpp"));
}

}  // namespace
}  // namespace vusim::user
