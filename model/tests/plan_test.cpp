// Plans and grants, which remember the rules' answers, against asking anew for every instruction.
#include <gtest/gtest.h>

#include <utility>

#include "isa/ops/parameter.h"
#include "model/core/plan_table.h"
#include "model/core/scalar_grants.h"
#include "model/exec/indirect.h"
#include "model/tests/random_programs.h"
#include "model/tests/test_bench.h"
#include "model/timing/estimate.h"

namespace vusim {
namespace {

enum class Way : std::uint8_t {
  shortest,
  every_step,  ///< an observer asks for steps, but scalar loops have their windows
  longest,     ///< no line seems to come round again, and no plan lasts
};

struct Onlooker : Observer {
  explicit Onlooker(Way chosen) : way(chosen) {}
  bool needs_every_step() const override { return way != Way::shortest; }
  bool needs_every_store() const override { return false; }
  void retired(Core& /*core*/, const Step& step) override {
    replanned += way == Way::longest && std::exchange(step.plan.is_settled, false) ? 1 : 0;
  }

  Way way;
  std::uint64_t replanned = 0;
};

template <class Bits>
bool use_window(GrantedWindow& window, const Instruction& access, std::uint64_t& result) {
  if (0 - window.first >= window.count) return false;
  if (access.op == Opcode::set_value) return window.write(0 - window.first, static_cast<Bits>(access.scalar));
  result = window.read<Bits>(0 - window.first);
  return true;
}

/// As GetValue and SetValue do. Says whether it did.
bool access_by_grant(Core& core, const Instruction& access, std::uint64_t& result) {
  if (operation(access.op).family() != Family::scalar_access) return false;
  ScalarGrants& grants = core.chip().scalar_grants();
  const Operand& element = access.dst.present() ? access.dst : access.src0;
  GrantedWindow* window = element.position == Position::gm
                              ? grants.window_in_gm(core, access.op, element, access.site)
                              : grants.window_for(core, access.op, element, access.site);
  if (window == nullptr) return false;
  const std::uint64_t width = bytes_of(access.type);
  return (width == 1   ? use_window<std::uint8_t>
          : width == 2 ? use_window<std::uint16_t>
                       : use_window<std::uint32_t>)(*window, access, result);
}

struct Outcome {
  std::vector<Finding> findings;
  Profile profile;
  std::uint64_t instructions = 0;
  std::vector<std::uint64_t> results;  // of each get_value, in order
  std::vector<std::byte> ubs;          // values and shadow
  std::uint64_t unissued = 0;
  std::uint64_t replanned = 0;
};

/// Runs a program as a kernel would issue it.
Outcome run(Chip& chip, const std::string& text, Way way) {
  static const std::vector<std::string> names_of_one_file(4096, "program");
  const Program program = assemble(text, chip.buffers());
  Onlooker onlooker(way);
  chip.observe(onlooker);
  std::vector<ProgramCursor> cursors;
  cursors.reserve(chip.core_count());
  for (unsigned core = 0; core < chip.core_count(); ++core) cursors.emplace_back(program, core);

  Outcome outcome;
  chip.run([&](Core& core) {
    while (const Instruction* next = cursors[core.index()].next(0)) {
      Instruction instruction = *next;
      instruction.site.file =
          names_of_one_file[way == Way::longest ? core.instructions() % names_of_one_file.size() : 0].c_str();
      std::uint64_t result = 0;
      access_by_grant(core, instruction, result) ? void(++outcome.unissued)
                                                 : void(result = core.issue(instruction));
      if (instruction.op == Opcode::get_value) outcome.results.push_back(result);
    }
  });

  outcome.findings = chip.findings().all();
  outcome.profile = estimate(chip.record(), chip.config());
  outcome.instructions = chip.instructions();
  outcome.replanned = onlooker.replanned;
  for (unsigned core = 0; core < chip.core_count(); ++core) {
    const Memory& ub = chip.core(core).ub();
    std::vector<std::byte> shadow(ub.range().size);
    ub.definedness().read_shadow(ub.range(), shadow.data());
    outcome.ubs.insert(outcome.ubs.end(), shadow.begin(), shadow.end());
    outcome.ubs.insert(outcome.ubs.end(), ub.at(0), ub.at(ub.range().size));
  }
  return outcome;
}

/// Which of several earlier accesses a race is shown against is free.
std::string verdicts(const Outcome& outcome) {
  std::string text;
  for (const Finding& finding : outcome.findings) {
    text += fmt::format("line {}: {} {} times, from core {}, instruction {}\n", finding.line,
                        name_of(finding.rule), finding.count, finding.core.value_or(0),
                        finding.instruction.value_or(0));
  }
  return text;
}

Outcome run_random(std::uint64_t seed, Way way) {
  Dice dice(seed);
  const Style style = loopy_style(dice);
  Chip chip({.ub_size_bytes = style.span_bytes + 16 * 1024, .auto_sync = dice.chance(70)}, style.cores);
  declare_tensors(chip, style, dice);
  for (std::uint64_t holes = dice.one_of({0, 0, 4}); holes > 0; --holes)
    chip.core(0).ub().definedness().undefine({dice.between(0, style.span_bytes), 3});
  return run(chip, ProgramWriter(style, dice).write(), way);
}

TEST(PlansAndGrants, ChangeNoValueFindingOrCycle) {
  std::uint64_t unissued = 0;
  std::uint64_t replanned = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    const Outcome shortest = run_random(seed, Way::shortest);
    const Outcome every_step = run_random(seed, Way::every_step);
    const Outcome longest = run_random(seed, Way::longest);
    ASSERT_EQ(verdicts(shortest), verdicts(longest));
    ASSERT_EQ(verdicts(every_step), verdicts(longest));
    ASSERT_TRUE(shortest.profile == longest.profile);
    ASSERT_EQ(shortest.instructions, longest.instructions);
    ASSERT_EQ(shortest.results, longest.results);
    ASSERT_TRUE(shortest.ubs == longest.ubs);
    unissued += shortest.unissued;
    replanned += longest.replanned;
  }
  EXPECT_GT(std::min(unissued, replanned), 2000);
}

/// The verdicts on a program over a tensor `a` and its bytes under another name, which must not depend on the
/// way.
std::string verdicts_on(const std::string& text) {
  const auto by_way = [&](Way way) {
    TestBench bench;
    bench.tensor("low", Position::veccalc, ElementType::f32, 64, {1});
    bench.tensor("a", Position::vecin, ElementType::f32, 64, {1});
    bench.chip.declare({"both", Position::veccalc, ElementType::f32, 0, 512});
    return verdicts(run(bench.chip, text, way));
  };
  EXPECT_EQ(by_way(Way::shortest), by_way(Way::longest));
  return by_way(Way::shortest);
}

/// Two cores' loops over parts of a tensor in GM, which may meet, share a cache line, or read what is
/// undefined.
Outcome run_loops_in_gm(std::uint64_t seed, Way way) {
  Dice dice(seed);
  Chip chip({}, 2);
  const BufferId words = chip.allocate("words", ElementType::s32, 4096);
  chip.load(words, std::vector<std::byte>(dice.one_of({0, 1000, 4096})));
  std::string text;
  for (unsigned core = 0; core < 2; ++core) {
    text += fmt::format("on_core {}\n", core);
    for (std::uint64_t loops = dice.between(1, 3); loops > 0; --loops) {
      const auto element = [&] {
        return fmt::format("words[{}*i+{}]", dice.between(1, 2),
                           core * dice.one_of({100, 512, 512}) + dice.between(0, 100));
      };
      text += fmt::format("loop {} as i\n", dice.between(1, 200));
      if (dice.chance(70)) text += fmt::format("set_value.s32 {}, {}\n", element(), loops + 4 * core);
      text += fmt::format("get_value.s32 {}\nend\n", element());
    }
    text += "end\n";
  }
  return run(chip, text, way);
}

TEST(PlansAndGrants, LendCacheLinesWithNoEffect) {
  std::uint64_t unissued = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    const Outcome shortest = run_loops_in_gm(seed, Way::shortest);
    const Outcome longest = run_loops_in_gm(seed, Way::every_step);
    ASSERT_EQ(verdicts(shortest), verdicts(longest));
    ASSERT_TRUE(shortest.profile == longest.profile);
    ASSERT_EQ(shortest.results, longest.results);
    unissued += shortest.unissued;
  }
  EXPECT_GT(unissued, 20000);
}

