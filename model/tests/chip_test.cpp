#include <gmock/gmock.h>

#include <stdexcept>

#include "model/tests/test_bench.h"

namespace vusim {
namespace {

using enum ElementType;
using testing::HasSubstr;
constexpr Position ub = Position::veccalc;

TEST(Checker, ReportsTheOperandTheBytesAndTheLane) {
  TestBench bench;
  bench.tensor("a", ub, f16, 300, {1});
  const BufferId c = bench.tensor("c", ub, f16, 512, {7});
  bench.run("loop 3\n  vabs.f16 c, a[16], mask=100, repeat=3\nend");
  EXPECT_EQ(bench.reports(),
            "error [operand-bounds]: read that needs 712 bytes, but its tensor has 568 from there (3 times)\n"
            "    at program:2: vabs.f16 c, a[16], mask=100, repeat=3\n"
            "    by core 0, pipe v, instruction 1, operand src0, repeat 2, lane 28\n"
            "    src0 starts at byte 32 of 'a', which has 600 bytes at ub 0x0, from tensors:1\n");
  EXPECT_EQ(bench.element(c, 0), 7);
}

TEST(Checker, NeverLetsAnAccessOutOfMemoryWithEveryRuleOff) {
  MachineConfig config;
  config.checks.fill(Severity::off);
  TestBench bench(config);
  const BufferId a = bench.tensor("a", ub, u32, 64, {4e9});
  bench.tensor("x", Position::gm, u32, 8, {1});
  bench.run(
      "vector_dup.u32 a, 0, count=4000000000\nvector_dup.u32 a[-8], 0\ncopy.u32 x, a, count=64\ncopy.u32 a, "
      "x[4096], count=64\n"
      "vgather.u32 a, a, a\nvector_dup.u32 a{rep=-1}, 0, repeat=2\nset_flag v, mte2, 99");
  EXPECT_EQ(bench.reports(), "");
  EXPECT_EQ(bench.element(a, 0), 4e9);
}

TEST(Checker, DoesNotReportWhatFollowsFromARefusal) {
  TestBench bench;
  bench.tensor("a", ub, f32, 8, {1});
  const BufferId y = bench.tensor("y", Position::gm, f32, 16);
  bench.run("copy.f32 y, a, count=16");
  bench.chip.require_defined(y);
  ASSERT_EQ(bench.chip.findings().all().size(), 1U);
  EXPECT_EQ(bench.chip.findings().all()[0].rule, Rule::operand_bounds);
}

TEST(Shadow, GarbageTailBitsOfACompareDoNotSpoilTheRest) {
  TestBench bench;
  bench.tensor("a", ub, f32, 64);
  bench.tensor("bits", ub, u8, 32);
  const BufferId c = bench.tensor("c", ub, f32, 64);
  bench.run("vector_dup.f32 a, 1, count=5\nvcmpvs.f32 bits, a, 0, cmp=gt\nvsel.f32 c, bits, a, 0, mode=1");
  const Buffer& result = bench.chip.buffers()[c];
  EXPECT_EQ(bench.chip.core(0).ub().definedness().first_undefined(vusim::Run{result.address, result.size}),
            result.address + 20);
}

class Trace : public Observer {
 public:
  void retired(Core& core, const Step& step) override {
    text += std::to_string(core.index()) + std::string(step.operation.mnemonic) + ' ';
  }
  std::string text;
};

TEST(Cores, TakeTurnsAtABarrier) {
  TestBench bench({}, 2);
  Trace trace;
  bench.chip.observe(trace);
  bench.run("set_mask_norm\nsync_all\nset_mask_count");
  EXPECT_EQ(trace.text, "0set_mask_norm 0sync_all 1set_mask_norm 1sync_all 0set_mask_count 1set_mask_count ");
}

TEST(Cores, ABarrierThatOneNeverReachesIsADeadlock) {
  TestBench bench({}, 3);
  bench.run("on_core 0\n  sync_all\nend");
  EXPECT_THAT(bench.reports(),
              HasSubstr("core 0: pipe s waits for every core at program:2\n    cores 1 to 2: finished\n"));
}

/// Core 0 spins on a word of GM that core 1 may set.
std::string poll(bool set) {
  // Handing over through plain GM is a race, and through the scalar cache a stale one; here only the waiting
  // matters.
  MachineConfig config;
  config.checks[static_cast<unsigned>(Rule::core_race)] =
      config.checks[static_cast<unsigned>(Rule::cache_stale)] = Severity::off;
  TestBench bench(config, 2);
  const BufferId id = bench.tensor("word", Position::gm, s32, 1, {0});
  const Operand word = whole_buffer(bench.chip.buffers(), id);
  bench.chip.run([&](Core& core) {
    const Instruction read{
        .op = Opcode::get_value, .type = s32, .dst_type = s32, .src0 = word, .site = {"spin", 1}};
    while (core.index() == 0 && core.issue(read) == 0) continue;
    if (core.index() == 1 && set)
      core.issue({.op = Opcode::set_value, .type = s32, .dst_type = s32, .dst = word, .scalar = 1});
  });
  return bench.reports();
}

TEST(Cores, APollingLoopLetsTheOthersRun) {
  EXPECT_EQ(poll(true), "");
  EXPECT_THAT(poll(false), HasSubstr("core 0: pipe s waits for a store to the GM that it polls at spin:1"));
}

TEST(Cores, AnExceptionReachesTheCaller) {
  Chip chip({}, 2);
  const auto body = [](Core& core) {
    if (core.index() == 1) throw std::runtime_error("kernel");
    core.issue({.op = Opcode::sync_all});
  };
  EXPECT_THROW(chip.run(body), std::runtime_error);
}

TEST(Library, FindsAnExtremeThroughThreeRounds) {
  for (const std::uint64_t place : {0, 63, 64, 2047, 2048, 40000, 40959}) {
    TestBench bench;
    std::vector<double> values(40960, 1);
    values[place] = 2;
    bench.tensor("a", ub, f32, values.size(), values);
    bench.tensor("work", ub, f32, 1280 + 40 + 8);
    const BufferId c = bench.tensor("c", ub, f32, 2);
    bench.run("reduce_max.f32 c, a, work, index=true, mask=64, repeat=640");
    EXPECT_EQ(bench.reports(), "");
    EXPECT_EQ(bench.element(c, 0), 2);
    EXPECT_EQ(load_element(u32, bench.chip.core(0).ub().at(bench.chip.buffers()[c].address), 1), place);
  }
}

}  // namespace
}  // namespace vusim
