#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "isa/buffer.h"
#include "isa/program.h"

namespace vusim {

/// `line` and `column` count from 1 within the program's text; what() is the cause alone.
struct AssemblyError : std::runtime_error {
  AssemblyError(std::uint32_t at_line, std::uint32_t at_column, const std::string& cause)
      : std::runtime_error(cause), line(at_line), column(at_column) {}

  std::uint32_t line;
  std::uint32_t column;
};

/// Throws AssemblyError for text that is not a program. A program that breaks a hardware rule assembles:
/// that is for the checker to find. `file` and `first_line` say where the text came from.
Program assemble(std::string_view text, std::span<const Buffer> buffers, std::string file = "program",
                 std::uint32_t first_line = 1);

}  // namespace vusim
