// Whose code a declaration is, and which types can lie in the device's memory.
#pragma once

#include "ascendc/instrument/gcc.h"

namespace vusim::instrument {

/// `vusim cc` puts the first on a pointer that was declared `__gm__`, and the second on such a variable.
inline constexpr const char* points_to_gm = "vusim_to_gm";
inline constexpr const char* lies_in_gm = "vusim_in_gm";

enum class Author : std::uint8_t { user, api, system };
Author author_of(tree declaration);

enum class Content : std::uint8_t {
  data,       ///< numbers and plain structs, which may lie anywhere
  handles,    ///< a user's class with tensors or queues in it, which lies in a core's own memory
  machinery,  ///< the API's and the standard library's own objects, and closures
};
Content content_of(tree type);

/// The type as a tensor's element, if it is one that the scalar unit moves in one piece.
std::optional<ElementType> element_type_of(tree type);

}  // namespace vusim::instrument
