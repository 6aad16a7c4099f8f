#pragma once

#include <array>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "model/core/core.h"
#include "model/timing/record.h"

namespace vusim {

/// The tables of a RunRecord that all cores share.
class RecordTables {
 public:
  explicit RecordTables(RunRecord& record) : record_(record) {}

  RunRecord& record() { return record_; }
  /// When the waves that have been timed for a reading of the clock started, and when the last of them ended.
  std::vector<std::uint64_t>& wave_starts() { return wave_starts_; }

  // Each gives an index into its table, which it extends if need be.
  std::uint32_t line_of(SourceSite site) {
    RecentSite& recent = recent_sites_[site.line % recent_sites_.size()];
    if (recent.site != site) recent = {site, find_line(site)};
    return recent.index;
  }
  std::uint32_t vector_shape_of(const Step& step);
  std::uint32_t vector_work_of(const PlacedWork& placed) {
    RecentWork& recent = recent_work_[PlacedWorkHash()(placed) % recent_work_.size()];
    if (recent.placed != placed) recent = {placed, find_work(placed)};
    return recent.index;
  }
  std::uint32_t dma_work_of(const DmaWork& work);

 private:
  struct RecentSite {
    SourceSite site{nullptr, 0};
    std::uint32_t index = 0;
  };
  struct RecentWork {
    PlacedWork placed{~0U};
    std::uint32_t index = 0;
  };

  std::uint32_t find_line(SourceSite site);
  std::uint32_t find_work(PlacedWork placed);

  RunRecord& record_;
  std::vector<std::uint64_t> wave_starts_{0};
  std::array<RecentSite, 256> recent_sites_{};
  std::array<RecentWork, 512> recent_work_{};
  // By the file's name, which may reach us under several pointers.
  std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> lines_;
  std::unordered_multimap<std::uint64_t, std::uint32_t> shapes_by_hash_;
  std::unordered_map<PlacedWork, std::uint32_t, PlacedWorkHash> placed_work_;
  std::map<DmaWork, std::uint32_t> dma_work_;
};

/// Boils one core's executed instructions down to a CoreRecord.
class CoreRecorder {
 public:
  CoreRecorder(CoreRecord& record, RecordTables& tables) : record_(record), tables_(tables) {}

  /// For an instruction that works on memory. It sets Step::vector_work.
  void add(Step& step);
  /// For set_flag, wait_flag and pipe_barrier.
  void add_synchronisation(Opcode op, FlagEvent event, SourceSite site);
  /// For a scalar access, or any instruction that only takes the scalar pipe's time.
  void add_scalar(Opcode op, SourceSite site, bool is_access);
  /// For any other that touches no memory.
  void add_control(const Core& core, const Step& step);
  /// Further scalar accesses, straight after one, to the UB or to GM that has just been touched.
  void add_accesses(std::uint64_t accesses);
  /// For one of them that moves on to this line of GM.
  void touch_cached(std::uint64_t gm_address);
  bool has_just_touched(std::uint64_t gm_address) const;

  /// Each reading is later than the one before.
  std::uint64_t read_clock(const Core& core);

 private:
  using Kind = RecordEntry::Kind;

  void add_auto_sync(const Step& step, unsigned pipes);
  void add_vector(Step& step);
  void add_dma(const Step& step);
  void note_touch(std::uint64_t line, bool dropped);
  void touch_line(const Instruction& instruction);
  static std::uint64_t first_listed(const Step& step, Role role);

  CoreRecord& record_;
  RecordTables& tables_;
  bool mask_written_ = false;  // since the last vector instruction
  AddressWalk copies_{};
  std::array<std::uint64_t, 4> recent_lines_{CoreRecord::every_line, CoreRecord::every_line,
                                             CoreRecord::every_line, CoreRecord::every_line};
  std::uint64_t last_touching_entry_ = 0;
  std::uint64_t last_touched_line_ = 0;
  std::uint64_t clock_ = 0;  // as last read
  unsigned timings_ = 0;     // of the run so far, to read it
  std::uint64_t timed_instructions_ = 0;
};

class Recorder {
 public:
  Recorder(unsigned cores, unsigned at_once);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  CoreRecorder& of_core(unsigned core) { return cores_[core]; }
  const RunRecord& record() const { return record_; }
  /// The full wave that starts with this core has ended.
  void close_wave(unsigned first);

