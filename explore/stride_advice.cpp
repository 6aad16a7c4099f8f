#include "explore/stride_advice.h"

#include <algorithm>
#include <map>

#include "isa/operation.h"

namespace vusim::explore {
namespace {

constexpr std::uint64_t most_padding_blocks = 8;
constexpr std::array strided_roles{Role::dst, Role::src0, Role::src1};

Footprint& operand_of(VectorWork& work, Role role) {
  return role == Role::dst ? work.dst : work.sources[role == Role::src0 ? 0 : 1];
}

class StrideCure {
 public:
  StrideCure(const MachineConfig& config, ConflictMeter& meter)
      : ub_bytes_(config.ub_size_bytes), meter_(meter) {}

  /// For each operand, the nearest wider stride at which it conflicts least with itself.
  std::vector<StrideChange> propose(VectorWork work) const {
    std::vector<StrideChange> changes;
    for (const Role role : strided_roles) {
      const Footprint& operand = operand_of(work, role);
      const std::uint64_t from = operand.block_stride / block_bytes;
      if (operand.empty() || from <= 1) continue;
      const std::uint64_t to = cured(operand, role).block_stride / block_bytes;
      if (to != from) changes.push_back({std::string(name_of(role)), from, to});
    }
    return changes;
  }

  VectorWork applied(VectorWork work, const std::vector<StrideChange>& changes) const {
    for (const Role role : strided_roles) {
      Footprint& operand = operand_of(work, role);
      const auto change = std::ranges::find_if(changes, [&](const StrideChange& one) {
        return one.operand == name_of(role) && one.from * block_bytes == operand.block_stride;
      });
      if (change != changes.end())
        operand = widened(operand, (change->to - change->from) * block_bytes).value_or(operand);
    }
    if (!work.sources[2].empty()) work.sources[2] = work.dst;
    return work;
  }

 private:
  std::uint64_t conflicts_alone(const Footprint& operand, Role role) const {
    VectorWork work;
    operand_of(work, role) = operand;
    return meter_(work);
  }

  /// A repeat stride that is a whole number of block strides grows with them, if the UB has the room.
  std::optional<Footprint> widened(Footprint operand, std::uint64_t padding) const {
    const std::uint64_t strides_per_row =
        operand.row_stride % operand.block_stride == 0 ? operand.row_stride / operand.block_stride : 0;
    operand.block_stride += padding;
    for (const std::uint64_t growth : {strides_per_row * padding, std::uint64_t{0}}) {
      Footprint wider = operand;
      wider.row_stride += growth;
      if (wider.extent() > ub_bytes_) continue;
      wider.base = std::min(wider.base, (ub_bytes_ - wider.extent()) / block_bytes * block_bytes);
      return wider;
    }
    return std::nullopt;
  }

  Footprint cured(const Footprint& operand, Role role) const {
    Footprint best = operand;
    std::uint64_t fewest = conflicts_alone(operand, role);
    for (std::uint64_t blocks = 1; blocks <= most_padding_blocks && fewest != 0; ++blocks) {
      const std::optional<Footprint> wider = widened(operand, blocks * block_bytes);
      if (!wider) break;
      if (const std::uint64_t conflicts = conflicts_alone(*wider, role); conflicts < fewest) {
        best = *wider;
        fewest = conflicts;
      }
    }
    return best;
  }

  std::uint64_t ub_bytes_;
  ConflictMeter& meter_;
};

/// The best stride can depend on the address, and a line can have only one: this keeps the commonest.
std::vector<StrideChange> commonest(const std::map<StrideChange, std::uint64_t>& counts) {
  std::vector<StrideChange> changes;
  for (const auto& [change, count] : counts) {
    if (changes.empty() || changes.back().operand != change.operand || changes.back().from != change.from) {
      changes.push_back(change);
    } else if (count > counts.at(changes.back())) {
      changes.back() = change;
    }
  }
  return changes;
}

}  // namespace

std::vector<StrideAdvice> advise_on_strides(const Survey& survey, const Settings& settings,
                                            const MachineConfig& config) {
  ConflictMeter meter(config);
  const StrideCure cure(config, meter);
  std::map<std::tuple<std::string, std::uint32_t, Opcode>, std::vector<const Use*>> lines;
  for (const Use& use : survey.uses) lines[{use.site.file, use.site.line, use.work.op}].push_back(&use);
  const auto work_of = [&](const Use* use) { return shifted(use->work, shifts_of(*use, survey, settings)); };

  std::vector<StrideAdvice> advice;
  for (const auto& [place, uses] : lines) {
    std::map<StrideChange, std::uint64_t> counts;
    for (const Use* use : uses) {
      for (const StrideChange& change : cure.propose(work_of(use))) counts[change] += use->count;
    }
    if (counts.empty()) continue;
    const auto& [file, number, op] = place;
    StrideAdvice line{file, number, std::string(operation(op).mnemonic), commonest(counts)};
    for (const Use* use : uses) {
      const double per_core = static_cast<double>(use->count) / survey.cores;
      const VectorWork work = work_of(use);
      line.conflict_cycles += per_core * static_cast<double>(meter(work));
      line.predicted_conflict_cycles +=
          per_core * static_cast<double>(meter(cure.applied(work, line.changes)));
    }
    if (line.predicted_conflict_cycles < line.conflict_cycles) advice.push_back(std::move(line));
  }
  std::ranges::sort(advice, {}, [](const StrideAdvice& line) {
    return std::tuple(line.predicted_conflict_cycles - line.conflict_cycles, line.file, line.line,
                      line.operation);
  });
  return advice;
}

}  // namespace vusim::explore
