#pragma once

#include "model/check/buffer_rules.h"
#include "model/check/dead_write_rule.h"
#include "model/check/flag_rules.h"
#include "model/check/instruction_rules.h"
#include "model/check/mode_rules.h"
#include "model/check/race_rules.h"
#include "model/check/undefined_rules.h"

namespace vusim {

/// What the rules remember of one core.
struct CoreRules {
  PipeOrder& order;
  RaceRules::UbTrails& accesses;
  DeadWriteRule dead_writes;
  BufferRules buffers{};
  UndefinedRules undefined{};
  ModeRules modes{};
  bool has_ended = false;
  FlagRules flags{};

  /// Whether an instruction that touches no memory may go on.
  bool admit_control(const Reporter& report) const {
    switch (report.instruction.op) {
      case Opcode::init_buffer: return check_new_buffer(report);
      case Opcode::alloc_tensor:
      case Opcode::deque: return report.instruction.dst.present() || buffers.refuse_queue_event(report);
      case Opcode::wait_flag: return flags.admit_wait(report);
      default: return true;
    }
  }

  /// False only if no rule would have anything to say.
  bool may_object(Opcode op, FlagEvent event) const {
    if (op == Opcode::pipe_barrier) return !has_barrier(event.from);
    return !joins_two_pipes(event.from, event.to) || !is_legal_event(op, event.by_queue, event.id) ||
           flags.objects(op, event);
  }
  bool may_object(Opcode op, BufferEvent event) const { return buffers.objects(op, event); }
};

}  // namespace vusim
