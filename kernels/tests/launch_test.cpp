// Random calls on the chip, each held to its operator's definition and to having no finding above a note.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>

#include "kernels/tests/calls.h"
#include "model/chip.h"

namespace vusim::kernels {
namespace {

using enum ElementType;
using Elements = std::vector<std::uint64_t>;

std::uint64_t between(std::uint64_t low, std::uint64_t high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

template <typename T>
T one_of(std::initializer_list<T> choices) {
  return choices.begin()[between(0, choices.size() - 1)];
}

/// Elements drawn from a few values, written as in a suite.
Tensor random_tensor(ElementType type, const Dimensions& shape, const std::vector<std::string>& values) {
  Elements choices;
  for (const std::string& value : values) choices.push_back(parse_element(type, value).value());
  std::mt19937 random(between(0, 1000));
  Elements elements(element_count(shape));
  for (std::uint64_t& element : elements) element = choices[random() % choices.size()];
  return tensor_of(type, shape, elements);
}

Call randomly_tiled(Call call, Arch arch) {
  call.config = config_for(arch);
  call.config.auto_sync = between(0, 1) == 1;
  call.cores = between(1, 9);
  call.buffers = one_of({1, 2, 2, 3, 8});
  if (between(0, 2) == 0) {
    call.config.ub_size_bytes = 1024 * between(32, 64);
    call.largest_tile = between(0, 1) == 1;
  } else {
    call.tile_bytes = between(1, 1500);
  }
  return call;
}

Arch any_arch() { return one_of({Arch::v2201, Arch::v2002}); }

struct Outcome {
  Elements output;
  std::string findings;  ///< those above a note
  std::uint64_t instructions = 0;
};

Outcome run(const Call& call) {
  const Plan plan = call.plan();
  Chip chip(call.config, plan.cores);
  std::vector<BufferId> inputs;
  for (const Tensor& input : call.inputs) {
    inputs.push_back(chip.allocate(call.op().inputs[inputs.size()], input.type, input.bytes.size()));
    chip.load(inputs.back(), input.bytes);
  }
  const BufferId id = launch(chip, call.op(), plan, inputs).at(0);
  chip.require_defined(id);

  Outcome outcome{.instructions = chip.instructions()};
  const Buffer& buffer = chip.buffers()[id];
  for (std::uint64_t index = 0; index < buffer.size / bytes_of(buffer.type); ++index) {
    outcome.output.push_back(load_element(buffer.type, chip.memory_of(id)->at(buffer.address), index));
  }
  for (const Finding& finding : chip.findings().all()) {
    if (finding.severity > Severity::note) outcome.findings += describe(finding);
  }
  return outcome;
}

void require_clean_run(const Call& call, const Elements& expected) {
  const Outcome outcome = run(call);
  RC_ASSERT(outcome.findings == "");
  RC_ASSERT(outcome.output == expected);
}

Tensor logical_input(const Dimensions& shape) {
  const ElementType type = one_of({boolean, s8, u8, f16, f32, s32});
  if (is_float(type))
    return random_tensor(type, shape, {"0", "-0.0", "0", "nan", "-inf", type == f16 ? "6e-8" : "1e-45"});
  if (type == s32) return random_tensor(type, shape, {"0", "0", "0", "1", "65536", "-2147483648"});
  Tensor bytes = random_tensor(u8, shape, {"0", "0", "0", "1", "2", "128"});
  bytes.type = type;
  return bytes;
}

bool truth_at(const Tensor& input, const Dimensions& output, std::uint64_t flat) {
  std::uint64_t index = 0;
  std::uint64_t stride = 1;
  auto outer = output.rbegin();
  for (auto extent = input.shape.rbegin(); extent != input.shape.rend(); ++extent, ++outer) {
    index += flat % *outer % *extent * stride;
    stride *= *extent;
    flat /= *outer;
  }
  const std::uint64_t bits = load_element(input.type, input.bytes.data(), index);
  return is_float(input.type) ? to_double(input.type, bits) != 0 : bits != 0;
}

Elements logical_result(const Call& call) {
  const std::string_view truth_table =
      std::map<std::string_view, std::string_view>{{"logical_and", "0001"},
                                                   {"logical_or", "0111"},
                                                   {"logical_xor", "0110"},
                                                   {"logical_not", "1100"}}[call.name];
  const Dimensions shape = call.plan().outputs[0].shape;
  Elements result(element_count(shape));
  for (std::uint64_t flat = 0; flat < result.size(); ++flat) {
    const bool x = truth_at(call.inputs.front(), shape, flat);
    const bool y = truth_at(call.inputs.back(), shape, flat);
    result[flat] = truth_table[2 * x + y] == '1';
  }
  return result;
}

Call random_logical_call() {
  Dimensions full;
  for (std::uint64_t rank = between(0, 8), room = 4000; full.size() < rank;) {
    const std::uint64_t extent = between(1, std::min(room, one_of<std::uint64_t>({3, 3, 70, 700})));
    full.insert(full.begin() + between(0, full.size()), extent);
    room /= extent;
  }
  Call call{one_of({"logical_and", "logical_or", "logical_xor", "logical_not"}), {}};
  while (call.inputs.size() < call.op().inputs.size()) {
    Dimensions shape(full.begin() + (between(0, 3) == 0 ? between(0, full.size()) : 0), full.end());
    for (std::uint64_t& extent : shape) extent = one_of<std::uint64_t>({extent, extent, 1});
    call.inputs.push_back(logical_input(shape));
  }
  return randomly_tiled(call, any_arch());
}

TEST(Launch, LogicalKernelsFollowTheirTruthTables) {
  EXPECT_TRUE(rc::check([] {
    const Call call = random_logical_call();
    require_clean_run(call, logical_result(call));
  }));
}

TEST(Launch, ShortRowsBroadcastInFarFewerInstructionsThanElements) {
  constexpr std::uint64_t rows = 30000;
  Elements column(rows);
  for (std::uint64_t row = 0; row < rows; ++row) column[row] = row % 7 % 2;
  const Call call{"logical_xor", {tensor_of(boolean, {rows, 1}, column), tensor_of(boolean, {3}, {1, 0, 0})}};
  const Outcome outcome = run(call);
  EXPECT_EQ(outcome.output, logical_result(call));
  EXPECT_LT(outcome.instructions, 3 * rows / 16);
}

TEST(Launch, PaddingFillsARaggedBlockWithZeros) {
  EXPECT_TRUE(rc::check([] {
    const ElementType type = one_of({f16, s16, u16, f32, s32, u32});
    const std::int64_t lanes = block_bytes / bytes_of(type);
    const std::uint64_t mode = between(0, 2);
    const bool right = between(0, 1) == 1;
    Elements x(between(0, 1200));
    std::iota(x.begin(), x.end(), 0x7b00);  // as f16, through the infinity and the NaNs

    Elements expected(x.size());
    for (std::int64_t index = 0; index < std::ssize(x); ++index) {
      const std::int64_t lane = index % lanes;
      const std::int64_t source =
          std::array{right ? lanes - 1 : 0, lanes - 1 - lane, lanes - lane - (right ? 2 : 0)}[mode];
      if (source >= 0 && source < lanes && index - lane + source < std::ssize(x))
        expected[index] = x[index - lane + source];
    }
    const Call call{"vector_padding",
                    {tensor_of(type, {x.size()}, x)},
                    {{"mode", std::to_string(mode)}, {"side", right ? "right" : "left"}}};
    require_clean_run(randomly_tiled(call, Arch::v2002), expected);
  }));
}

// Small whole numbers keep every f32 step but the division exact, and that one never crosses an integer.
TEST(Launch, HistogramsCountEverySampleInRangeOnce) {
  EXPECT_TRUE(rc::check([] {
    const ElementType type = one_of({f16, f32, s8, u8, s16, s32, s64});
    const std::uint64_t bins = between(1, one_of({20, 300, 12000}));
    std::vector<std::uint64_t> values(between(0, one_of({3, 1500})));
    std::mt19937 random(between(0, 1000));
    for (std::uint64_t& value : values) value = random() % 128;
    const std::uint64_t min = between(0, 60);
    const std::uint64_t max = one_of({min, between(min, 127)});

    const bool own_range = min == max && !values.empty();
    const std::uint64_t low = own_range ? std::ranges::min(values) : min;
    const std::uint64_t high = own_range ? std::ranges::max(values) : max;
    Elements expected(bins);
    for (const std::uint64_t value : values) {
      if (value < low || value > high) continue;
      ++expected[low == high ? bins / 2 : std::min((value - low) * bins / (high - low), bins - 1)];
    }

    const auto encode = [](ElementType as, Elements numbers) {
      for (std::uint64_t& number : numbers) number = *from_double(as, number);
      return numbers;
    };
    const ElementType y_type = one_of({s32, f32});
    const Call call{"histogram_v2",
                    {tensor_of(type, {values.size()}, encode(type, values)),
                     tensor_of(type, {}, encode(type, {min})), tensor_of(type, {1}, encode(type, {max}))},
                    {{"bins", std::to_string(bins)}, {"y_dtype", std::string(name_of(y_type))}}};
    require_clean_run(randomly_tiled(call, any_arch()), encode(y_type, expected));
  }));
}

TEST(Launch, AddSumsEveryPair) {
  EXPECT_TRUE(rc::check([] {
    const ElementType type = one_of({f16, f32, s16, s32});
    const Dimensions shape{between(0, 1200)};
    const Tensor x = random_tensor(type, shape, {"0", "1", "-2", "300"});
    const Tensor y = random_tensor(type, shape, {"10", "-20", "700"});
    const auto value = [&](const Tensor& tensor, std::uint64_t index) {
      const std::uint64_t bits = load_element(type, tensor.bytes.data(), index);
      return is_float(type) ? to_double(type, bits) : static_cast<double>(to_integer(type, bits));
    };
    Elements expected(shape[0]);
    for (std::uint64_t index = 0; index < expected.size(); ++index)
      expected[index] = *from_double(type, value(x, index) + value(y, index));
    require_clean_run(randomly_tiled({"add", {x, y}}, any_arch()), expected);
  }));
}

Dimensions any_matrix() {
  const std::uint64_t columns = between(1, one_of({9, 70, 600}));
  return {between(1, 1500 / columns), columns};
}

// Each row is its own constant, some of it masked, so every step is exact but the division.
TEST(Launch, SoftmaxSharesARowAmongItsLargestElements) {
  EXPECT_TRUE(rc::check([] {
    const ElementType type = one_of({f16, f32});
    const Dimensions shape = any_matrix();
    std::mt19937 random(between(0, 1000));
    Elements x;
    Elements expected;
    for (std::uint64_t row = 0; row < shape[0]; ++row) {
      std::vector<bool> kept(shape[1]);
      std::generate(kept.begin(), kept.end(), [&] { return random() % 2 == 0; });
      kept[random() % kept.size()] = true;
      const float share = 1.0F / static_cast<float>(std::ranges::count(kept, true));
      const double level = 200.0 * static_cast<double>(random() % 9) - 800;
      for (const bool keep : kept) {
        x.push_back(*from_double(type, keep ? level : -INFINITY));
        expected.push_back(*from_double(type, keep ? share : 0));
      }
    }
    require_clean_run(randomly_tiled({"softmax", {tensor_of(type, shape, x)}}, any_arch()), expected);
  }));
}

TEST(Launch, ShortRowsTakeFewerInstructionsThanThereAreRows) {
  constexpr std::uint64_t rows = 4000;
  Call call{"softmax", {tensor_of(f16, {rows, 10}, Elements(10 * rows))}};
  call.config = config_for(Arch::v2201);
  EXPECT_LT(run(call).instructions, rows / 4);
}

TEST(Launch, LayerNormGivesEachRowMeanZeroAndVarianceOne) {
  EXPECT_TRUE(rc::check([] {
    const ElementType type = one_of({f16, f32});
    Dimensions shape = any_matrix();
    ++shape[1];
    const Call call{"layer_norm",
                    {random_tensor(type, shape, {"1000", "1004", "1017", "990"}),
                     random_tensor(type, {shape[1]}, {"2"}), random_tensor(type, {shape[1]}, {"1"})}};
    const Outcome outcome = run(randomly_tiled(call, any_arch()));
    RC_ASSERT(outcome.findings == "");
    for (std::uint64_t row = 0; row < shape[0]; ++row) {
      double mean = 0;
      double variance = 0;
      bool constant = true;
      for (std::uint64_t index = row * shape[1]; index < (row + 1) * shape[1]; ++index) {
        const double normal = (to_double(type, outcome.output[index]) - 1) / 2;
        mean += normal / static_cast<double>(shape[1]);
        variance += normal * normal / static_cast<double>(shape[1]);
        const std::byte* x = call.inputs[0].bytes.data();
        constant = constant && load_element(type, x, index) == load_element(type, x, row * shape[1]);
      }
      // The worst that rounding every element to f16 can do.
      RC_ASSERT(std::abs(mean) < 0x1p-10);
      RC_ASSERT(std::abs(variance - (constant ? 0 : 1)) < 0x1p-9);
    }
  }));
}

TEST(Launch, NzHoldsEachStripOfColumnsWhole) {
  EXPECT_TRUE(rc::check([] {
    const ElementType type = one_of({f16, bf16, u16, f32, s32});
    const std::uint64_t width = block_bytes / bytes_of(type);
    const Dimensions shape = any_matrix();
    Elements x(element_count(shape));
    std::iota(x.begin(), x.end(), 0x7b00);

    Elements expected;
    for (std::uint64_t left = 0; left < shape[1]; left += width) {
      for (std::uint64_t row = 0; row < shape[0] || row % 16 != 0; ++row) {
        for (std::uint64_t column = left; column < left + width; ++column)
          expected.push_back(row < shape[0] && column < shape[1] ? x[row * shape[1] + column] : 0);
      }
    }
    const Call call{"nd_to_nz", {tensor_of(type, shape, x)}, {{"pad_blocks", std::to_string(between(0, 2))}}};
    require_clean_run(randomly_tiled(call, any_arch()), expected);
  }));
}

}  // namespace
}  // namespace vusim::kernels
