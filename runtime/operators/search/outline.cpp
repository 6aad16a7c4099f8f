#include "runtime/operators/search/outline.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <regex>
#include <span>
#include <string_view>

#include "io/files/file_bytes.h"
#include "toolchain/cache.h"
#include "toolchain/scanner.h"

namespace vusim::user {
namespace {

using Tokens = std::vector<std::string_view>;

bool has(std::span<const std::string_view> tokens, std::string_view word) {
  return std::ranges::find(tokens, word) != tokens.end();
}

std::string_view without_quotes(std::string_view token) {
  return token.size() > 1 && token.front() == '"' ? token.substr(1, token.size() - 2) : token;
}

/// Up to the first end of a line that no backslash continues.
std::string_view directive_at(std::string_view text) {
  std::size_t end = text.find('\n');
  while (end != std::string_view::npos && text[text.find_last_not_of('\r', end - 1)] == '\\')
    end = text.find('\n', end + 1);
  return text.substr(0, end);
}

/// Follows `#if` and its kin far enough to know the branches that only a CPU test compiles.
class TestBranches {
 public:
  void follow(std::string_view directive) {
    static const std::regex form(
        R"(#\s*(if|elif|else|endif)(?:(n)?def|\s*(!)?\s*defined)?[\s(]*((?:__CCE_KT_TEST__|ASCENDC_CPU_DEBUG)[\s)]*(?:/.*)?\s*$)?)");
    std::match_results<std::string_view::const_iterator> parts;
    if (!std::regex_search(directive.begin(), directive.end(), parts, form,
                           std::regex_constants::match_continuous))
      return;
    const bool is_negated = parts[2].matched || parts[3].matched;
    if (parts[1] == "if") {
      open_.push_back(!parts[4].matched ? For::both : is_negated ? For::device : For::test);
    } else if (!open_.empty() && parts[1] == "endif") {
      open_.pop_back();
    } else if (!open_.empty()) {
      open_.back() = open_.back() == For::device ? For::test : For::both;
    }
  }
  bool is_in_one() const { return std::ranges::count(open_, For::test) != 0; }

 private:
  enum class For : std::uint8_t { both, device, test };

  std::vector<For> open_;
};

std::vector<bool> template_parameters(const Tokens& tokens, std::size_t global) {
  std::size_t start = global;
  while (start != 0 && tokens[start] != "template" && tokens[start] != ";" && tokens[start] != "}") --start;
  std::vector<bool> types;
  if (tokens[start] != "template") return types;
  int depth = 0;
  for (std::size_t at = start + 1; at < global; ++at) {
    depth += tokens[at] == "<" ? 1 : tokens[at] == ">" ? -1 : 0;
    if (depth == 0) break;
    if (depth == 1 && (tokens[at] == "<" || tokens[at] == ","))
      types.push_back(tokens[at + 1] == "typename" || tokens[at + 1] == "class");
  }
  return types;
}

std::vector<FoundEntry> entries_in(const Tokens& tokens, const std::filesystem::path& file) {
  std::vector<FoundEntry> entries;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at] != "__global__" || (at != 0 && tokens[at - 1] == "define")) continue;
    // Qualifiers such as __mix__(0, 1) may stand between, and they all start with two underscores.
    std::size_t name = at + 1;
    while (name + 1 < tokens.size() && (tokens[name + 1] != "(" || tokens[name].starts_with("__"))) ++name;
    if (name + 1 < tokens.size())
      entries.push_back({file, std::string(tokens[name]), template_parameters(tokens, at)});
  }
  return entries;
}

std::vector<std::string> first_arguments(const Tokens& tokens, std::span<const std::string_view> macros) {
  std::vector<std::string> arguments;
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    if (has(macros, tokens[at])) arguments.emplace_back(without_quotes(tokens[at + 2]));
  }
  return arguments;
}

/// `head` is what stands before a brace. It may start with calls of macros, which need no semicolon.
std::optional<Definition> function_of(const Tokens& head) {
  for (std::size_t at = 0; at + 1 < head.size() && head[at] != "="; ++at) {
    const auto is_lower = [](unsigned char letter) { return std::islower(letter) != 0; };
    if (head[at + 1] != "(" || head[at].starts_with("__") || std::ranges::none_of(head[at], is_lower))
      continue;
    const std::size_t start = at != 0 && head[at - 1] == "~" ? at - 1 : at;
    const bool is_member = start >= 2 && head[start - 1] == "::";
    return Definition{std::string(head[is_member ? start - 2 : at]), std::string(head[at])};
  }
  return std::nullopt;
}

void find_definitions(const Tokens& code, Outline& outline) {
  enum class Scope : std::uint8_t { open, unnamed, body };
  std::vector<Scope> scopes{Scope::open};
  Tokens head;
  for (const std::string_view token : code) {
    if (token == "{") {
      const bool is_namespace = has(head, "namespace") || (!head.empty() && head.back() == "\"C\"");
      if (scopes.back() != Scope::body && is_namespace) {
        scopes.push_back(head.back() == "namespace" ? Scope::unnamed : scopes.back());
      } else {
        if (const auto function = scopes.back() != Scope::body ? function_of(head) : std::nullopt) {
          outline.definitions.insert(*function);
          if (scopes.back() == Scope::open && !has(head, "static") && !has(head, "inline"))
            outline.exported.insert(*function);
        }
        scopes.push_back(Scope::body);
      }
    } else if (token == "}" && scopes.size() > 1) {
      scopes.pop_back();
    } else if (token != ";") {
      head.push_back(token);
      continue;
    }
    head.clear();
  }
}

}  // namespace

Outline::Outline(const std::filesystem::path& file) {
  const std::string text = read_text(file);
  Tokens all;
  Tokens code;  // outside directives
  TestBranches test_branches;
  const char* directive_end = text.data();
  std::string_view rest = without_byte_order_mark(text);
  while (const std::optional<SourceToken> token = take_token(rest, written_cpp)) {
    const char* start = token->text.data();
    if (start >= directive_end && token->text == "#") {
      const std::string_view directive = directive_at(std::string_view(text).substr(start - text.data()));
      directive_end = start + directive.size();
      test_branches.follow(directive.substr(0, directive.find('\n')));
    }
    // An entry may be a template for its tests alone.
    if (token->text == "template" && test_branches.is_in_one()) continue;
    if (token->kind == SourceToken::Kind::name) names.emplace(token->text);
    if (start >= directive_end) {
      code.push_back(token->text);
    } else if (token->text == "include" || token->text == "__has_include") {
      const std::string_view line(start, directive_end);
      if (const std::size_t open = line.find_first_of("\"<") + 1; open != 0)
        includes.emplace_back(line.substr(open, line.find_first_of("\">", open) - open));
    }
    all.push_back(token->text);
  }

  constexpr std::array<std::string_view, 5> defining{"OP_ADD", "IMPL_OP", "IMPL_OP_INFERSHAPE",
                                                     "IMPL_OP_OPTILING", "DEVICE_IMPL_OP_OPTILING"};
  constexpr std::array<std::string_view, 4> serving{"REGISTER_TILING_DATA_CLASS", "REGISTER_TILING_TEMPLATE",
                                                    "REGISTER_OPS_TILING_TEMPLATE",
                                                    "REGISTER_TILING_TEMPLATE_WITH_SOCVERSION"};
  entries = entries_in(all, file);
  operators = first_arguments(all, defining);
  served = first_arguments(code, serving);
  find_definitions(code, *this);
}

}  // namespace vusim::user
