#pragma once

#include <algorithm>
#include <vector>

#include "isa/ops/operation.h"
#include "model/timing/estimate.h"
#include "model/timing/memory_system.h"
#include "model/timing/vector_cost.h"

namespace vusim {

/// Is told what each pipe did and when, and keeps the accounts: the Profile and, if asked, the Timeline.
class Ledger {
 public:
  Ledger(const RunRecord& record, const MachineConfig& config, const Canvas* canvas);

  /// The cores from this one on take the places of those before them.
  void begin_wave(unsigned first) { wave_ = first; }

  /// Work in flight. Calls for one pipe come in the order of `begin`.
  void work(unsigned core, const RecordEntry& entry, double begin, double end) {
    book(core, Pipe::s, entry, begin, end, std::uint64_t{entry.work} + entry.extra);
    if (entry.work != 0) scalar_code_[core - wave_] += end - begin;
    if (canvas_ != nullptr) draw({core, Pipe::s, begin, end, "scalar", false, entry.line, 0, 0});
  }
  void vector_work(unsigned core, const RecordEntry& entry, double begin, double end,
                   const VectorCost& cost) {
    book(core, Pipe::v, entry, begin, end, 1).conflicts += cost.all_conflicts;
    if (canvas_ != nullptr) {
      draw({core, Pipe::v, begin, end, operation(entry.op).mnemonic, false, entry.line, cost.all_conflicts,
            cost.bytes_read + cost.bytes_written});
    }
  }
  /// `port_cycles` is how long the copy keeps the next one from starting, bandwidth that is shared aside.
  void dma_work(unsigned core, const RecordEntry& entry, double begin, double end, double port_cycles);
  /// The scalar pipe hands an entry to another pipe.
  void issue(unsigned core, const RecordEntry& entry, double begin, double end) {
    book(core, Pipe::s, entry, begin, end, 1);
    if (canvas_ != nullptr) draw({core, Pipe::s, begin, end, "issue", false, entry.line, 0, 0});
  }
  void stall(unsigned core, Pipe pipe, const RecordEntry& entry, Stall cause, double begin, double end) {
    if (end <= begin) return;
    profile_.stall_cycles[static_cast<unsigned>(pipe)][static_cast<unsigned>(cause)] += end - begin;
    end_ = std::max(end_, end);
    if (canvas_ != nullptr) draw({core, pipe, begin, end, name_of(cause), true, entry.line, 0, 0});
  }
  /// A set or a wait takes effect.
  DrawnSet flag(unsigned core, const RecordEntry& entry, double time, const DrawnSet* released_by = nullptr) {
    if (canvas_ == nullptr) return {};
    return {core, entry.pipe,
            draw({core, entry.pipe, time, time, operation(entry.op).mnemonic, false, entry.line, 0, 0},
                 released_by)};
  }

  /// Of all that it has been told.
  double end() const;
  Profile close(const MemorySystem& memory, const VectorCosts& costs);

 private:
  struct Lane {
    double busy = 0;
    double busy_until = 0;
    double drawn_until = 0;
    double port = 0;
  };
  struct Account {
    Opcode op = Opcode::get_value;
    std::uint64_t instructions = 0;
    double busy = 0;
    double conflicts = 0;
  };

  Lane& lane(unsigned core, Pipe pipe) {
    return lanes_[(core - wave_) * pipe_count + static_cast<unsigned>(pipe)];
  }
  Account& book(unsigned core, Pipe pipe, const RecordEntry& entry, double begin, double end,
                std::uint64_t instructions) {
    Lane& own = lane(core, pipe);
    Account& account = accounts_[entry.line * pipe_count + static_cast<unsigned>(pipe)];
    if (account.instructions == 0) account.op = entry.op;
    account.instructions += instructions;
    if (end > own.busy_until) {
      const double added = end - std::max(begin, own.busy_until);
      own.busy += added;
      own.busy_until = end;
      account.busy += added;
    }
    return account;
  }
  std::uint64_t draw(Timeline::Slice slice, const DrawnSet* released_by = nullptr);
  void find_bound(const MemorySystem& memory);
  void list_costliest_lines();

  const RunRecord& record_;
  const MachineConfig& config_;
  const Canvas* canvas_;
  Profile profile_;
  double end_ = 0;
  unsigned wave_ = 0;  // its first core
  std::vector<Lane> lanes_;
  std::vector<Account> accounts_;    // by line, then pipe
  std::vector<double> scalar_code_;  // by core, the cycles spent on scalar accesses
};

}  // namespace vusim
