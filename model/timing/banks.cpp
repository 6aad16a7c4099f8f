#include "model/timing/banks.h"

#include <algorithm>
#include <bit>
#include <deque>

namespace vusim {
namespace {

using Block = Banks::Place;

/// The blocks that one beat still has to read, or to write.
template <std::size_t capacity>
struct Blocks {
  std::array<Block, capacity> items;
  unsigned count = 0;

  /// Drops those that `grant` takes, keeping the order of the rest.
  template <class Grant>
  void serve(Grant grant) {
    unsigned kept = 0;
    for (unsigned index = 0; index < count; ++index) {
      if (!grant(items[index])) items[kept++] = items[index];
    }
    count = kept;
  }
};

std::uint64_t beats_per_row(const Footprint& footprint) {
  return (std::max(footprint.body.bytes, footprint.last.bytes) + repeat_bytes - 1) / repeat_bytes;
}

}  // namespace

std::uint64_t beats_of(const VectorWork& work) {
  std::uint64_t beats = work.dst.rows * beats_per_row(work.dst);
  for (const Footprint& source : work.sources) beats = std::max(beats, source.rows * beats_per_row(source));
  return beats;
}

/// One instruction's way through the read stage, the delay and the write stage.
class Banks::Pass {
 public:
  Pass(Banks& banks, const VectorWork& work, std::uint64_t unit_cycles, Tally tally)
      : banks_(banks),
        work_(work),
        unit_cycles_(unit_cycles),
        tally_(tally),
        first_cycle_(banks.clock_),
        next_write_cycle_(first_cycle_) {}

  BankTiming run() {
    const std::uint64_t beats = beats_of(work_);
    if (beats == 0) return {};

    std::uint64_t cycle = first_cycle_;
    for (std::uint64_t beat = 0; beat < beats; ++beat) {
      cycle = read_beat(beat, cycle);
      Result& result = results_.emplace_back();
      result.due = cycle - 1 + banks_.write_delay_;
      append_blocks(work_.dst, beat, result.blocks);
    }
    write_up_to(~0ULL);
    banks_.clock_ = next_write_cycle_;

    timing_.reading = cycle - first_cycle_;
    timing_.total = next_write_cycle_ - first_cycle_;
    timing_.writing = next_write_cycle_ - first_write_cycle_;
    timing_.conflicts[static_cast<unsigned>(Conflict::write_write)] =
        timing_.total - timing_.reading - banks_.write_delay_;
    return timing_;
  }

 private:
  struct Result {
    std::uint64_t due;
    Blocks<blocks_per_repeat> blocks;
  };

  template <std::size_t capacity>
  void append_blocks(const Footprint& footprint, std::uint64_t beat, Blocks<capacity>& blocks) const {
    if (footprint.rows == 0) return;
    const std::uint64_t per_row = beats_per_row(footprint);
    const std::uint64_t row_number = per_row == 1 ? beat : beat / per_row;
    if (row_number >= footprint.rows) return;
    const Row& row = footprint.row(row_number);
    const std::uint64_t begin = (beat - row_number * per_row) * repeat_bytes;
    if (begin >= row.bytes) return;
    const std::uint64_t count =
        std::min(blocks_per_repeat, (row.bytes - begin + block_bytes - 1) / block_bytes);
    const LaneMask active =
        first_lanes(count) &
        (row.lanes == 0 ? all_lanes
                        : lane_groups(row.lanes, block_bytes / footprint.lane_bytes) >> begin / block_bytes);
    const std::uint64_t first = footprint.address_of(row_number, begin) / block_bytes;
    const std::uint64_t stride = footprint.block_stride / block_bytes;
    for (auto rest = static_cast<unsigned>(stride == 0 ? 1 : active); rest != 0; rest &= rest - 1) {
      blocks.items[blocks.count++] = banks_.places_[first + std::countr_zero(rest) * stride];
    }
  }

  /// Returns the first cycle after the beat has left the read stage.
  std::uint64_t read_beat(std::uint64_t beat, std::uint64_t start) {
    Blocks<3 * blocks_per_repeat> wanted;
    for (const Footprint& source : work_.sources) {
      const bool fetched_already = source.row_stride == 0 && beat >= beats_per_row(source);
      if (!fetched_already) append_blocks(source, beat, wanted);
    }
    const std::uint64_t alone =
        std::max(unit_cycles_, (busiest_group(wanted) + banks_.read_ports_ - 1) / banks_.read_ports_);

    std::uint64_t cycle = start;
    for (; wanted.count != 0; ++cycle) {
      write_up_to(cycle);
      wanted.serve([&](Block block) {
        const bool granted = banks_.bank_written_[block.bank] != cycle &&
                             banks_.group_read_[block.group].take(cycle, banks_.read_ports_);
        count(granted ? &BankUse::reads : &BankUse::waits, block);
        return granted;
      });
    }
    const std::uint64_t taken = std::max(cycle - start, unit_cycles_);
    timing_.conflicts[static_cast<unsigned>(Conflict::read_read)] += alone - unit_cycles_;
    timing_.conflicts[static_cast<unsigned>(Conflict::read_write)] += taken - alone;
    return start + taken;
  }

  template <std::size_t capacity>
  std::uint64_t busiest_group(const Blocks<capacity>& blocks) {
    std::uint8_t most = 0;
    for (unsigned index = 0; index < blocks.count; ++index)
      most = std::max(most, ++banks_.group_load_[blocks.items[index].group]);
    for (unsigned index = 0; index < blocks.count; ++index) banks_.group_load_[blocks.items[index].group] = 0;
    return most;
  }

  void count(std::vector<std::uint64_t> BankUse::* counts, Block block) const {
    if (tally_.use != nullptr) (tally_.use->*counts)[block.bank] += tally_.times;
  }

  /// Writes never wait for reads, so the write stage only has to catch up when a read wants to know.
  void write_up_to(std::uint64_t last_cycle) {
    while (!results_.empty()) {
      const std::uint64_t cycle = std::max(next_write_cycle_, results_.front().due);
      if (cycle > last_cycle) return;
      if (first_write_cycle_ == 0) first_write_cycle_ = cycle;
      results_.front().blocks.serve([&](Block block) {
        const bool granted = banks_.group_written_[block.group].take(cycle, banks_.write_ports_);
        if (granted) banks_.bank_written_[block.bank] = cycle;
        count(granted ? &BankUse::writes : &BankUse::waits, block);
        return granted;
      });
      if (results_.front().blocks.count == 0) results_.pop_front();
      next_write_cycle_ = cycle + 1;
    }
  }

  Banks& banks_;
  const VectorWork& work_;
  std::uint64_t unit_cycles_;
  Tally tally_;
  std::uint64_t first_cycle_;
  std::uint64_t next_write_cycle_;
  std::uint64_t first_write_cycle_ = 0;
  std::deque<Result> results_;
  BankTiming timing_;
};

Banks::Banks(const MachineConfig& config)
    : places_(config.bank_map().places()),
      write_delay_(config.vector_write_delay_cycles),
      read_ports_(config.ub_read_ports),
      write_ports_(config.ub_write_ports),
      group_read_(config.ub_bank_groups),
      group_written_(config.ub_bank_groups),
      bank_written_(config.ub_bank_groups * config.ub_banks_per_group),
      group_load_(config.ub_bank_groups) {}

BankTiming Banks::time(const VectorWork& work, std::uint64_t unit_cycles, Tally tally) {
  return Pass(*this, work, unit_cycles, tally).run();
}

}  // namespace vusim
