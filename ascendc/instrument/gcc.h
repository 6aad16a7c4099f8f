// GCC's own headers. They forbid names that the standard library uses, so they come after all others, and
// they need this order.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "ascendc/raw/site.h"

// clang-format off
#include <gcc-plugin.h>
#include <tree.h>
#include <cp/cp-tree.h>
#include <basic-block.h>
#include <gimple-expr.h>
#include <tree-ssa-alias.h>
#include <internal-fn.h>
#include <gimple.h>
#include <gimple-iterator.h>
#include <gimple-walk.h>
#include <gimplify.h>
#include <gimplify-me.h>
#include <alias.h>
#include <stringpool.h>
#include <attribs.h>
#include <builtins.h>
#include <cgraph.h>
#include <context.h>
#include <fold-const.h>
#include <tree-pass.h>
// clang-format on

namespace vusim::instrument {

/// Of a declaration; empty if it has none.
inline std::string_view name_of(tree declaration) {
  return declaration != NULL_TREE && DECL_NAME(declaration) != NULL_TREE
             ? IDENTIFIER_POINTER(DECL_NAME(declaration))
             : "";
}

inline bool has_attribute(tree declaration, const char* name) {
  return declaration != NULL_TREE && DECL_P(declaration) &&
         lookup_attribute(name, DECL_ATTRIBUTES(declaration)) != NULL_TREE;
}

}  // namespace vusim::instrument
