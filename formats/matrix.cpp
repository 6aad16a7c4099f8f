#include "formats/matrix.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/limits.h"
#include "isa/spelling.h"

namespace vusim {
namespace {

constexpr std::size_t longest_label_value = 40;

/// The variables that one item of a list sets, and all the items of that list.
using Row = std::vector<Variable>;
using Axis = std::vector<Row>;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

const std::string& variable_name(const Node& key) {
  if (!is_identifier(key.text())) key.fail_expecting("a variable's name, of letters, digits and '_'");
  return key.text();
}

std::span<const Node> rows_of(const Node& list) {
  if (list.items().empty()) list.fail("this list is empty, so the matrix has no combination");
  return list.items();
}

Axis axis_of_maps(const Node& list) {
  Axis axis;
  for (const Node& item : rows_of(list)) {
    Row& row = axis.emplace_back();
    for (const auto& [key, value] : item.entries()) row.push_back({variable_name(key), value, axis.size()});
  }
  return axis;
}

Axis axis_of_key(const Node::Entry& entry) {
  Axis axis;
  for (const Node& item : rows_of(entry.value)) {
    const bool is_group = item.is_map() && !item.entries().empty();
    Row& row = axis.emplace_back();
    row.push_back({variable_name(entry.key), item, axis.size(), is_group});
    if (!is_group) continue;
    for (const auto& [key, value] : item.entries()) row.push_back({key.text(), value, axis.size()});
  }
  return axis;
}

std::vector<Axis> read_axes(const Node& matrix) {
  if (matrix.is_list()) return {axis_of_maps(matrix)};
  if (!matrix.is_map()) matrix.fail_expecting("a map of lists, or a list of maps");
  std::vector<Axis> axes;
  for (const Node::Entry& entry : matrix.entries()) {
    if (entry.key.text() != "exclude") axes.push_back(axis_of_key(entry));
  }
  return axes;
}

std::vector<Row> product(const std::vector<Axis>& axes, const Node& matrix) {
  std::uint64_t count = 1;
  for (const Axis& axis : axes) {
    count *= axis.size();
    if (count > limits::suite_cases) {
      matrix.fail(fmt::format("the matrix has more than {} combinations, the limit", limits::suite_cases));
    }
  }
  std::vector<Row> rows(count);
  std::uint64_t run = count;
  for (const Axis& axis : axes) {
    run /= axis.size();
    for (std::uint64_t i = 0; i < count; ++i) {
      const Row& part = axis[i / run % axis.size()];
      rows[i].insert(rows[i].end(), part.begin(), part.end());
    }
  }
  return rows;
}

void add_once(std::vector<std::string_view>& names, std::string_view name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

void check_exclusion(const Node::Entry& wanted, const std::vector<Axis>& axes) {
  std::vector<std::string_view> names;
  std::vector<std::string> values;
  for (const Axis& axis : axes) {
    for (const Row& row : axis) {
      for (const Variable& variable : row) {
        add_once(names, variable.name);
        if (variable.name == wanted.key.text()) values.push_back(variable.value.compact_text());
      }
    }
  }
  if (values.empty()) wanted.key.fail(unknown_name("matrix key", wanted.key.text(), names));
  const std::string value = wanted.value.compact_text();
  if (std::ranges::find(values, value) != values.end()) return;
  std::vector<std::string_view> choices;
  for (const std::string& choice : values) add_once(choices, choice);
  wanted.value.fail(unknown_name("value of " + wanted.key.text(), value, choices));
}

bool matches(const Row& row, const Node& pattern) {
  return std::ranges::all_of(pattern.entries(), [&](const Node::Entry& wanted) {
    return std::ranges::any_of(row, [&](const Variable& variable) {
      return variable.name == wanted.key.text() &&
             variable.value.compact_text() == wanted.value.compact_text();
    });
  });
}

void exclude(std::vector<Row>& rows, const Node& patterns, const std::vector<Axis>& axes) {
  for (const Node& pattern : patterns.one_or_more()) {
    for (const Node::Entry& wanted : pattern.entries()) check_exclusion(wanted, axes);
    if (std::ranges::none_of(rows, [&](const Row& row) { return matches(row, pattern); })) {
      pattern.fail("no combination has these values together");
    }
  }
  for (const Node& pattern : patterns.one_or_more()) {
    std::erase_if(rows, [&](const Row& row) { return matches(row, pattern); });
  }
  if (rows.empty()) patterns.fail("this excludes every combination");
}

/// The `$name` or `$(name)` at `start`.
struct Reference {
  std::string_view name;
  std::size_t end;
};

Reference read_reference(const Node& scalar, std::size_t start) {
  const std::string_view text = scalar.text();
  const bool bracketed = text.substr(start).starts_with("$(");
  const std::size_t first = start + (bracketed ? 2 : 1);
  std::size_t last = first;
  while (last < text.size() && is_word_character(text[last])) ++last;
  const std::string_view name = text.substr(first, last - first);
  if (!is_identifier(name) || (bracketed && !text.substr(last).starts_with(')'))) {
    throw InputError(scalar.place_at(start), "expected $name or $(name); write $$ for a dollar sign");
  }
  return {name, bracketed ? last + 1 : last};
}

}  // namespace

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_word_character);
}

