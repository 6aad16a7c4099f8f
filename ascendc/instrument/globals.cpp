#include "ascendc/instrument/globals.h"

#include "ascendc/instrument/kinds.h"
#include "ascendc/instrument/statements.h"

namespace vusim::instrument {
namespace {

/// Streams, mutexes and containers are the host's, whoever uses them.
bool is_of_standard_library(tree type) {
  type = TYPE_MAIN_VARIANT(strip_array_types(type));
  return RECORD_OR_UNION_TYPE_P(type) && content_of(type) == Content::machinery &&
         author_of(TYPE_STUB_DECL(type)) == Author::system;
}

bool is_device_variable(tree variable) {
  if (!VAR_P(variable) || !is_global_var(variable) || DECL_THREAD_LOCAL_P(variable) ||
      !tree_fits_uhwi_p(DECL_SIZE_UNIT(variable)) || author_of(variable) != Author::user)
    return false;
  // A static variable's guard says whether it has been initialised, and each core must do that for itself.
  if (DECL_ARTIFICIAL(variable)) return name_of(variable).starts_with("_ZGV");
  return has_attribute(variable, lies_in_gm) ||
         (!TREE_READONLY(variable) && !is_of_standard_library(TREE_TYPE(variable)));
}

}  // namespace

std::vector<tree> globals_used_in(gimple_seq body) {
  std::vector<tree> found;
  const auto visit = [](tree* node, int* /*descend*/, void* data) {
    auto& list = *static_cast<std::vector<tree>*>(static_cast<walk_stmt_info*>(data)->info);
    if (is_device_variable(*node) && std::ranges::count(list, *node) == 0) list.push_back(*node);
    return tree{};
  };
  walk_stmt_info walk{};
  walk.info = &found;
  walk_gimple_seq(body, nullptr, visit, &walk);
  return found;
}

void enlist(const std::vector<tree>& globals, tree function, gimple_seq& body) {
  using ascendc::AccessSite;
  Statements made(DECL_SOURCE_LOCATION(function));
  for (tree variable : globals) {
    const AccessSite site{
        .line = static_cast<std::uint32_t>(DECL_SOURCE_LINE(variable)),
        .flags = static_cast<std::uint8_t>((has_attribute(variable, lies_in_gm) ? AccessSite::in_gm : 0) |
                                           (TREE_READONLY(variable) ? AccessSite::is_constant : 0))};
    const char* const file = DECL_SOURCE_FILE(variable);
    mark_addressable(variable);
    made.call(Hook::enlist, {made.address(variable), text_constant(file != nullptr ? file : ""),
                             number(std::bit_cast<std::uint64_t>(site)), DECL_SIZE_UNIT(variable),
                             text_constant(name_of(variable))});
  }
  gimple_stmt_iterator start = gsi_start(body);
  made.insert_before(start);
}

}  // namespace vusim::instrument
