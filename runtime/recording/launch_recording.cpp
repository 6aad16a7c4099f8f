#include "runtime/recording/launch_recording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "io/files/result_file.h"
#include "isa/text/disassembler.h"
#include "isa/text/spelling.h"
#include "suite/case_writer.h"

namespace vusim::ascendc {
namespace {

std::string identifier(std::string_view text) {
  std::string name = lower_case(text);
  std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name.empty() || std::isalpha(name.front()) == 0 ? "t" + name : name;
}

}  // namespace

LaunchRecording::LaunchRecording(Chip& chip) : LaunchRecording(chip, 0) { chip.observe(*this); }

LaunchRecording::LaunchRecording(Chip& chip, unsigned first_core)
    : chip_(&chip),
      first_core_(first_core),
      lines_(std::min(chip.core_count() - first_core, chip.at_once())) {}

void LaunchRecording::begin_next_wave() { *this = LaunchRecording(*chip_, first_core_ + lines_.size()); }

void LaunchRecording::called(Core& core, const Step& step) { issued(core, step); }

void LaunchRecording::issued(Core& core, const Step& step) {
  if (core.in_library_call()) return;
  Instruction instruction = step.instruction;
  // What earlier waves have done is in the recording's GM, so there is nothing of theirs to wait for.
  if (instruction.op == Opcode::signal_core) signals_.insert(step.signal);
  if (instruction.op == Opcode::wait_core && !signals_.contains(step.signal)) return;
  if (instruction.op == Opcode::sync_all && first_core_ != 0)
    instruction = {.op = Opcode::pipe_barrier, .sync = {.from = Pipe::all}};
  keep(core.index() - first_core_, instruction);
}

void LaunchRecording::keep(unsigned core, Instruction instruction) {
  for (const Role role : roles) {
    Operand& operand = instruction.operand(role);
    if (!operand.present()) continue;
    Run bytes{operand.tensor_begin, operand.tensor_end - operand.tensor_begin};
    if (operand.buffer != no_buffer)
      bytes = {chip_->buffers()[operand.buffer].address, chip_->buffers()[operand.buffer].padded_size()};
    // A kernel's buffer may pass the UB's end, but no tensor of a suite.
    if (const Run ub{0, chip_->config().ub_size_bytes}; in_ub(operand.position) && bytes.meets(ub))
      bytes = bytes.within(ub);
    if (operand.position == Position::gm) keep_contents(operand, bytes);
    // Only a buffer's bytes go through a queue, whatever type it had at the time.
    if (operation(instruction.op).family() == Family::control) operand.type = ElementType::u8;
    // A program counts offsets in elements, and a GM pointer may lie between two.
    const std::uint64_t skew =
        std::min((operand.address - bytes.address) % bytes_of(operand.type), bytes.size);
    operand.buffer = tensor_for(operand, operand.type, {bytes.address + skew, bytes.size - skew});
  }
  const Spool::Extent line = spool_.append(fmt::format("        {}\n", disassemble(instruction, buffers_)));
  std::vector<Spool::Extent>& turns = lines_[core];
  if (turns.empty() || turns.back().begin + turns.back().size != line.begin) turns.push_back({line.begin, 0});
  turns.back().size += line.size;
}

/// At an allocation's first use, when no instruction can have changed it yet.
void LaunchRecording::keep_contents(const Operand& operand, Run bytes) {
  const Memory* memory = chip_->gm().find(bytes.address);
  if (memory == nullptr || contents_.contains(bytes.address)) return;
  std::string_view held(reinterpret_cast<const char*>(memory->at(bytes.address)), bytes.size);
  if (held.find_first_not_of(static_cast<char>(Memory::poison)) == std::string::npos &&
      !memory->definedness().all_defined(bytes))
    held = {};
  contents_[bytes.address] = {tensor_for(operand, ElementType::u8, bytes), spool_.append(held)};
}

BufferId LaunchRecording::tensor_for(const Operand& operand, ElementType type, Run bytes) {
  const auto [entry, is_new] =
      ids_.try_emplace({operand.position, bytes.address, bytes.size, type}, tensors_.size());
  if (!is_new) return entry->second;
  const std::string_view buffer =
      operand.buffer == no_buffer ? name_of(operand.position) : chip_->buffers()[operand.buffer].name;
  const std::string stem = fmt::format("{}_{}", identifier(buffer), name_of(type));
  std::string name = stem;
  for (unsigned number = 2; !names_.insert(name).second; ++number) name = fmt::format("{}_{}", stem, number);
  tensors_.push_back({.name = name,
                      .position = operand.position,
                      .type = type,
                      .shape = {bytes.size * 8 / bits_of(type)},
                      .address = bytes.address,
                      .scratch = operand.position == Position::gm});
  buffers_.push_back(
      {name, operand.position, type, bytes.address, bytes_of(type, tensors_.back().shape.front())});
  return entry->second;
}

void LaunchRecording::write_program(const TextSink& sink) const {
  for (unsigned core = 0; core < lines_.size(); ++core) {
    sink(fmt::format("      on_core {}\n", core));
    for (const Spool::Extent turn : lines_[core]) spool_.read(turn, sink);
    sink("      end\n");
  }
}

void LaunchRecording::save(const std::filesystem::path& folder, const std::string& name) const {
  std::map<std::string, std::string> files;
  for (const auto& [address, contents] : contents_) {
    const std::string& tensor = tensors_[contents.first].name;
    if (contents.second.size != 0) files[tensor] = fmt::format("{}.{}.bin", name, tensor);
  }
  const Case recorded{.name = name,
                      .config = chip_->config(),
                      .cores = static_cast<unsigned>(lines_.size()),
                      .tensors = tensors_,
                      .program = Program{}};
  const auto write_suite = [&](const TextSink& sink) {
    sink(suite_text(recorded, "The instructions of one launch, as they were issued.", files));
    write_program(sink);
  };
  write_report(folder / (name + ".yaml"), write_suite, FileKind::made_suite);
  // After the case, by which a later run knows that it may replace them.
  for (const auto& [address, contents] : contents_) {
    const auto write_bytes = [this, bytes = contents.second](const TextSink& sink) {
      spool_.read(bytes, sink);
    };
    if (contents.second.size != 0)
      write_report(folder / files.at(tensors_[contents.first].name), write_bytes, FileKind::recorded_bytes);
  }
}

}  // namespace vusim::ascendc
