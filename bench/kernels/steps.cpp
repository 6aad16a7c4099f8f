// Kernels that make one small call over and over, for bench/step_costs to count the host's instructions.
//
// usage: vusim_steps             lists the kernels, each after its limit
//        vusim_steps NAME CALLS  runs one with every rule on, and estimates its cycles
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "ascendc/context.h"
#include "ascendc/launch.h"
#include "kernel_operator.h"
#include "model/chip.h"
#include "model/timing/estimate.h"

namespace vusim::bench {
namespace {

using AscendC::GlobalTensor;
using AscendC::LocalTensor;

constexpr std::int64_t lanes = 64;
constexpr std::int64_t address_sets = 64;
constexpr std::int64_t elements = lanes * address_sets;

/// `a` and `b` have come from `gm` through a queue, as in a real kernel.
struct Tensors {
  GlobalTensor<float> gm;
  LocalTensor<float> a;
  LocalTensor<float> b;
  LocalTensor<float> c;
};

constexpr std::int64_t row(std::uint64_t call) {
  return static_cast<std::int64_t>(call % address_sets) * lanes;
}
constexpr std::int64_t element(std::uint64_t call) { return static_cast<std::int64_t>(call % elements); }

void add(const Tensors& in, std::uint64_t calls) {
  std::vector<std::array<LocalTensor<float>, 3>> rows;
  rows.reserve(address_sets);
  for (std::uint64_t set = 0; set < address_sets; ++set)
    rows.push_back({in.c[row(set)], in.a[row(set)], in.b[row(set)]});
  for (std::uint64_t call = 0; call < calls; ++call) {
    const auto& [sum, a, b] = rows[call % address_sets];
    AscendC::Add(sum, a, b, lanes);
  }
}

/// As a program or an embedding issues them. Each sum goes to `c`, or else to the row that the next one
/// reads.
template <bool chained>
void issue_vadd(const Tensors& in, std::uint64_t calls) {
  std::array<Instruction, address_sets> sums{};
  for (std::uint64_t set = 0; set < address_sets; ++set) {
    sums[set] = {.op = Opcode::vadd,
                 .type = ElementType::f32,
                 .dst_type = ElementType::f32,
                 .dst = (chained ? in.a[row(set + 1)] : in.c[row(set)]).operand(),
                 .src0 = in.a[row(set)].operand(),
                 .src1 = in.b[row(set)].operand(),
                 .mask = MaskArgument::of_count(lanes),
                 .site = {__FILE__, __LINE__}};
  }
  Core& core = ascendc::current_context().core;
  for (std::uint64_t call = 0; call < calls; ++call) core.issue(sums[call % address_sets]);
}

template <auto tensor, std::uint64_t stride>
void get_value(const Tensors& in, std::uint64_t calls) {
  float sum = 0;
  for (std::uint64_t call = 0; call < calls; ++call) sum += (in.*tensor).GetValue(element(call * stride));
  in.c.SetValue(0, sum);
}

void get_value_after_add(const Tensors& in, std::uint64_t calls) {
  for (std::uint64_t call = 0; call < calls; ++call) {
    AscendC::Add(in.c, in.a, in.b, lanes);
    in.c.GetValue(0);
  }
}

void set_value(const Tensors& in, std::uint64_t calls) {
  for (std::uint64_t call = 0; call < calls; ++call) in.c.SetValue(element(call), 1.0F);
}

struct Kernel {
  std::string_view name;
  unsigned limit;
  void (*run)(const Tensors&, std::uint64_t calls);
};

constexpr std::array kernels{
    Kernel{"one-repeat vadd", 1000, issue_vadd<false>},
    Kernel{"the same, needing the last", 1000, issue_vadd<true>},
    Kernel{"the first, called as Add", 0, add},
    Kernel{"GetValue, UB", 100, get_value<&Tensors::a, 1>},
    Kernel{"GetValue, UB, scattered", 100, get_value<&Tensors::a, 1237>},
    Kernel{"GetValue, GM", 100, get_value<&Tensors::gm, 1>},
    Kernel{"SetValue, UB", 0, set_value},
    Kernel{"an Add, then a GetValue of it", 0, get_value_after_add},
};

void load_and_run(const Kernel& kernel, const float* source, std::uint64_t calls) {
  AscendC::TPipe pipe;
  AscendC::TQue<AscendC::TPosition::VECIN, 1> inputs;
  AscendC::TBuf<AscendC::TPosition::VECCALC> results;
  pipe.InitBuffer(inputs, 1, 2 * elements * sizeof(float));
  pipe.InitBuffer(results, elements * sizeof(float));
  GlobalTensor<float> gm;
  gm.SetGlobalBuffer(source);

  LocalTensor<float> both = inputs.AllocTensor<float>();
  AscendC::DataCopy(both, gm, 2 * elements);
  inputs.EnQue(both);
  both = inputs.DeQue<float>();
  kernel.run({gm, both, both[elements], results.Get<float>()}, calls);
  inputs.FreeTensor(both);
}

void launch(const Kernel& kernel, std::uint64_t calls) {
  Chip chip({});
  const std::vector<float> ones(2 * elements, 1);
  const BufferId source = chip.allocate("source", ElementType::f32, ones.size() * sizeof(float));
  chip.load(source, std::as_bytes(std::span(ones)));
  const std::byte* const host = chip.memory_of(source)->at(chip.buffers()[source].address);
  ascendc::launch(chip, [&] { load_and_run(kernel, reinterpret_cast<const float*>(host), calls); });
  if (chip.findings().has_errors() || chip.instructions() < calls ||
      estimate(chip.record(), chip.config()).cycles < calls)
    throw std::runtime_error("the kernel did not do its work");
}

}  // namespace
}  // namespace vusim::bench

int main(int count, char** arguments) try {
  using namespace vusim::bench;
  if (count != 3) {
    for (const Kernel& kernel : kernels) fmt::print("{} {}\n", kernel.limit, kernel.name);
    return 0;
  }
  const auto* kernel = std::ranges::find(kernels, arguments[1], &Kernel::name);
  if (kernel == kernels.end()) throw std::runtime_error("there is no such kernel");
  launch(*kernel, std::stoull(arguments[2]));
} catch (const std::exception& error) {
  std::fprintf(stderr, "vusim_steps: %s\n", error.what());
  return 1;
}
