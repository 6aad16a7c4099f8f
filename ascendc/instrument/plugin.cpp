// The entry of the plug-in that lets the simulator see what users' code does between its calls.
#include "ascendc/instrument/accesses.h"
#include "ascendc/instrument/hooks.h"
#include "ascendc/instrument/kinds.h"
#include "ascendc/instrument/narrowing.h"
#include "ascendc/instrument/own_copies.h"

#include <plugin-version.h>

int plugin_is_GPL_compatible;  // Apache-2.0 is, and GCC asks

namespace vusim::instrument {
namespace {

bool knows_ub = false;

constexpr pass_data facts{.type = GIMPLE_PASS,
                          .name = "vusim",
                          .optinfo_flags = OPTGROUP_NONE,
                          .tv_id = TV_NONE,
                          .properties_required = PROP_gimple_lcf};

struct Pass : gimple_opt_pass {
  Pass() : gimple_opt_pass(facts, g) {}

  unsigned execute(function* present) override {
    drop_idle_marks(present->decl);
    if (sanitize_is_wanted(present->decl)) hook_accesses(present->decl, knows_ub);
    return 0;
  }

  /// The attribute that keeps the compilers' own hooks out of a function keeps these out too.
  static bool sanitize_is_wanted(tree function) {
    tree refusal = lookup_attribute("no_sanitize", DECL_ATTRIBUTES(function));
    return refusal == NULL_TREE || (tree_to_uhwi(TREE_VALUE(refusal)) & SANITIZE_THREAD) == 0;
  }
};

void register_attributes(void* /*event*/, void* /*data*/) {
  constexpr auto keep_on_declaration = [](tree* node, tree, tree, int, bool* is_dropped) {
    *is_dropped = !DECL_P(*node);
    return tree{};
  };
  static const std::array<attribute_spec, 2> attributes{
      {{.name = points_to_gm, .handler = keep_on_declaration},
       {.name = lies_in_gm, .handler = keep_on_declaration}}};
  for (const attribute_spec& attribute : attributes) register_attribute(&attribute);
}

}  // namespace
}  // namespace vusim::instrument

int plugin_init(plugin_name_args* plugin_info, plugin_gcc_version* version) {
  using namespace vusim::instrument;
  // A distribution's later builds of one release keep its internals.
  if (std::string_view(version->basever) != gcc_version.basever) return 1;
  knows_ub = plugin_info->argc != 0;  // its only argument
  const char* const name = plugin_info->base_name;
  register_pass_info pass{new Pass, "cfg", 1, PASS_POS_INSERT_BEFORE};
  register_callback(name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
  register_callback(name, PLUGIN_ALL_IPA_PASSES_START, [](void*, void*) { keep_own_copies(); }, nullptr);
  register_callback(name, PLUGIN_ATTRIBUTES, register_attributes, nullptr);
  register_callback(name, PLUGIN_REGISTER_GGC_ROOTS, nullptr, const_cast<ggc_root_tab*>(hook_roots.data()));
  register_callback(
      name, PLUGIN_PRE_GENERICIZE,
      [](void* function, void*) { mark_narrowings(static_cast<tree>(function)); }, nullptr);
  return 0;
}
