#include "ascendc/include/vusim/memory/pipe.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <string>
#include <utility>

#include "ascendc/context.h"
#include "ascendc/include/vusim/system/state.h"
#include "ascendc/verdict.h"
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

std::uint64_t whole_blocks(std::int64_t bytes) {
  return round_up(std::min<std::uint64_t>(bytes, most_bytes), block_bytes);
}

void mark_used(std::uint64_t end) {
  Context& context = current_context();
  context.pipe_end = std::max(context.pipe_end, end);
}

Operand declare(std::string name, Position position, std::uint64_t address, std::int64_t bytes,
                Caller caller) {
  Context& context = current_context();
  Chip& chip = context.core.chip();
  const BufferId id =
      chip.declare({std::move(name), position, ElementType::u8, address, whole_blocks(bytes), caller.site()});
  const Operand buffer = whole_buffer(chip.buffers(), id);
  if (in_ub(position)) {
    context.pipe_buffers.push_back(buffer);
    mark_used(buffer.tensor_end);
  }
  return buffer;
}

}  // namespace

Operand buffer_at(AscendC::TBufHandle handle) {
  const std::span<const Buffer> buffers = current_context().core.chip().buffers();
  const std::uintptr_t id = std::bit_cast<std::uintptr_t>(handle) - 1;
  return id < buffers.size() ? whole_buffer(buffers, id) : Operand{Position::veccalc};
}

AscendC::TBuffAddr address_of(const Operand& buffer) {
  return {static_cast<std::uint32_t>(buffer.tensor_end - buffer.address),
          static_cast<std::uint32_t>(buffer.address), handle_of(buffer),
          static_cast<std::uint8_t>(vendor_position(buffer.position))};
}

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
AscendC::TBufState QueueHandle::state_of(BufferId buffer) const {
  return find_queue(number).state_of(buffer);
}

void QueueHandle::add_buffer(std::uint64_t address, std::int64_t bytes, Caller caller) const {
  Queue& queue = find_queue(number);
  if (&queue == &current_context().no_queue) queue.alloc(caller);  // which reports it, and halts
  const std::string name =
      fmt::format("{} queue {} buffer {}", vendor_name(queue.position()), number, queue.size());
  queue.add(declare(name, queue.position(), address, bytes, caller), caller);
}

QueueHandle new_queue(Route route, std::int32_t depth, PoolNumber pool) {
  Context& context = current_context();
  const std::int64_t number = context.first_queue_number + std::ssize(context.queues);
  context.queues.emplace_back(number, route, depth, pool);
  return {number};
}

Operand new_scratch(AscendC::TPosition pos, std::uint64_t address, std::int64_t bytes, Caller caller) {
  const Position position = position_of(pos);
  const unsigned number = ++current_context().scratch_buffers;
  const Operand buffer =
      declare(fmt::format("{} TBuf {}", vendor_name(position), number), position, address, bytes, caller);
  caller.issue({.op = Opcode::init_buffer,
                .dst = buffer,
                .queue = {.keeps_bytes = current_context().shares_bytes(buffer)}});
  return buffer;
}

/// The page forbids asking for too much, but released operators do, and use only what is there.
Operand part_of_scratch(const Operand& buffer, std::int64_t offset, std::int64_t bytes, Caller caller) {
  const std::uint64_t room = buffer.tensor_end - buffer.address;
  if (std::cmp_greater(offset + bytes, room)) {
    report_at_most(Severity::warning, Rule::operand_bounds, caller.site(),
                   "a tensor of {} bytes from byte {} of a TBuf that has {}", bytes, offset, room);
    current_context().core.chip().note_overdraft(buffer.buffer, caller.site());
  }
  return resize(slice(buffer, offset), bytes);
}

/// Nothing stops a pool on a device either. Whether that does harm, the reads will show.
std::uint64_t Arena::take(std::uint64_t bytes, Caller caller) {
  if (pool != 0 && next + bytes > end) {
    report_at_most(Severity::warning, Rule::buffer_overlap, caller.site(),
                   "this takes its pool to {} bytes, but it has {}", next + bytes - begin, end - begin);
  }
  return std::exchange(next, next + bytes);
}

