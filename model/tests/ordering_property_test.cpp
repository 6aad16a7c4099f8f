// The race checker against the naive one, on random programs.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "isa/assembler.h"
#include "model/tests/dice.h"
#include "model/tests/naive_races.h"

namespace vusim {
namespace {

using fmt::format;

constexpr std::uint64_t offset_count = 128;
/// Beyond the span that operands start in, for them to run on into.
constexpr std::uint64_t margin_bytes = 4096;

/// What sets one program apart from the next. Each leaves out some kinds of work, so that the rest meet
/// often.
struct Style {
  unsigned cores = 1;
  Arch arch = Arch::v2201;
  std::uint64_t span_bytes = 0;
  std::uint64_t lines = 0;             ///< of accesses, per phase
  std::uint64_t phases = 0;            ///< with a chance of a core barrier after each
  std::uint64_t handover_percent = 0;  ///< of accesses that are ordered behind the one before
  std::uint64_t stray_permille = 0;    ///< of accesses that follow some flag or barrier
  std::uint64_t loop_percent = 0;
  std::uint64_t most_trips = 0;
};

/// `h`, `w` and `b` are the same UB bytes as f16, f32 and u8, and `x` and `xb` the same GM bytes.
void declare_tensors(Chip& chip, const Style& style, Dice& dice) {
  using enum ElementType;
  const std::uint64_t size = style.span_bytes + margin_bytes;
  chip.declare({"w", Position::veccalc, f32, 0, size});
  chip.declare({"b", Position::veccalc, u8, 0, size});
  std::vector<std::byte> bytes(size);
  for (std::uint64_t count = size / 64; count > 0; --count)
    bytes[dice.between(0, size - 1)] = std::byte{0x3c};
  chip.load(chip.declare({"h", Position::veccalc, f16, 0, size}), bytes);
  chip.declare({"xb", Position::gm, u8, 128, size});
  chip.load(chip.declare({"x", Position::gm, f16, 128, size}), bytes);
  // A copy of this one's last block reads on into x.
  chip.load(chip.declare({"ragged", Position::gm, f16, 0, 120}), bytes);

  std::array<std::uint32_t, offset_count> offsets{};
  const std::uint64_t step = dice.one_of({2, 6, 32});
  for (std::uint32_t lane = 0; lane < offset_count; ++lane) offsets[lane] = lane * 37 % offset_count * step;
  chip.load(chip.declare({"offsets", Position::veccalc, u32, size, sizeof offsets}),
            std::as_bytes(std::span(offsets)));
}

/// The lines that order one pipe's later work behind another's earlier work.
std::string handover(Pipe from, Pipe to) {
  if (from != to) return format("set_flag {0}, {1}, 0\nwait_flag {0}, {1}, 0\n", name_of(from), name_of(to));
  return from == Pipe::s ? "" : format("pipe_barrier {}\n", name_of(from));
}

class ProgramWriter {
 public:
  ProgramWriter(const Style& style, Dice& dice) : style_(style), dice_(dice) {}

  std::string write() {
    for (std::uint64_t phase = 0; phase < style_.phases; ++phase) {
      if (dice_.chance(30)) {
        write_phase();
      } else {
        for (unsigned core = 0; core < style_.cores; ++core) on_core(core, [&] { write_phase(); });
      }
      write_core_barrier();
    }
    return text_;
  }

 private:
  struct Kind {
    Pipe pipe;
    std::string (ProgramWriter::*write)();
  };

  void line(const std::string& text) { text_ += text + "\n"; }

  template <typename Body>
  void on_core(unsigned core, const Body& body) {
    line(format("on_core {}", core));
    body();
    line("end");
  }

  void write_core_barrier() {
    if (dice_.chance(35)) return line("sync_all");
    if (dice_.chance(30)) return;
    const std::uint64_t cores = dice_.between(1, style_.cores);
    for (unsigned core = 0; core < cores; ++core)
      on_core(core, [&] { line(format("sync_all cores={}", cores)); });
  }

