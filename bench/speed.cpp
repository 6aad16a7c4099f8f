// The model beside a native loop over the same bytes. Only the ratios mean anything from one run to the next.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>

#include "bench/native_loops.h"
#include "isa/number.h"
#include "model/chip.h"
#include "model/exec/lane_function.h"
#include "model/timing/estimate.h"

namespace vusim::bench {
namespace {

constexpr std::uint64_t elements = 8192;
constexpr std::uint64_t address_sets = 64;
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

enum class Subject : std::uint8_t { native, operand_checks, everything, everything_cold };
constexpr std::array<std::string_view, 4> subject_names{"native", "operand checks", "all rules, timing",
                                                        "the same, cold"};

MachineConfig config_for(Subject subject) {
  MachineConfig config;
  if (subject != Subject::operand_checks) return config;
  config.timing_enabled = false;
  for (const RuleInfo& rule : rules) {
    if (rule.rule > Rule::gm_overread) config.checks[static_cast<unsigned>(rule.rule)] = Severity::off;
  }
  return config;
}

/// A cold run issues each address set once, so that nothing worked out for one instruction serves another.
std::uint64_t instructions_in_run(Subject subject) {
  return subject == Subject::everything_cold ? address_sets : 256 * address_sets;
}

/// A fresh chip with three tensors of numbers from -100 to 100, and instructions that slide about within
/// them.
class Setup {
 public:
  Setup(const Work& work, Subject subject) : work_(work), subject_(subject), chip_(config_for(subject)) {
    constexpr std::uint64_t slide_bytes = address_sets * block_bytes;
    std::mt19937 random(1);
    std::uniform_real_distribution<double> number(-100, 100);
    std::vector<std::byte> contents(bytes_of(work.type, elements) + slide_bytes);
    instructions_.fill({.op = work.op,
                        .type = work.type,
                        .dst_type = work.type,
                        .mask = MaskArgument::of_count(elements),
                        .site = {"bench", 1}});
    for (const Role role : {Role::dst, Role::src0, Role::src1}) {
      const auto index = static_cast<unsigned>(role);
      const BufferId id = chip_.declare({std::string(vusim::name_of(role)), Position::veccalc, work.type,
                                         contents.size() * index, contents.size()});
      for (std::uint64_t i = 0; i < contents.size() / bytes_of(work.type); ++i) {
        store_element(work.type, contents.data(), i, *from_double(work.type, number(random)));
      }
      chip_.load(id, contents);
      for (std::uint64_t set = 0; set < address_sets; ++set) {
        Operand& operand = instructions_[set].operand(role) = whole_buffer(chip_.buffers(), id);
        operand.address += set * (2 * index + 1) * block_bytes % slide_bytes;
      }
    }
  }

  void run() {
    for (std::uint64_t count = 0; count < instructions_in_run(subject_); ++count) {
      const Instruction& instruction = instructions_[count % address_sets];
      subject_ == Subject::native ? run_native(instruction) : void(chip_.core(0).issue(instruction));
    }
    if (subject_ >= Subject::everything) benchmark::DoNotOptimize(estimate(chip_.record(), chip_.config()));
  }

  bool both_agree() {
    const Instruction& instruction = instructions_.back();
    const std::span dst(at(instruction.dst), bytes_of(work_.type, elements));
    run_native(instruction);
    const std::vector<std::byte> expected(dst.begin(), dst.end());
    std::ranges::fill(dst, std::byte{0});
    chip_.core(0).issue(instruction);
    return !chip_.findings().has_errors() && std::ranges::equal(expected, dst);
  }

 private:
  std::byte* at(const Operand& operand) { return chip_.core(0).ub().at(operand.address); }
  void run_native(const Instruction& instruction) {
    work_.native(at(instruction.dst), at(instruction.src0), at(instruction.src1),
                 bytes_of(work_.type, elements));
  }

  const Work& work_;
  Subject subject_;
  Chip chip_;
  std::array<Instruction, address_sets> instructions_;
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

std::string name_of(const Work& work, Subject subject) {
  return fmt::format("{}, {}", work.name, subject_names[static_cast<unsigned>(subject)]);
}

void add_benchmark(const Work& work, Subject subject) {
  const auto measure = [&work, subject](benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state) {
      state.PauseTiming();
      const auto setup = std::make_unique<Setup>(work, subject);
      state.ResumeTiming();
      setup->run();
      state.PauseTiming();
      if (!setup->both_agree())
        throw std::runtime_error(fmt::format("{}: the model and the native loop disagree", work.name));
      state.ResumeTiming();
    }
  };
  benchmark::RegisterBenchmark(name_of(work, subject).c_str(), measure)->Repetitions(rounds)->Iterations(5);
}

void compare_speed() {
  for (const Work& work : works) {
    for (unsigned subject = 0; subject < subject_names.size(); ++subject)
      add_benchmark(work, static_cast<Subject>(subject));
  }
  std::string program = "vusim_bench";
  std::string interleave = "--benchmark_enable_random_interleaving";
  std::array arguments{program.data(), interleave.data()};
  int count = arguments.size();
  benchmark::Initialize(&count, arguments.data());
  Medians medians;
  benchmark::RunSpecifiedBenchmarks(&medians);

  fmt::print(
      "The model's time as a multiple of a native loop's: {} elements an instruction, {} address sets,\n"
      "medians of {} interleaved rounds\n\n",
      elements, address_sets, rounds);
  fmt::print("{:<8}{:>11}{:>20}\n", "work", "native ns", fmt::join(std::span(subject_names).subspan(1), ""));
  for (const Work& work : works) {
    const auto time = [&](Subject subject) {
      return medians.nanoseconds.at(name_of(work, subject)) /
             static_cast<double>(instructions_in_run(subject));
    };
    const double native = time(Subject::native);
    fmt::print("{:<8}{:>11.0f}{:>20.2f}{:>20.2f}{:>20.2f}\n", work.name, native,
               time(Subject::operand_checks) / native, time(Subject::everything) / native,
               time(Subject::everything_cold) / native);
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
