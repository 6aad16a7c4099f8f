// CTRL, whose bits are modes that the model keeps apart.
#include <array>

#include "ascendc/context.h"
#include "ascendc/include/vusim/intrinsics/intrinsics.h"

namespace {

using vusim::Opcode;
using vusim::Saturation;
using vusim::ascendc::current_context;
using vusim::ascendc::saturates;

struct SaturationBit {
  unsigned bit;
  Saturation results;
  bool saturates_when_set;
};

constexpr std::array<SaturationBit, 3> saturation_bits{
    {{48, Saturation::floats, false}, {53, Saturation::integers, true}, {59, Saturation::casts, false}}};
constexpr unsigned counter_bit = 56;

bool is_set(std::uint64_t bits, unsigned nth) { return (bits >> nth & 1) != 0; }

std::uint64_t with_bit(std::uint64_t bits, unsigned nth, bool value) {
  return value ? sbitset1(bits, nth) : sbitset0(bits, nth);
}

bool in_counter_mode() { return current_context().core.registers().mask.counter; }

}  // namespace

std::int64_t get_ctrl() {
  std::uint64_t bits = with_bit(current_context().control_bits, counter_bit, in_counter_mode());
  for (const auto [bit, results, saturates_when_set] : saturation_bits)
    bits = with_bit(bits, bit, saturates(results) == saturates_when_set);
  return static_cast<std::int64_t>(bits);
}

void set_ctrl(std::uint64_t bits, vusim::ascendc::Caller caller) {
  current_context().control_bits = bits;
  if (is_set(bits, counter_bit) != in_counter_mode())
    caller.issue({.op = in_counter_mode() ? Opcode::set_mask_norm : Opcode::set_mask_count});
  for (const auto [bit, results, saturates_when_set] : saturation_bits) {
    const bool enable = is_set(bits, bit) == saturates_when_set;
    if (enable != saturates(results))
      caller.issue({.op = Opcode::set_saturation, .setting = {.saturation = results, .enable = enable}});
  }
}
