#include "rtl_bridge/tlm/launch.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "ascendc/launch.h"
#include "io/limits.h"
#include "isa/assembler.h"
#include "model/timing/estimate.h"

namespace vusim::systemc {
namespace {

Buffer buffer_for(const Argument& argument, Run place) {
  return {argument.name, Position::gm, argument.type, place.address, place.size};
}

}  // namespace

Kernel Kernel::from_function(std::vector<Argument> arguments, Entry entry) {
  const auto run = [entry = std::move(entry)](Chip& chip) {
    std::vector<std::uint8_t*> pointers;
    for (const Buffer& buffer : chip.buffers())
      pointers.push_back(reinterpret_cast<std::uint8_t*>(chip.gm().find(buffer.address)->at(buffer.address)));
    ascendc::launch(chip, [&] { entry(pointers); });
  };
  return {std::move(arguments), run};
}

Kernel Kernel::from_program(std::vector<Argument> arguments, std::vector<Buffer> local, std::string text,
                            std::string file) {
  // Addresses are part of a program, so each launch assembles anew. This is for the mistakes.
  std::vector<Buffer> buffers = local;
  for (const Argument& argument : arguments) buffers.push_back(buffer_for(argument, {}));
  assemble(text, buffers, file);

  // The chip's record points into the program, so the latest is kept.
  const auto run = [local = std::move(local), text = std::move(text), file = std::move(file),
                    program = Program{}](Chip& chip) mutable {
    for (const Buffer& buffer : local) chip.declare(buffer);
    program = assemble(text, chip.buffers(), file);
    chip.run(program);
  };
  return {std::move(arguments), run};
}

std::optional<Outcome> refusal_of(const Command& command, const Kernel* kernel, const MachineConfig& config) {
  if (kernel == nullptr)
    return Outcome{Error::unknown_kernel, fmt::format("no kernel has the number {}", command.kernel)};
  if (command.cores == 0 || command.cores > config.cores) {
    return Outcome{Error::bad_cores, fmt::format("the launch asks for {} cores, but {} runs 1 to {}",
                                                 command.cores, config.name, config.cores)};
  }
  std::uint64_t room = Limits{}.tensor_bytes;
  for (std::size_t i = 0; i < kernel->arguments.size(); ++i) {
    const auto [address, size] = command.arguments[i];
    const std::string& name = kernel->arguments[i].name;
    if (address > limits::tensor_offset) {
      return Outcome{Error::bad_argument, fmt::format("'{}' lies at {:#x}, above the limit of {:#x}", name,
                                                      address, limits::tensor_offset)};
    }
    if (size > room) {
      return Outcome{Error::bad_argument,
                     fmt::format("with the {} bytes of '{}', the arguments pass the limit of {} MiB", size,
                                 name, Limits{}.tensor_bytes >> 20)};
    }
    room -= size;
  }
  return std::nullopt;
}

Launch::Launch(const Command& command, const Kernel& kernel, const MachineConfig& config)
    : kernel_(&kernel), chip_(config, command.cores) {
  for (std::size_t i = 0; i < kernel.arguments.size(); ++i)
    chip_.declare(buffer_for(kernel.arguments[i], command.arguments[i]));
  for (const Buffer& buffer : chip_.buffers()) {
    Memory* memory = chip_.gm().find(buffer.address);
    if (buffer.size != 0 && std::ranges::find(regions_, memory, &Region::memory) == regions_.end())
      regions_.push_back({memory, ByteSet(memory->range(), false)});
  }
  chip_.observe(*this);
}

std::vector<Launch::Piece> Launch::inputs() {
  std::vector<Piece> pieces;
  pieces.reserve(regions_.size());
  for (const Region& region : regions_) pieces.push_back(region.piece(region.memory->range()));
  return pieces;
}

Outcome Launch::run() {
  for (Region& region : regions_) {
    const std::span<const std::byte> bytes = region.piece(region.memory->range()).bytes;
    region.before.assign(bytes.begin(), bytes.end());
    region.memory->definedness().define(region.memory->range());
  }
  try {
    kernel_->run(chip_);
  } catch (const std::exception& thrown) {
    regions_.clear();
    return {Error::exception, fmt::format("the kernel threw an exception: {}", thrown.what()),
            chip_.findings().all()};
  }
  for (BufferId id = 0; id < kernel_->arguments.size(); ++id) {
    if (!kernel_->arguments[id].scratch) chip_.require_defined(id);
  }
  for (Region& region : regions_) region.add_raw_stores();

  Outcome outcome{.findings = chip_.findings().all()};
  const auto broken = std::ranges::find(outcome.findings, Severity::error, &Finding::severity);
  if (broken != outcome.findings.end()) {
    outcome.error = Error::broken_rule;
    outcome.message = fmt::format("{}: {}", name_of(broken->rule), broken->message);
  }
  if (chip_.config().timing_enabled) outcome.profile = estimate(chip_.record(), chip_.config());
  return outcome;
}

std::vector<Launch::Piece> Launch::stores() {
  std::vector<Piece> pieces;
  for (const Region& region : regions_)
    region.written.for_each_stretch(region.memory->range(),
                                    [&](Run run) { pieces.push_back(region.piece(run)); });
  return pieces;
}

void Launch::retired(Core& /*core*/, const Step& step) {
  if (!step.executed || step.instruction.dst.position != Position::gm || !step.touches(Role::dst)) return;
  const auto region = std::ranges::find(regions_, &step.memory(Role::dst), &Region::memory);
  if (region == regions_.end()) return;
  const Run range = region->memory->range();
  step.footprints[Role::dst].for_each_run([&](Run run) {
    if (run.meets(range)) region->written.assign(run.within(range), true);
  });
}

/// In code that has no hooks, a store through a raw pointer is no instruction, and shows only by what it
/// changed.
void Launch::Region::add_raw_stores() {
  const Run range = memory->range();
  const std::byte* now = memory->at(range.address);
  for (std::uint64_t offset = 0; offset < range.size; ++offset) {
    const std::uint64_t first = offset;
    while (offset < range.size && now[offset] != before[offset]) ++offset;
    if (offset != first) written.assign(Run{range.address + first, offset - first}, true);
  }
}

}  // namespace vusim::systemc
