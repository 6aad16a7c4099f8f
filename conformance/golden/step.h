// One instruction on its way through one core.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "conformance/golden/walk.h"

namespace vusim::golden {

/// The type under which moved bits are reported.
ElementType unsigned_type(unsigned bits);

struct PendingWrite {
  Place place;
  Element element;
  ElementType type;
};

struct Step {
  const Instruction& instruction;
  Registers& registers;
  std::span<Byte> ub;
  GlobalMemory& gm;
  Effect& effect;
  /// A repeat reads all its inputs before it writes, so its writes wait here for end_repeat.
  std::vector<PendingWrite>& pending;

  const unsigned bits = bits_of(instruction.type);  ///< of a source element

  Walk masked_walk() const { return golden::masked_walk(instruction, registers, lanes_per_repeat(bits)); }
  /// Every lane of `repeat` repeats, whatever the mask.
  Walk whole_repeats() const { return {amount(instruction.repeat), lanes_per_repeat(bits)}; }

  Place place(const Operand& operand, unsigned width, Lane lane) const {
    return is_count_form(instruction) ? packed(operand.address, width, lane.serial)
                                      : strided(operand, width, lane);
  }
  Place place(const Operand& operand, Lane lane) const { return place(operand, bits, lane); }

  Element read(Place from) const { return load(ub, from); }
  Element read(const Operand& operand, Lane lane) const { return read(place(operand, lane)); }
  Element scalar() const { return Element::known(instruction.scalar & low_ones(bits)); }
  Element src1_or_scalar(Lane lane) const {
    return instruction.src1.present() ? read(instruction.src1, lane) : scalar();
  }

  void write(Place to, Element element, ElementType type) { pending.push_back({to, element, type}); }
  void write_bits(Place to, Element element) { write(to, element, unsigned_type(to.bits)); }
  void end_repeat();

  template <class Visit>
  void for_each_active_lane(const Walk& walk, Visit visit) {
    for (std::uint64_t r = 0; r < walk.repeats; ++r) {
      for (std::uint64_t i = 0; i < walk.lanes; ++i) {
        if (const Lane lane = walk.lane(r, i); walk.active(lane)) visit(lane);
      }
      end_repeat();
    }
  }

  /// Adds to the effect, as part of its last entry where it can.
  void report_written(std::uint64_t address, std::uint64_t bytes, ElementType type);
  /// Gives the scalar unit a result, if it is defined.
  void report_result(Element result);
};

}  // namespace vusim::golden
