// Short programs through the timing model, with every expected figure worked out from its rules.
#include <gmock/gmock.h>

#include "model/tests/timed_run.h"

namespace vusim::timed {
namespace {

struct Sequence {
  std::string program;
  std::uint64_t cycles;
  Settings settings{};
  unsigned cores = 1;
};

void expect_cycles(const std::vector<Sequence>& sequences) {
  for (const Sequence& sequence : sequences) {
    SCOPED_TRACE(sequence.program + "\n" + testing::PrintToString(sequence.settings));
    const TimedRun run(sequence.program, round_machine(sequence.settings), sequence.cores);
    EXPECT_EQ(run.profile.cycles, sequence.cycles);
  }
}

TEST(Timing, AVectorInstructionTakesItsRepeatsAndAFixedCost) {
  expect_cycles({
      {"", 0},
      {add, add_cycles},
      {add, 5 + add_cycles, {{"scalar.dispatch_cycles", 5}}},
      {"vadd.f32 c, a, b", 1 + 22},
      {"vadd.f32 c, a, b, count=641", 11 + 22},
      {"vadd.f32 c, a, a[1024], repeat=10", 2 * 10 + 22},
      {"copy.f32 c, a, count=640", 10 + 22},
      {"vexp.f32 c, a, repeat=10", 2 * 10 + 31},
      {"vln.f16 ch, ah, repeat=10", 4 * 10 + 31},
      {"vrsqrt.f32 c, a, repeat=10", 10 + 22},
      {"vdiv.f32 c, a, b, repeat=10", 4 * 10 + 31},
      {"vdiv.f16 ch, ah, bh, repeat=10", 4 * 10 + 31 + 4},
      {"vmla.f32 c, a, b, repeat=5", 2 * 5 + 22},
      {"vcadd.f32 c, a, repeat=10", 7 * 10 + 22},
      {"vcgmax.f16 ch, ah, repeat=10", 7 * 10 + 22},
      {"vcgmax.f32 c, a, repeat=10", 10 + 22},
      {"vgather.f32 c, a, offsets, repeat=10", 16 * 10 + 22 + 3, {{"vector.gather_lanes_per_cycle", 4}}},
      {"vgather.f16 ch, ah, offsets, repeat=5", 32 * 5 + 22 + 3, {{"vector.gather_lanes_per_cycle", 4}}},
  });
}

TEST(Timing, VectorInstructionsOverlapTheirFixedCost) {
  expect_cycles({
      {add + other_add, 10 + add_cycles},
      {add + other_add, 5 + 10 + add_cycles, {{"scalar.dispatch_cycles", 5}}},
      {loop(10, "vadd.f32 c[64*i], a, b\n"), 9 * 3 + 23},
      {loop(10, "vadd.f32 c[64*i], a, b\n"), 9 * 5 + 23, {{"scalar.issue_cycles", 5}}},
      {"vadd.f32 c, a, a[1024], repeat=10\n" + other_add, 20 + add_cycles},
      {"vector_dup.f32 c[2048]{blk=16}, 0\n" + other_add, 8 + add_cycles},
      {loop(2, "vdiv.f16 ch[2048*i], ah, bh, repeat=10\n"), 2 * (40 + 4) + 31},
  });
}

TEST(Timing, AMaskWriteOrABarrierDrainsTheVectorPipe) {
  expect_cycles({
      {add + "vadd.f32 c[1024], a, b, mask=64, repeat=10", 2 * add_cycles},
      {"vadd.f32 c, a, b, mask=64, repeat=10\n" + other_add, 10 + add_cycles},
      {"vadd.f32 c, a, b, count=640\n" + other_add, 2 * add_cycles},
      {add + "copy.f32 c[1024], a, count=640", 10 + add_cycles},
      {add + "set_vector_mask 0xffffffffffffffff\n" + other_add, 2 * add_cycles},
      {add + "pipe_barrier v\n" + other_add, 2 * add_cycles},
      {add + "pipe_barrier mte2\n" + other_add, 10 + add_cycles},
  });
}

TEST(Timing, AutoSyncCostsWhatTheSameBarrierOrFlagWould) {
  const std::string read = "get_value.f32 c[0]\n";
  const std::string write = "set_value.f32 a[0], 1\n";
  const Settings unchecked{{"auto_sync", 0}};
  expect_cycles({
      {add + add, 2 * add_cycles},
      {add + add, 10 + add_cycles, unchecked},
      {add + read, add_cycles + 8 + 10},
      {add + flag("v, s") + read, add_cycles + 8 + 10},
      {add + read, add_cycles, unchecked},
      {add + "get_value.f32 c[640]", add_cycles},
      {write + add, 10 + 8 + add_cycles},
      {write + flag("s, v") + add, 10 + 8 + add_cycles},
      {write + add, 10 + add_cycles, unchecked},
  });

  MachineConfig silent = round_machine();
  silent.checks.fill(Severity::off);
  EXPECT_EQ(TimedRun(add + add + read, silent).profile, TimedRun(add + add + read).profile);
}

TEST(Timing, ScalarWorkTakesItsAccessesAndTheirMisses) {
  const std::string eight_lines = loop(8, "get_value.f32 x[16*i]\n");
  expect_cycles({
      {loop(5, "get_value.f32 a[i]\n"), 5 * 10},
      {loop(5, "set_atomic_none\n"), 5 * 1},
      {loop(16, "get_value.f32 x[i]\n"), 16 * 10 + 150},
      {loop(17, "get_value.f32 x[i]\n"), 17 * 10 + 2 * 150},
      {eight_lines + eight_lines, 16 * 10 + 8 * 150, {{"scalar.cache_bytes", 512}}},
      {eight_lines + eight_lines, 16 * 10 + 16 * 150, {{"scalar.cache_bytes", 256}}},
      {"get_value.f32 x[0]\ndcci all=true\nget_value.f32 x[0]", 2 * (10 + 150) + 1},
  });
}

TEST(Timing, PipesRunSideBySideUntilAFlagOrABarrierJoinsThem) {
  expect_cycles({
      {load + add + store, load_cycles},
      {load + flag("mte2, v") + add, load_cycles + 8 + add_cycles},
      {load + flag("mte2, v") + add, load_cycles + 50 + add_cycles, {{"sync.flag_cycles", 50}}},
      {load + flag("mte2, v") + add + flag("v, mte3") + store,
       load_cycles + 8 + add_cycles + 8 + store_cycles},
      {load + flag("mte2, v") + store, load_cycles + 8},
      {load + flag("mte2, s") + store, load_cycles + 8 + store_cycles},
      {store + flag("mte3, v") + add + load, 4 * 2 + load_cycles},
      {load + "pipe_barrier mte2\n" + other_load, 2 * load_cycles + 1},
      {load + "pipe_barrier mte2\n" + store, load_cycles + 1},
      {load + drain + store, load_cycles + 1 + store_cycles},
      {load + drain + store, load_cycles + 30 + store_cycles, {{"sync.barrier_cycles", 30}}},
  });
}

TEST(Timing, AFullQueueStallsTheScalarPipe) {
  // The wait and the adds behind it take a place each.
  const auto behind_a_wait = [](std::uint64_t adds) {
    return load + flag("mte2, v") + loop(adds, "vadd.f32 c[64*i], a, b\n") + store;
  };
  const MachineConfig config = round_machine({{"sync.queue_depth", 8}});
  const TimedRun fits(behind_a_wait(7), config);
  EXPECT_EQ(fits.stalled(Pipe::s, Stall::queue_full), 0);
  EXPECT_EQ(fits.profile.cycles, load_cycles + 8 + 6 * 3 + 23);
  const TimedRun overflows(behind_a_wait(8), config);
  EXPECT_EQ(overflows.stalled(Pipe::s, Stall::queue_full), load_cycles + 8 - 10 * 2);
  EXPECT_EQ(overflows.profile.cycles, load_cycles + 8 + 2 + store_cycles);
}

TEST(Timing, CopiesShareTheirPortAndOverlapTheirLatency) {
  const std::string small_loads = loop(10, "copy.f32 a[128*i], x[128*i], count=128\n");
  expect_cycles({
      {load, load_cycles},
      {store, store_cycles},
      {store + drain + store, store_cycles + 1 + 64 + 70},
      {load + other_load, 32 + load_cycles},
      {store + "copy.f32 y[1024], c, count=1024", 64 + store_cycles},
      {small_loads, 9 * 20 + 4 + 500},
      {small_loads, 10 * 4 + 500, {{"dma.interval_cycles", 0}}},
  });
}

TEST(Timing, BurstsAreCutAtLinesAndRoundedUpToRequests) {
  const auto ten_bursts = [](std::uint64_t first_byte, std::uint64_t bytes) {
    return fmt::format("copy_pad.f32 a, x[{}], bursts=10, bytes={}, src_gap={}", first_byte / 4, bytes,
                       2048 - bytes);
  };
  expect_cycles({
      {ten_bursts(0, 4), 10 * 1 + 500},
      {ten_bursts(0, 128), 10 * 1 + 500},
      {ten_bursts(0, 132), 10 * 2 + 500},
      {ten_bursts(0, 260), 10 * 4 + 500},
      {ten_bursts(0, 512), 10 * 4 + 500},
      {ten_bursts(32, 512), 10 * (4 + 1) + 500},
      {ten_bursts(256, 512), 10 * (2 + 2) + 500},
      {ten_bursts(508, 8), 10 * (1 + 1) + 500},
      {ten_bursts(0, 4), 10 * 2 + 500, {{"dma.request_bytes", 256}}},
  });
}

TEST(Timing, L2KeepsTheLinesUsedLast) {
  struct Case {
    std::string program;
    std::uint64_t lines_read;
    std::uint64_t lines_written;
    std::uint64_t last_latency;
  };
  const auto read = [](int line, std::string_view option = "") {
    return fmt::format("{}copy.f32 a, x[{}], count=128{}\n", drain, 128 * line, option);
  };
  const std::string write = drain + "copy.f32 x, c, count=128\n";
  const std::string bypass = read(0, ", bypass_l2=true");
  const Case cases[]{
      {read(0), 1, 0, 500},
      {read(0) + read(0), 1, 0, 200},
      {read(0) + read(1) + read(0), 2, 0, 200},
      {read(0) + read(1) + read(2) + read(0), 4, 0, 500},
      {read(0) + read(1) + read(0) + read(2) + read(0), 3, 0, 200},
      {bypass + read(0), 2, 0, 500},
      {read(0) + bypass, 2, 0, 500},
      {write + read(0), 0, 0, 200},
      {write + read(1), 1, 0, 500},
      {write + read(1) + read(2), 2, 1, 500},
  };
  const MachineConfig two_lines = round_machine({{"l2.size_bytes", 1024}});
  for (const Case& test : cases) {
    SCOPED_TRACE(test.program);
    const Profile profile = TimedRun(test.program, two_lines).profile;
    const Profile before_last =
        TimedRun(test.program.substr(0, test.program.rfind("copy")), two_lines).profile;
    EXPECT_EQ(profile.bytes.hbm_read, 512 * test.lines_read);
    EXPECT_EQ(profile.bytes.hbm_written, 512 * test.lines_written);
    EXPECT_EQ(profile.cycles - before_last.cycles, 4 + test.last_latency);
  }
  expect_cycles({{load + drain + load, 2 * load_cycles + 1, {{"l2.size_bytes", 0}}}});
}

TEST(Timing, OffChipMemoryServesWholeLinesUnlessL2IsBypassed) {
  const Settings slow{{"hbm.gb_per_s", 8}};
  const Settings wasteful{{"hbm.gb_per_s", 8}, {"hbm.request_overhead_bytes", 80}};
  const std::string block = "copy.f32 a, x, count=8";
  expect_cycles({
      {block, 512 / 8 + 500, slow},
      {block + ", bypass_l2=true", 128 / 8 + 500, slow},
      {load, 8 * (512 + 80) / 8 + 500, wasteful},
      {block + ", bypass_l2=true", (128 + 80) / 8 + 500, wasteful},
      // The second burst misses one of its two lines and fetches both.
      {block + "\n" + drain + "copy.f32 a, x, count=256", (64 + 500) + 1 + (2 * 64 + 500), slow},
      {store, store_cycles, slow},
      // Six of its eight lines are pushed out again, at the price of two reads each.
      {store, 6 * 2 * 64 + 100, {{"hbm.gb_per_s", 8}, {"l2.size_bytes", 1024}}},
  });
}

TEST(Timing, CoresShareL2AndOffChipBandwidth) {
  const std::string own_part = "copy.f32 a, x[1024*core], count=1024\n";
  expect_cycles({
      {own_part, load_cycles, {}, 4},
      {own_part, load_cycles, {{"hbm.gb_per_s", 256}}, 2},
      {own_part, 4 * 4096 / 256 + 500, {{"hbm.gb_per_s", 256}}, 4},
      {own_part, 4 * 4096 / 128 + 500, {{"l2.gb_per_s", 128}}, 4},
      {own_part, 4 * 4096 / 128 + 500, {{"hbm.gb_per_s", 256}, {"clock_mhz", 2000}}, 4},
  });
  EXPECT_EQ(TimedRun(load, round_machine(), 4).profile.bytes.hbm_read, 4096);
}

TEST(Timing, ALongCopyLetsOthersInBetweenItsTurns) {
  // Off-chip memory needs 1024 cycles for the long load and 128 for the short one, which the add waits for.
  const std::string program =
      on_core(0, "copy.f32 a, x[8192], count=8192\n") + on_core(1, load + drain + loop(40, add));
  const std::uint64_t rest = 128 + 500 + 1 + 40 * add_cycles;
  expect_cycles({
      {program, 1024 + rest, {{"hbm.gb_per_s", 32}, {"dma.turn_bytes", 32768}}, 2},
      {program, 1024 / 4 + rest, {{"hbm.gb_per_s", 32}, {"dma.turn_bytes", 8192}}, 2},
      {load, load_cycles, {{"dma.turn_bytes", 512}}},
  });
}

TEST(Timing, ACoreBarrierDrainsThePipesAndWaitsForTheLastOfItsCores) {
  const std::string first_two = "sync_all cores=2\n";
  expect_cycles({
      {on_core(0, load) + on_core(1, store), load_cycles, {}, 2},
      {on_core(0, load) + "sync_all\n" + on_core(1, store), load_cycles + 1 + 400 + store_cycles, {}, 2},
      {on_core(1, load) + "sync_all\n" + on_core(0, store), load_cycles + 1 + 400 + store_cycles, {}, 3},
      {on_core(0, add + first_two) + on_core(1, first_two + store) + on_core(2, load),
       add_cycles + 1 + 400 + store_cycles,
       {},
       3},
  });
}

TEST(Timing, TheLaunchCostsMoreWithEachCore) {
  const MachineConfig config =
      round_machine({{"clock_mhz", 32}, {"launch.first_core_us", 2}, {"launch.further_core_us", 0.25}});
  EXPECT_DOUBLE_EQ(TimedRun(add, config).profile.time_us, 1 + 2);
  EXPECT_DOUBLE_EQ(TimedRun(add, config, 5).profile.time_us, 1 + 2 + 4 * 0.25);
}

}  // namespace
}  // namespace vusim::timed
