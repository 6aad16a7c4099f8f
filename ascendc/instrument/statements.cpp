#include "ascendc/instrument/statements.h"

namespace vusim::instrument {

tree Statements::value(tree expression) {
  gimple_seq steps = nullptr;
  tree result = force_gimple_operand(unshare_expr(expression), &steps, true, NULL_TREE);
  gimple_seq_add_seq(&sequence_, steps);
  return result;
}

void Statements::assign(tree to, tree from) {
  add(gimple_build_assign(unshare_expr(to), unshare_expr(from)));
}

tree Statements::call(Hook hook, const std::vector<tree>& arguments) {
  tree function = declaration_of(hook);
  auto_vec<tree> values;
  tree parameter = TYPE_ARG_TYPES(TREE_TYPE(function));
  for (tree argument : arguments) {
    values.safe_push(value(fold_convert(TREE_VALUE(parameter), argument)));
    parameter = TREE_CHAIN(parameter);
  }
  gcall* const made = gimple_build_call_vec(function, values);
  tree type = TREE_TYPE(TREE_TYPE(function));
  if (!VOID_TYPE_P(type)) gimple_call_set_lhs(made, create_tmp_var(type));
  add(made);
  return gimple_call_lhs(made);
}

void Statements::add_if(tree condition, const Statements& more) {
  tree then = create_artificial_label(place_);
  tree after = create_artificial_label(place_);
  add(gimple_build_cond(NE_EXPR, value(condition), build_zero_cst(TREE_TYPE(condition)), then, after));
  add(gimple_build_label(then));
  add(more);
  add(gimple_build_label(after));
}

gimple_seq Statements::placed() const {
  gimple_seq_set_location(sequence_, place_);
  return sequence_;
}

}  // namespace vusim::instrument
