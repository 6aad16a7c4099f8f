#include "runtime/cc/ub_arrays.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "runtime/cc/tokens.h"

namespace vusim::cc {
namespace {

constexpr Token qualifier = "__ubuf__";

bool ends_statement(Token token) { return token == ";" || token == "{" || token == "}"; }

/// Just past the `[...][...]` that starts at `at`.
std::size_t past_extents(Tokens tokens, std::size_t at) {
  for (int depth = 0; at < tokens.size() && (depth > 0 || tokens[at] == "["); ++at)
    depth += nesting(tokens[at]);
  return at;
}

/// Takes what follows the qualifier, up to the semicolon. Gives nothing unless that declares arrays and no
/// more.
std::optional<std::string> as_references(Tokens declaration) {
  const auto in_type = [](Token token) {
    return is_name(token) || token == "::" || token == "<" || token == ">";
  };
  const auto extents =
      static_cast<std::size_t>(std::ranges::find_if_not(declaration, in_type) - declaration.begin());
  if (extents < 2) return std::nullopt;
  const std::string type = on_one_line(declaration.first(extents - 1));
  std::string references;
  for (std::size_t name = extents - 1; name < declaration.size();) {
    const std::size_t end = past_extents(declaration, name + 1);
    if (end == name + 1 || (end < declaration.size() && declaration[end] != ",")) return std::nullopt;
    references += fmt::format("auto& {0} = ::vusim::ascendc::ub_array<{1}{2}>(\"{0}\"); ", declaration[name],
                              type, on_one_line(declaration.subspan(name + 1, end - name - 1)));
    name = end + 1;
  }
  return references;
}

}  // namespace

std::optional<std::string> rewrite_ub_arrays(std::string_view text) {
  if (text.find(qualifier) == std::string_view::npos) return std::nullopt;
  const std::vector<Token> tokens = tokenise(text);
  Rewriter rewriter(text);
  for (auto word = tokens.begin(); (word = std::find(word, tokens.end(), qualifier)) != tokens.end();
       ++word) {
    const auto first = word != tokens.begin() && word[-1] == "static" ? word - 1 : word;
    const auto last = std::find_if(word, tokens.end(), ends_statement);
    if (first == tokens.begin() || !ends_statement(first[-1]) || last == tokens.end() || *last != ";")
      continue;
    const std::optional<std::string> references = as_references({word + 1, last});
    if (references) rewriter.replace({first, last + 1}, *references);
  }
  return std::move(rewriter).finish();
}

}  // namespace vusim::cc
