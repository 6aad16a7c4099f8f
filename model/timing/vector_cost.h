#pragma once

#include <vector>

#include "model/timing/banks.h"

namespace vusim {

/// What the arithmetic unit takes, in cycles.
struct UnitCost {
  std::uint64_t per_repeat;
  std::uint64_t latency = 0;
  std::uint64_t setup = 0;
};

UnitCost unit_cost(const VectorWork& work, const MachineConfig& config);

struct VectorCost {
  double latency = 0;   ///< on an idle pipe, from issue to completion
  double interval = 0;  ///< until the next instruction can start
  std::array<std::uint64_t, conflict_names.size()> conflicts{};
  double all_conflicts = 0;
  std::uint64_t bytes_read = 0;
  std::uint64_t bytes_written = 0;
  std::uint64_t runs = 0;
};

/// The cost of each distinct vector instruction of a record, worked out once.
class VectorCosts {
 public:
  VectorCosts(const RunRecord& record, const MachineConfig& config)
      : work_(record.vector_work), config_(config), banks_(config), costs_(work_.size()) {}

  /// Counts a run of it.
  const VectorCost& run(std::uint32_t work) {
    VectorCost& cost = costs_[work];
    if (cost.runs == 0) cost = work_out(work_[work]);
    ++cost.runs;
    return cost;
  }
  const std::vector<VectorCost>& all() const { return costs_; }

 private:
  VectorCost work_out(const VectorWork& work);

  const std::vector<VectorWork>& work_;
  const MachineConfig& config_;
  Banks banks_;
  std::vector<VectorCost> costs_;
};

}  // namespace vusim
