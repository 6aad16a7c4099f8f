// What a kernel's pointer points at.
#pragma once

#include "ascendc/context.h"

namespace vusim::ascendc {

struct RawPointer {
  std::uintptr_t address;
  std::uintptr_t base;  ///< the pointer that it was derived from
  bool is_declared_gm;
};

/// Gives nothing for the core's own memory: its stack, its globals, and whatever else the process has.
std::optional<Located> locate(const Context& context, RawPointer pointer, AccessSite site);

/// Whether all kernel code has hooks, so that a pointer into the UB can be its address there, as on a device.
/// Otherwise it must be the host's pointer to those bytes, whose low 32 bits are that address.
bool ub_pointers_are_addresses();

}  // namespace vusim::ascendc
