// The golden reference: the instruction set once more, plain and one lane at a time. It shares the operation
// table with the model and nothing else, so that their agreement means something.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "isa/instruction.h"

namespace vusim::golden {

struct Byte {
  std::uint8_t value = 0;
  std::uint8_t undefined = 0xFF;  ///< a 1 for each bit that holds no reliable value
};

/// A core's UB, or GM.
struct Space {
  bool gm = false;
  unsigned core = 0;
};

/// Neighbouring elements that one instruction wrote.
struct Written {
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;
  /// A float type only where the values were computed, so that NaNs and tolerances apply; moved bits and
  /// indices are given as unsigned integers.
  ElementType type = ElementType::u8;
};

struct Effect {
  Space space{};
  std::vector<Written> written{};
  std::optional<std::uint64_t> result{};  ///< of get_value or a register read, if defined
};

class Reference {
 public:
  Reference(Arch arch, unsigned cores, std::uint64_t ub_bytes, bool float_saturation);
  ~Reference();

  /// Adds undefined bytes to GM; ranges may overlap. Bytes outside every range read as undefined.
  void map_gm(std::uint64_t address, std::uint64_t size);
  /// The bytes of a range that lies within the UB or within one mapped range, to fill, compare or adopt.
  std::span<Byte> bytes(Space space, std::uint64_t address, std::uint64_t size);

  /// Executes a hardware instruction that the checker let through. The effect is valid until the next call.
  const Effect& execute(unsigned core, const Instruction& instruction);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vusim::golden
