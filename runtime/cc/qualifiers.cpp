#include "runtime/cc/qualifiers.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "runtime/cc/kernels.h"

namespace vusim::cc {
namespace {

std::vector<Tokens> arguments_of_each(Token word, Tokens tokens) {
  std::vector<Tokens> found;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at] == word) found.push_back(inside_brackets(tokens, at + 1));
  }
  return found;
}

std::string kind_by_qualifier(Tokens head) {
  if (const std::vector<Tokens> mixes = arguments_of_each("__mix__", head); !mixes.empty())
    return fmt::format("::vusim::ascendc::mix_of<{}>()", on_one_line(mixes.front()));
  if (std::ranges::count(head, "__vector__") != 0)
    return "::vusim::ascendc::KernelKind{::vusim::ascendc::KernelType::vector_qualifier}";
  return std::ranges::count(head, "__cube__") != 0 ? "::vusim::ascendc::kind_of(KERNEL_TYPE_AIC_ONLY)" : "";
}

/// An expression; empty if no kind is stated. One for a tiling key comes before the default, which comes
/// before a qualifier, which comes before `elsewhere`.
std::string kind_of(const Kernel& kernel, Tokens elsewhere) {
  const std::vector<Tokens> defaults = arguments_of_each("__task_type__", kernel.body);
  std::string kind = defaults.empty() ? kind_by_qualifier(kernel.head) : on_one_line(defaults.front());
  if (kind.empty()) kind = on_one_line(elsewhere);
  for (const Tokens keyed : arguments_of_each("__keyed_task_type__", kernel.body))
    kind = fmt::format("{} : {}", on_one_line(keyed), kind.empty() ? "::vusim::ascendc::KernelKind{}" : kind);
  return kind;
}

/// The last default type that is stated in no kernel, such as in a function that they call.
Tokens type_stated_elsewhere(Tokens tokens, const std::vector<Kernel>& kernels) {
  Tokens last;
  for (const Tokens type : arguments_of_each("__task_type__", tokens)) {
    const auto holds_it = [&](const Kernel& kernel) {
      return type.data() >= kernel.body.data() && type.data() < kernel.body.data() + kernel.body.size();
    };
    if (std::ranges::none_of(kernels, holds_it)) last = type;
  }
  return last;
}

/// Empty unless the brackets that open at `open` hold qualifiers. No name or body follows a subscript.
std::string qualifiers_in_brackets(Tokens tokens, std::size_t open) {
  const Tokens inside = inside_brackets(tokens, open);
  const std::size_t next = open + inside.size() + 2;
  if (open == 0 || next >= tokens.size()) return "";
  const bool starts_declaration = is_any(tokens[open - 1], {";", "{", "}", ":"}) && tokens[next] != "{";
  const bool follows_parameters = tokens[open - 1] == ")" && tokens[next] == "{";
  if (!is_name(tokens[next]) && !follows_parameters && !(starts_declaration && tokens[next] != "("))
    return "";
  std::string spelt;
  for (const Token word : inside) {
    if (!is_any(word, {"aicore", "host", ","})) return "";
    if (word != ",") spelt += fmt::format(" __{}__ ", word);
  }
  return spelt;
}

}  // namespace

std::optional<std::string> rewrite_bracketed_qualifiers(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  if (!has("aicore]") && !has("[aicore") && !has("[host]")) return std::nullopt;
  const std::vector<Token> tokens = tokenise(text);
  Rewriter rewriter(text);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string spelt = tokens[at] == "[" ? qualifiers_in_brackets(tokens, at) : "";
    if (!spelt.empty())
      rewriter.replace(Tokens(tokens).subspan(at, inside_brackets(tokens, at).size() + 2), spelt);
  }
  return std::move(rewriter).finish();
}

std::optional<std::string> rewrite_host_overloads(std::string_view text) {
  if (text.find("get_block_") == std::string_view::npos) return std::nullopt;
  const std::vector<Token> tokens = tokenise(text);
  Rewriter rewriter(text);
  int depth = 0;
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    depth += nesting(tokens[at - 1]);
    if (depth != 0 || !is_any(tokens[at], {"get_block_idx", "get_block_num"}) || !is_name(tokens[at - 1]))
      continue;
    const std::size_t next = at + inside_brackets(tokens, at + 1).size() + 3;
    if (next < tokens.size() && tokens[next] == ";")
      rewriter.replace({&tokens[at], 1}, fmt::format("{}_on_host", tokens[at]));
  }
  return std::move(rewriter).finish();
}

std::optional<std::string> rewrite_kernel_kinds(std::string_view text) {
  if (text.find("__global__") == std::string_view::npos) return std::nullopt;
  const std::vector<Token> tokens = tokenise(text);
  std::vector<Kernel> kernels = kernels_in(tokens);
  std::erase_if(kernels, [](const Kernel& kernel) { return kernel.body.empty(); });

  const Tokens elsewhere = type_stated_elsewhere(tokens, kernels);
  std::map<const char*, std::string> insertions;
  std::set<Token> stating;
  for (const Kernel& kernel : kernels) {
    const std::string kind = kind_of(kernel, elsewhere);
    if (kind.empty()) continue;
    stating.insert(kernel.name);
    insertions[kernel.opening_brace().front().data() + 1] =
        fmt::format(" if (!::vusim::ascendc::enter_kernel({})) {{ return; }}", kind);
  }
  for (const Tokens function : arguments_of_each("__states_kind__", tokens)) {
    if (stating.contains(*(std::ranges::find(function, "<") - 1)))
      insertions[(function.data() - 2)->data()] = "|| true ";
  }
  if (insertions.empty()) return std::nullopt;

  std::string result;
  const char* copied = text.data();
  for (const auto& [place, insertion] : insertions)
    result.append(std::exchange(copied, place), place) += insertion;
  return result.append(copied, text.data() + text.size());
}

std::string without_qualifiers(std::string text) {
  const std::vector<Token> tokens = tokenise(text);
  for (std::size_t at = 0; at < tokens.size();) {
    std::size_t end = at;
    if (is_any(tokens[at],
               {"__gm__", "__ubuf__", "__global__", "__aicore__", "__host__", "__vector__", "__cube__"})) {
      end = at + 1;
    } else if (is_any(tokens[at], {"__mix__", "__task_type__", "__keyed_task_type__", "__states_kind__"})) {
      end = std::min(at + inside_brackets(tokens, at + 1).size() + 3, tokens.size());
    }
    for (const Token token : Tokens(tokens).subspan(at, end - at))
      std::fill_n(text.begin() + (token.data() - text.data()), token.size(), ' ');
    at = std::max(end, at + 1);
  }
  return text;
}

}  // namespace vusim::cc
