// A core's live tensors, at one moment.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/debug/probe.h"

namespace vusim::debug {
namespace {

constexpr std::uint64_t row_length = 8;

/// A run of equal rows is shown once.
std::string tensor_text(const Memory& ub, const Buffer& buffer, ElementType type) {
  const std::uint64_t count = std::min(buffer.size, ub.range().size) * 8 / bits_of(type);
  std::string text = fmt::format("\n  {}: {} x {} at ub {:#x}, from {}:{}", buffer.name, count, name_of(type),
                                 buffer.address, buffer.site.file, buffer.site.line);
  const auto row_at = [&](std::uint64_t first) {
    std::string row;
    for (std::uint64_t index = first; index < std::min(count, first + row_length); ++index)
      row += fmt::format(" {:>10}", element_text(ub, type, buffer.address, index));
    return row;
  };
  for (std::uint64_t first = 0, next = 0; first < count; first = next) {
    const std::string row = row_at(first);
    for (next = first + row_length; next < count && row_at(next) == row;) next += row_length;
    text += fmt::format("\n  {:>8}{}", fmt::format("[{}]", first), row);
    if (next > first + row_length) text += fmt::format("\n  {:>8} the same up to [{}]", "...", next - 1);
  }
  return text;
}

class Dump final : public Probe {
 public:
  Dump(Chip& chip, Moment moment, Say say) : chip_(chip), moment_(moment), say_(std::move(say)) {
    for (BufferId id = 0; id < chip.buffers().size(); ++id) {
      if (in_ub(chip.buffers()[id].position)) live_[id] = chip.buffers()[id].type;
    }
  }

  void retired(Core& core, const Step& step) override {
    if (core.index() != moment_.core || step.number > moment_.number) return;
    issued_ = step.number;
    if (step.executed) follow(step.instruction);
    if (step.number != moment_.number) return;
    std::string text = "after " + place_of(core, step);
    for (const auto& [id, type] : live_) text += tensor_text(core.ub(), chip_.buffers()[id], type);
    say_(live_.empty() ? text + "\n  no tensor is live" : text);
    dumped_ = true;
  }

  void finish() override {
    if (dumped_) return;
    say_(fmt::format("nothing to dump after instruction {}: core {} issued {}", moment_.number, moment_.core,
                     issued_));
  }

 private:
  /// A tensor lives from its first use until it is freed.
  void follow(const Instruction& instruction) {
    if (instruction.op == Opcode::reset_pipe) live_.clear();
    for (const Role role : roles) {
      const Operand& operand = instruction.operand(role);
      if (!in_ub(operand.position) || operand.buffer == no_buffer) continue;
      if (instruction.op == Opcode::free_tensor) {
        live_.erase(operand.buffer);
      } else if (operation(instruction.op).family() != Family::control) {
        live_[operand.buffer] = type_in(chip_.buffers()[operand.buffer], operand);
      }
    }
  }

  Chip& chip_;
  Moment moment_;
  Say say_;
  std::map<BufferId, ElementType> live_;
  std::uint64_t issued_ = 0;
  bool dumped_ = false;
};

}  // namespace

std::unique_ptr<Probe> dump_after(Chip& chip, Moment moment, const Say& say) {
  return std::make_unique<Dump>(chip, moment, say);
}

}  // namespace vusim::debug
