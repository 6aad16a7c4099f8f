// How an operator is called: its optional outputs, its selection of kernels, its waves and its auto-sync.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "conformance/runner.h"
#include "conformance/tests/census/op_kernel/deed.h"
#include "io/tests/input_files.h"
#include "runtime/include/vusim/host/platform.h"
#include "runtime/include/vusim/host/tiling/template_selection.h"

namespace vusim::conformance {
namespace {

using enum Deed;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

ASCENDC_TPL_ARGS_DECL(Any, ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT, C_DT_BF16),
                      ASCENDC_TPL_UINT_DECL(N, 4, ASCENDC_TPL_UI_RANGE, 1, 10, 19),
                      ASCENDC_TPL_BOOL_DECL(B, 0, 1))

std::string why_unselected(std::uint64_t key) {
  template_key::select(
      vusim_key_fields, key,
      {ASCENDC_TPL_ARGS_SEL(
           ASCENDC_TPL_KERNEL_TYPE_SEL(ASCENDC_TPL_AIV_ONLY), ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT),
           ASCENDC_TPL_UINT_SEL(N, ASCENDC_TPL_UI_MIX, 1, 10, 12, 17), ASCENDC_TPL_BOOL_SEL(B, 0, 1)),
       ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(B, 1), ASCENDC_TPL_UINT_SEL(N, ASCENDC_TPL_UI_LIST, 19),
                            ASCENDC_TPL_DATATYPE_SEL(T, ASCENDC_TPL_INPUT(0)),
                            ASCENDC_TPL_TILING_STRUCT_SEL(Unknown))});
  return template_key::unselected;
}

TEST(TemplateSelection, HoldsAKeyOnlyIfOneCombinationAllowsEveryArgument) {
  for (const int type : {C_DT_FLOAT, C_DT_BF16}) {
    for (int n = 10; n <= 19; ++n) {
      for (const int b : {0, 1}) {
        const bool listed = (type == C_DT_FLOAT && (n <= 12 || n == 17)) || (n == 19 && b == 1);
        EXPECT_EQ(why_unselected(GET_TPL_TILING_KEY(type, n, b)),
                  listed ? "" : fmt::format("T = {}, N = {}, B = {}", type, n, b));
      }
    }
  }
  EXPECT_EQ(why_unselected(GET_TPL_TILING_KEY(C_DT_FLOAT, 10, 0) | 1 << 13), "no declared arguments");
  EXPECT_EQ(why_unselected(15 << 8), "no declared arguments");
}

