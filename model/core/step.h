#pragma once

#include <array>
#include <cstdint>

#include "isa/instruction.h"
#include "isa/ops/operation.h"
#include "model/core/plan.h"

namespace vusim {

class Core;
class Memory;

/// dst comes last. It is spelt out so that each call is compiled for its own role.
template <class Visit>
[[gnu::always_inline]] inline void for_each_role(Visit visit) {
  visit(Role::src0);
  visit(Role::src1);
  visit(Role::aux);
  visit(Role::dst);
}

/// An instruction on its way through a core, with everything that was worked out for it.
struct Step {
  const Instruction& instruction;
  const Operation& operation;
  std::uint64_t number;  ///< on its core, from 1
  Pipe pipe;
  Plan& plan;
  const MaskState& mask = plan.mask_during;  ///< as the instruction sees it
  const Lanes& lanes = plan.lanes;
  const Footprints& footprints = plan.footprints;
  std::span<const Run> picked{};      ///< in order, the pieces that a gather, a scatter or vreduce moves
  std::array<Memory*, 4> memories{};  ///< by Role; null where the footprint is empty
  /// False if the checker refused it. Its mask argument, if legal, is written all the same, since on the
  /// hardware that is an instruction of its own.
  bool executed = false;
  bool inputs_defined = true;    ///< every byte that it reads from memory
  bool is_granted = false;       ///< see core/scalar_grants.h
  bool has_stray_lanes = false;  ///< see check/stray_lanes.h
  /// By Pipe, a bit for each whose earlier work auto-sync makes this instruction wait for; its own stands for
  /// a barrier.
  std::uint8_t auto_synced = 0;
  std::uint64_t result = 0;  ///< what get_value and the register reads give
  std::uint32_t signal = 0;  ///< which of the chip's signals a signal_core gives, or a wait_core gets
  std::optional<std::uint32_t> vector_work{};  ///< its index in the timing record, once it has executed

  bool touches(Role role) const { return memories[static_cast<unsigned>(role)] != nullptr; }
  bool reads(Role role) const { return touches(role) && (role != Role::dst || operation.reads_dst); }
  Memory& memory(Role role) const { return *memories[static_cast<unsigned>(role)]; }
  const Reach& reach(Role role) const { return plan.reaches[static_cast<unsigned>(role)]; }
};

/// Sees every instruction of every core, in the order of execution. A library call is seen as the
/// instructions that it stands for, or, if refused, as itself.
class Observer {
 public:
  virtual ~Observer() = default;

  /// One that does not sees only what reaches beyond a core: the instructions whose dst is in GM, and
  /// sync_all. If none does, a kernel's scalar loops run several times faster.
  virtual bool needs_every_step() const { return true; }
  /// One that does not, nor every step, may miss some of a loop's scalar stores of defined bytes to GM.
  virtual bool needs_every_store() const { return true; }
  /// Called for a library call that was let through, before the instructions that it stands for.
  virtual void called(Core& /*core*/, const Step& /*step*/) {}
  /// Called just before an instruction that was let through takes effect.
  virtual void issued(Core& /*core*/, const Step& /*step*/) {}
  /// Called once the instruction has taken effect, or been refused. For sync_all, that is on arrival.
  virtual void retired(Core& core, const Step& step) = 0;
};

}  // namespace vusim
