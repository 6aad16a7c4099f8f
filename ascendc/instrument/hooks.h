// The functions and variables of ascendc/raw/hooks.cpp, as the compiler knows them.
#pragma once

#include "ascendc/instrument/gcc.h"

namespace vusim::instrument {

enum class Hook : std::uint8_t {
  load1,
  load2,
  load4,
  load8,
  store1,
  store2,
  store4,
  store8,
  copy,
  fill,
  compare,
  send,
  receive,
  enlist,
  narrow,
  count_with,
  // These are variables.
  follows_undefined,
  calling_file,
  calling_line,
  end
};

/// The one of a family of four that moves so many bytes.
inline Hook sized(Hook smallest, ElementType type) {
  return static_cast<Hook>(static_cast<unsigned>(smallest) + std::countr_zero(bytes_of(type)));
}

tree declaration_of(Hook hook);
/// Keeps the declarations from GCC's garbage collector.
extern const std::array<ggc_root_tab, 2> hook_roots;

inline tree number(std::uint64_t value) { return build_int_cstu(uint64_type_node, value); }
tree text_constant(std::string_view text);

}  // namespace vusim::instrument
