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
  V_V    = 0x11, MTE2_MTE2 = 0x22, MTE3_MTE3 = 0x33,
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

/// A flag from a pipe to itself amounts to a barrier at its wait.
void issue_event(Opcode op, PipePair pipes, std::int64_t id, Caller caller);

void set_cross_core_flag(bool block_wide, Pipe pipe, std::uint16_t flag, Caller caller);
void wait_cross_core_flag(std::uint16_t flag, Caller caller);
/// For IBSet and IBWait: signal_core or wait_core.
void use_mailbox(Opcode op, const Operand& workspace, std::int64_t block, std::int64_t event, Caller caller);
void arrive_in_group(const void* workspace, std::uint32_t member, Caller caller);
void wait_for_group(const void* workspace, std::uint32_t members, Caller caller);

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
  // A vector core has none of the cube's pipes.
  if constexpr (pipe <= PIPE_ALL)
    caller.issue({.op = vusim::Opcode::pipe_barrier, .from = static_cast<vusim::Pipe>(pipe)});
}

enum class MemDsbT : std::uint8_t { ALL, DDR, UB, SEQ };

/// The scalar pipe's accesses are in order already.
template <MemDsbT arg0>
void DataSyncBarrier() {}

// Launches never overlap here.
template <pipe_t AIV_PIPE = PIPE_MTE3, pipe_t AIC_PIPE = PIPE_FIX, bool FORCE = false>
void SetNextTaskStart() {}
template <bool FORCE = false>
void WaitPreTaskEnd() {}

/// Every pipe takes part, whatever this says.
struct SyncAllConfig {
  pipe_t triggerPipe;
  pipe_t waitPipe;
};
inline constexpr SyncAllConfig DEFAULT_SYNC_ALL_CONFIG{PIPE_ALL, PIPE_ALL};

template <bool isAIVOnly = true, const SyncAllConfig& config = DEFAULT_SYNC_ALL_CONFIG>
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

template <std::uint8_t modeId, pipe_t pipe>
void CrossCoreSetFlag(std::uint16_t flagId, vusim::ascendc::Caller caller = {}) {
  static_assert(modeId <= 1 && pipe <= PIPE_ALL, "not supported by vusim: CrossCoreSetFlag with a cube core");
  vusim::ascendc::set_cross_core_flag(modeId == 1, static_cast<vusim::Pipe>(pipe), flagId, caller);
}
/// As on a device, the set decides the mode, and every pipe waits.
template <std::uint8_t modeId = 0, pipe_t pipe = PIPE_S>
void CrossCoreWaitFlag(std::uint16_t flagId, vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::wait_cross_core_flag(flagId, caller);
}

// A workspace of the calls below only names their channel: they neither read nor write it.
template <bool isAIVOnly = true>
void IBSet(const GlobalTensor<std::int32_t>& gmWorkspace, const LocalTensor<std::int32_t>& /*ubWorkspace*/,
           std::int32_t blockIdx, std::int32_t eventID, vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::use_mailbox(vusim::Opcode::signal_core, gmWorkspace.operand(), blockIdx, eventID, caller);
}
template <bool isAIVOnly = true>
void IBWait(const GlobalTensor<std::int32_t>& gmWorkspace, const LocalTensor<std::int32_t>& /*ubWorkspace*/,
            std::int32_t blockIdx, std::int32_t eventID, vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::use_mailbox(vusim::Opcode::wait_core, gmWorkspace.operand(), blockIdx, eventID, caller);
}

void InitDetermineComputeWorkspace(const GlobalTensor<std::int32_t>& gmWorkspace,
                                   const LocalTensor<std::int32_t>& ubWorkspace,
                                   vusim::ascendc::Caller caller = {});
void WaitPreBlock(const GlobalTensor<std::int32_t>& gmWorkspace, const LocalTensor<std::int32_t>& ubWorkspace,
                  vusim::ascendc::Caller caller = {});
void NotifyNextBlock(const GlobalTensor<std::int32_t>& gmWorkspace,
                     const LocalTensor<std::int32_t>& ubWorkspace, vusim::ascendc::Caller caller = {});

enum class PipeMode : std::uint8_t { SCALAR_MODE, MTE3_MODE, MAX };

template <PipeMode pipeMode>
class GroupBarrier {
  using Caller = vusim::ascendc::Caller;

 public:
  GroupBarrier(std::uint8_t* groupWorkspace, std::uint32_t arriveSizeIn, std::uint32_t waitSizeIn)
      : workspace_(groupWorkspace), arriving_(arriveSizeIn), waiting_(waitSizeIn) {}

  void Arrive(std::uint32_t arriveIndex, Caller caller = {}) {
    vusim::ascendc::arrive_in_group(workspace_, arriveIndex, caller);
  }
  void Wait(std::uint32_t /*waitIndex*/, Caller caller = {}) {
    vusim::ascendc::wait_for_group(workspace_, arriving_, caller);
  }
  std::uint64_t GetWorkspaceLen() const {
    return std::uint64_t{512} * (arriving_ > waiting_ ? arriving_ : waiting_);
  }

 private:
  const void* workspace_;
  std::uint32_t arriving_;
  std::uint32_t waiting_;
};

}  // namespace AscendC
