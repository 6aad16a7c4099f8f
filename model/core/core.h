#pragma once

#include <cstdint>
#include <vector>

#include "isa/instruction.h"
#include "model/core/events.h"
#include "model/core/step.h"
#include "model/machine/registers.h"
#include "model/memory/memory.h"
#include "model/multicore/poll_detector.h"

namespace vusim {

class Chip;
class CoreRecorder;
struct CoreRules;

/// One vector core. `issue` is the simulator's step: it plans, checks, executes and records one instruction.
class Core {
 public:
  /// `ub_storage` has Memory::storage_bytes for the UB, and outlives the core.
  Core(Chip& chip, unsigned index, std::byte* ub_storage);

  /// Returns the instruction's result, or 0 if it has none. Inside Chip::run, other cores may run before it
  /// returns, and after a deadlock it never does.
  std::uint64_t issue(const Instruction& instruction) {
    return operation(instruction.op).family() == Family::control ? issue_control(instruction)
                                                                 : issue_work(instruction);
  }
  /// The same for an instruction that one of core/events.h describes. No other core runs meanwhile.
  template <Opcode op, class Event>
  void issue_event(Event event, SourceSite site);

  /// Inside Chip::run, ends this core's work where it stands, without unwinding its stack.
  [[noreturn]] void halt();

  unsigned index() const { return index_; }
  std::uint64_t instructions() const { return instructions_; }
  /// Whether it is issuing the instructions that a library call stands for.
  bool in_library_call() const { return in_library_call_; }
  Chip& chip() const { return *chip_; }
  Memory& ub() { return ub_; }
  const Memory& ub() const { return ub_; }
  Registers& registers() { return registers_; }
  const Registers& registers() const { return registers_; }

 private:
  friend class Chip;
  friend class ScalarGrants;

  std::uint64_t issue_work(const Instruction& instruction);
  bool admit(Step& step);
  [[gnu::noinline]] bool admit_unsettled(Step& step);
  [[gnu::noinline]] bool admit_indirect(Step& step);
  [[gnu::noinline]] void expand(const Step& step);
  void note_gm_store();
  void give_way_if_polling(const Instruction& instruction);

  std::uint64_t issue_control(const Instruction& instruction);
  void carry_out(Opcode op, FlagEvent event, SourceSite site);
  void carry_out(Opcode op, BufferEvent event, SourceSite site);
  bool exchange_signal(Step& step);

  [[gnu::cold, gnu::noinline]] void refuse(const Step& step, std::uint64_t errors_before);
  void define_lost_result(const Step& step);

  Chip* chip_;
  unsigned index_;
  // Its parts of the chip's checker and recorder. The second is null if timing is off.
  CoreRules* rules_ = nullptr;
  CoreRecorder* recorder_ = nullptr;
  Memory ub_;
  Registers registers_;
  std::uint64_t instructions_ = 0;
  bool in_library_call_ = false;
  PollDetector polls_;
  Plan no_plan_;
  std::vector<Run> listed_runs_;  // what the current step's listed footprint points into
  std::vector<Run> kept_runs_;    // or these, without its stray lanes
};

}  // namespace vusim
