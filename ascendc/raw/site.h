// What the compiler's plug-in tells a hook about the load or store that it stands before.
#pragma once

#include <cstdint>

#include "isa/types/element_type.h"

namespace vusim::ascendc {

/// It travels as one word, with the line in its low half.
struct AccessSite {
  enum Flag : std::uint8_t {
    /// The pointer was declared `__gm__`, or the variable was. Of a copy, this is said of the source.
    in_gm = 1,
    to_gm = 2,  ///< the same for a copy's destination
    /// The source names `__ubuf__` somewhere, so a small number may be an address in the UB.
    knows_ub = 4,
    /// What is loaded is only copied, to memory whose loads have hooks too. So it may be undefined.
    is_followed = 8,
    is_constant = 16,  ///< of a variable
    /// The access is in a library's inline code, and the line is the user's that last gave a library a
    /// pointer.
    in_library = 32,
  };

  std::uint32_t line = 0;
  std::uint16_t ordinal = 0;  ///< tells apart the sites of a line
  ElementType type = ElementType::u8;
  std::uint8_t flags = 0;

  bool has(Flag flag) const { return (flags & flag) != 0; }
};

}  // namespace vusim::ascendc
