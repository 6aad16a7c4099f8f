// Which of a function's references to memory get a hook.
#pragma once

#include "ascendc/instrument/kinds.h"
#include "ascendc/instrument/pointers.h"

namespace vusim::instrument {

/// When an access calls its hook.
enum class Watch : std::uint8_t {
  never,
  for_undefined,  ///< its memory is the code's own, so only once undefined bytes have been copied to any such
  always,
};

/// For any operand of a statement, or null, in a function by that author.
Watch watch_of(tree operand, Author author, const Pointers& pointers);
/// The API's own pointers are to the simulator's state.
bool may_be_users(tree pointer, Author author, const Pointers& pointers);
/// For a call's argument.
bool may_point_to_device(tree value);

bool is_in_memory(tree operand);
bool is_bit_field(tree reference);
tree size_of(tree reference);
/// The type of an access that is one instruction; nothing for a struct, or for what is packed out of line.
std::optional<ElementType> element_at(tree reference);

}  // namespace vusim::instrument
