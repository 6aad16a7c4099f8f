// What is kept about a kernel's own loads and stores.
#pragma once

#include <exception>
#include <optional>
#include <vector>

#include "ascendc/raw/globals.h"
#include "ascendc/raw/undefined_bytes.h"

namespace vusim::ascendc {

/// A place in the device's memory.
struct Located {
  /// Bounded by what the pointer is meant for. Its bounds are empty if a `__gm__` pointer is meant for
  /// nothing.
  Operand operand;
  Run bases;  ///< that would have given the same bounds
};

struct RawLaunch {
  Globals globals;
  std::vector<Located> allocations{};  ///< of GM that pointers have been found in
  /// The compiler was told that no hook throws. So what one would throw waits here, and every core halts.
  std::exception_ptr failure{};
};

/// Undefined bytes between the load that copies them and its store.
struct Carried {
  Provenance provenance;
  std::optional<Operand> source{};  ///< if they are the device's
};

struct RawCore {
  RawLaunch& launch;
  std::uintptr_t stack_top = 0;
  /// The buffers that have given out a pointer, the latest last.
  std::vector<Operand> pointed_at{};
  UndefinedBytes undefined{};  ///< in its stack and its globals
  std::optional<Carried> carried{};
  bool shares_host_memory = false;  ///< as in the vendor's tests for a CPU
  /// The simulator is at work. An observer's code may have hooks too, and those are none of the kernel's.
  bool is_in_call = false;
};

/// Tells the hooks which core runs from now on; null for none.
void use_hooks_of(const RawCore* core);

}  // namespace vusim::ascendc
