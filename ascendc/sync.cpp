#include "ascendc/include/vusim/sync.h"

#include "ascendc/context.h"
#include "model/chip.h"

namespace vusim::ascendc {
namespace {

constexpr unsigned cross_core_flags = 16;

enum class Purpose : std::uint8_t { flag, block_wide_flag, mailbox, turn, group };

/// The calls that work through GM on a device use a block for each slot, so a slot's address is its name.
std::int64_t channel(Purpose purpose, std::uint64_t address, std::uint64_t slot) {
  return static_cast<std::int64_t>((address + slot * block_bytes) << 3 | static_cast<unsigned>(purpose));
}

std::int64_t flag_channel(bool block_wide, unsigned flag, unsigned setter) {
  return channel(block_wide ? Purpose::block_wide_flag : Purpose::flag, flag, setter);
}

void signal(Pipe pipe, std::int64_t channel, Caller caller) {
  if (pipe == Pipe::all) AscendC::PipeBarrier<PIPE_ALL>(caller);
  caller.issue({.op = Opcode::signal_core, .from = pipe == Pipe::all ? Pipe::s : pipe, .argument = channel});
}

void watch(std::int64_t channel, Caller caller) {
  caller.issue({.op = Opcode::wait_core, .argument = channel});
}

void drain_and_take(std::int64_t channel, Caller caller) {
  AscendC::PipeBarrier<PIPE_ALL>(caller);
  caller.issue({.op = Opcode::wait_core, .flag = true, .argument = channel});
}

unsigned own_core() { return current_context().core.index(); }
unsigned core_count() { return current_context().core.chip().core_count(); }

}  // namespace

void issue_event(Opcode op, PipePair pipes, std::int64_t id, Caller caller) {
  if (pipes.from != pipes.to) {
    caller.issue({.op = op, .from = pipes.from, .to = pipes.to, .argument = id});
  } else if (op == Opcode::wait_flag) {
    caller.issue({.op = Opcode::pipe_barrier, .from = pipes.from});
  }
}

void set_cross_core_flag(bool block_wide, Pipe pipe, std::uint16_t flag, Caller caller) {
  const unsigned id = flag % cross_core_flags;
  std::uint16_t& modes = current_context().block_wide_flags;
  modes = block_wide ? modes | 1U << id : modes & ~(1U << id);
  signal(pipe, flag_channel(block_wide, id, own_core()), caller);
}

void wait_cross_core_flag(std::uint16_t flag, Caller caller) {
  const unsigned id = flag % cross_core_flags;
  // A core is a block of its own.
  if ((current_context().block_wide_flags >> id & 1) != 0)
    return watch(flag_channel(true, id, own_core()), caller);
  for (unsigned core = 0; core < core_count(); ++core) watch(flag_channel(false, id, core), caller);
}

void use_mailbox(Opcode op, const Operand& workspace, std::int64_t block, std::int64_t event, Caller caller) {
  const std::int64_t slot = channel(Purpose::mailbox, workspace.address, event * core_count() + block);
  op == Opcode::signal_core ? signal(Pipe::all, slot, caller) : drain_and_take(slot, caller);
}

void arrive_in_group(const void* workspace, std::uint32_t member, Caller caller) {
  signal(Pipe::all, channel(Purpose::group, gm_operand(workspace, ElementType::u8).address, member), caller);
}

void wait_for_group(const void* workspace, std::uint32_t members, Caller caller) {
  const std::uint64_t address = gm_operand(workspace, ElementType::u8).address;
  for (std::uint32_t member = 0; member < members; ++member)
    watch(channel(Purpose::group, address, member), caller);
}

}  // namespace vusim::ascendc

namespace AscendC {

using namespace vusim::ascendc;

void InitDetermineComputeWorkspace(const GlobalTensor<std::int32_t>& /*gmWorkspace*/,
                                   const LocalTensor<std::int32_t>& /*ubWorkspace*/, Caller caller) {
  PipeBarrier<PIPE_ALL>(caller);
}

// The turn goes round: core 0 has the first, and gets each later one from the last core.
void WaitPreBlock(const GlobalTensor<std::int32_t>& /*gmWorkspace*/,
                  const LocalTensor<std::int32_t>& /*ubWorkspace*/, Caller caller) {
  if (own_core() == 0 && !current_context().has_had_turn) return PipeBarrier<PIPE_ALL>(caller);
  drain_and_take(channel(Purpose::turn, 0, own_core()), caller);
}

void NotifyNextBlock(const GlobalTensor<std::int32_t>& /*gmWorkspace*/,
                     const LocalTensor<std::int32_t>& /*ubWorkspace*/, Caller caller) {
  current_context().has_had_turn = true;
  vusim::ascendc::signal(vusim::Pipe::all, channel(Purpose::turn, 0, (own_core() + 1) % core_count()),
                         caller);
}

}  // namespace AscendC
