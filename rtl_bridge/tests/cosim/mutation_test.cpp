#include "rtl_bridge/mutate/campaign.h"
#include "rtl_bridge/tests/cosim/example_copy.h"

namespace vusim::rtl {
namespace {

using testing::ElementsAre;

constexpr std::string_view module_text = R"(module m #(parameter W = 4 + 4) (input [W-1:0] a, output y);
  localparam N = W - 1;
  for (genvar i = 0; i < N; i++) if (i > 1) sub #(.P(i + 1)) u (.p(a[i]), .q(a[i] & y));
  assign y = 2'({N - 1{a[N-1:0]}});
  always_ff @(posedge c) for (int i = 0; i < 2; i++) if (y) r[i + 1] <= 4'hb;
  assert property (@(posedge c) a == 0);
endmodule)";

template <class Field>
std::vector<Field> each(const std::vector<Site>& sites, Field Mutant::* field) {
  std::vector<Field> values(sites.size());
  std::ranges::transform(sites, values.begin(), field);
  return values;
}

TEST(MutationSites, LieOnlyInWhatIsComputedAtRunTime) {
  const std::vector<Site> sites = find_sites(module_text);
  EXPECT_THAT(each(sites, &Mutant::after),
              ElementsAre("a[i] | y", "a[(N-1) + 1:0 + 1]", "!y", "1'b0", "1'b1", "4'ha"));
  EXPECT_THAT(each(sites, &Mutant::line), ElementsAre(3, 4, 5, 5, 5, 5));
}

TEST(MutationSites, KeepTheirIdsWhenOtherCodeChanges) {
  const std::string other = "module n; assign z = p + q; endmodule\n";
  const std::vector<Site> sites = find_sites(other + std::string(module_text));
  EXPECT_THAT(each(sites, &Mutant::id), testing::IsSupersetOf(each(find_sites(module_text), &Mutant::id)));
  for (std::uint64_t seed = 0; seed < 8; ++seed)
    EXPECT_THAT(each(sample(sites, seed, 2), &Mutant::scope), ElementsAre("n", "m"));
}

using Mutation = ExampleCopy;

TEST_F(Mutation, SortsTheExamplesMutants) {
  const MutableSource source = read_source(load_design(folder / "dut.yaml"));
  const auto site = [&](std::string_view after) {
    const auto found = std::ranges::find(source.sites, after, &Mutant::after);
    return source.sites.at(found - source.sites.begin());
  };
  // The suite never saturates, so it misses the second. The third is made into one that cannot compile.
  std::vector<Site> mutants{site("a | b"), site("+sum[W]"), site("sum[W ^ 1]"), site("a & b")};
  mutants[2].after = "no_such_package::signal";
  const MutatedDesign design(source, mutants, {});

  const std::vector<Case> cases = load_suite(folder / "suite.yaml", {});
  std::vector<conformance::Job> jobs(cases.size());
  for (std::size_t index = 0; index < cases.size(); ++index) jobs[index].test = &cases[index];
  const auto run = [&](const CampaignOptions& options) {
    MutationReport report;
    run_campaign(design, mutants, jobs, options,
                 [&](MutantResult result) { report.results.push_back(std::move(result)); });
    return report;
  };

  const MutationReport plain = run({});
  EXPECT_EQ(plain.results.at(0).killer, "suite/masks-and-strides[op=vand]");
  EXPECT_EQ(plain.results.at(0).check, "wrong");
  EXPECT_EQ(plain.results.at(1).fate, Fate::survived);
  EXPECT_EQ(plain.results.at(2).fate, Fate::dropped);
  EXPECT_EQ(plain.score(), 200.0 / 3);

  write("equivalent.yaml",
        "vusim: 1\nequivalent: [{reason: claimed, mutants: [" + mutants[0].id + ", " + mutants[1].id + "]}]");
  const MutationReport reviewed = run({.equivalents = read_equivalents(folder / "equivalent.yaml")});
  EXPECT_TRUE(reviewed.results.at(0).disputed);
  EXPECT_EQ(reviewed.results.at(1).fate, Fate::equivalent);
  EXPECT_EQ(reviewed.score(), 100);
  EXPECT_EQ(reviewed.raw_kill_rate(), plain.raw_kill_rate());
}

}  // namespace
}  // namespace vusim::rtl
