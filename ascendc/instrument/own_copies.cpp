#include "ascendc/instrument/own_copies.h"

#include "ascendc/instrument/kinds.h"

namespace vusim::instrument {
namespace {

/// Other sources count on finding an explicit instantiation, and a loader on finding what is marked `used`.
bool is_library_copy(const symtab_node* node) {
  return TREE_CODE(node->decl) == FUNCTION_DECL && DECL_COMDAT(node->decl) && !DECL_EXTERNAL(node->decl) &&
         !node->forced_by_abi && !DECL_PRESERVE_P(node->decl) && author_of(node->decl) != Author::user;
}

}  // namespace

void keep_own_copies() {
  for (cgraph_node* node = symtab->first_defined_function(); node != nullptr;
       node = symtab->next_defined_function(node)) {
    // The variants of a constructor are kept or dropped together.
    std::vector<symtab_node*> group{node};
    while (group.back()->same_comdat_group != nullptr && group.back()->same_comdat_group != node)
      group.push_back(group.back()->same_comdat_group);
    if (!std::ranges::all_of(group, is_library_copy)) continue;
    node->dissolve_same_comdat_group_list();
    for (symtab_node* member : group) {
      member->set_comdat_group(NULL_TREE);
      member->make_decl_local();
    }
  }
}

}  // namespace vusim::instrument
