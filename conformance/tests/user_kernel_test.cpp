// The tests called Compiling* run a C++ compiler.
#include "suite/user_kernel.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "conformance/runner.h"
#include "runtime/include/vusim/host/tiling/template_key.h"
#include "suite/tests/suite_files.h"

namespace vusim::conformance {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

ASCENDC_TPL_ARGS_DECL(Any, ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT, C_DT_BF16),
                      ASCENDC_TPL_UINT_DECL(N, 4, ASCENDC_TPL_UI_MIX, 2, 0, 2, 7, 8, 40, 30),
                      ASCENDC_TPL_BOOL_DECL(B, 0, 1), )

TEST(TemplateKey, HoldsATypeItselfAndANumberByItsPlace) {
  std::uint64_t place = 0;
  for (const std::uint64_t number : {0, 1, 2, 7, 8, 40, 30}) {
    const std::uint64_t key = GET_TPL_TILING_KEY(C_DT_BF16, number, true);
    EXPECT_EQ(key, 27 | place++ << 8 | 1 << 12);
    EXPECT_EQ(template_key::unpack(vusim_key_fields, key, 1), number);
  }
  EXPECT_EQ(GET_TPL_TILING_KEY(C_DT_FLOAT, 3, false), INVALID_TILING_KEY);
  EXPECT_EQ(GET_TPL_TILING_KEY(C_DT_FLOAT, 2), INVALID_TILING_KEY);
}

class UserKernelKeys : public SuiteFiles {
 protected:
  UserKernelKeys() { write("k.asc", ""); }

  const std::string start = std::string(case_start) + "  tensors: {x: {dtype: u8, shape: [4]}}\n";
};

TEST_F(UserKernelKeys, LayFieldsOutAsCDoesAndSplitACommandWithNoShell) {
  const auto header = write("k.h", "");
  const Case test = load(start + R"(  source: k.asc
  args: [{fields: [{u8: 1}, {u16: [2, 3]}, {dtype: f32, value: 2}]}]
  reference: judge 'a  b' *;`x` c\d
)")
                        .at(0);
  const auto& bytes = std::get<BytesArgument>(test.user_kernel->arguments.at(0).value).bytes;
  EXPECT_EQ(fmt::format("{:02x}", fmt::join(bytes, "")), "010002000300000000000040");
  EXPECT_THAT(test.user_kernel->reference->words, ElementsAre("judge", "a  b", "*;`x`", "c\\d"));
  EXPECT_THAT(test.files, testing::IsSupersetOf({folder / "k.asc", header}));
}

TEST_F(UserKernelKeys, MistakesAreNamedWhereTheyStand) {
  expect_all_refused(start, {{"  source: ^none.asc", "cannot find the file"},
                             {"  operator: ^k.asc", "cannot find the folder"},
                             {"  operator: .\n  ^args: [x]", "an 'operator' takes no 'args'"},
                             {"  operator: .\n  attrs: ^[1]", "a map"}});
  expect_all_refused(start + "  source: k.asc\n  ",
                     {{"^attrs: {a: 1}", "a 'source' takes no 'attrs'"},
                      {"args: [^y]", "unknown tensor 'y'"},
                      {"args: [^workspace]", "{workspace: BYTES}"},
                      {"args: [{u8: ^256}]", "out of range"},
                      {"args: [{tiling: {n: ^8}}]", "a field with its type"},
                      {"args: [{^worksapce: 8}]", "did you mean 'workspace'"},
                      {"defines: [^-o]", "a macro's name"},
                      {"reference: ^[]", "empty"},
                      {"expect: {^rejected: no}", "a 'source' has none"},
                      {"expect: {tensors: {x: ^{ulp: 1}}}", "the contents are missing"}});
}

/// Every failure's message, by case.
std::vector<std::string> run_suite(const std::filesystem::path& file) {
  const std::vector<Case> cases = load_suite(file, {});
  std::vector<Job> jobs;
  jobs.reserve(cases.size());
  for (const Case& test : cases) jobs.push_back({&test});
  std::vector<std::string> messages(cases.size());
  PlainModel model;
  run_cases(jobs, model, {.workers = 2}, [&](std::size_t job, const CaseResult& result) {
    for (const Failure& failure : result.failures) messages[job] += failure.message + "\n";
  });
  return messages;
}

TEST(CompilingAnOperator, InfersTilesAndRunsItAndContainsItsCrash) {
  EXPECT_THAT(run_suite(VUSIM_SOURCE_DIR "/conformance/tests/weighted_sum/suite.yaml"),
              ElementsAre("", "", "", "", AllOf(HasSubstr("in the host side"), HasSubstr("SIGABRT")),
                          HasSubstr("did you mean 'weights'"), ""));
}

class CompilingASource : public InputFiles {
 protected:
  CompilingASource() {
    write("k.asc", R"(#include "k.h"
struct Pair { uint8_t low; int32_t high; };
template <class T> __global__ __aicore__ void sum(GM_ADDR y, float a, Pair pair, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  if (a < 0) __builtin_trap();
  for (int nth = 0; nth < 2 && AscendC::GetBlockIdx() == 1; ++nth)
    ((T*)y)[nth] = a + pair.low + pair.high + data.rest[1] + extra + DEFINED + TILING_KEY_IS(3);
}
int main() { sum<float><<<1, nullptr, nullptr>>>(nullptr, never_linked(), Pair{}, nullptr); }
)");
  }

  /// Each gives a case its `a` and its further keys.
  std::vector<std::string> run(int extra, const std::vector<std::pair<int, std::string>>& cases) {
    write("k.h", fmt::format("int never_linked();\nconstexpr int extra = {};\n",
                             extra != 0 ? std::to_string(extra) : "oops"));
    std::string text = "vusim: 1\ncases:\n";
    for (const auto& [a, keys] : cases) {
      text += fmt::format(
          R"(- {{name: c{}, source: k.asc, entry: sum<int32_t>, cores: 2, tiling_key: 3, defines: {{DEFINED: 20}},
   tensors: {{y: {{dtype: s32, shape: [2]}}}}, {},
   args: [y, {}, {{fields: [{{u8: 100}}, {{s32: 200}}]}}, {{tiling: {{first: {{u8: 9}}, rest: {{s64: [9, 4000]}}}}}}]}}
)",
          text.size(), keys, a);
    }
    return run_suite(write("suite.yaml", text));
  }
};

TEST_F(CompilingASource, PassesEveryKindOfArgumentAndNoticesAnEditedHeader) {
  const std::string expect = "expect: {tensors: {y: {fill: 54323}}}";
  const auto reference = [](std::string_view script) {
    return fmt::format("reference: [sh, -c, '{}', sh]", script);
  };
  write("sum.bin", std::string("\x33\xd4\0\0\x33\xd4\0\0", 8));
  EXPECT_THAT(run(50000, {{-1, expect},
                          {2, expect},
                          {2, reference(R"(cp sum.bin "$$2/y.bin")")},
                          {3, reference(R"(cp sum.bin "$$2/y.bin")")},
                          {2, reference("echo why; exit 1")},
                          {2, reference("true")}}),
              ElementsAre(HasSubstr("killed by"), IsEmpty(), IsEmpty(), HasSubstr("differ"),
                          HasSubstr("the reference failed:\nwhy"), HasSubstr("wrote no y.npy")));
  EXPECT_THAT(run(50001, {{1, expect}}), ElementsAre(IsEmpty()));
  EXPECT_THAT(run(0, {{1, expect}}), ElementsAre(AllOf(HasSubstr("k.h:2:"), HasSubstr("oops"))));
}

}  // namespace
}  // namespace vusim::conformance
