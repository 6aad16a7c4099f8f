#include "rtl_bridge/bench/lockstep.h"

#include <algorithm>
#include <cmath>

#include "model/timing/estimate.h"

namespace vusim::rtl {

Lockstep::Lockstep(const DesignFactory& factory, Chip& chip, PortDriver::Options options)
    : factory_(factory), chip_(chip) {
  for (options.core = 0; options.core < chip.core_count(); ++options.core)
    benches_.emplace_back(factory, chip.core(options.core), options);
  chip.observe(*this);
}

void Lockstep::issued(Core& core, const Step& step) {
  if (failed_ != nullptr) return;
  compared_last_step_ = benches_[core.index()].begin(core, step);
  if (step.pipe != Pipe::v || step.operation.family() == Family::control) return;
  Count& count = counts_[static_cast<unsigned>(step.instruction.op)];
  ++(compared_last_step_ ? count.compared : count.mirrored);
}

void Lockstep::retired(Core& core, const Step& step) {
  if (failed_ != nullptr) return;
  benches_[core.index()].end(core, step);
  notice(benches_[core.index()]);
}

void Lockstep::notice(CoreBench& bench) {
  if (failed_ == nullptr && bench.driver() != nullptr && bench.driver()->diverged()) failed_ = &bench;
}

const Scoreboard* Lockstep::failed_scoreboard() {
  return failed_ == nullptr ? nullptr : &failed_->driver()->scoreboard();
}

LockstepResult Lockstep::finish() {
  LockstepResult result;
  for (unsigned core = 0; core < benches_.size(); ++core) {
    CoreBench& bench = benches_[core];
    if (failed_ == nullptr || failed_ == &bench) bench.finish(chip_.core(core));
    notice(bench);
    if (bench.driver() == nullptr) continue;
    const ScoreboardCounts& counts = bench.driver()->scoreboard().counts();
    result.bytes_compared += counts.bytes_compared;
    result.bytes_undefined += counts.bytes_undefined;
    result.elements_tolerated += counts.elements_tolerated;
    result.rtl_cycles += bench.driver()->busy_cycles();
  }
  for (const Operation& op : operations) {
    const Count count = counts_[static_cast<unsigned>(op.opcode)];
    if (count.compared + count.mirrored != 0)
      result.operations.push_back({std::string(op.mnemonic), count.compared, count.mirrored});
  }
  if (failed_ != nullptr) {
    result.divergence = failed_->divergence();
  } else {
    result.model_cycles = model_cycles();
    result.line_hits = line_hits();
  }
  return result;
}

std::vector<std::uint64_t> Lockstep::line_hits() {
  std::vector<std::uint64_t> hits;
  if (factory_.usual_variant() != Variant::counting) return hits;
  for (CoreBench& bench : benches_) {
    if (bench.driver() == nullptr) continue;
    hits.resize(factory_.lines().points.size());
    bench.driver()->design().add_line_hits(hits);
  }
  return hits;
}

/// The run timed again, with the design's banks.
std::optional<std::uint64_t> Lockstep::model_cycles() const {
  MachineConfig config = chip_.config();
  if (!config.timing_enabled || std::ranges::any_of(counts_, [](Count count) { return count.mirrored != 0; }))
    return std::nullopt;
  const DesignAbilities& abilities = factory_.abilities();
  if (abilities.ub_bank_groups != 0 && abilities.ub_banks_per_group != 0) {
    config.ub_size_bytes = abilities.ub_size_bytes;
    config.ub_bank_groups = abilities.ub_bank_groups;
    config.ub_banks_per_group = abilities.ub_banks_per_group;
    config.ub_read_ports = config.ub_write_ports = 1;
    config.ub_address_mapping = AddressMapping::linear;
  }
  return std::llround(estimate(chip_.record(), config).busy_cycles[static_cast<unsigned>(Pipe::v)] *
                      chip_.core_count());
}

}  // namespace vusim::rtl
