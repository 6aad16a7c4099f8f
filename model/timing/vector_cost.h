#pragma once

#include <optional>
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
  std::uint64_t bytes_read = 0;
  std::uint64_t bytes_written = 0;
};

/// The cost of each distinct vector instruction of a record, worked out once.
class VectorCosts {
 public:
  VectorCosts(const RunRecord& record, const MachineConfig& config)
      : work_(record.vector_work), config_(config), banks_(config), costs_(work_.size()) {}

  const VectorCost& of(std::uint32_t work) {
    return costs_[work] ? *costs_[work] : costs_[work].emplace(work_out(work_[work]));
  }

 private:
  VectorCost work_out(const VectorWork& work);

  const std::vector<VectorWork>& work_;
  const MachineConfig& config_;
  Banks banks_;
  std::vector<std::optional<VectorCost>> costs_;
};

}  // namespace vusim
