#pragma once

#include <unordered_map>
#include <vector>

#include "model/check/clearing.h"
#include "model/check/history/shared_bytes.h"
#include "model/check/reporter.h"

namespace vusim {

/// The life of one core's buffers: use-after-free, double-free, tensor-leak, queue-misuse, resource-limit,
/// buffer-overlap, and scratch-clobber, which must know what is live.
class BufferRules {
 public:
  /// For an AllocTensor or a DeQue that has no buffer to give.
  bool refuse_queue_event(const Reporter& report) const;
  bool check_scratch(const Reporter& report) const;

  void follow_new_buffer(const Reporter& report);
  void follow_reset(const Reporter& report);
  /// These three are for AllocTensor, EnQue, DeQue and FreeTensor. The first says whether the second would
  /// have anything to report. A call that is out of turn moves nothing.
  bool objects(Opcode op, BufferEvent event) const {
    const Tracked* buffer = in_turn(op, event);
    return buffer == nullptr || passes_limit(op, *buffer);
  }
  void check_move(const Reporter& report, BufferEvent event) const;
  void move(Opcode op, BufferEvent event, SourceSite site);

  void check_access(const Reporter& report) {
    const auto is_held = [&](const Operand& operand) {
      return operand.position == Position::none || operand.position == Position::gm || is_held_alone(operand);
    };
    const Instruction& call = report.instruction;
    if (!(is_held(call.dst) && is_held(call.src0) && is_held(call.src1) && is_held(call.aux)) &&
        !buffers_.empty())
      check_owners(report);
  }
  /// To where a tensor of this buffer may be used.
  void narrow(Clearing& clearing, const Operand& tensor) const;
  void finish(const Core& core);

 private:
  static constexpr std::size_t most_per_position = 8;

  enum class State : std::uint8_t { unused, held, enqueued, freed, ended };

  struct Tracked {
    BufferId id;
    Run bytes;
    Position position;
    std::int64_t queue;
    std::int64_t depth;
    State state;
    SourceSite allocated_at{};
    SourceSite changed_at{};
    bool shares_bytes = false;
    std::uint32_t lease = 0;
    bool written_under_old_lease = false;
  };

  Tracked* find(BufferId id) const {
    return id - first_id_ < by_id_.size() ? by_id_[id - first_id_] : nullptr;
  }
  bool is_held_alone(const Operand& tensor) const {
    const Tracked* buffer = find(tensor.buffer);
    return buffer != nullptr && buffer->state == State::held && !buffer->shares_bytes &&
           (tensor.lease == buffer->lease || tensor.lease == 0);
  }
  static bool is_free(const Tracked& buffer) {
    return buffer.state == State::unused || buffer.state == State::freed;
  }

  void check_owners(const Reporter& report);
  void report_out_of_turn(const Reporter& report, Role role, const Tracked& buffer) const;
  static void report_old_lease(const Reporter& report, Role role, const Tracked& buffer);
  void list_by_id(Tracked& buffer);
  void find_sharers(const Reporter& report, Tracked& fresh);
  Tracked* in_turn(Opcode op, BufferEvent event) const {
    Tracked* const buffer = find(event.buffer);
    if (buffer == nullptr || event.queue == 0 || buffer->queue != event.queue) return nullptr;
    if (op == Opcode::alloc_tensor) return is_free(*buffer) ? buffer : nullptr;
    return buffer->state == (op == Opcode::deque ? State::enqueued : State::held) ? buffer : nullptr;
  }
  /// These count the buffer too, as it will be once it has moved.
  std::int64_t enqueued_with(const Tracked& buffer) const;
  std::size_t in_use_with(const Tracked& buffer) const;
  bool passes_limit(Opcode op, const Tracked& buffer) const {
    if (op == Opcode::enque)
      return buffer.depth != 0 && enqueued_ >= buffer.depth && enqueued_with(buffer) > buffer.depth;
    return op == Opcode::alloc_tensor && in_use_ >= most_per_position &&
           in_use_with(buffer) > most_per_position;
  }
  void report_misuse(const Reporter& report) const;
  const Tracked* owner_of(const Reporter& report, Role role) const;
  static std::string describe(const Tracked& buffer);

  std::unordered_map<BufferId, Tracked> buffers_;
  std::vector<Tracked*> by_id_;           // every access asks, and the map is slow to answer
  BufferId first_id_ = 0;                 // of by_id_, since each block of a launch has ids of its own
  std::vector<Tracked*> live_;            // since the last reset_pipe
  IntervalMap<Tracked*> latest_buffers_;  // of the present pipe, those of pools that were reset included
  SharedBytes shared_;
  // Over all queues, and never too few.
  std::int64_t enqueued_ = 0;
  std::size_t in_use_ = 0;
};

inline void BufferRules::move(Opcode op, BufferEvent event, SourceSite site) {
  Tracked* const buffer = in_turn(op, event);
  if (buffer == nullptr) return;
  buffer->state = op == Opcode::enque         ? State::enqueued
                  : op == Opcode::free_tensor ? State::freed
                                              : State::held;
  buffer->changed_at = site;
  if (op == Opcode::enque) ++enqueued_;
  if (op == Opcode::deque) --enqueued_;
  if (op == Opcode::free_tensor) --in_use_;
  if (op != Opcode::alloc_tensor) return;
  ++in_use_;
  buffer->allocated_at = site;
  buffer->lease = event.lease;
  buffer->written_under_old_lease = false;
}

}  // namespace vusim
