#include "bench/calibration/quantities.h"

namespace vusim::calibration {
namespace {

using Runs = std::span<const Outcome>;

constexpr Group bank_conflicts{"vector: bank conflicts", 5};
constexpr Group streams{"vector: streams", 5};
constexpr Group latency{"vector: one instruction", 5};
constexpr Group lines{"vector: its line at 64 repeats"};
constexpr Group kernel_vector{"vector: in kernels", 5};
constexpr Group transfers{"transfers: single", 15};
constexpr Group kernel_transfers{"transfers: in kernels", 15};
constexpr Group kernel_scalar{"scalar: in kernels"};
constexpr Group whole_kernels{"whole kernels", 20, 10};

double cycles(Runs runs) { return runs[0].profile.cycles; }
double core_us(Runs runs) { return cycles(runs) / runs[0].clock_mhz; }
double ticks(Runs runs) { return core_us(runs) * 50; }
double cycles_each(Runs runs) { return cycles(runs) / runs[0].vector_instructions; }
double task_us(Runs runs) { return runs[0].profile.time_us; }

double gib_per_s(Runs runs) {
  const BytesMoved& bytes = runs[0].profile.bytes;
  return (bytes.gm_to_ub + bytes.ub_to_gm + bytes.vector_written) / 0x1p30 / (core_us(runs) * 1e-6);
}

template <Pipe pipe>
double busy_us(Runs runs) {
  return runs[0].profile.busy_cycles[static_cast<unsigned>(pipe)] / runs[0].clock_mhz;
}

/// The least-squares line of cycles against repeats.
double line_at(Runs runs, double repeat) {
  double mean_repeat = 0;
  double mean_cycles = 0;
  for (const Outcome& run : runs) {
    mean_repeat += *run.repeat / runs.size();
    mean_cycles += static_cast<double>(run.profile.cycles) / runs.size();
  }
  double covariance = 0;
  double variance = 0;
  for (const Outcome& run : runs) {
    covariance += (*run.repeat - mean_repeat) * (run.profile.cycles - mean_cycles);
    variance += (*run.repeat - mean_repeat) * (*run.repeat - mean_repeat);
  }
  return mean_cycles + (repeat - mean_repeat) * covariance / variance;
}

}  // namespace

std::span<const Quantity> quantities() {
  static constexpr Quantity table[]{
      {"ticks", &bank_conflicts, ticks},
      {"cycles_each", &streams, cycles_each},
      {"cycles", &latency, cycles},
      {"fixed_cycles", &latency, [](Runs runs) { return line_at(runs, 0); }, true},
      {"gib_per_s", &transfers, gib_per_s},
      {"task_us", &whole_kernels, task_us},
      {"scalar_us", &kernel_scalar, busy_us<Pipe::s>},
      {"vector_us", &kernel_vector, busy_us<Pipe::v>},
      {"mte2_us", &kernel_transfers, busy_us<Pipe::mte2>},
      {"mte3_us", &kernel_transfers, busy_us<Pipe::mte3>},
  };
  return table;
}

const Quantity& typical_cycles() {
  static constexpr Quantity quantity{"line_at_64", &lines,
                                     [](Runs runs) { return line_at(runs, typical_repeat); }, true};
  return quantity;
}

}  // namespace vusim::calibration
