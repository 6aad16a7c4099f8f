#include "model/timing/ledger.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace vusim {
namespace {
constexpr std::size_t most_lines_listed = 10;
}

Ledger::Ledger(const RunRecord& record, const MachineConfig& config, const Canvas* canvas)
    : record_(record),
      config_(config),
      canvas_(canvas),
      lanes_(record.cores_used() * pipe_count),
      accounts_(record.lines.size() * pipe_count),
      scalar_code_(record.cores_used()) {}

std::uint64_t Ledger::draw(Timeline::Slice slice, const DrawnSet* released_by) {
  double& drawn_until = lane(slice.core, slice.pipe).drawn_until;
  slice.begin = std::max(slice.begin, drawn_until);
  if (slice.stall && slice.end <= slice.begin) return 0;
  drawn_until = slice.end = std::max(slice.end, slice.begin);
  return (*canvas_)(slice, released_by);
}

void Ledger::dma_work(unsigned core, const RecordEntry& entry, double begin, double end, double port_cycles) {
  const DmaWork& copy = record_.dma_work[entry.work];
  const std::uint64_t bytes = std::uint64_t{copy.bursts} * copy.burst_bytes;
  book(core, entry.pipe, entry, begin, end, 1);
  lane(core, entry.pipe).port += port_cycles;
  (entry.pipe == Pipe::mte2 ? profile_.bytes.gm_to_ub : profile_.bytes.ub_to_gm) += bytes;
  if (canvas_ != nullptr)
    draw({core, entry.pipe, begin, end, operation(entry.op).mnemonic, false, entry.line, 0, bytes});
}

void Ledger::find_bound(const MemorySystem& memory) {
  if (end_ == 0) return;
  const auto use = [&](Bound bound, double cycles) {
    double& share = profile_.utilisation[static_cast<unsigned>(bound)];
    share = std::max(share, std::min(cycles / end_, 1.0));
  };
  for (unsigned place = 0; place < record_.cores_used(); ++place) {
    use(Bound::scalar, lane(wave_ + place, Pipe::s).busy);
    use(Bound::vector, lane(wave_ + place, Pipe::v).busy);
    use(Bound::mte2, lane(wave_ + place, Pipe::mte2).port);
    use(Bound::mte3, lane(wave_ + place, Pipe::mte3).port);
    profile_.scalar_dominated |= scalar_code_[place] > end_ / 2;
  }
  use(Bound::l2, memory.l2_busy_cycles());
  use(Bound::hbm, memory.hbm_busy_cycles());
  const auto* busiest = std::ranges::max_element(profile_.utilisation);
  if (*busiest >= 0.5) profile_.bound = static_cast<Bound>(busiest - profile_.utilisation.begin());
}

void Ledger::list_costliest_lines() {
  std::vector<std::size_t> ranked(accounts_.size());
  std::iota(ranked.begin(), ranked.end(), 0);
  std::erase_if(ranked, [&](std::size_t index) { return accounts_[index].busy == 0; });
  std::ranges::sort(ranked, {}, [&](std::size_t index) { return std::pair(-accounts_[index].busy, index); });
  ranked.resize(std::min(ranked.size(), most_lines_listed));

  const auto cores = static_cast<double>(record_.cores_used());
  for (const std::size_t index : ranked) {
    const Account& account = accounts_[index];
    const SourceLine& place = record_.lines[index / pipe_count];
    profile_.costliest_lines.push_back({place.file, place.line, static_cast<Pipe>(index % pipe_count),
                                        std::string(operation(account.op).mnemonic), account.instructions,
                                        account.busy / cores, account.conflicts / cores});
  }
}

double Ledger::end() const {
  double last = end_;
  for (const Lane& own : lanes_) last = std::max(last, own.busy_until);
  return last;
}

Profile Ledger::close(const MemorySystem& memory, const VectorCosts& costs) {
  end_ = end();
  for (const VectorCost& cost : costs.all()) {
    for (unsigned kind = 0; kind < cost.conflicts.size(); ++kind)
      profile_.conflict_cycles[kind] += static_cast<double>(cost.conflicts[kind] * cost.runs);
    profile_.bytes.vector_read += cost.bytes_read * cost.runs;
    profile_.bytes.vector_written += cost.bytes_written * cost.runs;
  }

  const auto cores = static_cast<double>(record_.cores_used());
  // Sums of fractions that should be whole must not gain a cycle.
  profile_.cycles = static_cast<std::uint64_t>(std::ceil(end_ - 1e-6));
  profile_.time_us = static_cast<double>(profile_.cycles) / config_.clock_mhz + config_.launch_first_core_us +
                     (cores - 1) * config_.launch_further_core_us;
  profile_.calibrated = config_.timing_calibrated;
  profile_.bytes.hbm_read = memory.hbm_bytes_read();
  profile_.bytes.hbm_written = memory.hbm_bytes_written();
  for (std::size_t index = 0; index < lanes_.size(); ++index)
    profile_.busy_cycles[index % pipe_count] += lanes_[index].busy / cores;
  for (auto& causes : profile_.stall_cycles) {
    for (double& cycles : causes) cycles /= cores;
  }
  for (double& cycles : profile_.conflict_cycles) cycles /= cores;
  find_bound(memory);
  list_costliest_lines();
  return profile_;
}

}  // namespace vusim
