// Preprocessed C++, cut up far enough to find the vendor's own syntax in it.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vusim::cc {

/// A word, a number, a literal or one mark of punctuation; `::` and `->` are one each.
using Token = std::string_view;
using Tokens = std::span<const Token>;

inline bool is_any(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// Leaves out line markers and pragmas, and any comments that the preprocessor was told to keep.
std::vector<Token> tokenise(std::string_view text);
/// 1 for an opening bracket, and -1 for a closing one.
int nesting(Token token);
/// A word, but for those that an expression may follow.
bool is_name(Token token);
/// What lies within the brackets that open at `open`.
Tokens inside_brackets(Tokens tokens, std::size_t open);
std::string on_one_line(Tokens tokens);

/// Copies a text with some of its tokens replaced, from first to last. Line ends and line markers stay.
class Rewriter {
 public:
  explicit Rewriter(std::string_view text) : rest_(text) {}

  void replace(Tokens tokens, std::string_view with);
  /// Gives nothing if nothing was replaced.
  std::optional<std::string> finish() &&;

 private:
  std::string result_;
  std::string_view rest_;
};

}  // namespace vusim::cc