TEST(PlansAndGrants, StopAtAFreedBuffer) {
  const std::string filled =
      "init_buffer a, queue=1, depth=1\nalloc_tensor a, queue=1\nvector_dup.f32 a, 1, count=64\n";
  for (const auto& [use, times] : {std::pair{"loop 64 as i\nget_value.f32 a[i]\nend", 64},
                                   {"loop 128 as i\nget_value.f32 both[i]\nend", 64},
                                   {"loop 9\nvabs.f32 a, a, count=64\nend", 9}}) {
    const std::string text = fmt::format("{0}{1}\nfree_tensor a, queue=1\n{1}\n", filled, use);
    EXPECT_NE(verdicts_on(text).find(fmt::format("line 9: use-after-free {} times", times)),
              std::string::npos)
        << text;
  }
}

TEST(PlansAndGrants, KnowWhichStoresOfALoopWereRead) {
  const std::string found = verdicts_on(
      "loop 3\nloop 32 as i\nget_value.f32 a[2*i]\nset_value.f32 a[2*i], 1\nset_value.f32 a[2*i+1], "
      "1\nend\nend\n");
  EXPECT_EQ(found, "line 5: dead-write 64 times, from core 0, instruction 99\n");
}

TEST(PlansAndGrants, StopAtTheEndOfTheUbWithItsRulesOff) {
  MachineConfig config;
  for (const Rule rule : {Rule::buffer_capacity, Rule::operand_bounds})
    config.checks[static_cast<unsigned>(rule)] = Severity::off;
  Chip chip(config);
  chip.declare({"tall", Position::veccalc, ElementType::f32, config.ub_size_bytes - 256, 65536});
  EXPECT_EQ(verdicts(run(chip, "loop 16384 as i\nset_value.f32 tall[i], 1\nend", Way::shortest)),
            "line 2: not-executed 16320 times, from core 0, instruction 65\n");
}

