// What an estimate reports beside its cycles, and what the timing-only keys may change.
#include <gmock/gmock.h>

#include <cmath>

#include "model/tests/timed_run.h"
#include "model/timing/bounds.h"

namespace vusim::timed {
namespace {

TEST(Profile, GivesMeansOfCyclesAndTotalsOfBytes) {
  const TimedRun run(on_core(0, load + drain + store + "vadd.f32 c, a, a[1024], repeat=10\n"),
                     round_machine(), 2);
  EXPECT_DOUBLE_EQ(run.busy(Pipe::mte2), load_cycles / 2.0);
  EXPECT_DOUBLE_EQ(run.busy(Pipe::mte3), store_cycles / 2.0);
  EXPECT_DOUBLE_EQ(run.busy(Pipe::v), (add_cycles + 10) / 2.0);
  EXPECT_THAT(run.profile.conflict_cycles, testing::ElementsAre(10 / 2, 0, 0));
  EXPECT_EQ(run.profile.bytes, (BytesMoved{.gm_to_ub = 4096,
                                           .ub_to_gm = 4096,
                                           .hbm_read = 4096,
                                           .vector_read = 2 * 2560,
                                           .vector_written = 2560}));
  EXPECT_DOUBLE_EQ(TimedRun(add + other_add).busy(Pipe::v), 10 + add_cycles);
}

TEST(Profile, BlamesEachStallOnItsCauseAlone) {
  struct Case {
    std::string program;
    Pipe pipe;
    Stall stall;
    double cycles;
    Settings settings{};
  };
  // A stall starts when its instruction could have: an add's ten repeats on, or at two cycles an issue.
  const Case cases[]{
      {load + flag("mte2, v"), Pipe::v, Stall::flag, load_cycles + 8 - 2 * 2},
      {add + add, Pipe::v, Stall::auto_sync, 22},
      {add + "vadd.f32 c[1024], a, b, mask=64", Pipe::v, Stall::mask_write, 22},
      {add + "pipe_barrier v\n" + add, Pipe::v, Stall::barrier, 22},
      {"sync_all", Pipe::s, Stall::core_barrier, 400, {{"sync.barrier_cycles", 0}}},
      {load, Pipe::mte2, Stall::shared_bandwidth, 4096.0 / 32 - 32, {{"hbm.gb_per_s", 32}}},
  };
  for (const Case& test : cases) {
    Profile expected;
    expected.stall_cycles[static_cast<unsigned>(test.pipe)][static_cast<unsigned>(test.stall)] = test.cycles;
    EXPECT_EQ(TimedRun(test.program, round_machine(test.settings)).profile.stall_cycles,
              expected.stall_cycles)
        << test.program;
  }
}

TEST(Profile, NamesTheBusiestResource) {
  const std::string loads = loop(50, "copy.f32 a, x, count=8192, bypass_l2=true\n");
  const std::tuple<std::string, Settings, Bound> cases[]{
      {load + drain + store, {}, Bound::latency},
      {loop(100, "get_value.f32 a[i]\n"), {}, Bound::scalar},
      {loop(20, "vadd.f32 c, a, b, repeat=100\n"), {}, Bound::vector},
      {loads, {}, Bound::mte2},
      {loop(50, store), {}, Bound::mte3},
      {loop(50, load), {{"l2.gb_per_s", 32}}, Bound::l2},
      {loads, {{"hbm.gb_per_s", 32}}, Bound::hbm},
  };
  for (const auto& [program, settings, bound] : cases) {
    SCOPED_TRACE(program);
    const Profile profile = TimedRun(program, round_machine(settings)).profile;
    EXPECT_EQ(name_of(profile.bound), name_of(bound));
    EXPECT_EQ(profile.scalar_dominated, bound == Bound::scalar);
    EXPECT_EQ(std::ranges::max(profile.utilisation) > 0.5, bound != Bound::latency);
    EXPECT_LE(std::ranges::max(profile.utilisation), 1);
  }
}

TEST(Profile, ListsTheTenCostliestLinesInOrder) {
  std::string program;
  for (int line = 1; line <= 12; ++line)
    program += fmt::format("vadd.f32 c, a, a[1024], mask=64, repeat={}\n", line);
  const std::vector<LineCost> lines = TimedRun(program, round_machine(), 2).profile.costliest_lines;
  ASSERT_EQ(lines.size(), 10);
  for (std::uint32_t rank = 0; rank < lines.size(); ++rank) {
    const std::uint32_t line = 12 - rank;
    EXPECT_EQ(lines[rank].line, line);
    EXPECT_EQ(std::tie(lines[rank].file, lines[rank].operation, lines[rank].pipe, lines[rank].instructions),
              std::tuple("program", "vadd", Pipe::v, 2));
    EXPECT_DOUBLE_EQ(lines[rank].busy_cycles, 2 * line + 22);
    EXPECT_DOUBLE_EQ(lines[rank].conflict_cycles, line);
  }
}

/// Every kind of work, one after another so that each counts, and with a race.
const std::string everything = loop(2, R"(
  copy.f32 a, x[4096*core], count=4096
  set_flag mte2, v, 0
  wait_flag mte2, v, 0
  loop 40 as k
    vadd.f32 c[64*k], a, b
  end
  vadd.f32 a[4104], a, b, count=4000
  vexp.f32 c, a, count=640
  vexp.f16 ch, ah, count=640
  vdiv.f16 ch, ah, bh, count=640
  vmla.f32 c, a, b, count=640
  vcadd.f32 c, a, count=640
  vcgadd.f32 c, a, count=640
  vcgadd.f16 ch, ah, count=640
  vgather.f32 c, a, offsets, count=640
  get_value.f32 c[0]
  loop 600 as k
    get_value.f32 x[16*k]
  end
  copy.f32 y[4096*core], c, count=4096
  pipe_barrier all
  copy.f32 y[4096*core], c, count=64
  pipe_barrier all
  loop 8 as k
    copy.f32 b[8*k], x[128*k], count=8
  end
  pipe_barrier all
  copy.f32 b, x[12288], count=4096, bypass_l2=true
  vabs.f32 c, b, count=64
  vabs.f32 c{blk=16}, a{blk=16}, mask=64
  vtranspose.f16 ch, ah
  vbitsort.f32 c, a, offsets
  vmrgsort4.f32 c, a, starts=[0, 32, 0, 0], lengths=[32, 32, 0, 0], valid=3
  set_atomic_none
  sync_all
)");

TEST(Timeline, KeepsEachLaneInOrderAndJoinsSetsToTheirWaits) {
  const TimedRun run(everything, round_machine(), 2);
  std::map<std::pair<unsigned, Pipe>, std::vector<std::pair<double, double>>> lanes;
  double last = 0;
  for (const Timeline::Slice& slice : run.timeline.slices) {
    EXPECT_LE(slice.begin, slice.end);
    EXPECT_LT(slice.line, run.chip.record().lines.size());
    lanes[{slice.core, slice.pipe}].emplace_back(slice.begin, slice.end);
    last = std::max(last, slice.end);
  }
  EXPECT_EQ(std::ceil(last), run.profile.cycles);
  EXPECT_EQ(lanes.size(), 2 * pipe_count);
  for (auto& [lane, spans] : lanes) {
    std::ranges::sort(spans);
    for (std::size_t i = 1; i < spans.size(); ++i)
      EXPECT_LE(spans[i - 1].second, spans[i].first) << name_of(lane.second);
  }

  std::uint64_t from_the_programs_flag = 0;
  for (const Timeline::Arrow& arrow : run.timeline.arrows) {
    const Timeline::Slice& set = run.timeline.slices.at(arrow.from);
    const Timeline::Slice& wait = run.timeline.slices.at(arrow.to);
    EXPECT_EQ(set.core, wait.core);
    EXPECT_LE(set.end + 8, wait.end);
    const auto line_of = [&](const Timeline::Slice& slice) {
      return run.chip.record().lines[slice.line].line;
    };
    from_the_programs_flag +=
        set.pipe == Pipe::mte2 && line_of(set) == 4 && wait.pipe == Pipe::v && line_of(wait) == 5;
  }
  EXPECT_EQ(from_the_programs_flag, 2 * 2);
  EXPECT_EQ(run.profile, estimate(run.chip.record(), round_machine()));
}

TEST(LowerBounds, CountTheRepeatsAndTheBytesAndNoRunBeatsThem) {
  const TimedRun run(load + drain + store + "vadd.f32 c{blk=2, rep=16}, a, b, repeat=10\n", round_machine());
  EXPECT_EQ(lower_bounds(run.chip.record(), round_machine()),
            (LowerBounds{.bandwidth_cycles = 4096.0 / 64, .compute_cycles = 10}));

  const TimedRun busy(everything, round_machine(), 2);
  for (const ConfigKey& key : config_keys()) {
    if (!key.timing_only) continue;
    for (const double value : {key.lowest, key.highest}) {
      const MachineConfig config = with(round_machine(), {{key.name, value}});
      EXPECT_LE(lower_bounds(busy.chip.record(), config).cycles(),
                estimate(busy.chip.record(), config).cycles)
          << key.name;
    }
  }
}

std::vector<std::byte> contents(Chip& chip) {
  std::vector<std::byte> bytes;
  for (BufferId id = 0; id < chip.buffers().size(); ++id) {
    const std::byte* first = chip.memory_of(id)->at(chip.buffers()[id].address);
    bytes.insert(bytes.end(), first, first + chip.buffers()[id].size);
  }
  return bytes;
}

TEST(TimingKeys, ChangeTheEstimateAndNothingElse) {
  // An L2 small enough to evict, and memory slow enough to wait for.
  const MachineConfig base = round_machine({{"l2.size_bytes", 48 * 1024}, {"hbm.gb_per_s", 64}});
  TimedRun original(everything, base, 2);
  ASSERT_THAT(original.reports(), testing::HasSubstr("pipe-race"));
  for (const ConfigKey& key : config_keys()) {
    if (!key.timing_only) continue;
    SCOPED_TRACE(key.name);
    bool matters = false;
    for (const double value : {key.lowest, key.highest}) {
      const MachineConfig config = with(base, {{key.name, value}});
      TimedRun fresh(everything, config, 2);
      EXPECT_EQ(fresh.chip.findings().all(), original.chip.findings().all());
      EXPECT_TRUE(contents(fresh.chip) == contents(original.chip));
      if (config.timing_enabled) {
        EXPECT_EQ(estimate(original.chip.record(), config), fresh.profile);
      }
      matters |= fresh.profile != original.profile;
    }
    EXPECT_TRUE(matters);
  }
}

}  // namespace
}  // namespace vusim::timed
