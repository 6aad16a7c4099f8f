#include "runtime/cc/gm_qualifier.h"

#include <fmt/format.h>

#include <vector>

#include "runtime/cc/tokens.h"

namespace vusim::cc {
namespace {

constexpr Token qualifier = "__gm__";

/// What stands for the qualifier, given the tokens after it; empty unless they are a type and a declared
/// name.
std::string_view attribute_before(Tokens rest) {
  unsigned names = 0;
  unsigned indirections = 0;
  for (std::size_t at = 0, angles = 0; at < rest.size(); ++at) {
    const Token token = rest[at];
    if (token == "<" || angles != 0) {
      if (is_any(token, {";", "{"})) break;
      angles += static_cast<int>(token == "<") - static_cast<int>(token == ">");
    } else if (token == "*" || token == "&") {
      ++indirections;
    } else if (is_name(token)) {
      names += is_any(token, {"const", "volatile", "typename", "struct", qualifier}) ||
                       (at > 0 && rest[at - 1] == "::")
                   ? 0
                   : 1;
    } else if (token != "::") {
      const bool declares =
          names >= 2 && is_name(rest[at - 1]) && is_any(token, {",", ")", "=", ";", "[", "{", "("});
      if (!declares || indirections > 1) break;
      return indirections == 1 ? "__attribute__((vusim_to_gm))" : "__attribute__((vusim_in_gm))";
    }
  }
  return {};
}

/// As in `struct Plain<__gm__ T> {`.
bool is_specialised_on(Tokens tokens, std::size_t at) {
  return at >= 3 && at + 3 < tokens.size() && is_any(tokens[at - 3], {"struct", "class"}) &&
         tokens[at - 1] == "<" && tokens[at + 2] == ">" && is_any(tokens[at + 3], {"{", ":"});
}

}  // namespace

std::optional<std::string> rewrite_gm_qualifiers(std::string_view text) {
  if (text.find(qualifier) == std::string_view::npos) return std::nullopt;
  const std::vector<Token> tokens = tokenise(text);
  Rewriter rewriter(text);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at] != qualifier) continue;
    if (is_specialised_on(tokens, at)) {
      rewriter.replace({&tokens[at + 1], 1}, fmt::format("::vusim::ascendc::InGm<{}>", tokens[at + 1]));
    } else if (const std::string_view attribute = attribute_before(Tokens(tokens).subspan(at + 1));
               !attribute.empty()) {
      rewriter.replace({&tokens[at], 1}, attribute);
    }
  }
  return std::move(rewriter).finish();
}

}  // namespace vusim::cc