  void write_phase() {
    static constexpr Kind all_kinds[]{
        {Pipe::s, &ProgramWriter::scalar_read},     {Pipe::s, &ProgramWriter::scalar_write},
        {Pipe::v, &ProgramWriter::vector_read},     {Pipe::v, &ProgramWriter::vector_write},
        {Pipe::v, &ProgramWriter::arithmetic},      {Pipe::v, &ProgramWriter::rearrangement},
        {Pipe::mte2, &ProgramWriter::load},         {Pipe::mte3, &ProgramWriter::store},
        {Pipe::mte3, &ProgramWriter::atomic_store},
    };
    std::vector<Kind> kinds(dice_.between(1, 8));
    for (Kind& kind : kinds) kind = all_kinds[dice_.between(0, std::size(all_kinds) - 1)];

    for (std::uint64_t lines = dice_.between(1, style_.lines); lines > 0; --lines) {
      if (!dice_.chance(style_.loop_percent)) {
        write_access(kinds);
        continue;
      }
      trips_ = dice_.between(2, style_.most_trips);
      line(format("loop {} as i", trips_));
      for (std::uint64_t body = dice_.between(1, 3); body > 0; --body) write_access(kinds);
      line("end");
      trips_ = 0;
    }
    while (!unawaited_.empty()) write_wait();
  }

  void write_access(const std::vector<Kind>& kinds) {
    while (trips_ == 0 && dice_.between(0, 999) < style_.stray_permille) write_stray_sync();
    const Kind& kind = kinds[dice_.between(0, kinds.size() - 1)];
    std::pair access{kind.pipe, (this->*kind.write)()};
    if (trips_ == 0 && !earlier_.empty() && dice_.chance(15))
      access = earlier_[dice_.between(0, earlier_.size() - 1)];
    if (trips_ == 0) earlier_.push_back(access);

    const Pipe from = std::exchange(last_pipe_, access.first);
    if (dice_.chance(style_.handover_percent)) text_ += handover(from, last_pipe_);
    line(access.second);
  }

  /// A set's wait comes any time later, and the flag may be set again before it.
  void write_stray_sync() {
    if (dice_.chance(15)) return line(format("pipe_barrier {}", pipe_names[dice_.between(1, pipe_count)]));
    if (!unawaited_.empty() && dice_.chance(50)) return write_wait();
    const std::uint64_t from = dice_.between(0, pipe_count - 1);
    const std::uint64_t to = (from + dice_.between(1, pipe_count - 1)) % pipe_count;
    unawaited_.push_back(format("{}, {}, {}", pipe_names[from], pipe_names[to], dice_.between(1, 2)));
    line("set_flag " + unawaited_.back());
  }

  void write_wait() {
    std::swap(unawaited_[dice_.between(0, unawaited_.size() - 1)], unawaited_.back());
    line("wait_flag " + unawaited_.back());
    unawaited_.pop_back();
  }

  /// An operand at a multiple of `step` elements of `width` bytes, which in a loop moves with the counter.
  std::string at(std::string_view tensor, std::uint64_t width, std::uint64_t step) {
    const std::uint64_t places = style_.span_bytes / width / step;
    const std::uint64_t pace =
        trips_ == 0 ? 0 : std::min(dice_.one_of({trips_ < 10 ? 0U : 1U, 1, 2, 3, 8}), places / trips_);
    std::string offset = std::to_string(step * dice_.between(0, places - pace * trips_));
    if (pace != 0) offset += format(" + {}*i", step * pace);
    if (tensor[0] == 'x' && dice_.chance(30)) offset += format(" + {}*core", dice_.one_of({1, 16, 256}));
    return format("{}[{}]", tensor, offset);
  }
  std::string blocks() { return at("h", 2, 16); }
  std::string strided(std::string operand, std::uint64_t least_block_stride) {
    const std::uint64_t block_stride = dice_.one_of({1, 1, 2, dice_.between(least_block_stride, 5)});
    return operand +=
           format("{{blk={}, rep={}}}", block_stride, dice_.one_of({1, 2, 8, dice_.between(0, 20)}));
  }
  std::string source() { return strided(blocks(), 0); }
  std::string target() { return strided(blocks(), 1); }

