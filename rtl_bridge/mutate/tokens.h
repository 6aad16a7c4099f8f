#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace vusim::rtl {

struct Token {
  enum class Kind : std::uint8_t { name, number, other };

  Kind kind = Kind::other;
  std::string_view text{};
  std::string_view file{};
  std::uint32_t line = 0;
};

/// Of SystemVerilog as `verilator -E` prints it, without comments and directives. They point into the text.
std::vector<Token> tokenize(std::string_view text);

}  // namespace vusim::rtl
