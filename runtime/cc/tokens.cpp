#include "runtime/cc/tokens.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "toolchain/scanner.h"

namespace vusim::cc {

std::vector<Token> tokenise(std::string_view text) {
  std::vector<Token> tokens;
  while (const std::optional<SourceToken> token = take_token(text, preprocessed_cpp)) {
    if (token->kind != SourceToken::Kind::directive) tokens.push_back(token->text);
  }
  return tokens;
}

int nesting(Token token) {
  if (token == "(" || token == "[" || token == "{") return 1;
  return token == ")" || token == "]" || token == "}" ? -1 : 0;
}

bool is_name(Token token) {
  constexpr std::array<Token, 7> before_expressions{"return", "else",  "do", "co_return",
                                                    "if",     "while", "for"};
  return is_name_letter(token[0]) && std::isdigit(static_cast<unsigned char>(token[0])) == 0 &&
         std::ranges::count(before_expressions, token) == 0;
}

Tokens inside_brackets(Tokens tokens, std::size_t open) {
  std::size_t at = open;
  for (int depth = 0; at < tokens.size(); ++at) {
    depth += nesting(tokens[at]);
    if (depth <= 0) break;
  }
  return at > open ? tokens.subspan(open + 1, at - open - 1) : Tokens();
}

std::string on_one_line(Tokens tokens) {
  std::string text;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (i > 0 && tokens[i - 1].end() != tokens[i].begin()) text += ' ';
    text += tokens[i];
  }
  return text;
}

void Rewriter::replace(Tokens tokens, std::string_view with) {
  result_.append(rest_.begin(), tokens.front().begin()).append(with);
  for (std::size_t at = 1; at < tokens.size(); ++at) result_.append(tokens[at - 1].end(), tokens[at].begin());
  rest_ = {tokens.back().end(), rest_.end()};
}

std::optional<std::string> Rewriter::finish() && {
  if (result_.empty()) return std::nullopt;
  return std::move(result_.append(rest_));
}

}  // namespace vusim::cc