  std::string lanes() {
    const std::uint64_t repeat = dice_.between(1, dice_.one_of({1, 3, 6}));
    if (dice_.chance(40))
      return format("mask={}, repeat={}", dice_.between(1, dice_.one_of({4, 16, 40})), repeat);
    LaneMask mask = 0;
    const std::uint64_t highest = dice_.one_of({15, 47, 124});
    for (std::uint64_t runs = dice_.between(1, 4); runs > 0; --runs)
      mask |= first_lanes(dice_.between(1, 4)) << dice_.between(0, highest);
    return format("bits={:#x}, repeat={}", mask, repeat);
  }
  std::string count() { return format("count={}", dice_.between(1, dice_.one_of({8, 40, 40, 200}))); }

  /// Joins its parts, which as a list are evaluated in order with any compiler.
  static std::string call(std::string_view mnemonic, std::initializer_list<std::string> parts) {
    return format("{} {}", mnemonic, fmt::join(parts, ", "));
  }
  std::string option(std::string_view name, std::uint64_t low, std::uint64_t high, std::uint64_t unit = 1) {
    return format("{}={}", name, unit * dice_.between(low, high));
  }

  std::string scalar_read() {
    if (dice_.chance(50)) return call("get_value.u8", {at(dice_.chance(50) ? "b" : "xb", 1, 1)});
    return call("get_value.f16", {at(dice_.chance(50) ? "h" : "x", 2, 1)});
  }

  std::string scalar_write() {
    if (dice_.chance(5)) return format("set_value.u32 offsets[{}], 8", dice_.between(0, 15));
    if (dice_.chance(30)) return call("set_value.f32", {at("w", 4, 1), "core"});
    if (dice_.chance(50)) return call("set_value.u8", {at(dice_.chance(30) ? "b" : "xb", 1, 1), "0"});
    return call("set_value.f16", {at("x", 2, 1), "core"});
  }

  std::string vector_read() {
    return dice_.chance(80) ? call("vcadd_acc.f16", {source(), lanes()})
                            : call("vcadd_acc.f16", {blocks(), count()});
  }

  std::string vector_write() {
    return dice_.chance(80) ? call("vector_dup.f16", {target(), "core", lanes()})
                            : call("vector_dup.f16", {blocks(), "0", count()});
  }

  std::string arithmetic() {
    switch (dice_.between(0, 6)) {
      case 0: return call("vadd.f16", {target(), source(), source(), lanes()});
      case 1: return call("vmla.f16", {blocks(), blocks(), blocks(), count()});
      case 2: return call("vaxpy.f16", {target(), source(), "2", lanes()});
      case 3: return call("vcadd.f16", {at("h", 2, 1) + "{rep=3}", source(), lanes()});
      case 4: return call("vsel.f16", {target(), at("b", 1, 32), source(), source(), "mode=2", lanes()});
      case 5: return call("reduce_max.f16", {at("h", 2, 2), blocks(), blocks(), "index=true", count()});
      default: return format("vabs.f16 {0}, {0}, mask=20", target());
    }
  }

  std::string rearrangement() {
    const std::string_view indirect =
        style_.arch == Arch::v2201 || dice_.chance(50) ? "vgather.f16" : "vscatter.f16";
    switch (dice_.between(0, 3)) {
      case 0: return block_copy(blocks(), true);
      case 1: return call("vbrcb.f16", {target(), blocks(), "repeat=1"});
      default: return call(indirect, {blocks(), blocks(), "offsets", option("count", 1, 24)});
    }
  }

