#include "ascendc/instrument/pointers.h"

#include "ascendc/instrument/kinds.h"

namespace vusim::instrument {
namespace {

/// The pointer from which the statement derives its result, or null.
tree source_of(const gimple* statement) {
  if (!is_gimple_assign(statement)) return NULL_TREE;
  tree operand = gimple_assign_rhs1(statement);
  const tree_code code = gimple_assign_rhs_code(statement);
  if (code == ADDR_EXPR) return pointer_of(TREE_OPERAND(operand, 0));
  const bool derives =
      code == POINTER_PLUS_EXPR || CONVERT_EXPR_CODE_P(code) || gimple_assign_single_p(statement);
  return derives && is_gimple_val(operand) && POINTER_TYPE_P(TREE_TYPE(operand)) ? operand : NULL_TREE;
}

/// The variable, member or function whose value the statement takes, or null.
tree supplier_of(const gimple* statement) {
  if (is_gimple_call(statement)) return gimple_call_fndecl(statement);
  if (!gimple_assign_single_p(statement)) return NULL_TREE;
  tree operand = gimple_assign_rhs1(statement);
  while (TREE_CODE(operand) == ARRAY_REF) operand = TREE_OPERAND(operand, 0);
  return TREE_CODE(operand) == COMPONENT_REF ? TREE_OPERAND(operand, 1) : operand;
}

}  // namespace

tree pointer_of(tree reference) {
  tree base = get_base_address(reference);
  return base != NULL_TREE && TREE_CODE(base) == MEM_REF ? TREE_OPERAND(base, 0) : NULL_TREE;
}

Pointers::Pointers(gimple_seq& body) : body_(body) {
  for (gimple_stmt_iterator at = gsi_start(body); !gsi_end_p(at); gsi_next(&at)) {
    tree result = gimple_get_lhs(gsi_stmt(at));
    if (result != NULL_TREE && POINTER_TYPE_P(TREE_TYPE(result)) && is_gimple_reg(result))
      definitions_[result].push_back(gsi_stmt(at));
  }
}

const std::vector<gimple*>& Pointers::definitions_of(tree pointer) const {
  static const std::vector<gimple*> none;
  const auto found = definitions_.find(pointer);
  return found != definitions_.end() ? found->second : none;
}

tree Pointers::base_of(tree pointer) {
  const std::vector<gimple*>& definitions = definitions_of(pointer);
  if (std::ranges::none_of(definitions, source_of)) return pointer;
  if (TREE_CODE(pointer) == SSA_NAME) return base_of(source_of(definitions.front()));
  if (const auto known = bases_.find(pointer); known != bases_.end()) return known->second;

  tree base = bases_[pointer] = create_tmp_var(ptr_type_node, "base");
  suppress_warning(base);
  if (TREE_CODE(pointer) == PARM_DECL) {
    gimple_stmt_iterator start = gsi_start(body_);
    gsi_insert_before(&start, gimple_build_assign(base, pointer), GSI_SAME_STMT);
  }
  for (gimple* definition : definitions) {
    tree source = source_of(definition);
    gimple* const keep =
        gimple_build_assign(base, unshare_expr(source != NULL_TREE ? base_of(source) : pointer));
    gimple_stmt_iterator at = gsi_for_stmt(definition, &body_);
    gsi_insert_after(&at, keep, GSI_SAME_STMT);
  }
  return base;
}

template <class Test>
bool Pointers::any_ancestor(tree pointer, Test test, std::unordered_set<tree>& seen) const {
  if (!seen.insert(pointer).second) return false;
  return test(pointer) || std::ranges::any_of(definitions_of(pointer), [&](const gimple* definition) {
           tree source = source_of(definition);
           if (source != NULL_TREE) return any_ancestor(source, test, seen);
           return supplier_of(definition) != NULL_TREE && test(supplier_of(definition));
         });
}

bool Pointers::is_declared_gm(tree pointer) const {
  std::unordered_set<tree> seen;
  return any_ancestor(pointer, [](tree each) { return has_attribute(each, points_to_gm); }, seen);
}

bool Pointers::comes_from_parameter(tree pointer) const {
  std::unordered_set<tree> seen;
  return any_ancestor(
      pointer,
      [](tree each) {
        return TREE_CODE(each) == PARM_DECL && POINTER_TYPE_P(TREE_TYPE(each)) &&
               content_of(TREE_TYPE(TREE_TYPE(each))) == Content::data;
      },
      seen);
}

}  // namespace vusim::instrument
