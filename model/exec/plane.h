// An instruction runs twice over the same walk: on the shadow of memory, which says what is undefined, and
// then on its values. The first pass is skipped in the usual case, where every input is defined.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "model/memory.h"
#include "model/step.h"

namespace vusim {

enum class Plane : std::uint8_t { shadow, values };

/// One repeat of an operand, with its blocks side by side.
struct alignas(block_bytes) Staging : std::array<std::byte, repeat_bytes> {};

inline void read_plane(const Memory& memory, Plane plane, Run run, std::byte* to) {
  if (plane == Plane::shadow) return memory.definedness().read_shadow(run, to);
  std::memcpy(to, memory.at(run.address), run.size);
}

inline void write_plane(Memory& memory, Plane plane, Run run, const std::byte* from) {
  if (plane == Plane::shadow) return memory.definedness().write_shadow(run, from);
  std::memcpy(memory.at(run.address), from, run.size);
}

/// Calls `pass(plane)` for each plane that needs it. `registers_defined` speaks for any input from a
/// register.
template <class Pass>
void on_both_planes(const Step& step, bool registers_defined, Pass&& pass) {
  if (!registers_defined || !step.inputs_defined) {
    pass(Plane::shadow);
  } else if (step.touches(Role::dst)) {
    step.memory(Role::dst).definedness().define(step.reach(Role::dst));
  }
  pass(Plane::values);
}

/// Moves an operand's repeats, of at most 256 bytes each, between memory and staging.
class Rows {
 public:
  Rows(const Step& step, Role role, Plane plane)
      : footprint_(step.footprints[role]),
        memory_(step.memories[static_cast<unsigned>(role)]),
        plane_(plane) {}

  /// The repeat, in staging or in place; null for an operand that is not there. The values of inactive lanes
  /// are arbitrary, and their shadow is 0.
  const std::byte* read(std::uint64_t repeat);
  /// Writes the active lanes.
  void write(std::uint64_t repeat, const std::byte* from);

 private:
  void blend(std::uint64_t repeat, const std::byte* from);

  const Footprint& footprint_;
  Memory* memory_;
  Plane plane_;
  Staging staging_;
  Staging byte_mask_;
  LaneMask byte_mask_lanes_ = 0;  // what byte_mask_ was made for
};

}  // namespace vusim
