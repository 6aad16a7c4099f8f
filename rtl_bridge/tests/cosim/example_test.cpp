#include "conformance/runner.h"
#include "rtl_bridge/bench/lockstep_backend.h"
#include "rtl_bridge/tests/cosim/example_copy.h"

namespace vusim::rtl {
namespace {

class OwnDesign : public ExampleCopy {
 protected:
  /// By case name.
  std::map<std::string, CaseResult> run(const std::string& dut, const std::filesystem::path& suite) const {
    LockstepBackend backend({.design = [&](const MachineConfig&) { return build(dut); }});
    RunReport report;
    backend.prepare(report);
    const std::vector<Case> cases = load_suite(suite, {});
    std::vector<conformance::Job> jobs;
    jobs.reserve(cases.size());
    for (const Case& test : cases) jobs.push_back({&test});
    std::map<std::string, CaseResult> results;
    conformance::run_cases(jobs, backend, {}, [&](std::size_t job, CaseResult result) {
      results[cases[job].name] = std::move(result);
    });
    return results;
  }
};

TEST_F(OwnDesign, PassesItsSuite) {
  const auto results = run("dut.yaml", folder / "suite.yaml");
  ASSERT_EQ(results.size(), 19U);
  for (const auto& [name, result] : results) EXPECT_EQ(result.status(), Status::passed) << name;
}

TEST_F(OwnDesign, PassesTheProjectsSuitesWhereItDeclaresTheOperation) {
  for (const std::string suite : {"integers", "masks", "strides"}) {
    unsigned passed = 0;
    for (const auto& [name, result] :
         run("dut.yaml", VUSIM_SOURCE_DIR "/conformance/suites/instructions/" + suite + ".yaml")) {
      EXPECT_NE(result.status(), Status::failed) << name;
      if (result.status() == Status::passed) ++passed;
    }
    EXPECT_GT(passed, 0U) << suite;
  }
}

TEST_F(OwnDesign, HasItsBugFoundAtTheFirstLaneThatOverflows) {
  const auto results = run("dut_with_bug.yaml", folder / "suite.yaml");
  for (const auto& [name, result] : results)
    EXPECT_EQ(result.status() == Status::failed, name == "clip") << name;

  // x[i] - limit is -100i - 16000, which passes -32768 from element 168 on.
  const Divergence divergence = results.at("clip").lockstep.value().divergence.value();
  EXPECT_EQ(divergence.kind, Divergence::Kind::wrong);
  EXPECT_THAT(divergence.text, testing::StartsWith("vmin.s16 y, x, limit"));
  EXPECT_EQ(divergence.element, "y[168]");
  EXPECT_EQ(divergence.repeat, 1U);
  EXPECT_EQ(divergence.lane, 40U);
  EXPECT_EQ(divergence.others, 87U);
  EXPECT_THAT(divergence.values, testing::IsSupersetOf({ShownValue{"expected", "-16800", "0xbe60"},
                                                        ShownValue{"actual", "16000", "0x3e80"}}));
}

}  // namespace
}  // namespace vusim::rtl
