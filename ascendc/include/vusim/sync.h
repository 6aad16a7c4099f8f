// Ordering between the pipes of a core, and between cores.
#pragma once

#include <cstdint>

#include "ascendc/include/vusim/call.h"
#include "ascendc/include/vusim/global_tensor.h"
#include "ascendc/include/vusim/language.h"
#include "ascendc/include/vusim/local_tensor.h"

namespace AscendC {

/// The high digit is the pipe_t that sets the flag, and the low digit the one that waits for it.
enum class HardEvent : std::uint8_t {
  // clang-format off
  S_V    = 0x01, S_MTE2 = 0x02, S_MTE3    = 0x03,
  V_S    = 0x10, V_MTE2 = 0x12, V_MTE3    = 0x13,
  MTE2_S = 0x20, MTE2_V = 0x21, MTE2_MTE3 = 0x23,
  MTE3_S = 0x30, MTE3_V = 0x31, MTE3_MTE2 = 0x32,
  // clang-format on
};

using TEventID = std::int8_t;

}  // namespace AscendC

namespace vusim::ascendc {

struct PipePair {
  Pipe from;
  Pipe to;

  bool operator==(const PipePair&) const = default;
};

constexpr PipePair pipes_of(AscendC::HardEvent event) {
  const auto digits = static_cast<unsigned>(event);
  return {static_cast<Pipe>(digits >> 4), static_cast<Pipe>(digits & 0xf)};
}

void issue_event(Opcode op, PipePair pipes, std::int64_t id, Caller caller);

}  // namespace vusim::ascendc

namespace AscendC {

template <HardEvent event>
void SetFlag(std::int64_t eventID, vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::issue_event(vusim::Opcode::set_flag, vusim::ascendc::pipes_of(event), eventID, caller);
}
template <HardEvent event>
void WaitFlag(std::int64_t eventID, vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::issue_event(vusim::Opcode::wait_flag, vusim::ascendc::pipes_of(event), eventID, caller);
}

template <pipe_t src, pipe_t dst>
class TQueSync {
  static_assert(src != PIPE_ALL && dst != PIPE_ALL, "a flag joins two pipes");
  static constexpr auto event = static_cast<HardEvent>(src << 4 | dst);

 public:
  void SetFlag(std::int64_t id, vusim::ascendc::Caller caller = {}) { AscendC::SetFlag<event>(id, caller); }
  void WaitFlag(std::int64_t id, vusim::ascendc::Caller caller = {}) { AscendC::WaitFlag<event>(id, caller); }
};

template <pipe_t pipe>
void PipeBarrier(vusim::ascendc::Caller caller = {}) {
  caller.issue({.op = vusim::Opcode::pipe_barrier, .from = static_cast<vusim::Pipe>(pipe)});
}

template <bool isAIVOnly = true>
void SyncAll(vusim::ascendc::Caller caller = {}) {
  caller.issue({.op = vusim::Opcode::sync_all});
}
/// Waits for the first `usedCores` cores, or for all if that is 0.
template <bool isAIVOnly = true>
void SyncAll(const GlobalTensor<std::int32_t>& /*gmWorkspace*/,
             const LocalTensor<std::int32_t>& /*ubWorkspace*/, std::int64_t usedCores = 0,
             vusim::ascendc::Caller caller = {}) {
  caller.issue({.op = vusim::Opcode::sync_all, .argument = usedCores});
}

}  // namespace AscendC
