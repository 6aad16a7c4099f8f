#include "ascendc/instrument/hooks.h"

namespace vusim::instrument {
namespace {

/// A letter for the type of the result or the variable, and one for each parameter's.
struct Signature {
  const char* name;
  std::string_view types;
};

constexpr std::size_t hook_count = static_cast<std::size_t>(Hook::end);
constexpr std::array<Signature, hook_count> signatures{{{"vusim_load1", "ppppw"},
                                                        {"vusim_load2", "ppppw"},
                                                        {"vusim_load4", "ppppw"},
                                                        {"vusim_load8", "ppppw"},
                                                        {"vusim_store1", "ppppww"},
                                                        {"vusim_store2", "ppppww"},
                                                        {"vusim_store4", "ppppww"},
                                                        {"vusim_store8", "ppppww"},
                                                        {"vusim_copy", "ppppwppw"},
                                                        {"vusim_fill", "ppppwiw"},
                                                        {"vusim_compare", "ipppwppw"},
                                                        {"vusim_send", "vppww"},
                                                        {"vusim_receive", "vppww"},
                                                        {"vusim_enlist", "vppwwp"},
                                                        {"vusim_narrow", "wwwpw"},
                                                        {"vusim_count_with", "wwwpw"},
                                                        {"vusim_follows_undefined", "i"},
                                                        {"vusim_calling_file", "p"},
                                                        {"vusim_calling_line", "w"}}};

std::array<tree, hook_count> declarations{};

tree type_for(char letter) {
  if (letter == 'p') return ptr_type_node;
  if (letter == 'w') return uint64_type_node;
  return letter == 'i' ? integer_type_node : void_type_node;
}

tree declare(const Signature& signature) {
  std::vector<tree> types(signature.types.size());
  std::ranges::transform(signature.types, types.begin(), type_for);
  const bool is_variable = types.size() == 1;
  tree name = get_identifier(signature.name);
  tree made = is_variable ? build_decl(BUILTINS_LOCATION, VAR_DECL, name, types[0])
                          : build_fn_decl(signature.name,
                                          build_function_type_array(types[0], types.size() - 1, &types[1]));
  DECL_EXTERNAL(made) = TREE_PUBLIC(made) = DECL_ARTIFICIAL(made) = DECL_IGNORED_P(made) = 1;
  DECL_VISIBILITY(made) = VISIBILITY_DEFAULT;
  DECL_VISIBILITY_SPECIFIED(made) = 1;
  SET_DECL_ASSEMBLER_NAME(made, name);
  // Or the optimiser would copy long functions for both values of the flag, again and again.
  if (signature.types == "i") TREE_THIS_VOLATILE(made) = TREE_SIDE_EFFECTS(made) = 1;
  if (!is_variable) DECL_ATTRIBUTES(made) = tree_cons(get_identifier("noplt"), NULL_TREE, NULL_TREE);
  return made;
}

}  // namespace

const std::array<ggc_root_tab, 2> hook_roots{{{static_cast<void*>(declarations.data()), hook_count,
                                               sizeof(tree), gt_ggc_mx_tree_node, gt_pch_nx_tree_node},
                                              LAST_GGC_ROOT_TAB}};

tree declaration_of(Hook hook) {
  tree& known = declarations[static_cast<std::size_t>(hook)];
  if (known == NULL_TREE) known = declare(signatures[static_cast<std::size_t>(hook)]);
  return known;
}

tree text_constant(std::string_view text) {
  return build_string_literal(text.size() + 1, std::string(text).c_str());
}

}  // namespace vusim::instrument
