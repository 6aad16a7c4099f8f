// The race checker against the naive one, on random programs.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "isa/assembler.h"
#include "model/tests/naive_races.h"
#include "model/tests/random_programs.h"

namespace vusim {
namespace {

using fmt::format;

struct Tally {
  std::uint64_t clean_programs = 0;
  std::uint64_t racy_programs = 0;
  std::uint64_t instructions = 0;
  std::uint64_t pipe_races = 0;
  std::uint64_t core_races = 0;
  std::uint64_t equal_stores = 0;
  std::uint64_t auto_syncs = 0;
};

void compare_checkers(Style style, Dice& dice, Tally& tally) {
  style.arch = dice.chance(85) ? Arch::v2201 : Arch::v2002;
  MachineConfig config{
      .arch = style.arch, .ub_size_bytes = style.span_bytes + 16 * 1024, .auto_sync = dice.chance(50)};
  // A rule that is off must take nothing from the others.
  for (const Rule rule : {Rule::pipe_race, Rule::core_race, Rule::auto_sync}) {
    if (dice.chance(5)) config.checks[static_cast<unsigned>(rule)] = Severity::off;
  }
  Chip chip(config, style.cores);
  declare_tensors(chip, style, dice);
  const std::string text = ProgramWriter(style, dice).write();
  const Program program = assemble(text, chip.buffers());
  const NaiveRaceChecker naive(chip);
  chip.run(program);

  ASSERT_EQ(naive.disagreements(), "")
      << format("arch {}, {} cores, auto_sync {}, span {}:\n{}", name_of(style.arch), style.cores,
                config.auto_sync, style.span_bytes, text);
  ASSERT_EQ(std::ranges::count(chip.findings().all(), Rule::deadlock, &Finding::rule), 0) << text;
  ++(naive.found_race() ? tally.racy_programs : tally.clean_programs);
  tally.instructions += chip.instructions();
  tally.pipe_races += naive.count(Rule::pipe_race, Severity::error);
  tally.core_races += naive.count(Rule::core_race, Severity::error);
  tally.equal_stores += naive.count(Rule::core_race, Severity::warning);
  tally.auto_syncs += naive.count(Rule::auto_sync, Severity::note);
}

TEST(Ordering, ShortProgramsRaceExactlyWhereTheNaiveCheckerSays) {
  Tally tally;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Style style{.cores = dice.one_of<unsigned>({1, 1, 1, 2, 2, 3, 4}),
                      .span_bytes = dice.one_of({64, 256, 256, 1024}),
                      .lines = dice.one_of({2, 4, 8}),
                      .phases = dice.between(1, 3),
                      .handover_percent = dice.one_of({0, 50, 85, 100}),
                      .stray_permille = dice.one_of({0, 300, 700}),
                      .loop_percent = 5,
                      .most_trips = 4};
    ASSERT_NO_FATAL_FAILURE(compare_checkers(style, dice, tally));
  }
  EXPECT_GT(std::min(tally.clean_programs, tally.racy_programs), 500);
  EXPECT_GT(std::min({tally.pipe_races, tally.core_races, tally.auto_syncs}), 500);
  EXPECT_GT(tally.equal_stores, 50);
}

// With accesses far apart and hardly ordered, a verdict hangs on one access among hundreds, however old.
TEST(Ordering, LongProgramsRaceExactlyWhereTheNaiveCheckerSays) {
  Tally tally;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Style style{.cores = dice.one_of<unsigned>({1, 1, 1, 2, 3}),
                      .span_bytes = 1024 * dice.one_of({8, 32, 64}),
                      .lines = dice.one_of({100, 300, 600}),
                      .phases = dice.between(2, 4),
                      .handover_percent = dice.one_of({0, 0, 0, 1, 95}),
                      .stray_permille = dice.one_of({0, 10, 50}),
                      .loop_percent = dice.one_of({0, 1, 2}),
                      .most_trips = 150};
    ASSERT_NO_FATAL_FAILURE(compare_checkers(style, dice, tally));
  }
  EXPECT_GT(tally.instructions, 50'000);
  EXPECT_GT(std::min({tally.pipe_races, tally.core_races, tally.auto_syncs}), 500);
  EXPECT_LT(tally.pipe_races, tally.instructions / 3);
}

TEST(Ordering, ScalarLoopsRaceExactlyWhereTheNaiveCheckerSays) {
  Tally tally;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    ASSERT_NO_FATAL_FAILURE(compare_checkers(loopy_style(dice), dice, tally));
  }
  EXPECT_GT(std::min({tally.pipe_races, tally.core_races, tally.auto_syncs}), 200);
}

