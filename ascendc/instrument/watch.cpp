#include "ascendc/instrument/watch.h"

namespace vusim::instrument {
namespace {

bool can_hold_copy(tree variable) {
  if (variable == NULL_TREE || !VAR_P(variable) || DECL_ARTIFICIAL(variable) ||
      DECL_HARD_REGISTER(variable) || TREE_THIS_VOLATILE(variable))
    return false;
  if (is_global_var(variable)) return !TREE_READONLY(variable) && author_of(variable) == Author::user;
  return TREE_ADDRESSABLE(variable) || AGGREGATE_TYPE_P(TREE_TYPE(variable));
}

}  // namespace

Watch watch_of(tree operand, Author author, const Pointers& pointers) {
  if (!is_in_memory(operand) || content_of(TREE_TYPE(operand)) != Content::data ||
      !tree_fits_uhwi_p(size_of(operand)))
    return Watch::never;
  bool is_own = false;
  for (tree part = operand; handled_component_p(part); part = TREE_OPERAND(part, 0)) {
    if (TREE_CODE(part) != COMPONENT_REF) continue;
    const Content content = content_of(TREE_TYPE(TREE_OPERAND(part, 0)));
    if (content == Content::machinery || DECL_VIRTUAL_P(TREE_OPERAND(part, 1))) return Watch::never;
    is_own = is_own || content == Content::handles;
  }
  tree pointer = pointer_of(operand);
  if (pointer != NULL_TREE && !is_own)
    return may_be_users(pointer, author, pointers) ? Watch::always : Watch::never;
  tree variable = get_base_address(operand);
  if (has_attribute(variable, lies_in_gm) && is_global_var(variable)) return Watch::always;
  const bool is_followed = author == Author::user && (is_own || can_hold_copy(variable));
  return is_followed && !POINTER_TYPE_P(TREE_TYPE(operand)) ? Watch::for_undefined : Watch::never;
}

bool may_be_users(tree pointer, Author author, const Pointers& pointers) {
  return author != Author::api || pointers.comes_from_parameter(pointer);
}

bool may_point_to_device(tree value) {
  if (!POINTER_TYPE_P(TREE_TYPE(value)) || content_of(TREE_TYPE(TREE_TYPE(value))) != Content::data)
    return false;
  if (TREE_CODE(value) != ADDR_EXPR) return true;
  tree object = get_base_address(TREE_OPERAND(value, 0));
  return object != NULL_TREE && VAR_P(object) && !DECL_ARTIFICIAL(object);
}

bool is_in_memory(tree operand) {
  return operand != NULL_TREE && !is_gimple_reg(operand) &&
         (DECL_P(operand) || handled_component_p(operand) || TREE_CODE(operand) == MEM_REF);
}

bool is_bit_field(tree reference) {
  return TREE_CODE(reference) == BIT_FIELD_REF ||
         (TREE_CODE(reference) == COMPONENT_REF &&
          DECL_BIT_FIELD_TYPE(TREE_OPERAND(reference, 1)) != NULL_TREE);
}

/// A base class may be shorter than its type, since its padding can hold the members of a derived one.
tree size_of(tree reference) {
  return TREE_CODE(reference) == COMPONENT_REF ? DECL_SIZE_UNIT(TREE_OPERAND(reference, 1))
                                               : TYPE_SIZE_UNIT(TREE_TYPE(reference));
}

std::optional<ElementType> element_at(tree reference) {
  const std::optional<ElementType> type = element_type_of(TREE_TYPE(reference));
  const bool is_whole = type && !is_bit_field(reference) && get_object_alignment(reference) >= bits_of(*type);
  return is_whole ? type : std::nullopt;
}

}  // namespace vusim::instrument
