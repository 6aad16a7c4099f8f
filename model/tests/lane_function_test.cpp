#include "model/exec/lane_function.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <vector>

#include "isa/number.h"
#include "isa/operation.h"

namespace vusim {
namespace {

/// Every 16-bit pattern fits once, after every pair of special values.
constexpr std::size_t lanes = 65536 + 1024;

std::vector<std::uint64_t> special_values(ElementType type) {
  const std::uint64_t sign = 1ULL << (bits_of(type) - 1);
  std::vector<std::uint64_t> values{0, 1, sign - 1};
  for (const double value : {0.5, 1.0, 1.5, 2.5, 127.5, 255.5, 32767.5, 65504.0, 65520.0, 0x1p-14, 0x1p31,
                             3.4028234e38, HUGE_VAL}) {
    values.push_back(from_double(type, value).value_or(2));
  }
  for (std::size_t i = 0, count = values.size(); i < count; ++i) values.push_back(values[i] ^ sign);
  return values;
}

/// `stride` 1 and 32 run through the 32 special values so that two arrays meet in every pair.
std::vector<std::byte> operand(ElementType type, std::size_t stride, std::mt19937_64& random) {
  const std::vector<std::uint64_t> special = special_values(type);
  std::vector<std::byte> bytes(bytes_of(type, lanes));
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    std::uint64_t bits = stride == 1 && bits_of(type) <= 16 ? lane : random();
    // Random f32 patterns are mostly too large or too small to round in an interesting way.
    if (type == ElementType::f32 && lane % 2 == 0)
      bits = round_to_float(type, static_cast<std::int16_t>(bits) / 8.0);
    store_element(type, bytes.data(), lane, lane < 1024 ? special[lane / stride % special.size()] : bits);
  }
  return bytes;
}

struct Inputs {
  std::vector<std::byte> a, b, old_dst;
};

std::vector<std::byte> compute(LaneOperation operation, bool simd, const Inputs& inputs, bool with_b) {
  operation.simd = simd;
  std::vector<std::byte> dst = inputs.old_dst;
  find_lane_function(operation)(
      operation, {dst.data(), inputs.a.data(), with_b ? inputs.b.data() : nullptr, lanes, inputs.b.data()});
  return dst;
}

TEST(TunedAndPortable, AgreeBitForBit) {
  if (!host_has_avx2()) GTEST_SKIP() << "this host has only the portable code";
  std::mt19937_64 random(1);
  int tuned = 0;
  for (const Operation& op : operations) {
    if (op.family() != Family::elementwise && op.family() != Family::compare && op.family() != Family::select)
      continue;
    for (const Signature signature : signatures(op, Arch::v2201)) {
      const Inputs inputs{operand(signature.type, 1, random), operand(signature.type, 32, random),
                          operand(signature.dst_type, 3, random)};
      const std::vector<std::uint64_t> scalars = special_values(signature.type);
      for (unsigned trial = 0; trial < (op.family() == Family::compare ? 6U : 2U); ++trial) {
        const bool on = trial % 2 != 0;
        const LaneOperation operation{op.opcode,
                                      signature.type,
                                      signature.dst_type,
                                      signature.round,
                                      static_cast<CompareMode>(trial),
                                      {.half = on, .single = on, .integers = on, .casts = !on},
                                      false,
                                      true,
                                      3,
                                      scalars[random() % scalars.size()] & low_bits(bits_of(signature.type))};
        const bool with_b = op.shape->takes(Parameter::src1) || (op.opcode == Opcode::vsel && on);
        ASSERT_TRUE(compute(operation, true, inputs, with_b) == compute(operation, false, inputs, with_b))
            << op.mnemonic << '.' << name_of(signature.type) << '.' << name_of(signature.dst_type) << ' '
            << name_of(signature.round) << ", trial " << trial;
        tuned += find_avx2_function(operation) != nullptr ? 1 : 0;
      }
    }
  }
  EXPECT_GT(tuned, 0) << "the portable code was only compared with itself";
}

}  // namespace
}  // namespace vusim
