#include "ascendc/instrument/narrowing.h"

#include "ascendc/instrument/hooks.h"
#include "ascendc/instrument/kinds.h"

namespace vusim::instrument {
namespace {

/// A variable, member, parameter or function's result, by its DECL_UID; or a mark, by a number above those.
using Node = std::uint64_t;
using Edges = std::unordered_map<Node, std::vector<Node>>;

Edges forwards;
Edges backwards;
std::unordered_set<Node> narrowings;
std::unordered_set<Node> counts;

Node new_mark() {
  static Node latest = Node{1} << 32;
  return ++latest;
}

void connect(Node from, Node to) {
  forwards[from].push_back(to);
  backwards[to].push_back(from);
}

bool leads_to(Node start, const Edges& edges, const std::unordered_set<Node>& goals) {
  std::unordered_set<Node> seen{start};
  for (std::vector<Node> open{start}; !open.empty();) {
    const Node node = open.back();
    open.pop_back();
    if (goals.contains(node)) return true;
    const auto found = edges.find(node);
    if (found == edges.end()) continue;
    std::ranges::copy_if(found->second, std::back_inserter(open),
                         [&](Node next) { return seen.insert(next).second; });
  }
  return false;
}

bool is_short(tree type) { return TREE_CODE(type) == INTEGER_TYPE && TYPE_PRECISION(type) <= 16; }

/// `value` is passed through the hook, with `argument` beside it. The mark's number follows as no more than a
/// label.
void mark(tree& value, Hook hook, std::uint64_t argument, Node label, location_t place) {
  const expanded_location where = expand_location(place);
  const std::uint64_t site = static_cast<std::uint32_t>(where.line) | label << 32;
  tree call = build_call_expr_loc(
      place, declaration_of(hook), 4, fold_convert(uint64_type_node, value), number(argument),
      fold_convert(ptr_type_node, text_constant(where.file != nullptr ? where.file : "")), number(site));
  value = build1(NOP_EXPR, TREE_TYPE(value), call);
}

/// Notes that the expression's value goes to `target`. Says whether it may have been cut short on the way.
bool follow(tree& expression, Node target, location_t place) {
  if (expression == NULL_TREE || TREE_TYPE(expression) == NULL_TREE ||
      TREE_CODE(TREE_TYPE(expression)) != INTEGER_TYPE || TREE_CONSTANT(expression))
    return false;
  const tree_code code = TREE_CODE(expression);
  if (CONVERT_EXPR_CODE_P(code) || code == NON_LVALUE_EXPR || code == VIEW_CONVERT_EXPR ||
      code == CLEANUP_POINT_EXPR) {
    tree& operand = TREE_OPERAND(expression, 0);
    tree type = TREE_TYPE(expression);
    const bool narrows = is_short(type) && TREE_CODE(TREE_TYPE(operand)) == INTEGER_TYPE &&
                         TYPE_PRECISION(TREE_TYPE(operand)) > TYPE_PRECISION(type);
    if (!narrows) return follow(operand, target, place);
    const Node label = new_mark();
    narrowings.insert(label);
    connect(label, target);
    mark(operand, Hook::narrow, tree_to_uhwi(TYPE_MAX_VALUE(type)), label, place);
    return true;
  }
  if (code == COND_EXPR) {
    const bool first = follow(TREE_OPERAND(expression, 1), target, place);
    return follow(TREE_OPERAND(expression, 2), target, place) || first;
  }
  tree source = code == COMPONENT_REF ? TREE_OPERAND(expression, 1)
                : code == CALL_EXPR   ? get_callee_fndecl(expression)
                                      : expression;
  if (source == NULL_TREE || !DECL_P(source)) return false;
  connect(DECL_UID(source), target);
  return true;
}

bool is_count(tree parameter) {
  std::string name(name_of(parameter));
  std::ranges::transform(name, name.begin(), [](char letter) { return TOLOWER(letter); });
  const auto has = [&](std::string_view word) { return name.find(word) != std::string::npos; };
  return (has("repeat") || has("count")) && !has("stride");
}

void follow_arguments(tree call, location_t place) {
  tree callee = get_callee_fndecl(call);
  if (callee == NULL_TREE) return;
  const bool is_api = author_of(callee) == Author::api;
  tree parameter = DECL_ARGUMENTS(callee);
  for (int nth = 0; nth < call_expr_nargs(call) && parameter != NULL_TREE;
       ++nth, parameter = DECL_CHAIN(parameter)) {
    tree& argument = CALL_EXPR_ARG(call, nth);
    if (!is_api) {
      // A template's parameters are made anew when it is instantiated, so they go by their function.
      follow(argument, Node{DECL_UID(callee)} | Node{nth + 1U} << 48, place);
    } else if (const Node label = new_mark(); is_count(parameter) && follow(argument, label, place)) {
      counts.insert(label);
      mark(argument, Hook::count_with, 0, label, place);
    }
  }
}

tree visit(tree* node, int* /*descend*/, void* data) {
  location_t& place = *static_cast<location_t*>(data);
  if (EXPR_HAS_LOCATION(*node)) place = EXPR_LOCATION(*node);
  const tree_code code = TREE_CODE(*node);
  if (code == CALL_EXPR) follow_arguments(*node, place);
  if (code == DECL_EXPR && VAR_P(DECL_EXPR_DECL(*node)) && !TREE_STATIC(DECL_EXPR_DECL(*node)))
    follow(DECL_INITIAL(DECL_EXPR_DECL(*node)), DECL_UID(DECL_EXPR_DECL(*node)), place);
  if (code != INIT_EXPR && code != MODIFY_EXPR) return NULL_TREE;
  tree target = tree_strip_any_location_wrapper(TREE_OPERAND(*node, 0));
  if (TREE_CODE(target) == COMPONENT_REF) target = TREE_OPERAND(target, 1);
  if (TREE_CODE(target) == RESULT_DECL) target = DECL_CONTEXT(target);
  if (target != NULL_TREE && DECL_P(target)) follow(TREE_OPERAND(*node, 1), DECL_UID(target), place);
  return NULL_TREE;
}

bool is_idle_mark(const gimple* statement) {
  tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
  if (callee != declaration_of(Hook::narrow) && callee != declaration_of(Hook::count_with)) return false;
  const Node label = Node{1} << 32 | tree_to_uhwi(gimple_call_arg(statement, 3)) >> 32;
  return narrowings.contains(label) ? !leads_to(label, forwards, counts)
                                    : !leads_to(label, backwards, narrowings);
}

}  // namespace

void mark_narrowings(tree function) {
  if (author_of(function) != Author::user) return;
  Node nth = 0;
  for (tree parameter = DECL_ARGUMENTS(function); parameter != NULL_TREE; parameter = DECL_CHAIN(parameter))
    connect(Node{DECL_UID(function)} | ++nth << 48, DECL_UID(parameter));
  location_t place = DECL_SOURCE_LOCATION(function);
  walk_tree_without_duplicates(&DECL_SAVED_TREE(function), visit, &place);
}

void drop_idle_marks(tree function) {
  gimple_seq body = gimple_body(function);
  for (gimple_stmt_iterator at = gsi_start(body); !gsi_end_p(at); gsi_next(&at)) {
    const gimple* const statement = gsi_stmt(at);
    if (!is_idle_mark(statement)) continue;
    tree result = gimple_call_lhs(statement);
    gsi_replace(
        &at,
        result != NULL_TREE ? gimple_build_assign(result, gimple_call_arg(statement, 0)) : gimple_build_nop(),
        false);
  }
  gimple_set_body(function, body);
}

}  // namespace vusim::instrument
