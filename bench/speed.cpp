// The model beside a native loop over the same bytes. Only the ratios mean anything from one run to the next.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstring>
#include <map>
#include <random>

#include "bench/native_loops.h"
#include "isa/number.h"
#include "model/chip.h"
#include "model/exec/lane_function.h"

namespace vusim::bench {
namespace {

constexpr std::uint64_t elements = 8192;
constexpr int rounds = 7;

struct Work {
  std::string_view name;
  Opcode op;
  ElementType type;
  NativeLoop native;
};

constexpr std::array works{
    Work{"f32 add", Opcode::vadd, ElementType::f32, native_add_f32},
    Work{"f16 add", Opcode::vadd, ElementType::f16, native_add_f16},
    Work{"s16 and", Opcode::vand, ElementType::s16, native_and_s16},
};

/// Three tensors in a UB, the sources filled with numbers from -100 to 100.
class Setup {
 public:
  explicit Setup(const Work& work) : work_(work), bytes_(bytes_of(work.type, elements)) {
    instruction_ = {
        .op = work.op, .type = work.type, .dst_type = work.type, .mask = MaskArgument::of_count(elements)};
    std::mt19937 random(1);
    std::uniform_real_distribution<double> number(-100, 100);
    std::vector<std::byte> contents(bytes_);
    for (const Role role : {Role::dst, Role::src0, Role::src1}) {
      const BufferId id = chip_.declare({std::string(name_of(role)), Position::veccalc, work.type,
                                         bytes_ * chip_.buffers().size(), bytes_});
      for (std::uint64_t i = 0; i < elements; ++i)
        store_element(work.type, contents.data(), i, *from_double(work.type, number(random)));
      chip_.load(id, contents);
      instruction_.operand(role) = whole_buffer(chip_.buffers(), id);
    }
  }

  void run_model() { chip_.core(0).issue(instruction_); }
  void run_native() { work_.native(at(Role::dst), at(Role::src0), at(Role::src1), bytes_); }

  bool both_agree() {
    run_native();
    const std::vector<std::byte> expected(at(Role::dst), at(Role::dst) + bytes_);
    std::memset(at(Role::dst), 0, bytes_);
    run_model();
    return chip_.findings().all().empty() && std::memcmp(expected.data(), at(Role::dst), bytes_) == 0;
  }

 private:
  std::byte* at(Role role) { return chip_.core(0).ub().at(instruction_.operand(role).address); }

  const Work& work_;
  std::uint64_t bytes_;
  Chip chip_{MachineConfig{}};
  Instruction instruction_;
};

/// Keeps each benchmark's median time in nanoseconds, and prints nothing.
class Medians : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.aggregate_name == "median") nanoseconds[run.run_name.function_name] = run.GetAdjustedCPUTime();
    }
  }

  std::map<std::string, double> nanoseconds;
};

void add_benchmark(const Work& work, std::string_view side, void (Setup::*pass)()) {
  const auto measure = [&work, pass](benchmark::State& state) {
    Setup setup(work);
    for ([[maybe_unused]] auto iteration : state) (setup.*pass)();
    if (!setup.both_agree())
      throw std::runtime_error(fmt::format("{}: the model and the native loop disagree", work.name));
  };
  benchmark::RegisterBenchmark(fmt::format("{} {}", work.name, side).c_str(), measure)
      ->Repetitions(rounds)
      ->MinTime(0.1);
}

void compare_speed() {
  for (const Work& work : works) {
    add_benchmark(work, "native", &Setup::run_native);
    add_benchmark(work, "model", &Setup::run_model);
  }
  std::string program = "vusim_bench";
  std::string interleave = "--benchmark_enable_random_interleaving";
  std::array arguments{program.data(), interleave.data()};
  int count = arguments.size();
  benchmark::Initialize(&count, arguments.data());
  Medians medians;
  benchmark::RunSpecifiedBenchmarks(&medians);

  fmt::print("{} elements an instruction, checks on; medians of {} interleaved rounds\n\n", elements, rounds);
  fmt::print("{:<10}{:>12}{:>12}{:>16}\n", "work", "native ns", "model ns", "model / native");
  for (const Work& work : works) {
    const double native = medians.nanoseconds.at(fmt::format("{} native", work.name));
    const double model = medians.nanoseconds.at(fmt::format("{} model", work.name));
    fmt::print("{:<10}{:>12.0f}{:>12.0f}{:>16.2f}\n", work.name, native, model, model / native);
  }
}

}  // namespace
}  // namespace vusim::bench

int main() try {
  if (!vusim::host_has_avx2()) throw std::runtime_error("the native loops need AVX2 and F16C");
  vusim::bench::compare_speed();
} catch (const std::exception& error) {
  std::fprintf(stderr, "vusim_bench: %s\n", error.what());
  return 1;
}