  std::string block_copy(const std::string& dst, bool from_ub) {
    return call("copy.f16", {dst, from_ub ? blocks() : at("x", 2, dice_.one_of({1, 16})),
                             option("bursts", 1, 3), option("blocks", 1, dice_.one_of({1, 1, 3})),
                             option("src_gap", 0, 3), option("dst_gap", 0, 3)});
  }

  bool pads() { return style_.arch == Arch::v2201 && dice_.chance(50); }

  std::string load() {
    if (dice_.chance(5)) return call("copy.f16", {blocks(), "ragged[56]", "count=16"});
    if (!pads()) return block_copy(blocks(), false);
    return call("copy_pad.u8",
                {at("b", 1, 32), at("xb", 1, 1), option("bursts", 1, 3), option("bytes", 1, 40),
                 option("src_gap", 0, 40), option("dst_gap", 0, 2), option("left", 0, 3), "pad=0"});
  }

  std::string store() {
    if (!pads()) return block_copy(at("x", 2, dice_.one_of({1, 16})), true);
    return call("copy_pad.f16", {at("x", 2, 1), blocks(), option("bursts", 1, 4), option("bytes", 1, 20, 2),
                                 option("src_gap", 0, 2), option("dst_gap", 0, 20, 2)});
  }

  std::string atomic_store() {
    const auto mode = dice_.one_of<std::string_view>({"f16 add", "f16 add", "f16 add", "f16 max", "s16 add"});
    return format("set_atomic.{}\n{}\nset_atomic_none", mode, store());
  }

