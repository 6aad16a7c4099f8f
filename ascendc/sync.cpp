#include "ascendc/include/vusim/sync.h"

#include "ascendc/context.h"
#include "model/chip.h"

namespace vusim::ascendc {
namespace {

// Each core owns a block of the workspace, and counts there the barriers that it has reached.
constexpr std::int64_t counters_per_block = block_bytes / sizeof(std::int32_t);

std::int32_t read_counter(const Operand& workspace, std::int64_t core, Caller caller) {
  const Operand counter = slice(workspace, core * counters_per_block);
  caller.issue({.op = Opcode::dcci, .dst = counter});
  const std::uint64_t bits = get_element(counter, 0, caller);
  // The checker has refused that read, and would refuse it forever.
  const bool inside = counter.address >= counter.tensor_begin && elements_left(counter) != 0;
  if (!inside) current_context().core.halt();
  return from_bits<std::int32_t>(bits);
}

void wait_for_first_cores(const Operand& workspace, std::int64_t cores, Caller caller) {
  AscendC::PipeBarrier<PIPE_ALL>(caller);
  const std::int64_t self = current_context().core.index();
  const std::int64_t reached = std::int64_t{read_counter(workspace, self, caller)} + 1;
  const Operand own = slice(workspace, self * counters_per_block);
  set_element(own, 0, static_cast<std::uint32_t>(reached), caller);
  caller.issue({.op = Opcode::dcci, .dst = own});
  for (std::int64_t core = 0; core < cores;) {
    if (read_counter(workspace, core, caller) >= reached) ++core;
  }
}

}  // namespace

void issue_event(Opcode op, PipePair pipes, std::int64_t id, Caller caller) {
  caller.issue({.op = op, .from = pipes.from, .to = pipes.to, .argument = id});
}

void sync_cores(const Operand& workspace, std::int64_t used_cores, Caller caller) {
  if (used_cores == 0 || used_cores == current_context().core.chip().core_count())
    return AscendC::SyncAll(caller);
  wait_for_first_cores(workspace, used_cores, caller);
}

}  // namespace vusim::ascendc
