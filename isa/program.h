// A program: instructions in loops, with offsets that may depend on the loop counters and the core's number.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "isa/buffer.h"
#include "isa/instruction.h"

namespace vusim {

/// `factor` times a variable: 0 is the core's number, and n the counter of the loop at depth n.
struct Term {
  unsigned variable = 0;
  std::int64_t factor = 0;

  bool operator==(const Term&) const = default;
};

/// Where an instruction's scalar comes from when it issues.
enum class ScalarSource : std::uint8_t { literal, result, core };

struct Statement {
  enum class Kind : std::uint8_t { instruction, loop, on_core, end };

  Kind kind = Kind::instruction;
  Instruction instruction{};                   ///< as it is when every variable is 0; every kind has its site
  std::array<std::vector<Term>, 4> offsets{};  ///< by Role, in bytes
  ScalarSource scalar_source = ScalarSource::literal;
  std::uint64_t number = 0;  ///< a loop's trip count, or on_core's core
  std::string counter{};     ///< a loop's name for its counter, if any
  std::size_t partner = 0;   ///< the index of a block's `end`, and of an end's opening statement
};

struct Program {
  std::vector<Statement> statements;
  std::shared_ptr<const std::string> file;  ///< what the statements' sites point into
  std::uint32_t first_line = 1;             ///< the line of `file` on which the program's text starts
};

/// One core's place in a program.
class ProgramCursor {
 public:
  ProgramCursor(const Program& program, unsigned core);

  /// The next instruction, valid until the next call, or null at the end. `result` is what the latest
  /// instruction that gives a value gave.
  const Instruction* next(std::uint64_t result);

 private:
  void enter_or_leave_block(const Statement& statement);

  const Program* program_;
  std::size_t position_ = 0;
  std::vector<std::uint64_t> variables_;
  Instruction current_;
};

}  // namespace vusim