  const Style& style_;
  Dice& dice_;
  std::string text_;
  std::uint64_t trips_ = 0;  // of the loop being written
  Pipe last_pipe_ = Pipe::s;
  std::vector<std::string> unawaited_;
  std::vector<std::pair<Pipe, std::string>> earlier_;
};

struct Tally {
  std::uint64_t clean_programs = 0;
  std::uint64_t racy_programs = 0;
  std::uint64_t instructions = 0;
  std::uint64_t pipe_races = 0;
  std::uint64_t core_races = 0;
  std::uint64_t equal_stores = 0;
  std::uint64_t auto_syncs = 0;
};

void compare_checkers(Style style, Dice& dice, Tally& tally) {
  style.arch = dice.chance(85) ? Arch::v2201 : Arch::v2002;
  MachineConfig config{
      .arch = style.arch, .ub_size_bytes = style.span_bytes + 16 * 1024, .auto_sync = dice.chance(50)};
  // A rule that is off must take nothing from the others.
  for (const Rule rule : {Rule::pipe_race, Rule::core_race, Rule::auto_sync}) {
    if (dice.chance(5)) config.checks[static_cast<unsigned>(rule)] = Severity::off;
  }
  Chip chip(config, style.cores);
  declare_tensors(chip, style, dice);
  const std::string text = ProgramWriter(style, dice).write();
  const Program program = assemble(text, chip.buffers());
  const NaiveRaceChecker naive(chip);
  chip.run(program);

  ASSERT_EQ(naive.disagreements(), "")
      << format("arch {}, {} cores, auto_sync {}, span {}:\n{}", name_of(style.arch), style.cores,
                config.auto_sync, style.span_bytes, text);
  ASSERT_EQ(std::ranges::count(chip.findings().all(), Rule::deadlock, &Finding::rule), 0) << text;
  ++(naive.found_race() ? tally.racy_programs : tally.clean_programs);
  tally.instructions += chip.instructions();
  tally.pipe_races += naive.count(Rule::pipe_race, Severity::error);
  tally.core_races += naive.count(Rule::core_race, Severity::error);
  tally.equal_stores += naive.count(Rule::core_race, Severity::warning);
  tally.auto_syncs += naive.count(Rule::auto_sync, Severity::note);
}

TEST(Ordering, ShortProgramsRaceExactlyWhereTheNaiveCheckerSays) {
  Tally tally;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Style style{.cores = dice.one_of<unsigned>({1, 1, 1, 2, 2, 3, 4}),
                      .span_bytes = dice.one_of({64, 256, 256, 1024}),
                      .lines = dice.one_of({2, 4, 8}),
                      .phases = dice.between(1, 3),
                      .handover_percent = dice.one_of({0, 50, 85, 100}),
                      .stray_permille = dice.one_of({0, 300, 700}),
                      .loop_percent = 5,
                      .most_trips = 4};
    ASSERT_NO_FATAL_FAILURE(compare_checkers(style, dice, tally));
  }
  EXPECT_GT(std::min(tally.clean_programs, tally.racy_programs), 500);
  EXPECT_GT(std::min({tally.pipe_races, tally.core_races, tally.auto_syncs}), 500);
  EXPECT_GT(tally.equal_stores, 50);
}

// With accesses far apart and hardly ordered, a verdict hangs on one access among hundreds, however old.
TEST(Ordering, LongProgramsRaceExactlyWhereTheNaiveCheckerSays) {
  Tally tally;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Style style{.cores = dice.one_of<unsigned>({1, 1, 1, 2, 3}),
                      .span_bytes = 1024 * dice.one_of({8, 32, 64}),
                      .lines = dice.one_of({100, 300, 600}),
                      .phases = dice.between(2, 4),
                      .handover_percent = dice.one_of({0, 0, 0, 1, 95}),
                      .stray_permille = dice.one_of({0, 10, 50}),
                      .loop_percent = dice.one_of({0, 1, 2}),
                      .most_trips = 150};
    ASSERT_NO_FATAL_FAILURE(compare_checkers(style, dice, tally));
  }
  EXPECT_GT(tally.instructions, 50'000);
  EXPECT_GT(std::min({tally.pipe_races, tally.core_races, tally.auto_syncs}), 500);
  EXPECT_LT(tally.pipe_races, tally.instructions / 3);
}

/// An access by `pipe` to one block of the UB, which is a write unless the pipe can only read there.
std::string touch_block(Pipe pipe, unsigned block, bool moves_with_i = false) {
  const std::string ub = format("h[{}{}]", 16 * block, moves_with_i ? " + 16*i" : "");
  const std::string gm = format("x[{}{}]", block, moves_with_i ? " + i" : "");
  switch (pipe) {
    case Pipe::s: return format("set_value.f16 {}, 1\n", ub);
    case Pipe::v: return format("vector_dup.f16 {}, 1, count=1\n", ub);
    case Pipe::mte2: return format("copy_pad.f16 {}, {}, bytes=2\n", ub, gm);
    default: return format("copy_pad.f16 {}, {}, bytes=2\n", gm, ub);
  }
}

// One pipe tells some others of its first accesses and makes thousands more. Then each pipe returns to a
// block from before the telling, and to one from just after it.
TEST(Ordering, OnlyWhatEveryPipeKnowsIsForgotten) {
  using enum Pipe;
  const std::vector<Pipe> audiences[]{{s}, {v, mte2}, {v, mte3}, {mte2, mte3}, {v, mte2, mte3}};
  for (const Pipe busy : {s, v, mte2, mte3}) {
    for (const std::vector<Pipe>& audience : audiences) {
      std::string text = "loop 4 as i\n" + touch_block(busy, 0, true) + "end\n";
      for (const Pipe pipe : audience) text += handover(busy, pipe);
      text += "loop 2500 as i\n" + touch_block(busy, 4, true) + "end\n";
      for (const Pipe pipe : {s, v, mte2, mte3}) {
        const auto own = static_cast<unsigned>(pipe);
        text += touch_block(pipe, own) + touch_block(pipe, 4 + own);
      }

      Dice dice(0);
      Chip chip({.auto_sync = false});
      declare_tensors(chip, {.span_bytes = 96 * 1024}, dice);
      const Program program = assemble(text, chip.buffers());
      const NaiveRaceChecker naive(chip);
      chip.run(program);
      EXPECT_EQ(naive.disagreements(), "") << text;
      EXPECT_TRUE(naive.found_race()) << text;
    }
  }
}

}  // namespace
}  // namespace vusim
