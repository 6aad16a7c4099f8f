#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>

#include "kernels/histogram/kernel.h"
#include "kernels/logical/kernel.h"
#include "kernels/tests/calls.h"

namespace vusim::kernels {
namespace {

using enum ElementType;
using testing::HasSubstr;
using Attrs = std::map<std::string, std::string>;

Tensor bound(ElementType type, std::string_view text) {
  return tensor_of(type, {1}, {*parse_element(type, text)});
}

Call logical(const Dimensions& x, const Dimensions& y) { return {"logical_and", {{boolean, x}, {f32, y}}}; }
Call padding(const Attrs& attrs = {}) { return {"vector_padding", {{f16, {3, 1000}}}, attrs}; }
Call histogram(const Attrs& attrs = {}, std::string_view min = "0", std::string_view max = "1",
               ElementType type = f32) {
  return {"histogram_v2", {{type, {100000}}, bound(type, min), bound(type, max)}, attrs};
}

Call with_input(Call call, std::size_t index, const Tensor& input) {
  call.inputs[index] = input;
  return call;
}
Call with_tiling(Call call, std::optional<std::uint64_t> tile_bytes,
                 std::optional<std::uint64_t> buffers = {}) {
  call.tile_bytes = tile_bytes;
  call.buffers = buffers;
  return call;
}
Call with_cores(Call call, unsigned cores) {
  call.cores = cores;
  return call;
}
Call with_ub(Call call, std::uint64_t bytes) {
  call.config.ub_size_bytes = bytes;
  return call;
}

/// Every tiling starts with its Schedule.
template <typename Tiling = Schedule>
Tiling tiling_of(const Call& call) {
  Tiling tiling;
  std::memcpy(&tiling, call.plan().tiling.data(), sizeof tiling);
  return tiling;
}

TEST(Operators, AreFoundByName) {
  for (const Operator& op : operators()) EXPECT_EQ(find_operator(op.name), &op);
  EXPECT_EQ(find_operator("logical_nand"), nullptr);
}

TEST(Inference, LogicalShapesBroadcast) {
  const std::vector<std::array<Dimensions, 3>> rows{
      {{{}, {}, {}}},
      {{{3, 4}, {}, {3, 4}}},
      {{{5}, {3, 4, 5}, {3, 4, 5}}},
      {{{4, 1, 6}, {7, 1, 5, 1}, {7, 4, 5, 6}}},
      {{{0, 1}, {1, 9}, {0, 9}}},
      {{{1ULL << 40, 1, 0}, {1ULL << 40, 0}, {1ULL << 40, 1ULL << 40, 0}}},
  };
  for (const auto& [x, y, expected] : rows) {
    const Output out = logical(x, y).plan().outputs.at(0);
    EXPECT_EQ(out.type, boolean);
    EXPECT_EQ(out.shape, expected);
  }
}

TEST(Inference, PaddingKeepsShapeAndType) {
  const Output y = padding().plan().outputs.at(0);
  EXPECT_EQ(y.type, f16);
  EXPECT_EQ(y.shape, (Dimensions{3, 1000}));
}

TEST(Inference, PaddingSpellingsAgree) {
  EXPECT_EQ(padding().plan().tiling, padding({{"mode", "edge"}, {"side", "false"}}).plan().tiling);
  const auto named = padding({{"mode", "reflect"}, {"side", "right"}}).plan().tiling;
  EXPECT_EQ(named, padding({{"mode", "2"}, {"side", "1"}}).plan().tiling);
  EXPECT_EQ(named, padding({{"mode", "Reflect"}, {"side", "True"}}).plan().tiling);
  EXPECT_NE(named, padding().plan().tiling);
}

TEST(Inference, HistogramDefaultsToAHundredIntegerBins) {
  const Plan plan = histogram().plan();
  EXPECT_EQ(plan.outputs.at(0).type, s32);
  EXPECT_EQ(plan.outputs.at(0).shape, Dimensions{100});
  EXPECT_THAT(plan.warnings, testing::IsEmpty());
}

TEST(Inference, HistogramOutputType) {
  const std::vector<std::tuple<std::string, ElementType, std::size_t>> rows{
      {"0", f32, 0},     {"f32", f32, 0}, {"DT_FLOAT", f32, 0}, {"3", s32, 0},
      {"int32", s32, 0}, {"9", s32, 1},   {"-1", s32, 1},       {"f16", s32, 1},
  };
  for (const auto& [text, type, warnings] : rows) {
    const Plan plan = histogram({{"y_dtype", text}}).plan();
    EXPECT_EQ(plan.outputs.at(0).type, type) << text;
    EXPECT_EQ(plan.warnings.size(), warnings) << text;
  }
}

TEST(Tiling, RoundsTilesDownToWholeUnitsButNotToNothing) {
  EXPECT_EQ(tiling_of(with_tiling(padding(), 1000)).tile_bytes, 960);
  EXPECT_EQ(tiling_of(with_tiling(padding(), 1)).tile_bytes, 64);
  EXPECT_EQ(tiling_of(with_tiling(logical({9}, {9}), 1100)).tile_bytes, 1024);
  EXPECT_EQ(tiling_of(with_tiling(logical({9}, {9}), 32)).tile_bytes, 512);
}

TEST(Tiling, DefaultsToTwoBuffersThatFitBelowTheScratchArea) {
  EXPECT_EQ(tiling_of(padding()).buffers, 2);
  EXPECT_EQ(tiling_of(padding()).tile_bytes, 16384);
  EXPECT_EQ(tiling_of(with_ub(padding(), 16384)).tile_bytes, 2048);
  EXPECT_EQ(tiling_of(with_tiling(with_ub(padding(), 16384), {}, 8)).tile_bytes, 512);
}

TEST(Tiling, TheLargestTileFitsAndOneUnitMoreDoesNot) {
  const Tensor matrix{f16, {100, 1000}};
  const Tensor row{f16, {1000}};
  const std::vector<std::pair<Call, std::uint64_t>> calls_and_units{
      {logical({9}, {9}), 512},
      {padding(), 64},
      {histogram({{"bins", "70000"}}), 64},
      {{"add", {matrix, matrix}}, 64},
      {{"softmax", {matrix}}, 64},
      {{"layer_norm", {matrix, row, row}}, 64},
      {{"nd_to_nz", {matrix}, {{"pad_blocks", "1"}}}, 512},
  };
  for (const auto& [call, unit] : calls_and_units) {
    for (const std::uint64_t ub : {16 * 1024, 256 * 1024}) {
      SCOPED_TRACE(call.name);
      Call largest = with_tiling(with_ub(call, ub), 1);
      largest.largest_tile = true;
      const std::uint64_t chosen = largest.plan().tile_bytes;
      EXPECT_EQ(with_tiling(with_ub(call, ub), chosen).plan().tile_bytes, chosen);
      EXPECT_THROW(with_tiling(with_ub(call, ub), chosen + unit).plan(), Refusal);
    }
  }
}

TEST(Inference, NzSplitsTheLastTwoAxesIntoFractals) {
  EXPECT_EQ((Call{"nd_to_nz", {{f16, {3, 17, 40}}}}.plan().outputs.at(0).shape),
            (Dimensions{3, 3, 2, 16, 16}));
  EXPECT_EQ((Call{"nd_to_nz", {{f32, {16, 40}}}}.plan().outputs.at(0).shape), (Dimensions{5, 1, 16, 8}));
}

TEST(Tiling, UsesNoMoreCoresThanRequestedPresentOrUseful) {
  EXPECT_EQ(with_cores(logical({10000}, {1}), 3).plan().cores, 3);
  EXPECT_EQ(with_cores(logical({10000}, {1}), 40).plan().cores, 8);
  EXPECT_EQ(with_cores(logical({129}, {1}), 8).plan().cores, 2);
  EXPECT_EQ(with_cores(logical({0}, {1}), 8).plan().cores, 1);
  EXPECT_EQ(with_cores(histogram({{"bins", "500000"}}), 8).plan().cores, 2);
}

TEST(Tiling, MergesNeighbouringAxesOfOneKind) {
  const Broadcast x =
      tiling_of<LogicalTiling>(logical({2, 3, 1, 1, 1, 6}, {3, 4, 1, 5, 6})).inputs[0].broadcast;
  ASSERT_EQ(x.rank, 3);
  EXPECT_THAT(
      std::span(x.axes).first(3),
      testing::ElementsAre(testing::FieldsAre(6, 6), testing::FieldsAre(20, 0), testing::FieldsAre(6, 1)));
}

TEST(Tiling, HistogramCountsInTheUbWhereTheyFit) {
  EXPECT_TRUE(tiling_of<HistogramTiling>(histogram({{"bins", "40000"}})).counts_in_ub);
  EXPECT_FALSE(tiling_of<HistogramTiling>(histogram({{"bins", "70000"}})).counts_in_ub);
  EXPECT_TRUE(tiling_of<HistogramTiling>(with_ub(histogram(), 16384)).counts_in_ub);
  EXPECT_FALSE(tiling_of<HistogramTiling>(with_tiling(with_ub(histogram(), 16384), 2048)).counts_in_ub);
}

TEST(Refusals, SayWhy) {
  Call on_910b = padding();
  on_910b.config = config_for(Arch::v2201);
  const std::vector<std::pair<Call, std::string>> rows{
      {logical({3, 4}, {5}), "x [3, 4] and y [5] do not broadcast"},
      {logical({0}, {2}), "do not broadcast"},
      {logical({1}, Dimensions(9, 1)), "y has rank 9"},
      {logical({1ULL << 32, 1}, {1ULL << 32}), "more than 2147483648 elements"},
      {with_input(logical({1}, {1}), 1, {s16, {1}}), "y has dtype s16"},
      {on_910b, "needs ascend310p"},
      {with_input(padding(), 0, {u8, {32}}), "x has dtype u8"},
      {padding({{"mode", "3"}}), "unknown mode '3'"},
      {padding({{"side", "rihgt"}}), "did you mean 'right'"},
      {histogram({}, "2", "1"), "min must not be above max"},
      {histogram({}, "9223372036854775807", "9223372036854775806", s64), "min must not be above max"},
      {histogram({}, "nan", "1"), "NaN"},
      {histogram({}, "0", "nan", f16), "NaN"},
      {histogram({}, "-inf", "inf"), "infinite"},
      {histogram({}, "0", "inf"), "infinite"},
      {histogram({{"bins", "0"}}), "bins is '0'"},
      {histogram({{"bins", "2.5"}}), "whole number"},
      {histogram({{"bins", "16777217"}}), "from 1 to 16777216"},
      {histogram({{"y_dtype", "flaot"}}), "y_dtype is 'flaot'"},
      {histogram({}, "0", "1", u16), "x has dtype u16"},
      {with_input(histogram(), 0, {f32, {1ULL << 31}}), "a count holds at most"},
      {with_input(histogram(), 1, bound(f16, "0")), "min has dtype f16 and x has dtype f32"},
      {with_input(histogram(), 2, tensor_of(f32, {2}, {0, 0})), "max has shape [2]"},
      {with_input(histogram(), 2, {f32, {1}}), "max has no contents"},
      {with_cores(padding(), 0), "cores is 0"},
      {with_tiling(padding(), 0), "tile_bytes is 0"},
      {with_tiling(padding(), ~0ULL), "a tile takes at most"},
      {with_tiling(padding(), 63552), "the largest tile that fits is 63488 bytes"},
      {with_tiling(padding(), {}, 0), "buffers is 0"},
      {with_tiling(padding(), {}, 9), "1 to 8 buffers"},
      {with_ub(logical({1}, {1}), 9216), "no tile is small enough"},
      {with_ub({"softmax", {{f32, {4, 100}}}}, 8704), "needs 768 bytes of UB, and 512 lie below"},
      {{"nd_to_nz", {{f16, {1ULL << 38, 1, 1}}}}, "more than a tensor can hold"},
  };
  for (const auto& [call, reason] : rows) {
    EXPECT_THAT([&] { call.plan(); }, testing::ThrowsMessage<Refusal>(HasSubstr(reason)));
  }
}

}  // namespace
}  // namespace vusim::kernels
