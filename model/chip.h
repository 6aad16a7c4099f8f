#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "isa/buffer.h"
#include "isa/program.h"
#include "model/core/core.h"
#include "model/core/leftover_modes.h"
#include "model/findings/finding_log.h"
#include "model/machine/config.h"
#include "model/memory/global_memory.h"

namespace vusim {

class PlanTable;
class Recorder;
class RunChecker;
class ScalarGrants;
class Scheduler;
class SignalBoard;
struct GmTrails;
struct RunRecord;

/// Host memory for the UBs of all cores. One large piece takes far fewer page faults.
struct UbStorage {
  Storage bytes{};
  std::uint64_t size = 0;
};

/// What a launch has of a device that outlives it.
struct Surroundings {
  GlobalMemory& gm;
  /// By core, the modes that its block starts in, and afterwards those that it ended in. May be null.
  std::vector<LeftoverModes>* modes = nullptr;
  /// Gives the allocation at a host pointer, if the chip is to learn of each only when a kernel points at it.
  std::function<const Buffer*(const void*)> allocation_at{};
  /// To be used again by one wave after another, so that a Core lasts only as long as its wave. May be null.
  UbStorage* ubs = nullptr;
  unsigned cores_per_block = 1;  ///< that start together
  GmTrails* trails = nullptr;    ///< gets what the run has read and written; may be null
  std::function<void()> after_wave{};
};

/// The cores of one launch, the GM that they share, and what the checker found. If there are more than the
/// machine has, they run in waves, each starting when the one before has ended.
class Chip {
 public:
  explicit Chip(MachineConfig config, unsigned cores = 1);
  /// Declaring a buffer that the GM already holds leaves its bytes as they are.
  Chip(MachineConfig config, unsigned cores, Surroundings surroundings);
  Chip(const Chip&) = delete;
  Chip& operator=(const Chip&) = delete;
  ~Chip();

  /// Makes a buffer known by name. One in GM is an allocation: it gets memory, which it shares with any that
  /// it overlaps. Ids count from 0 in the order of these calls.
  BufferId declare(Buffer buffer);
  /// Declares a GM buffer at the next free address.
  BufferId allocate(std::string name, ElementType type, std::uint64_t size, SourceSite site = {});
  /// For reports on an overrun of the buffer.
  void note_overdraft(BufferId buffer, SourceSite site) { buffers_[buffer].overdrawn_at = site; }
  /// Gives a buffer its first contents; one in the UB gets them on every core.
  void load(BufferId buffer, std::span<const std::byte> bytes);
  /// The memory that a buffer starts in, or null if it lies outside the UB and GM.
  Memory* memory_of(BufferId buffer, unsigned core = 0);
  /// An operand at a host pointer, bounded by the GM allocation that holds it; with empty bounds if none
  /// does.
  Operand gm_operand(const void* pointer, ElementType type);

  /// The observer must outlive the run.
  void observe(Observer& observer);
  /// Where the text of a kernel's printf and DumpTensor goes. Until this is called, it is dropped.
  void print_to(std::function<void(std::string_view)> sink) { sink_ = std::move(sink); }
  void print(std::string_view text) const {
    if (sink_) sink_(text);
  }

  /// Runs `body` once per core, as coroutines that take turns in ascending order. A halted or deadlocked
  /// core's stack is dropped without unwinding, so `body` should keep what it owns elsewhere.
  void run(const std::function<void(Core&)>& body);
  /// Runs a program that was assembled against buffers().
  void run(const Program& program);
  /// During a run: a call of the core keeps the state of a barrier in these GM bytes, which every core may
  /// zero. Returns the line of another core's store to them that may land too late for this one, if any.
  std::optional<SourceSite> claim_sync_words(const Core& core, Run bytes);
  /// During a run: the kernel reads these GM bytes with no instruction, as it does its tiling data.
  void note_plain_read(Run bytes);
  /// After the run: reports `uninit-read` if any byte of a GM buffer is undefined.
  void require_defined(BufferId buffer);

  const MachineConfig& config() const { return config_; }
  unsigned core_count() const { return core_count_; }
  /// The cores of a full wave. Core `index` takes the place of core `index - at_once()`.
  unsigned at_once() const { return at_once_; }
  Core& core(unsigned index) { return cores_[index - first_core_]; }
  GlobalMemory& gm() { return surroundings_.gm; }
  std::span<const Buffer> buffers() const { return buffers_; }
  FindingLog& findings() { return findings_; }
  const FindingLog& findings() const { return findings_; }
  /// Before the shadow of a UB is read or changed during a run, other than by an instruction.
  void withdraw_grants();
  ScalarGrants& scalar_grants() { return *grants_; }
  /// What the timing model needs of the run; empty if `timing.enabled` is off.
  const RunRecord& record() const;
  /// The cycle that the core's scalar pipe has reached. From then on values may depend on timing, which the
  /// record notes.
  std::uint64_t read_clock(unsigned core);
  /// False while a program runs, which cannot branch on data, hold a raw pointer or leave state to a later
  /// one.
  bool runs_kernel() const { return runs_kernel_; }
  /// Over all cores.
  std::uint64_t instructions() const;

 private:
  friend class Core;
  friend class ScalarGrants;

  void run_block(Core& core, const std::function<void(Core&)>& body, std::vector<LeftoverModes>& modes);
  void make_cores(unsigned first, unsigned end);
  void start_checking();
  unsigned end_of_wave(unsigned first) const { return std::min(first + at_once_, core_count_); }
  void begin_wave(unsigned first);
  void finish_wave(unsigned first);
  void report_deadlock();
  const std::vector<Observer*>& observers_of(const Instruction& instruction) const {
    const bool leaves_core = instruction.dst.position == Position::gm || instruction.op == Opcode::sync_all;
    return leaves_core ? observers_ : observers_of_all_;
  }

  MachineConfig config_;
  GlobalMemory own_gm_;
  Surroundings surroundings_;
  unsigned core_count_;
  unsigned at_once_;
  std::vector<Buffer> buffers_;
  std::vector<BufferId> allocations_;
  UbStorage own_ubs_;
  std::deque<Core> cores_;  // from first_core_ on
  unsigned first_core_ = 0;
  std::uint64_t earlier_instructions_ = 0;  // of the cores that are gone
  FindingLog findings_;
  std::vector<Observer*> observers_;
  std::vector<Observer*> observers_of_all_;  // those that need every step
  std::function<void(std::string_view)> sink_;
  std::unique_ptr<PlanTable> plans_;
  std::unique_ptr<PlanTable> library_plans_;
  std::unique_ptr<RunChecker> checker_;
  std::unique_ptr<Recorder> recorder_;
  std::unique_ptr<ScalarGrants> grants_;
  std::unique_ptr<Scheduler> scheduler_;
  std::unique_ptr<SignalBoard> signals_;
  std::uint64_t gm_stores_ = 0;
  bool runs_kernel_ = true;
  bool cut_short_ = false;
};

}  // namespace vusim
