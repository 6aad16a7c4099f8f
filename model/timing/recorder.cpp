#include "model/timing/recorder.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "isa/ops/records.h"
#include "model/chip.h"
#include "model/timing/estimate.h"

namespace vusim {
namespace {

constexpr std::uint32_t most_folded = RecordEntry::most_folded;

bool same_shape(const VectorWork& one, const VectorWork& other) {
  return one.op == other.op && one.type == other.type && one.dst.same_shape(other.dst) &&
         std::ranges::equal(one.sources, other.sources, &Footprint::same_shape);
}

/// Rows of one block, which take their beats and meet no conflict within them.
Footprint idle_rows(Run first, std::uint64_t rows, std::uint64_t bytes) {
  return {.base = first.address, .rows = rows, .block_stride = 0, .body = {0, bytes}, .last = {0, bytes}};
}

/// The blocks of scatter_vnchwconv are under two strides as well, if its list is evenly spaced.
Footprint tile_rows(const Step& step, Role role) {
  const OffsetList& list =
      role == Role::dst ? step.instruction.lists.dst_blocks : step.instruction.lists.src_blocks;
  Footprint rows = idle_rows(step.footprints[role].listed.front(), step.instruction.repeat, tile_bytes);
  const int spacing = list[1] - list[0];
  if (spacing > 0 &&
      std::ranges::adjacent_find(list, [&](int a, int b) { return b - a != spacing; }) == list.end())
    rows.block_stride = spacing * block_bytes;
  rows.row_stride = step.instruction.operand(role).repeat_stride * block_bytes;
  return rows;
}

/// What an operand asks of the banks. What data decides, and a selector, cost no bank cycles here.
Footprint streamed(const Step& step, Role role) {
  const Footprint& footprint = step.footprints[role];
  if (footprint.listed.empty())
    return role == Role::dst || footprint.lanes_per_item != 8 ? footprint : Footprint{};
  switch (step.operation.family()) {
    case Family::list_transpose: return tile_rows(step, role);
    case Family::bilinear:
      return idle_rows(footprint.listed.front(), footprint.listed.size() / blocks_per_repeat, repeat_bytes);
    default: return {};
  }
}

}  // namespace

std::uint32_t RecordTables::find_line(SourceSite site) {
  const auto [line, fresh] = lines_.try_emplace({site.line, site.file}, record_.lines.size());
  if (fresh) record_.lines.push_back({site.file, site.line});
  return line->second;
}

std::uint32_t RecordTables::vector_shape_of(const Step& step) {
  const Instruction& instruction = step.instruction;
  const VectorWork work{instruction.op,
                        instruction.type,
                        streamed(step, Role::dst),
                        {streamed(step, Role::src0), streamed(step, Role::src1),
                         step.operation.reads_dst ? streamed(step, Role::dst) : Footprint{}}};
  auto hash = static_cast<std::uint64_t>(work.op);
  for (const Footprint* footprint : {&work.dst, &work.sources[0], &work.sources[1]})
    hash = hash_of_words(hash, footprint->rows, footprint->last.bytes,
                         static_cast<std::uint64_t>(footprint->last.lanes));
  for (auto [known, end] = shapes_by_hash_.equal_range(hash); known != end; ++known) {
    if (same_shape(record_.vector_shapes[known->second], work)) return known->second;
  }
  record_.vector_shapes.push_back(work);
  return shapes_by_hash_.emplace(hash, record_.vector_shapes.size() - 1)->second;
}

std::uint32_t RecordTables::find_work(PlacedWork placed) {
  const auto [work, fresh] = placed_work_.try_emplace(placed, record_.vector_work.size());
  if (fresh) record_.vector_work.push_back(placed);
  return work->second;
}

std::uint32_t RecordTables::dma_work_of(const DmaWork& work) {
  const auto [known, fresh] = dma_work_.try_emplace(work, record_.dma_work.size());
  if (fresh) record_.dma_work.push_back(work);
  return known->second;
}

Recorder::Recorder(unsigned cores, unsigned at_once) : record_{std::vector<CoreRecord>(cores), at_once} {
  cores_.reserve(cores);
  for (CoreRecord& core : record_.cores) cores_.emplace_back(core, tables_);
}

void Recorder::close_wave(unsigned first) {
  for (unsigned core = first; core < first + record_.at_once; ++core)
    record_.cores[core].entries.share(latest_entries_);
}

std::uint64_t CoreRecorder::first_listed(const Step& step, Role role) { return streamed(step, role).base; }

void CoreRecorder::add_auto_sync(const Step& step, unsigned pipes) {
  for (; pipes != 0; pipes &= pipes - 1) {
    const FlagEvent flag{static_cast<Pipe>(std::countr_zero(pipes)), step.pipe, false, auto_sync_event};
    for (const Opcode op : {Opcode::set_flag, Opcode::wait_flag})
      add_synchronisation(op, flag, step.instruction.site);
  }
}

void CoreRecorder::add_dma(const Step& step) {
  const Instruction& copy = step.instruction;
  const Footprint& gm = step.footprints[step.pipe == Pipe::mte2 ? Role::src0 : Role::dst];
  std::optional<std::uint32_t>& shape = step.plan.timing_shape;
  if (!shape) {
    shape = tables_.dma_work_of({gm.row_stride, static_cast<std::uint32_t>(gm.rows),
                                 static_cast<std::uint32_t>(gm.body.bytes), copy.transfer.bypass_l2});
  }
  record_.entries.push_back({Kind::dma, step.pipe, Pipe::s, copy.op, tables_.line_of(copy.site), *shape});
  record_.copy_steps.push_back(gm.base - std::exchange(copies_.last_of(*shape), gm.base));
}

void CoreRecorder::add_control(const Core& core, const Step& step) {
  const Instruction& instruction = step.instruction;
  const Opcode op = instruction.op;
  if (op == Opcode::sync_all) {
    const unsigned party = party_of(instruction, core.chip().core_count());
    record_.entries.push_back({core.index() < party ? Kind::core_barrier : Kind::barrier, step.pipe, Pipe::s,
                               op, tables_.line_of(instruction.site), party});
  } else if (op == Opcode::signal_core || op == Opcode::wait_core) {
    record_.entries.push_back({op == Opcode::wait_core ? Kind::core_wait : Kind::core_signal, step.pipe,
                               Pipe::s, op, tables_.line_of(instruction.site), step.signal});
    tables_.record().signals = std::max(tables_.record().signals, step.signal + 1);
  } else {
    mask_written_ |= step.operation.writes_mask;
    add_scalar(op, instruction.site, false);
    if (op == Opcode::dcci) touch_line(instruction);
  }
}

void CoreRecorder::add_accesses(std::uint64_t accesses) {
  Tape<RecordEntry>& entries = record_.entries;
  while (accesses > most_folded - entries.back().work) {
    accesses -= most_folded - std::exchange(entries.back().work, most_folded);
    entries.push_back({.op = entries.back().op, .line = entries.back().line});
  }
  entries.back().work += accesses;
}

bool CoreRecorder::has_just_touched(std::uint64_t gm_address) const {
  return std::ranges::count(recent_lines_, gm_address / CoreRecord::line_bytes) != 0;
}

/// For a scalar access to GM or a dcci, whose entry is the last.
void CoreRecorder::touch_line(const Instruction& instruction) {
  const bool drops = instruction.op == Opcode::dcci;
  const Operand& operand = instruction.dst.present() ? instruction.dst : instruction.src0;
  const std::uint64_t line =
      drops && instruction.cache.whole ? CoreRecord::every_line : operand.address / CoreRecord::line_bytes;
  if (!drops && !instruction.cache.bypass) return touch_cached(operand.address);
  note_touch(line, true);
  // An access past the cache costs a miss, and leaves nothing there.
  if (!drops) {
    for (const bool dropped : {false, true}) note_touch(line, dropped);
  }
  recent_lines_.fill(CoreRecord::every_line);
}

void CoreRecorder::touch_cached(std::uint64_t gm_address) {
  if (has_just_touched(gm_address)) return;
  const std::uint64_t line = gm_address / CoreRecord::line_bytes;
  recent_lines_[record_.line_touches.size() % recent_lines_.size()] = line;
  note_touch(line, false);
}

void CoreRecorder::note_touch(std::uint64_t line, bool dropped) {
  const std::uint64_t entry = record_.entries.size();
  record_.line_touches.push_back({line - std::exchange(last_touched_line_, line),
                                  entry - std::exchange(last_touching_entry_, entry), dropped ? 1U : 0U});
}

std::uint64_t CoreRecorder::read_clock(const Core& core) {
  constexpr unsigned exact_readings = 16;
  tables_.record().clock_read = true;
  ++clock_;
  // Timing starts from the beginning each time, so a loop that reads the clock gets it ever more rarely.
  const std::uint64_t since = core.instructions() - timed_instructions_;
  if (since > (timings_ < exact_readings ? 0 : core.instructions() / 8)) {
    ++timings_;
    timed_instructions_ = core.instructions();
    clock_ = std::max(clock_, scalar_cycle_reached(tables_.record(), core.chip().config(), core.index(),
                                                   tables_.wave_starts()));
  }
  return clock_;
}

}  // namespace vusim
