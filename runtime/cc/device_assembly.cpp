#include "runtime/cc/device_assembly.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include "runtime/cc/tokens.h"

namespace vusim::cc {
namespace {

struct Translation {
  std::string_view instruction;  ///< without its blanks
  std::string_view intrinsic;    ///< that gives the operand's value
};

constexpr std::array<Translation, 3> translations{
    {{"MOV%0,SYS_CNT", "get_sys_cnt"}, {"MOV%0,PC", "get_pc"}, {"MOV%0,CTRL", "get_ctrl"}}};

bool names_device_register(Token constraint) { return is_any(constraint, {R"("l")", R"("=l")", R"("+l")"}); }

/// What a string literal holds, but for blanks and line ends.
std::string without_blanks(Token literal) {
  std::string text;
  for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
    if (literal[at] == '\\') {
      ++at;
    } else if (std::isspace(static_cast<unsigned char>(literal[at])) == 0) {
      text += literal[at];
    }
  }
  return text;
}

/// Takes what is within the statement's parentheses, and where its first operand's constraint stands.
std::string translated(Tokens statement, std::size_t constraint, std::size_t serial) {
  const auto* const known =
      std::ranges::find(translations, without_blanks(statement.front()), &Translation::instruction);
  if (known != translations.end() && constraint == 2)
    return fmt::format("({}) = ::{}()", on_one_line(inside_brackets(statement, constraint + 1)),
                       known->intrinsic);
  return fmt::format(
      R"(do {{ [[gnu::error("not supported by vusim: asm " {0})]] void vusim_asm_{1}(); vusim_asm_{1}(); }} while (false))",
      statement.front(), serial);
}

}  // namespace

std::optional<std::string> rewrite_device_assembly(std::string_view text) {
  if (text.find(R"(l")") == std::string_view::npos || text.find("asm") == std::string_view::npos)
    return std::nullopt;
  const std::vector<Token> tokens = tokenise(text);
  Rewriter rewriter(text);
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    if (!is_any(tokens[at], {"asm", "__asm", "__asm__"})) continue;
    const std::size_t open = tokens[at + 1] == "(" ? at + 1 : at + 2;  // past any `volatile`
    const Tokens statement = inside_brackets(tokens, open);
    const auto constraint = std::ranges::find_if(statement, names_device_register);
    if (constraint == statement.end()) continue;
    rewriter.replace(Tokens(tokens).subspan(at, open - at + statement.size() + 2),
                     translated(statement, constraint - statement.begin(), at));
  }
  return std::move(rewriter).finish();
}

}  // namespace vusim::cc
