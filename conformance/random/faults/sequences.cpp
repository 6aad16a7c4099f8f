#include <fmt/format.h>

#include "conformance/random/faults/makers.h"

namespace vusim::conformance::faults {
namespace {

using enum ElementType;
using fmt::format;

constexpr Position ub = Position::veccalc;
constexpr Position gm = Position::gm;
constexpr std::uint64_t block = per_block(f32);

/// The one buffer of a queue, free at the start after any number of turns.
class Queued {
 public:
  explicit Queued(Draft& draft) : name(draft.blank(Position::vecin, f32, block)), draft_(draft) {
    draft.say(line("init_buffer") + ", depth=1");
    for (std::uint64_t turns = draft.dice.below(3); turns != 0; --turns)
      go({"alloc_tensor", "enque", "deque", "free_tensor"});
  }

  std::string line(std::string_view call) const { return format("{} {}, queue=1", call, name); }
  void go(std::initializer_list<std::string_view> calls) const {
    for (const std::string_view call : calls) draft_.say(line(call));
  }
  /// A write of one element or one block, by any pipe that can.
  std::string access() const {
    const std::array lines{format("set_value.f32 {}[{}], 1", name, draft_.dice.below(block)),
                           format("vector_dup.f32 {}, 1, count=1", name),
                           format("copy.f32 {}, {}, count={}", name, draft_.filled(gm, f32, block), block)};
    return draft_.dice.pick(lines);
  }

  std::string name;

 private:
  Draft& draft_;
};

struct Flag {
  Pipe from;
  Pipe to;
  std::uint64_t id;

  std::string line(std::string_view call) const {
    return format("{} {}, {}, {}", call, name_of(from), name_of(to), id);
  }
  std::string set() const { return line("set_flag"); }
  std::string wait() const { return line("wait_flag"); }
  /// The flags that are easily taken for this one.
  Flag reversed() const { return {to, from, id}; }
  Flag neighbour() const { return {from, to, id ^ 1}; }
};

constexpr std::uint64_t free_ids = 6;

void hand_over(Draft& draft, Flag flag) {
  draft.say(flag.set());
  draft.say(flag.wait());
}

/// It is clear, and may have been used.
Flag any_flag(Draft& draft) {
  const std::uint64_t from = draft.dice.below(pipe_count);
  const std::uint64_t to = (from + draft.dice.between(1, pipe_count - 1)) % pipe_count;
  const Flag flag{static_cast<Pipe>(from), static_cast<Pipe>(to), draft.dice.below(free_ids)};
  if (draft.dice.chance(50)) hand_over(draft, flag);
  return flag;
}

void use_a_lookalike(Draft& draft, Flag flag) {
  hand_over(draft, draft.dice.chance(50) ? flag.reversed() : flag.neighbour());
}

/// A pipe's way to touch whole blocks of the UB.
struct Access {
  Pipe pipe;
  bool writes;