 private:
  RunRecord record_;
  RecordTables tables_{record_};
  std::vector<CoreRecorder> cores_;
  std::shared_ptr<Tape<RecordEntry>> latest_entries_;
};

inline void CoreRecorder::add(Step& step) {
  const unsigned other_pipes = step.auto_synced & ~(1U << static_cast<unsigned>(step.pipe));
  if (other_pipes != 0) add_auto_sync(step, other_pipes);
  if (step.pipe == Pipe::v) return add_vector(step);
  if (step.pipe != Pipe::s) return add_dma(step);
  const Instruction& access = step.instruction;
  add_scalar(access.op, access.site, true);
  if (access.dst.position == Position::gm || access.src0.position == Position::gm) touch_line(access);
}

inline void CoreRecorder::add_synchronisation(Opcode op, FlagEvent event, SourceSite site) {
  const std::uint32_t line = tables_.line_of(site);
  const auto id = static_cast<std::uint32_t>(event.id);
  if (op == Opcode::set_flag)
    return record_.entries.push_back({Kind::set, event.from, event.to, op, line, id});
  if (op == Opcode::wait_flag)
    return record_.entries.push_back({Kind::wait, event.to, event.from, op, line, id});
  record_.entries.push_back(
      {Kind::barrier, event.from == Pipe::all ? Pipe::s : event.from, Pipe::s, op, line});
}

inline void CoreRecorder::add_scalar(Opcode op, SourceSite site, bool is_access) {
  Tape<RecordEntry>& entries = record_.entries;
  RecordEntry* const last = entries.used == 0 ? nullptr : &entries.back();
  // The first access starts an entry of its own, so that a scalar loop is charged to a line of that loop.
  if (last == nullptr || last->kind != Kind::scalar || (is_access && last->work == 0) ||
      last->work == RecordEntry::most_folded || last->extra == RecordEntry::most_folded) {
    entries.push_back(
        {.op = op, .line = tables_.line_of(site), .work = is_access ? 1U : 0U, .extra = is_access ? 0U : 1U});
  } else {
    ++(is_access ? last->work : last->extra);
  }
}

inline void CoreRecorder::add_vector(Step& step) {
  const Instruction& instruction = step.instruction;
  std::optional<std::uint32_t>& shape = step.plan.timing_shape;
  if (!shape) shape = tables_.vector_shape_of(step);
  const auto base_of = [&](Role role) -> std::uint32_t {
    const Reach& bytes = step.reach(role);
    return bytes.pattern != nullptr && !bytes.pattern->listed.empty() ? first_listed(step, role)
                                                                      : bytes.hull.address;
  };
  const std::uint32_t work =
      tables_.vector_work_of({*shape, {base_of(Role::dst), base_of(Role::src0), base_of(Role::src1)}});
  step.vector_work = work;

  using enum RecordEntry::Drain;
  const MaskForm form = has_lanes(step.operation.family()) ? instruction.mask.form : MaskForm::none;
  // The count form writes the mask again afterwards, to restore it.
  const bool writes_mask = std::exchange(mask_written_, form == MaskForm::count) || form != MaskForm::none;
  const bool depends = (step.auto_synced >> static_cast<unsigned>(Pipe::v) & 1) != 0;
  const RecordEntry::Drain drain = writes_mask ? mask_write : depends ? auto_sync : none;
  record_.entries.push_back({Kind::vector, Pipe::v, Pipe::s, instruction.op,
                             tables_.line_of(instruction.site), work, static_cast<std::uint32_t>(drain)});
}

}  // namespace vusim
