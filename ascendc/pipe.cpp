#include "ascendc/include/vusim/pipe.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>

#include "ascendc/context.h"
#include "ascendc/include/vusim/state.h"
#include "model/chip.h"

namespace vusim::ascendc {
namespace {

// Just past what the vendor's parameters hold: enough to be wrong, too little to overflow a sum.
constexpr std::uint64_t most_buffers = 256;
constexpr std::uint64_t most_bytes = std::uint64_t{1} << 32;

Queue& find_queue(std::int64_t number) {
  Context& context = current_context();
  const std::int64_t index = number - context.first_queue_number;
  return index >= 0 && index < std::ssize(context.queues) ? context.queues[index] : context.no_queue;
}

std::string vendor_name(Position position) {
  std::string name(name_of(position));
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  return name;
}

BufferPadding padding_at(Position position, Caller caller) {
  const SourceSite site = caller.site();
  for (const BufferPadding& padding : current_context().relayout.paddings) {
    if (in_ub(position) && padding.line == site.line && padding.file == site.file) return padding;
  }
  return {};
}

Operand declare(std::string name, Position position, std::uint64_t& used, std::int64_t bytes, Caller caller) {
  Chip& chip = current_context().core.chip();
  const std::uint64_t size = round_up(std::min<std::uint64_t>(bytes, most_bytes), block_bytes);
  const std::uint64_t address = std::exchange(used, used + size);
  const BufferId id =
      chip.declare({std::move(name), position, ElementType::u8, address, size, caller.site()});
  return whole_buffer(chip.buffers(), id);
}

}  // namespace

Operand QueueHandle::alloc(Caller caller) const { return find_queue(number).alloc(caller); }
bool QueueHandle::enqueue(const Operand& tensor, Route route, Caller caller) const {
  return find_queue(number).enqueue(tensor, route, caller);
}
Operand QueueHandle::dequeue(BufferId wanted, Caller caller) const {
  return find_queue(number).dequeue(wanted, caller);
}
void QueueHandle::free(const Operand& tensor, Caller caller) const {
  find_queue(number).free(tensor, caller);
}
void QueueHandle::drain(Caller caller) const { find_queue(number).drain(caller); }
QueueCounts QueueHandle::counts() const { return find_queue(number).counts(); }

}  // namespace vusim::ascendc

namespace AscendC {

using namespace vusim;
using namespace vusim::ascendc;

TPipe* GetTPipePtr() { return current_context().pipe; }

void TPipe::Init(Caller caller) {
  current_context().pipe = this;
  live_ = true;
  ub_used_ = l1_used_ = 0;
  InitSocState(caller);
}

void TPipe::Reset(Caller caller) {
  end(Ending::barrier, caller);
  Init(caller);
}

void TPipe::Destroy(Caller caller) {
  end(current_arch() == Arch::v2002 ? Ending::barrier_and_flush : Ending::barrier, caller);
}

void TPipe::DestroyWithoutPipeAll(Caller caller) { end(Ending::bare, caller); }

void TPipe::end(Ending ending, Caller caller) {
  if (!std::exchange(live_, false)) return;
  Context& context = current_context();
  for (Queue& queue : context.queues) queue.drain(caller);
  if (ending != Ending::bare) PipeBarrier<PIPE_ALL>(caller);
  if (ending == Ending::barrier_and_flush) caller.issue({.op = Opcode::dcci, .flag = true});
  caller.issue({.op = Opcode::reset_pipe});

  context.first_queue_number += std::ssize(context.queues);
  context.queues.clear();
  context.events = {};
  if (context.pipe == this) context.pipe = nullptr;
}

QueueHandle TPipe::add_queue(Route route, std::int32_t depth, std::int64_t buffers, std::int64_t bytes,
                             Caller caller) {
  Context& context = current_context();
  const std::int64_t number = context.first_queue_number + std::ssize(context.queues);
  const Position position = position_of(route.src == TPosition::GM ? route.dst : route.src);
  Queue& queue = context.queues.emplace_back(number, route, depth);
  const BufferPadding padding = padding_at(position, caller);
  used(position) += padding.before;
  bytes += static_cast<std::int64_t>(padding.lengthened);
  for (std::uint64_t index = 0; index < std::min<std::uint64_t>(buffers, most_buffers); ++index) {
    const Operand buffer = declare(fmt::format("{} queue {} buffer {}", vendor_name(position), number, index),
                                   position, used(position), bytes, caller);
    queue.add(buffer, caller);
  }
  return {number};
}

Operand TPipe::add_scratch(TPosition pos, std::int64_t bytes, Caller caller) {
  const Position position = position_of(pos);
  const unsigned number = ++current_context().scratch_buffers;
  used(position) += padding_at(position, caller).before;
  const Operand buffer = declare(fmt::format("{} TBuf {}", vendor_name(position), number), position,
                                 used(position), bytes, caller);
  caller.issue({.op = Opcode::init_buffer, .dst = buffer});
  return buffer;
}

TEventID TPipe::FetchEventID(HardEvent evt) {
  return static_cast<TEventID>(current_context().events.lowest_free(pipes_of(evt)));
}

TEventID TPipe::alloc_event(HardEvent event, Caller caller) {
  const std::int64_t id = current_context().events.reserve(pipes_of(event));
  issue_event(Opcode::alloc_event, pipes_of(event), id, caller);
  return static_cast<TEventID>(id);
}

void TPipe::release_event(HardEvent event, std::int64_t id, Caller caller) {
  current_context().events.release(pipes_of(event), id);
  issue_event(Opcode::release_event, pipes_of(event), id, caller);
}

}  // namespace AscendC