TEST(TilingsPlatform, KeepsBack256BytesOfTheUbOn2201) {
  const auto ub_bytes = [](const host::Machine& machine) {
    const fe::PlatFormInfos infos(machine);
    std::uint64_t size = 0;
    platform_ascendc::PlatformAscendC(&infos).GetCoreMemSize(platform_ascendc::CoreMemType::UB, size);
    return size;
  };
  EXPECT_EQ(ub_bytes({}), 196'352);
  EXPECT_EQ(ub_bytes({.ub_bytes = 65'536}), 65'280);
  EXPECT_EQ(ub_bytes({.arch = NpuArch::DAV_2002, .ub_bytes = 262'144}), 262'144);
}

class CompilingTheCensus : public InputFiles {
 protected:
  struct Call {
    Deed deed = nothing;
    std::string attrs{};
    std::string tensors = "x: {dtype: s32, values: [1]}";
    std::string keys{};
    std::string suite_keys{};
    std::vector<std::string> settings{};
  };

  CaseResult run(const Call& call) const {
    const std::string text = fmt::format(
        "vusim: 1\n{}\ncases:\n- {{name: c, operator: '{}', attrs: {{deed: {}, {}}}, tensors: {{{}}}, {}}}",
        call.suite_keys, VUSIM_SOURCE_DIR "/conformance/tests/census", static_cast<int>(call.deed),
        call.attrs, call.tensors, call.keys);
    const std::vector<Case> cases =
        load_suite(write("suite.yaml", text), {.overrides = {.settings = call.settings}});
    PlainModel model;
    return run_case(cases.at(0), model, {.strict = true});
  }

  std::vector<std::string> failures(const Call& call) const {
    std::vector<std::string> messages;
    for (const Failure& failure : run(call).failures) messages.push_back(failure.message);
    return messages;
  }

  /// By the host and by the kernel.
  static std::string extra_is_seen(bool seen, std::string_view more = "") {
    return fmt::format("expect: {{tensors: {{seen: {{fill: {:d}}}, {}}}}}", seen, more);
  }

  const std::string with_extra = "x: {dtype: s32, values: [1]}, extra: {dtype: s32, shape: [16]}";
};

TEST_F(CompilingTheCensus, LeavesOutAnOptionalOutputThatTheCaseDoesNotName) {
  EXPECT_THAT(failures({.deed = fills_extra, .keys = extra_is_seen(false)}), IsEmpty());
  EXPECT_THAT(run({}).remarks, Contains(HasSubstr("'extra' is left out")));
  const std::string no_shape_is_inferred = "x: {dtype: s32, values: [1, 2]}";
  EXPECT_THAT(failures({.tensors = no_shape_is_inferred, .keys = extra_is_seen(false)}), IsEmpty());
}

TEST_F(CompilingTheCensus, PassesAnOptionalOutputThatTheCaseNamesOrTheHostNeeds) {
  EXPECT_THAT(failures({.deed = fills_extra, .keys = extra_is_seen(true, "extra: {fill: 0}")}), IsEmpty());
  EXPECT_THAT(failures({.deed = fills_extra, .tensors = with_extra, .keys = extra_is_seen(true)}), IsEmpty());
  EXPECT_THAT(failures({.deed = needs_extra, .keys = extra_is_seen(true)}), IsEmpty());
  EXPECT_THAT(failures({.deed = needs_extra, .keys = "expect: {rejected: tiling failed}"}), IsEmpty());
}

TEST_F(CompilingTheCensus, PassesAnOptionalOutputOnlyIfTheReferenceWritesIt) {
  write("y.bin", std::string(32, 0));
  write("extra.bin", std::string(64, 0));
  const auto copying = [](std::string_view files) {
    return fmt::format(R"(reference: [sh, -c, 'cp {} "$$2"', sh], )", files);
  };
  EXPECT_THAT(failures({.deed = fills_extra, .keys = copying("y.bin") + extra_is_seen(false)}), IsEmpty());
  EXPECT_THAT(failures({.deed = fills_extra, .keys = copying("y.bin extra.bin") + extra_is_seen(true)}),
              IsEmpty());
  EXPECT_THAT(failures({.tensors = with_extra, .keys = copying("y.bin") + extra_is_seen(true)}), IsEmpty());
}

TEST_F(CompilingTheCensus, LetsAnOptionalOutputStayUnwrittenButNotHalfWritten) {
  EXPECT_THAT(failures({.tensors = with_extra, .keys = extra_is_seen(true)}), IsEmpty());
  EXPECT_THAT(failures({.deed = half_fills_extra, .tensors = with_extra}),
              ElementsAre(HasSubstr("uninit-read")));
  EXPECT_THAT(failures({.keys = extra_is_seen(true, "extra: {fill: 0}")}), ElementsAre(HasSubstr("extra")));
}

TEST_F(CompilingTheCensus, HoldsAnOutputToTheShapeThatTheKernelReports) {
  EXPECT_THAT(failures({.deed = reports_more_than_written}), ElementsAre(HasSubstr("uninit-read")));
  EXPECT_THAT(failures({.deed = reports_more_than_fits}), Contains(HasSubstr("gm-bounds")));
}

TEST_F(CompilingTheCensus, GivesNoZerosPastTheTilingData) {
  EXPECT_THAT(failures({.deed = reads_past_tiling, .keys = "expect: {tensors: {y: {fill: 0}}}"}),
              ElementsAre(HasSubstr("uninit-read")));
}

TEST_F(CompilingTheCensus, RefusesAKeyThatItsSelectionLacks) {
  EXPECT_THAT(failures({.attrs = "n: 2"}),
              ElementsAre(AllOf(HasSubstr("refused: ASCENDC_TPL_SEL"), HasSubstr("T = 3, N = 2"))));
}

TEST_F(CompilingTheCensus, ObeysItsOwnAutoSyncUnlessTheUserSetsIt) {
  EXPECT_THAT(failures({.deed = counts_on_auto_sync}), ElementsAre(HasSubstr("pipe-race")));
  EXPECT_THAT(run({}).remarks, Contains(AllOf(HasSubstr("auto-sync is off"), HasSubstr("CMakeLists.txt:1"))));
  EXPECT_THAT(failures({.deed = counts_on_auto_sync, .keys = "set: {auto_sync: true}"}), IsEmpty());
  EXPECT_THAT(failures({.deed = counts_on_auto_sync, .suite_keys = "set: {auto_sync: true}"}), IsEmpty());
  EXPECT_THAT(failures({.deed = counts_on_auto_sync, .settings = {"auto_sync=true"}}), IsEmpty());
}

TEST_F(CompilingTheCensus, RunsMoreBlocksThanCoresInWaves) {
  const std::string same_when_warm =
      "set: {dma.store_hit_cycles: 200, dma.store_miss_cycles: 200, scalar.miss_cycles: 0}";
  const auto cycles = [&](int blocks, int cores) {
    const CaseResult result = run({.attrs = fmt::format("blocks: {}", blocks),
                                   .keys = fmt::format("cores: {}, {}", cores, same_when_warm)});
    EXPECT_THAT(result.failures, IsEmpty());
    return static_cast<double>(result.profile.value_or(Profile{}).cycles);
  };
  EXPECT_NEAR(cycles(5, 2) / cycles(2, 2), 3, 0.1);
  EXPECT_NEAR(cycles(5, 5) / cycles(2, 2), 1, 0.1);
  EXPECT_THAT(failures({.deed = shares_a_place, .attrs = "blocks: 5", .keys = "cores: 2"}),
              ElementsAre(HasSubstr("core-race")));
}

TEST_F(CompilingTheCensus, DeadlocksIfABlockWaitsForALaterWave) {
  for (const Deed deed : {barrier, waits_for_last_block}) {
    EXPECT_THAT(failures({.deed = deed, .attrs = "blocks: 3", .keys = "cores: 2"}),
                ElementsAre(HasSubstr("deadlock")));
  }
  EXPECT_THAT(failures({.deed = barrier, .attrs = "blocks: 49"}), ElementsAre(HasSubstr("deadlock")));
  EXPECT_THAT(failures({.deed = barrier, .attrs = "blocks: 3", .keys = "cores: 3"}), IsEmpty());
}

using CompilingManyBlocks = InputFiles;

TEST_F(CompilingManyBlocks, RunsThoseOfASourceInWavesToo) {
  write("k.asc", R"(__global__ __aicore__ void k(GM_ADDR y, bool meets) {
  if (meets) AscendC::SyncAll();
  for (int nth = 0; nth < 16; ++nth) ((int*)y)[16 * AscendC::GetBlockIdx() + nth] = 16 * AscendC::GetBlockIdx() + nth;
})");
  const std::vector<Case> cases = load_suite(write("suite.yaml", R"(vusim: 1
definitions: {k: &k {source: k.asc, cores: 100, tensors: {y: {dtype: s32, shape: [1600]}}}}
cases:
- {<<: *k, name: apart, args: [y, false], expect: {tensors: {y: {ramp: {start: 0, step: 1}}}}}
- {<<: *k, name: meeting, args: [y, true], expect: {errors: [{rule: deadlock, line: 2}]}}
)"),
                                             {});
  PlainModel model;
  for (const Case& test : cases) EXPECT_THAT(run_case(test, model).failures, IsEmpty()) << test.name;
}

}  // namespace
}  // namespace vusim::conformance
