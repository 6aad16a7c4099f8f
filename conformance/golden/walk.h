// Which lanes an instruction runs, and where each of them lies.
#pragma once

#include <cstdint>

#include "conformance/golden/registers.h"

namespace vusim::golden {

/// E and L, for elements of `bits` bits.
constexpr std::uint64_t lanes_per_block(unsigned bits) { return 8 * block_bytes / bits; }
constexpr std::uint64_t lanes_per_repeat(unsigned bits) { return 8 * repeat_bytes / bits; }

struct Lane {
  std::uint64_t r;       ///< the repeat
  std::uint64_t i;       ///< the lane within it
  std::uint64_t serial;  ///< r * L + i
};

struct Walk {
  std::uint64_t repeats = 0;
  std::uint64_t lanes = 0;  ///< of each repeat
  LaneMask mask = all_lanes;
  std::uint64_t total = ~std::uint64_t{0};  ///< no lane from this serial on is active

  /// As many repeats as `count` elements take.
  static constexpr Walk of_count(std::uint64_t count, std::uint64_t lanes) {
    return {count / lanes + (count % lanes != 0 ? 1 : 0), lanes, all_lanes, count};
  }

  constexpr Lane lane(std::uint64_t r, std::uint64_t i) const { return {r, i, r * lanes + i}; }
  /// A repeat longer than the mask is never a masked one.
  constexpr bool active(Lane lane) const {
    return lane.serial < total && (lane.i >= 128 || (mask >> lane.i & 1) != 0);
  }
  /// No later repeat has an active lane that the first lacks.
  constexpr bool ever_active(std::uint64_t i) const { return repeats > 0 && active(lane(0, i)); }
};

/// A negative count or length is no work.
constexpr std::uint64_t amount(std::int64_t field) { return field < 0 ? 0 : field; }

constexpr bool is_count_form(const Instruction& instruction) {
  return instruction.mask.form == MaskForm::count;
}

/// The usual walk, once the instruction's own mask option has reached the registers.
constexpr Walk masked_walk(const Instruction& instruction, const Registers& registers, std::uint64_t lanes) {
  if (is_count_form(instruction)) return Walk::of_count(amount(instruction.mask.value), lanes);
  if (registers.counter_mode) return Walk::of_count(registers.counter(), lanes);
  return {amount(instruction.repeat), lanes, registers.mask};
}

/// base + 32 * (r * rep + (i / E) * blk) + (i % E) * w, with the E and w of elements of `bits` bits.
constexpr Place strided(const Operand& operand, unsigned bits, Lane lane) {
  const Place gapless = packed(0, bits, lane.i);
  const std::uint64_t block =
      lane.r * operand.repeat_stride + gapless.address / block_bytes * operand.block_stride;
  return {operand.address + block_bytes * block + gapless.address % block_bytes, bits, gapless.first_bit};
}

}  // namespace vusim::golden
