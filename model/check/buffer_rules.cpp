#include "model/check/buffer_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "model/findings/names.h"

namespace vusim {
namespace {

/// Text for a headline that can be known only once its finding has been added.
struct Later {
  std::function<std::string()> text;
};

}  // namespace
}  // namespace vusim

template <>
struct fmt::formatter<vusim::Later> : formatter<std::string_view> {
  auto format(const vusim::Later& later, format_context& context) const {
    return formatter<std::string_view>::format(later.text(), context);
  }
};

namespace vusim {
namespace {

constexpr std::size_t most_buffers = 64;

Later name_of_buffer(const Core& core, BufferId id) {
  return {[&core, id] { return name_in_source(core.chip(), id); }};
}

}  // namespace

std::string BufferRules::describe(const Tracked& buffer) {
  if (buffer.state == State::unused) return "has not been allocated";
  constexpr std::array<std::string_view, 5> what{"", "has been held since", "was enqueued at", "was freed at",
                                                 "ended with its pipe at"};
  return fmt::format("{} {}", what[static_cast<unsigned>(buffer.state)], place_of(buffer.changed_at));
}

bool BufferRules::refuse_queue_event(const Reporter& report) const {
  const Instruction& event = report.instruction;
  if (event.queue.number == 0)
    return report(Rule::queue_misuse, "the queue or buffer is used before InitBuffer").fatal();
  const Report finding =
      report(Rule::queue_misuse, "{}",
             event.op == Opcode::deque ? "the queue is empty"
                                       : "the queue has no free buffer, so the kernel would wait for ever");
  for (const Tracked* buffer : live_) {
    if (buffer->queue == event.queue.number)
      finding.note("'{}' {}", name_of_buffer(report.core, buffer->id), describe(*buffer));
  }
  return Report::fatal();
}

bool BufferRules::check_scratch(const Reporter& report) const {
  const ByteSet& undefined = report.core.ub().definedness().undefined();
  const std::uint64_t scratch = report.config.scratch_begin();
  const std::uint64_t end = report.config.ub_size_bytes;
  std::optional<std::uint64_t> live;
  for (std::uint64_t from = scratch; from < end && (live = undefined.first_missing({from, end - from}));) {
    const auto dead = std::ranges::find_if(buffers_, [&](const auto& entry) {
      const Tracked& buffer = entry.second;
      const bool in_use_again =
          buffer.state == State::ended &&
          std::ranges::any_of(live_, [&](const Tracked* other) { return other->bytes.meets({*live, 1}); });
      return buffer.state >= State::freed && buffer.bytes.meets({*live, 1}) && !in_use_again;
    });
    if (dead == buffers_.end()) break;
    from = dead->second.bytes.end();
    live.reset();
  }
  // Bits that a compare left among undefined ones count as live if the call is about to read them.
  if (const Run selector = report.step.reach(Role::aux).hull;
      !live && selector.meets({scratch, end - scratch}))
    live = std::max(selector.address, scratch);
  if (!live) return true;

  // What the call destroys becomes undefined, so any later use of it is found.
  const bool spoils_own_operand = std::ranges::any_of(
      roles, [&](Role role) { return report.step.reach(role).hull.meets({scratch, end - scratch}); });
  const Report finding =
      report.at_most(spoils_own_operand ? Severity::error : report.unless_harmful(), Rule::scratch_clobber,
                     "{} uses the UB from {:#x} as scratch, but there is live data at {:#x}",
                     report.step.operation.mnemonic, scratch, *live);
  for (BufferId id = 0; id < report.core.chip().buffers().size(); ++id) {
    const Buffer& buffer = report.core.chip().buffers()[id];
    if (!in_ub(buffer.position) || !Run{buffer.address, buffer.size}.meets({*live, 1})) continue;
    finding.note("it belongs to '{}', from {}", name_of_buffer(report.core, id), place_of(buffer.site));
    break;
  }
  return finding.tolerated();
}

void BufferRules::follow_new_buffer(const Reporter& report) {
  const Instruction& event = report.instruction;
  const Operand& dst = event.dst;
  const Tracked fresh{dst.buffer,        {dst.address, dst.tensor_end - dst.address},
                      dst.position,      event.queue.number,
                      event.queue.depth, event.queue.number == 0 ? State::held : State::unused,
                      event.site,        event.site};
  Tracked& buffer = buffers_.insert_or_assign(dst.buffer, fresh).first->second;
  if (report.core.chip().runs_kernel()) find_sharers(report, buffer);
  if (buffer.id != no_buffer) list_by_id(buffer);
  live_.push_back(&buffer);
  if (live_.size() == most_buffers + 1)
    report(Rule::resource_limit, "a kernel can have at most {} buffers", most_buffers);
}

void BufferRules::list_by_id(Tracked& buffer) {
  if (by_id_.empty()) first_id_ = buffer.id;
  if (buffer.id < first_id_) by_id_.insert(by_id_.begin(), first_id_ - buffer.id, nullptr);
  first_id_ = std::min(first_id_, buffer.id);
  by_id_.resize(std::max<std::size_t>(by_id_.size(), buffer.id - first_id_ + 1));
  by_id_[buffer.id - first_id_] = &buffer;
}

void BufferRules::find_sharers(const Reporter& report, Tracked& fresh) {
  latest_buffers_.any_of(fresh.bytes, [&](Run, Tracked* other) {
    fresh.shares_bytes = true;
    if (!std::exchange(other->shares_bytes, true)) shared_.add(other->id, other->bytes, report.core.ub());
    return false;
  });
  latest_buffers_.assign(fresh.bytes, &fresh);
}

void BufferRules::follow_reset(const Reporter& report) {
  const Instruction& event = report.instruction;
  if (event.dst.present()) {
    const Run pool{event.dst.address, event.dst.tensor_end - event.dst.address};
    std::erase_if(live_, [&](const Tracked* buffer) { return buffer->bytes.meets(pool); });
    return;
  }
  for (Tracked* buffer : live_) buffer->changed_at = event.site;
  latest_buffers_ = {};
  shared_ = {};
  finish(report.core);
}

void BufferRules::report_misuse(const Reporter& report) const {
  const Instruction& event = report.instruction;
  const Tracked* buffer = find(event.dst.buffer);
  const Later name = name_of_buffer(report.core, event.dst.buffer);
  if (buffer != nullptr && buffer->state == State::ended) {
    report(Rule::use_after_free, "'{}' {}", name, describe(*buffer));
  } else if (event.queue.number == 0) {
    report(Rule::queue_misuse, "the queue is used before InitBuffer");
  } else if (buffer == nullptr || buffer->queue != event.queue.number) {
    report(Rule::queue_misuse, "'{}' does not belong to {}", name,
           Later{[&] { return name_of_queue(report.core.chip(), event.queue.number); }})
        .operand(Role::dst);
  } else {
    report(event.op == Opcode::free_tensor && is_free(*buffer) ? Rule::double_free : Rule::queue_misuse,
           "{} of '{}', which {}", report.step.operation.api, name, describe(*buffer))
        .note(
            "a buffer goes AllocTensor, EnQue, DeQue, FreeTensor, or straight from AllocTensor to "
            "FreeTensor");
  }
}

std::int64_t BufferRules::enqueued_with(const Tracked& buffer) const {
  return std::ranges::count_if(live_, [&](const Tracked* other) {
    return other == &buffer || (other->state == State::enqueued && other->queue == buffer.queue);
  });
}

std::size_t BufferRules::in_use_with(const Tracked& buffer) const {
  return std::ranges::count_if(live_, [&](const Tracked* other) {
    return other == &buffer || (other->queue != 0 && other->position == buffer.position &&
                                (other->state == State::held || other->state == State::enqueued));
  });
}

void BufferRules::check_move(const Reporter& report, BufferEvent event) const {
  const Opcode op = report.instruction.op;
  const Tracked* buffer = in_turn(op, event);
  if (buffer == nullptr) return report_misuse(report);
  if (!passes_limit(op, *buffer)) return;
  if (op == Opcode::enque) {
    report(Rule::queue_misuse, "{} buffers are enqueued, but the queue's depth is {}", enqueued_with(*buffer),
           buffer->depth);
  } else {
    report(Rule::resource_limit, "{} queue buffers of {} are in use at once, but the most is {}",
           in_use_with(*buffer), name_of(buffer->position), most_per_position);
  }
}

/// The operand's own buffer or, for a tensor made from a bare address, one that it touches and may not.
const BufferRules::Tracked* BufferRules::owner_of(const Reporter& report, Role role) const {
  if (const auto own = buffers_.find(report.instruction.operand(role).buffer); own != buffers_.end())
    return &own->second;
  const Reach& reach = report.step.reach(role);
  for (const Tracked* buffer : live_) {
    if (buffer->state == State::held || !buffer->bytes.meets(reach.hull)) continue;
    // Pools may share their bytes.
    const auto holds_them = [&](const Tracked* other) {
      return other->state == State::held && other->bytes.meets(buffer->bytes);
    };
    if (std::ranges::any_of(live_, holds_them)) continue;
    bool touched = false;
    reach.for_each_run([&](Run run) { touched |= run.meets(buffer->bytes); });
    if (touched) return buffer;
  }
  return nullptr;
}

void BufferRules::narrow(Clearing& clearing, const Operand& tensor) const {
  if (buffers_.contains(tensor.buffer)) {
    if (!is_held_alone(tensor)) clearing.range = {};
    return;
  }
  for (const Tracked* other : live_) {
    if (other->state != State::held) clearing.avoid(other->bytes);
  }
}

/// No call of a queue changes a byte, so the harm is a race, which has its own rule. Once the pipe has been
/// reset, though, the bytes may belong to a new buffer.
void BufferRules::report_out_of_turn(const Reporter& report, Role role, const Tracked& buffer) const {
  const bool has_new_owner =
      buffer.state == State::ended &&
      latest_buffers_.any_of(report.step.reach(role).hull, [](Run, Tracked*) { return true; });
  report
      .at_most(has_new_owner ? Severity::error : report.unless_harmful(),
               buffer.state == State::enqueued ? Rule::queue_misuse : Rule::use_after_free,
               "{} of {} bytes in '{}', which {}", access_name(role), report.step.footprints[role].bytes(),
               name_of_buffer(report.core, buffer.id), describe(buffer))
      .operand(role);
}

/// A kernel that writes through an old tensor too merely has two names for its buffer.
void BufferRules::report_old_lease(const Reporter& report, Role role, const Tracked& buffer) {
  const bool expects_old_data = report.step.reads(role) && !buffer.written_under_old_lease;
  report
      .at_most(expects_old_data ? Severity::error : Severity::warning, Rule::use_after_free,
               "{} through a tensor that was freed, of '{}', which was allocated again at {}",
               access_name(role), name_of_buffer(report.core, buffer.id), place_of(buffer.allocated_at))
      .operand(role);
}

void BufferRules::check_owners(const Reporter& report) {
  bool reported = false;
  bool writes_shared_bytes = false;
  for (const Role role : roles) {
    const Operand& operand = report.instruction.operand(role);
    if (!report.step.touches(role) || operand.position == Position::gm) continue;
    const Tracked* buffer = owner_of(report, role);
    if (buffer == nullptr) continue;
    if (operand.lease != 0 && operand.lease != buffer->lease && buffer->state != State::ended) {
      report_old_lease(report, role, *buffer);
      buffers_.at(buffer->id).written_under_old_lease |= role == Role::dst;
    } else if (buffer->state != State::held && !std::exchange(reported, true)) {
      report_out_of_turn(report, role, *buffer);
    }
    if (!buffer->shares_bytes || buffer->id != operand.buffer || buffer->state == State::ended) continue;
    if (report.step.reads(role)) shared_.follow_read(report, role);
    writes_shared_bytes |= role == Role::dst;
  }
  if (writes_shared_bytes) shared_.follow_write(report);
}

void BufferRules::finish(const Core& core) {
  for (Tracked* buffer : std::exchange(live_, {})) {
    const State state = buffer->state;
    buffer->state = State::ended;
    if (buffer->queue == 0 || (state != State::held && state != State::enqueued)) continue;
    if (Finding* finding = report_at_end(core, Rule::tensor_leak, buffer->allocated_at, {})) {
      finding->message =
          fmt::format("'{}' is allocated here and is still {} at the end", name_of_buffer(core, buffer->id),
                      state == State::held ? "held" : "enqueued");
    }
  }
}

}  // namespace vusim