  std::string line(Draft& draft, const std::string& operand, std::uint64_t count) const {
    if (pipe == Pipe::v && writes) return format("vector_dup.f32 {}, 1, count={}", operand, count);
    const std::string other = draft.filled(pipe == Pipe::v ? ub : gm, f32, count);
    return format("{}.f32 {}, {}, count={}", pipe == Pipe::v ? "vabs" : "copy", writes ? operand : other,
                  writes ? other : operand, count);
  }
};

/// Two accesses that share one block, with ordering between them that does not help.
void conflict(Draft& draft, Access first, Access second) {
  const std::uint64_t count = draft.dice.between(1, 20) * block;
  const std::string data = draft.filled(ub, f32, 2 * count);
  draft.say(first.line(draft, data, count));
  if (first.pipe != second.pipe) {
    if (draft.dice.chance(40)) draft.say(format("pipe_barrier {}", name_of(first.pipe)));
    if (draft.dice.chance(40)) hand_over(draft, {second.pipe, first.pipe, 0});
  }
  draft.blame(second.line(draft, format("{}[{}]", data, count - block), count));
}

}  // namespace

void use_of_freed(Draft& draft) {
  const Queued buffer(draft);
  buffer.go({"alloc_tensor", "free_tensor"});
  if (draft.dice.chance(30)) draft.say("reset_pipe");
  draft.blame(buffer.access());
}

void second_free(Draft& draft) {
  const Queued buffer(draft);
  if (draft.dice.chance(70)) buffer.go({"alloc_tensor", "free_tensor"});
  draft.blame(buffer.line("free_tensor"));
}

void leak(Draft& draft) {
  const Queued buffer(draft);
  draft.blame(buffer.line("alloc_tensor"));
  const std::uint64_t progress = draft.dice.below(3);
  if (progress >= 1) buffer.go({"enque"});
  if (progress >= 2) buffer.go({"deque"});
  if (draft.dice.chance(30)) draft.say("reset_pipe");
}

/// The wrong call comes at any point of a turn, which then goes on to its end.
void out_of_turn(Draft& draft) {
  const Queued buffer(draft);
  const std::vector<std::string> held{buffer.line("alloc_tensor"), buffer.line("deque"),
                                      format("enque {}, queue=2", buffer.name)};
  const std::array<std::pair<std::vector<std::string>, std::string_view>, 4> wrong_before{{
      {{buffer.line("enque"), buffer.line("deque")}, "alloc_tensor"},
      {held, "enque"},
      {{buffer.line("alloc_tensor"), buffer.line("enque"), buffer.line("free_tensor"), buffer.access()},
       "deque"},
      {held, "free_tensor"},
  }};
  const auto& chosen = draft.dice.pick(wrong_before);
  for (const auto& point : wrong_before) {
    if (&point == &chosen) draft.blame(draft.dice.pick(point.first));
    buffer.go({point.second});
  }
}

void one_too_many(Draft& draft) {
  constexpr std::uint64_t most_buffers = 64;
  constexpr std::uint64_t most_in_use = 8;
  const std::uint64_t resource = draft.dice.below(3);
  const auto new_buffer = [&] { return draft.blank(Position::vecout, f32, block); };
  if (resource == 0) {
    for (std::uint64_t made = 0; made < most_buffers; ++made) draft.say("init_buffer " + new_buffer());
    draft.blame("init_buffer " + new_buffer());
  } else if (resource == 1) {
    Flag flag = any_flag(draft);
    for (flag.id = 0; flag.id < event_ids; ++flag.id) draft.say(flag.line("alloc_event"));
    draft.blame(flag.line("alloc_event"));
  } else {
    std::array<std::string, most_in_use + 1> buffers;
    for (std::string& buffer : buffers) {
      const std::uint64_t queue = draft.dice.between(1, 3);
      buffer = format("{}, queue={}", new_buffer(), queue);
      draft.say("init_buffer " + buffer);
    }
    for (const std::string& buffer : std::span(buffers).first(most_in_use))
      draft.say("alloc_tensor " + buffer);
    draft.blame("alloc_tensor " + buffers.back());
    for (const std::string& buffer : buffers) draft.say("free_tensor " + buffer);
  }
}

void unordered_pipes(Draft& draft) {
  constexpr std::array<Access, 4> accesses{
      {{Pipe::v, true}, {Pipe::v, false}, {Pipe::mte2, true}, {Pipe::mte3, false}}};
  while (true) {
    const Access first = draft.dice.pick(accesses);
    const Access second = draft.dice.pick(accesses);
    const bool compiler_helps =
        first.pipe == Pipe::v && second.pipe == Pipe::v && draft.test.config.auto_sync;
    if ((first.writes || second.writes) && !compiler_helps) return conflict(draft, first, second);
  }
}

void missing_barrier(Draft& draft) {
  draft.test.config.auto_sync = true;
  const bool first_writes = draft.dice.chance(60);
  conflict(draft, {Pipe::v, first_writes}, {Pipe::v, !first_writes || draft.dice.chance(50)});
}

/// Two copies that share one element of GM.
void unordered_cores(Draft& draft) {
  draft.test.cores = 2;
  draft.test.config.cores = std::max<std::uint64_t>(draft.test.config.cores, 2);
  const std::uint64_t count = draft.dice.between(1, 20) * block;
  const std::string global = draft.filled(gm, f32, 2 * count);
  const std::uint64_t reader = draft.dice.below(3);  // or neither core
  const auto copy_of = [&](std::uint8_t core) {
    const std::string local = draft.filled(ub, f32, count, core + 1);
    const std::string part = format("{}[{}]", global, core * (count - 1));
    return format("copy.f32 {}, {}, count={}", core == reader ? local : part, core == reader ? part : local,
                  count);
  };
  draft.say("on_core 0");
  draft.step(copy_of(0));
  draft.say("end");
  draft.say("on_core 1");
  draft.blame(copy_of(1));
  draft.say("end");
}

void stale_line(Draft& draft) {
  constexpr std::uint64_t line = 2 * block;
  const std::string global = draft.filled(gm, f32, 2 * line);
  const std::string local = draft.filled(ub, f32, block, 1);
  const std::string element = format("{}[{}]", global, draft.dice.one_of({0, block - 1}));
  const bool stores = draft.dice.chance(50);
  draft.step(stores ? format("set_value.f32 {}, 1", element) : "get_value.f32 " + element);
  if (draft.dice.chance(50)) draft.step(format("dcci {}[{}]", global, line));
  if (stores) return draft.blame(format("copy.f32 {}, {}, count={}", local, global, block));
  draft.step(format("copy.f32 {}, {}, count={}", global, local, block));
  draft.blame("get_value.f32 " + element);
}

void set_without_wait(Draft& draft) {
  const Flag flag = any_flag(draft);
  draft.blame(flag.set());
  use_a_lookalike(draft, flag);
}

void second_set(Draft& draft) {
  const Flag flag = any_flag(draft);
  draft.say(flag.set());
  use_a_lookalike(draft, flag);
  draft.blame(flag.set());
  for (std::uint64_t waits = draft.dice.between(1, 2); waits != 0; --waits) draft.say(flag.wait());
}

void reserved_id(Draft& draft) {
  Flag flag = any_flag(draft);
  if (draft.dice.chance(50)) {
    flag.id = draft.dice.between(free_ids, event_ids - 1);
  } else {
    draft.say(flag.line("alloc_event") + ", by_queue=true");
  }
  draft.blame(flag.set());
  draft.say(flag.wait());
}

/// The set comes too late, or is of a lookalike.
void wait_without_set(Draft& draft) {
  const Flag flag = any_flag(draft);
  if (draft.dice.chance(50)) draft.say((draft.dice.chance(50) ? flag.reversed() : flag.neighbour()).set());
  draft.blame(flag.wait());
  if (draft.dice.chance(50)) draft.say(flag.set());
}

}  // namespace vusim::conformance::faults