QueueHandle Arena::add_queue(Route route, std::int32_t depth, std::int64_t buffers, std::int64_t bytes,
                             Caller caller) {
  const QueueHandle queue = new_queue(route, depth, pool);
  const BufferPadding padding = padding_at(find_queue(queue.number).position(), caller);
  next += padding.before;
  bytes += static_cast<std::int64_t>(padding.lengthened);
  for (std::uint64_t index = 0; index < std::min<std::uint64_t>(buffers, most_buffers); ++index)
    queue.add_buffer(take(whole_blocks(bytes), caller), bytes, caller);
  return queue;
}

Operand Arena::add_scratch(AscendC::TPosition pos, std::int64_t bytes, Caller caller) {
  next += padding_at(position_of(pos), caller).before;
  return new_scratch(pos, take(whole_blocks(bytes), caller), bytes, caller);
}

Arena Arena::add_pool(std::int64_t bytes, Caller caller) {
  const std::uint64_t first = take(whole_blocks(bytes), caller);
  if (in_ub) mark_used(next);
  return {first, first, next, in_ub, ++current_context().pools};
}

Arena Arena::twin() const { return {begin, begin, end, in_ub, ++current_context().pools}; }

void Arena::reset(Caller caller) {
  Context& context = current_context();
  for (Queue& queue : context.queues) {
    if (queue.is_from(pool)) queue.drain(caller);
  }
  const Run used{begin, next - begin};
  *this = {0, 0, end - begin, in_ub, pool};
  if (!in_ub || used.size == 0) return;
  caller.issue(
      {.op = Opcode::reset_pipe,
       .dst = {Position::veccalc, ElementType::u8, no_buffer, used.address, used.address, used.end()}});
  std::erase_if(context.pipe_buffers, [&](const Operand& buffer) { return used.meets({buffer.address, 1}); });
}

}  // namespace vusim::ascendc

namespace AscendC {

using namespace vusim;
using namespace vusim::ascendc;

TPipe* GetTPipePtr() { return current_context().pipe; }

void TPipe::Init(Caller caller) {
  current_context().pipe = this;
  live_ = true;
  ub_ = {};
  l1_ = {.in_ub = false};
  InitSocState(caller);
}

void TPipe::Reset(Caller caller) {
  end(Ending::bare, caller);
  Init(caller);
}

void TPipe::Destroy(Caller caller) {
  end(traits_of(current_arch()).flushes_cache_with_pipe ? Ending::barrier_and_flush : Ending::barrier,
      caller);
}

void TPipe::DestroyWithoutPipeAll(Caller caller) { end(Ending::bare, caller); }

void TPipe::end(Ending ending, Caller caller) {
  if (!std::exchange(live_, false)) return;
  Context& context = current_context();
  for (Queue& queue : context.queues) queue.drain(caller);
  if (ending != Ending::bare) PipeBarrier<PIPE_ALL>(caller);
  if (ending == Ending::barrier_and_flush) caller.issue({.op = Opcode::dcci, .cache = {.whole = true}});
  caller.issue({.op = Opcode::reset_pipe});

  context.first_queue_number += std::ssize(context.queues);
  context.queues.clear();
  context.events = {};
  context.pipe_buffers.clear();
  context.pipe_end = 0;
  if (context.pipe == this) context.pipe = nullptr;
}

std::uint8_t* TPipe::GetBaseAddr(std::int8_t /*logicPos*/) {
  return std::bit_cast<std::uint8_t*>(pointer_to({}));
}

void TPipe::spill(const Operand& dst, const Operand& src, const DataCopyParams& shape, Caller caller) {
  PipeBarrier<PIPE_ALL>(caller);
  copy(dst, src, shape.transfer(/*bypass_l2=*/false), caller);
  PipeBarrier<PIPE_ALL>(caller);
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
