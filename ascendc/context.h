#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "ascendc/ending/end_watch.h"
#include "ascendc/include/vusim/kernel_kind.h"
#include "ascendc/memory/event_pool.h"
#include "ascendc/memory/queue.h"
#include "ascendc/raw/state.h"
#include "ascendc/system/cross_core.h"
#include "isa/ops/relayout.h"
#include "model/core/core.h"

namespace vusim::ascendc {

struct Context;

/// With `block_idx` and `block_num`, the project's only global state: an Ascend C call does not say which
/// core makes it.
extern Context* current;

/// What the API remembers for one core. launch() owns it, so it outlives a core that halts.
struct Context {
  Core& core;
  const Relayout& relayout;
  RawCore raw;
  AscendC::TPipe* pipe = nullptr;
  EventPool events{};
  std::vector<Queue> queues{};
  /// Stands in for every queue that is not initialised. It never has a buffer.
  Queue no_queue{};
  /// A number is never reused, so a TQue that outlives a reset names no queue.
  std::int64_t first_queue_number = 1;
  unsigned scratch_buffers = 0;
  PoolNumber pools = 0;
  /// By position, address and size: a kernel may construct the same tensor on every turn of a loop.
  std::map<std::tuple<Position, std::uint64_t, std::uint64_t>, BufferId> placed_tensors{};
  /// The `__ubuf__` arrays, by name, line and size.
  std::map<std::tuple<std::string_view, std::uint32_t, std::uint64_t>, Operand> arrays{};
  /// The raw intrinsics name it apart from the operation.
  ElementType atomic_type = ElementType::f32;
  std::array<std::optional<std::array<std::uint32_t, 8>>, 8> address_registers{};  ///< VA0 to VA7
  std::uint64_t control_bits = 0;  ///< what set_ctrl wrote, of which only the modes have an effect
  /// What the live pipe has laid out in the UB, and where that ends, pools included.
  std::vector<Operand> pipe_buffers{};
  std::uint64_t pipe_end = 0;
  std::map<BufferId, AscendC::TTagType> user_tags{};

  std::uint8_t* system_workspace = nullptr;
  std::array<CrossCoreFlag, cross_core_flags> flags{};
  bool has_had_turn = false;  ///< of those that NotifyNextBlock passes on
  std::uint16_t store_atomic_type = 0;
  std::map<unsigned, std::uint64_t> watch_registers{};  ///< the enabled ones of CheckLocalMemoryIA, packed

  KernelKind kind{};
  /// How many cores were started for each block, if a kernel that needs another number may decline.
  std::optional<unsigned> offered_cores{};
  bool declined = false;

  /// Whether another buffer of the live pipe has some of this one's bytes.
  bool shares_bytes(const Operand& buffer) const {
    return std::ranges::any_of(pipe_buffers, [&](const Operand& other) {
      return other.buffer != buffer.buffer && other.tensor_begin < buffer.tensor_end &&
             buffer.tensor_begin < other.tensor_end;
    });
  }
  /// Makes this the current context again, since other cores may have run meanwhile.
  std::uint64_t issue(const Instruction& instruction) {
    before_call(instruction.site);
    raw.is_in_call = true;
    const std::uint64_t result = core.issue(instruction);
    raw.is_in_call = false;
    if (current != this) resume(instruction.site);
    return result;
  }
  template <Opcode op, class Event>
  void issue_event(Event event, SourceSite site) const {
    before_call(site);
    core.issue_event<op>(event, site);
  }

  static void before_call(SourceSite site) {
    whereabouts.latest_call = site;
    RunningKernel::heed_request();
  }
  void resume(SourceSite site);
};

inline bool in_launch() { return current != nullptr; }
[[noreturn]] void refuse_call_outside_launch();
/// Throws std::logic_error outside a launch.
inline Context& current_context() {
  if (!in_launch()) refuse_call_outside_launch();
  return *current;
}
Arch current_arch();

/// Takes back the windows that a kernel has been lent, and has it look for new ones on this chip, or on none.
void use_windows_of(Chip* chip);

}  // namespace vusim::ascendc
