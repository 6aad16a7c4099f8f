#include "rtl_bridge/mutate/tokens.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

namespace vusim::rtl {
namespace {

/// Each comes before those that it starts with.
constexpr auto long_symbols = std::to_array<std::string_view>(
    {"<<<=", ">>>=", "<<<", ">>>", "<<=", ">>=", "===", "!==", "==?", "!=?", "<<", ">>",
     "<=",   ">=",   "==",  "!=",  "&&",  "||",  "**",  "::",  "+:",  "-:",  "++", "--",
     "+=",   "-=",   "*=",  "/=",  "%=",  "&=",  "|=",  "^=",  "~&",  "~|",  "~^", "^~"});

bool is_digit(unsigned char letter) { return std::isdigit(letter) != 0; }
bool in_name(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_' || letter == '$'; }
bool is_base(char letter) { return std::string_view("bodhBODH").find(letter) != std::string_view::npos; }

std::size_t name_end(std::string_view text, std::size_t at) {
  while (at < text.size() && in_name(text[at])) ++at;
  return at;
}

std::size_t past(std::string_view text, std::string_view ending) {
  const std::size_t at = text.find(ending, 1);
  return at == std::string_view::npos ? text.size() : at + ending.size();
}

/// 0 if no number starts here.
std::size_t number_length(std::string_view text) {
  std::size_t at = is_digit(text[0]) ? name_end(text, 0) : 0;
  if (at != 0 && text.substr(at).starts_with('.')) return name_end(text, at + 1);
  const std::size_t quote = text.find_first_not_of(' ', at);
  if (quote >= text.size() - 1 || text[quote] != '\'' || !in_name(text[quote + 1])) return at;
  at = name_end(text, quote + 1);
  // Digits may stand apart from their base.
  if (at - quote <= 3 && is_base(text[at - 1]) && !is_base(text[at - 2]))
    at = name_end(text, std::min(text.find_first_not_of(' ', at), text.size()));
  return at;
}

std::size_t string_length(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return at + 1;
}

Token first_token(std::string_view text) {
  if (const std::size_t length = number_length(text)) return {Token::Kind::number, text.substr(0, length)};
  if (in_name(text[0])) return {Token::Kind::name, text.substr(0, name_end(text, 0))};
  if (text[0] == '\\') return {Token::Kind::name, text.substr(0, text.find_first_of(" \t\n"))};
  if (text[0] == '"') return {Token::Kind::other, text.substr(0, string_length(text))};
  const auto* symbol =
      std::ranges::find_if(long_symbols, [&](std::string_view each) { return text.starts_with(each); });
  return {Token::Kind::other, text.substr(0, symbol == long_symbols.end() ? 1 : symbol->size())};
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  constexpr std::string_view line_directive = "`line ";
  std::vector<Token> tokens;
  std::string_view file;
  std::uint32_t line = 1;
  while (!text.empty()) {
    std::string_view taken = text.substr(0, 1);
    if (text.starts_with("/*")) {
      taken = text.substr(0, past(text, "*/"));
    } else if (text[0] == '`' || text.starts_with("//")) {
      taken = text.substr(0, past(text, "\n"));
    } else if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
      const Token token = first_token(text);
      taken = token.text;
      tokens.push_back({token.kind, taken, file, line});
    }
    line += std::ranges::count(taken, '\n');
    if (taken.starts_with(line_directive)) {
      std::from_chars(taken.data() + line_directive.size(), taken.data() + taken.size(), line);
      const std::size_t start = taken.find('"') + 1;
      file = taken.substr(start, taken.rfind('"') - start);
    }
    text.remove_prefix(taken.size());
  }
  return tokens;
}

}  // namespace vusim::rtl