TEST(PlansAndGrants, FollowTheSaturationMode) {
  TestBench bench;
  const BufferId sum = bench.tensor("sum", Position::veccalc, ElementType::f16, 128, {0});
  bench.tensor("large", Position::veccalc, ElementType::f16, 128, {60000});
  const std::string sums = "loop 4\nvadd.f16 sum, large, large, count=128\nend\n";
  bench.run(sums);
  EXPECT_TRUE(std::isinf(bench.element(sum, 0)));
  bench.run("set_saturation float, on\n" + sums);
  EXPECT_EQ(bench.element(sum, 0), 65504);
}

TEST(PlansAndGrants, ServeNoCallThatDiffersInAnyOption) {
  for (const Operation& op : operations) {
    const Instruction call{.op = op.opcode, .dst = {Position::veccalc}};
    if (op.family() == Family::control || op.family() == Family::scalar_access || is_indirect(call)) continue;
    for (const std::span<const Parameter> parameters : {op.shape->positional, op.shape->named}) {
      for (const Parameter parameter : parameters) {
        const ParameterInfo& option = info(parameter);
        if (option.set == nullptr) continue;
        PlanTable plans;
        plans.plan_for(call, {}, Arch::v2201).settle();
        ASSERT_TRUE(plans.plan_for(call, {}, Arch::v2201).is_settled);
        Instruction other = call;
        option.set(other, option.get(other) + 1);
        EXPECT_FALSE(plans.plan_for(other, {}, Arch::v2201).is_settled) << op.mnemonic << " " << option.name;
      }
    }
  }
}

TEST(PlansAndGrants, FindAnOverrunOnALateTurn) {
  EXPECT_EQ(verdicts_on("loop 9 as i\nvabs.f32 a[8*i], low, count=8\nend\n"),
            "line 2: operand-bounds 1 times, from core 0, instruction 9\n");
}

}  // namespace
}  // namespace vusim