std::vector<Combination> expand_matrix(const Node& case_entry) {
  const Node* matrix = case_entry.find("matrix");
  const Node::Entry* exclusions = case_entry.find_entry("exclude");
  if (matrix == nullptr) {
    if (exclusions != nullptr) exclusions->key.fail("'exclude' needs a 'matrix'");
    return {Combination({})};
  }
  if (const Node::Entry* inner = matrix->is_map() ? matrix->find_entry("exclude") : nullptr) {
    if (exclusions != nullptr) exclusions->key.fail("'exclude' is given both here and in the matrix");
    exclusions = inner;
  }

  const std::vector<Axis> axes = read_axes(*matrix);
  if (axes.empty()) matrix->fail("the matrix has no key");
  std::vector<Row> rows = product(axes, *matrix);
  if (exclusions != nullptr) exclude(rows, exclusions->value, axes);

  std::vector<Combination> combinations;
  combinations.reserve(rows.size());
  for (Row& row : rows) combinations.emplace_back(std::move(row));
  return combinations;
}

Combination::Combination(std::vector<Variable> variables)
    : variables_(std::move(variables)), resolved_(variables_.size()) {}

Node Combination::substitute(const Node& node) {
  if (!node.has_dollar()) return node;
  if (node.is_scalar()) return substitute_text(node);
  if (node.is_list()) {
    std::vector<Node> items;
    items.reserve(node.items().size());
    for (const Node& item : node.items()) items.push_back(substitute(item));
    return Node::list(node.origin(), std::move(items));
  }
  std::vector<Node::Entry> entries;
  entries.reserve(node.entries().size());
  for (const auto& [key, value] : node.entries()) entries.push_back({substitute(key), substitute(value)});
  return Node::map(node.origin(), std::move(entries));
}

Node Combination::substitute_text(const Node& scalar) {
  const std::string& text = scalar.text();
  std::string result;
  std::vector<std::uint32_t> indices;
  for (std::size_t i = 0; i < text.size();) {
    if (text[i] != '$' || text[i + 1] == '$') {
      result += text[i];
      indices.push_back(i);
      i += text[i] == '$' ? 2 : 1;
      continue;
    }
    const auto [name, end] = read_reference(scalar, i);
    Node value = value_of(find_variable(name, scalar, i));
    if (i == 0 && end == text.size()) return value;
    if (!value.is_scalar()) {
      throw InputError(scalar.place_at(i),
                       fmt::format("${} is not a single value, so it cannot be part of a text", name));
    }
    if (result.size() + value.text().size() > limits::document_bytes) {
      scalar.fail(fmt::format("this text grows past the limit of {} MiB", limits::document_bytes >> 20));
    }
    result += value.text();
    indices.resize(result.size(), i);
    i = end;
  }
  indices.push_back(text.size());
  return scalar.rewritten(std::move(result), std::move(indices));
}

std::size_t Combination::find_variable(std::string_view name, const Node& user, std::size_t index) const {
  const auto fail = [&](std::string cause) { throw InputError(user.place_at(index), std::move(cause)); };
  const auto found = std::ranges::find(variables_, name, &Variable::name);
  if (variables_.empty()) {
    fail(fmt::format("${} needs a matrix, and the case has none; write $$ for a dollar sign", name));
  }
  if (found == variables_.end()) {
    std::vector<std::string_view> names;
    for (const Variable& variable : variables_) add_once(names, variable.name);
    fail(unknown_name("variable", name, names));
  }
  if (std::ranges::count(variables_, name, &Variable::name) > 1) {
    fail(fmt::format("${} is ambiguous: the matrix sets it more than once", name));
  }
  return found - variables_.begin();
}

Node Combination::value_of(std::size_t variable) {
  if (!resolved_[variable]) {
    const Variable& written = variables_[variable];
    if (std::ranges::find(resolving_, variable) != resolving_.end()) {
      written.value.fail(fmt::format("${} is defined in terms of itself", written.name));
    }
    if (resolving_.size() == limits::nesting) {
      written.value.fail(fmt::format("variables use each other more than {} deep", limits::nesting));
    }
    resolving_.push_back(variable);
    resolved_[variable] = substitute(written.value);
    resolving_.pop_back();
  }
  return *resolved_[variable];
}

std::string Combination::label() {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    if (variables_[i].is_group) continue;
    std::string value = value_of(i).compact_text();
    if (value.size() > longest_label_value || value.find('\n') != std::string::npos) {
      value = fmt::format("#{}", variables_[i].row);
    }
    parts.push_back(variables_[i].name + "=" + value);
  }
  return parts.empty() ? "" : fmt::format("[{}]", fmt::join(parts, ","));
}

}  // namespace vusim
