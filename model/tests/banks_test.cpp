#include "model/timing/banks.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <numeric>

#include "model/tests/dice.h"
#include "model/tests/naive_banks.h"

namespace vusim {
namespace {

/// Read/read, write/write, read/write.
using Conflicts = std::array<std::uint64_t, 3>;

/// Strides are in blocks, as in a program.
Footprint operand(std::uint64_t address, std::uint64_t repeats, std::uint64_t block_stride = 1,
                  std::uint64_t repeat_stride = 8, std::uint64_t bytes = repeat_bytes) {
  return {address,    repeats,   repeat_stride * block_bytes, block_stride * block_bytes, 4,
          {0, bytes}, {0, bytes}};
}

BankTiming timed(const Footprint& dst, const Footprint& src0, const Footprint& src1 = {}) {
  return Banks(MachineConfig{}).time({.dst = dst, .sources = {src0, src1}}, 1);
}

TEST(Banks, TwoReadsCollideInAGroup) {
  const auto block = [](std::uint64_t address) { return Footprint::of({address, block_bytes}); };
  EXPECT_EQ(timed({}, block(0x10020), block(0x20020)).conflicts, (Conflicts{1, 0, 0}));
  EXPECT_EQ(timed({}, block(0x10020), block(0x10000)).conflicts, (Conflicts{0, 0, 0}));
}

// The sixteenth repeat is read in the cycle in which the first is written.
TEST(Banks, AReadAndAWriteCollideInABank) {
  const auto block = [](std::uint64_t address) { return operand(address, 16, 1, 16, block_bytes); };
  const auto written = [](std::uint64_t address) { return Footprint::of({address, block_bytes}); };
  EXPECT_EQ(timed(written(0x10000), block(0x10020)).conflicts, (Conflicts{0, 0, 0}));
  EXPECT_EQ(timed(written(0x10E20), block(0x10020)).conflicts, (Conflicts{0, 0, 1}));
  EXPECT_EQ(timed(written(0x20020), block(0x10020)).conflicts, (Conflicts{0, 0, 0}));
}

TEST(Banks, ABlockStrideCostsHalfOfWhatItSharesWithTheGroups) {
  constexpr std::uint64_t repeats = 4;
  for (std::uint64_t stride = 1; stride <= 145; ++stride) {
    SCOPED_TRACE(stride);
    const std::uint64_t cycles = repeats * std::max<std::uint64_t>(1, std::gcd(stride, 16) / 2);
    const BankTiming read = timed({}, operand(0x1FE00, repeats, stride));
    EXPECT_EQ(read.reading, cycles);
    EXPECT_EQ(read.conflicts, (Conflicts{cycles - repeats, 0, 0}));
    const BankTiming written = timed(operand(0x1FE00, repeats, stride), {});
    EXPECT_EQ(written.writing, cycles);
    EXPECT_EQ(written.conflicts, (Conflicts{0, cycles - repeats, 0}));
  }
}

TEST(Banks, ContiguousSourcesAreFreeOfEachOtherOnlyHalfARowApart) {
  for (std::uint64_t distance = 0x4000; distance < 0x4400; distance += block_bytes) {
    EXPECT_EQ(timed({}, operand(0, 10), operand(distance, 10)).reading, distance % 512 == 256 ? 10 : 20)
        << distance;
  }
}

TEST(Banks, AStrideOfZeroFetchesOnce) {
  EXPECT_EQ(timed({}, operand(0, 10, 0)).reading, 10);
  EXPECT_EQ(timed({}, operand(0, 10, 16, 0)).reading, 8 + 9);
  EXPECT_EQ(timed(operand(0, 10, 16, 0), {}).writing, 8 * 10);
}

TEST(Banks, ABlockWithNoActiveLaneIsSkipped) {
  Footprint ends = operand(0, 1, 16);
  ends.last.lanes = LaneMask{1} << 63 | 1;
  EXPECT_EQ(timed({}, ends).reading, 2);
}

TEST(Banks, ThePublishedAddsTakeTheirMeasuredCycles) {
  struct Scenario {
    Footprint src0;
    std::uint64_t src1;
    std::uint64_t dst;
    std::uint64_t cycles;
    Conflicts conflicts;
  };
  const Footprint contiguous = operand(0, 64);
  const Scenario scenarios[]{
      {contiguous, 0x10100, 0x20000, 86, {0, 0, 0}},
      {contiguous, 0x4000, 0x10000, 150, {64, 0, 0}},
      {contiguous, 0x10000, 0x14100, 150, {64, 0, 0}},
      {contiguous, 0x10100, 0x4000, 86, {0, 0, 0}},
      {contiguous, 0x10100, 0x4020, 135, {0, 0, 49}},
      {contiguous, 0x10100, 0x10100, 86, {0, 0, 0}},
      {operand(0, 64, 0, 1), 0x10100, 0x10100, 129, {32, 0, 11}},
      {operand(0, 64, 0, 8), 0x10100, 0x10100, 86, {0, 0, 0}},
  };
  const MachineConfig config;
  for (const Scenario& scenario : scenarios) {
    SCOPED_TRACE(fmt::format("scenario {}", &scenario - scenarios + 1));
    const VectorWork work{.dst = operand(scenario.dst, 64),
                          .sources = {scenario.src0, operand(scenario.src1, 64)}};
    const BankTiming timing = Banks(config).time(work, 1);
    EXPECT_EQ(timing.total + config.vector_overhead_cycles, scenario.cycles);
    EXPECT_EQ(timing.conflicts, scenario.conflicts);
    EXPECT_EQ(NaiveBanks::time(config, work, 1).total, timing.total);
  }
}

MachineConfig random_geometry(Dice& dice) {
  if (dice.chance(30)) return {};
  MachineConfig config;
  config.ub_size_bytes = block_bytes * dice.one_of({dice.between(300, 1000), 2048, 6144, 8192});
  config.ub_bank_groups = dice.one_of({dice.between(1, 40), dice.between(1, 1024), 8, 16, 32, 64});
  config.ub_banks_per_group = dice.one_of({dice.between(1, 5), dice.between(1, 64)});
  config.ub_read_ports = dice.one_of({1, 1, 2, 3});
  config.ub_write_ports = dice.one_of({1, 1, 2, 3});
  config.ub_address_mapping = dice.chance(40) ? AddressMapping::xor_swizzle : AddressMapping::linear;
  config.vector_write_delay_cycles =
      dice.one_of({dice.between(1, 4), dice.between(1, 40), dice.between(1, 300)});
  return config;
}

Row random_row(Dice& dice, std::uint64_t lane_bytes, std::uint64_t lanes) {
  if (dice.chance(60)) return {0, lane_bytes * dice.one_of({lanes, lanes, dice.between(1, lanes)})};
  LaneMask mask = LaneMask{1} << dice.between(0, lanes - 1);
  for (std::uint64_t more = dice.between(0, 12); more > 0; --more)
    mask |= LaneMask{1} << dice.between(0, lanes - 1);
  return {mask == first_lanes(lanes_end(mask)) ? 0 : mask, lanes_end(mask) * lane_bytes};
}

Footprint random_shape(Dice& dice, std::uint64_t rows) {
  Footprint shape{.rows = rows, .lane_bytes = dice.one_of({2, 4, 8, 8})};
  const std::uint64_t kind = dice.between(0, 9);
  if (kind == 0) {  // a reduction's results, or packed bits: several rows to a block
    shape.body = shape.last = {0, dice.one_of({8, 16})};
    shape.row_stride = shape.body.bytes * dice.between(0, 5);
    return shape;
  }
  const std::uint64_t lanes = repeat_bytes / shape.lane_bytes / dice.one_of({1, 1, 1, 1, 2, 4});
  shape.body = shape.last = random_row(dice, shape.lane_bytes, lanes);
  if (kind == 1) {  // the bursts of a copy, which can be any length
    shape.rows = dice.between(1, 4);
    shape.body = shape.last = {0, shape.lane_bytes * dice.between(1, 400)};
  } else if (kind <= 3 && shape.body.lanes == 0) {  // a count's tail
    shape.last.bytes = shape.lane_bytes * dice.between(1, shape.body.bytes / shape.lane_bytes);
  }
  const bool contiguous = dice.chance(50);
  shape.block_stride = block_bytes * (contiguous ? 1 : dice.one_of({0, 1, 2, 8, 16, dice.between(0, 40)}));
  shape.row_stride = contiguous ? round_up(shape.body.bytes, block_bytes)
                                : block_bytes * dice.one_of({0, 1, 8, 16, dice.between(0, 70)});
  return shape;
}

/// Anywhere in the UB, and so now and then across two banks of a group; or close to an earlier operand.
Footprint random_operand(Dice& dice, const MachineConfig& config, std::uint64_t rows, std::uint64_t near) {
  Footprint footprint = random_shape(dice, rows);
  while (footprint.extent() > config.ub_size_bytes) footprint = random_shape(dice, dice.between(1, rows));
  const std::uint64_t highest = (config.ub_size_bytes - footprint.extent()) / block_bytes;
  const std::uint64_t block =
      dice.chance(40) ? near / block_bytes + dice.between(0, 20) : dice.between(0, highest);
  footprint.base = block_bytes * std::min(block, highest);
  return footprint;
}

VectorWork random_work(Dice& dice, const MachineConfig& config) {
  const std::uint64_t rows = dice.between(1, dice.one_of({3, 3, 20, 20, 40, 40, 70, 255}));
  VectorWork work;
  work.dst = random_operand(dice, config, rows, 0);
  for (std::uint64_t index = 0, sources = dice.between(0, 2); index < sources; ++index)
    work.sources[index] = random_operand(dice, config, rows, work.dst.base);
  if (dice.chance(15)) work.sources[dice.one_of({0, 2, 2})] = work.dst;
  if (dice.chance(8) && !work.sources[0].empty()) work.dst = {};
  return work;
}

std::string text_of(const MachineConfig& config, const VectorWork& work, std::uint64_t unit_cycles) {
  std::string text = fmt::format(
      "{} bytes in {} groups of {}, write delay {}, unit cycles {}; dst and sources:", config.ub_size_bytes,
      config.ub_bank_groups, config.ub_banks_per_group, config.vector_write_delay_cycles, unit_cycles);
  for (const Footprint& of : {work.dst, work.sources[0], work.sources[1], work.sources[2]}) {
    text += fmt::format("\n{{{}, {}, {}, {}, {}, {{{:#x}, {}}}, {{{:#x}, {}}}}}", of.base, of.rows,
                        of.row_stride, of.block_stride, of.lane_bytes, of.body.lanes, of.body.bytes,
                        of.last.lanes, of.last.bytes);
  }
  return text;
}

TEST(Banks, TheXorMappingSpreadsEveryPowerOfTwoStride) {
  const MachineConfig config{.ub_address_mapping = AddressMapping::xor_swizzle};
  for (std::uint64_t stride = 1; stride <= 512; stride *= 2) {
    const VectorWork work{
        .dst = {.rows = 1, .block_stride = stride * block_bytes, .last = {0, repeat_bytes}}};
    EXPECT_EQ(Banks(config).time(work, 1).writing, 1U) << stride;
  }
}

TEST(Banks, TallyEachAccessAndEachWait) {
  const std::vector<std::uint64_t> zeros(48);
  BankUse use{zeros, zeros, zeros};
  const VectorWork work{.dst = {.rows = 1, .block_stride = 16 * block_bytes, .last = {0, repeat_bytes}},
                        .sources = {Footprint::of({64 * 1024 + block_bytes, block_bytes})}};
  Banks(MachineConfig{}).time(work, 1, {&use, 2});
  EXPECT_EQ(use.writes[0], 2 * 8U);
  EXPECT_EQ(use.waits[0], 2 * 28U);
  EXPECT_EQ(use.reads[17], 2U);
}

TEST(Banks, AgreeWithACycleByCycleSimulation) {
  Conflicts cases_with{};
  std::uint64_t free_cases = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Dice dice(seed);
    const MachineConfig config = random_geometry(dice);
    Banks banks(config);  // one for several instructions, none of which may leave a trace in it
    for (int instruction = 0; instruction < 10; ++instruction) {
      const VectorWork work = random_work(dice, config);
      const std::uint64_t unit_cycles = dice.one_of({1, 1, 1, 2, dice.between(1, 26)});
      SCOPED_TRACE(text_of(config, work, unit_cycles));
      const BankTiming fast = banks.time(work, unit_cycles);
      const NaiveBanks::Timing naive = NaiveBanks::time(config, work, unit_cycles);
      ASSERT_EQ(std::tie(fast.reading, fast.writing, fast.total),
                std::tie(naive.reading, naive.writing, naive.total));
      ASSERT_EQ(std::reduce(fast.conflicts.begin(), fast.conflicts.end()),
                naive.total - naive.total_without_conflicts);

      const std::array happened{naive.read_read, naive.write_write, naive.read_write};
      for (std::size_t kind = 0; kind < happened.size(); ++kind) {
        ASSERT_TRUE(happened[kind] || fast.conflicts[kind] == 0) << conflict_names[kind];
        cases_with[kind] += fast.conflicts[kind] != 0;
      }
      free_cases += fast.conflicts == Conflicts{};
    }
  }
  EXPECT_GT(std::ranges::min(cases_with), 200);
  EXPECT_GT(free_cases, 200);
}

}  // namespace
}  // namespace vusim