// Cores store tiles of one matrix, mostly each in its own columns.
TEST(Ordering, CoresThatShareRowsRaceOnlyWhereTheirColumnsMeet) {
  std::uint64_t racy = 0;
  constexpr std::uint64_t programs = 40;
  for (std::uint64_t seed = 0; seed < programs; ++seed) {
    Dice dice(seed);
    const std::uint64_t first = dice.one_of({0, 16, 224});
    const std::string text = format(
        "loop 80 as i\ncopy.f16 x[{} + {}*core + 512*i], h, bursts=2, blocks=2, dst_gap=14\nend\n"
        "get_value.f16 x[{}]\n",
        first, dice.one_of({16, 32, 32, 48, 240}), dice.one_of({first + 256 * 9, first + 200}));
    Chip chip({}, 3);
    declare_tensors(chip, {.span_bytes = 96 * 1024}, dice);
    const Program program = assemble(text, chip.buffers());
    const NaiveRaceChecker naive(chip);
    chip.run(program);
    EXPECT_EQ(naive.disagreements(), "") << text;
    racy += naive.found_race() ? 1 : 0;
  }
  EXPECT_GT(std::min(racy, programs - racy), 5);
}

/// An access by `pipe` to one block of the UB, which is a write unless the pipe can only read there.
std::string touch_block(Pipe pipe, unsigned block, bool moves_with_i = false) {
  const std::string ub = format("h[{}{}]", 16 * block, moves_with_i ? " + 16*i" : "");
  const std::string gm = format("x[{}{}]", block, moves_with_i ? " + i" : "");
  switch (pipe) {
    case Pipe::s: return format("set_value.f16 {}, 1\n", ub);
    case Pipe::v: return format("vector_dup.f16 {}, 1, count=1\n", ub);
    case Pipe::mte2: return format("copy_pad.f16 {}, {}, bytes=2\n", ub, gm);
    default: return format("copy_pad.f16 {}, {}, bytes=2\n", gm, ub);
  }
}

// One pipe tells some others of its first accesses and makes thousands more. Then each pipe returns to a
// block from before the telling, and to one from just after it.
TEST(Ordering, OnlyWhatEveryPipeKnowsIsForgotten) {
  using enum Pipe;
  const std::vector<Pipe> audiences[]{{s}, {v, mte2}, {v, mte3}, {mte2, mte3}, {v, mte2, mte3}};
  for (const Pipe busy : {s, v, mte2, mte3}) {
    for (const std::vector<Pipe>& audience : audiences) {
      std::string text = "loop 4 as i\n" + touch_block(busy, 0, true) + "end\n";
      for (const Pipe pipe : audience) text += handover(busy, pipe);
      text += "loop 2500 as i\n" + touch_block(busy, 4, true) + "end\n";
      for (const Pipe pipe : {s, v, mte2, mte3}) {
        const auto own = static_cast<unsigned>(pipe);
        text += touch_block(pipe, own) + touch_block(pipe, 4 + own);
      }

      Dice dice(0);
      Chip chip({.auto_sync = false});
      declare_tensors(chip, {.span_bytes = 96 * 1024}, dice);
      const Program program = assemble(text, chip.buffers());
      const NaiveRaceChecker naive(chip);
      chip.run(program);
      EXPECT_EQ(naive.disagreements(), "") << text;
      EXPECT_TRUE(naive.found_race()) << text;
    }
  }
}

}  // namespace
}  // namespace vusim
