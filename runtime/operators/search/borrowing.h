// A collection links all its operators' hosts into one library. This picks what one operator needs of it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "runtime/operators/search/include_walk.h"

namespace vusim::user {

/// The sources that may be borrowed.
struct Offer {
  Paths for_this_arch;
  Paths for_other_archs;  ///< never run, so taken only where the host would not load without one
};

/// Gives what is on offer, once the walk has reached what it has.
using Lenders = std::function<Offer(const IncludeWalk&)>;

/// `own`, and then each source of the lenders that registers something for the operator `type`, or that
/// defines a function which those before it use. The walk visits them all.
Paths with_borrowed_sources(Paths own, const std::string& type, IncludeWalk& walk, const Lenders& lenders);

}  // namespace vusim::user
