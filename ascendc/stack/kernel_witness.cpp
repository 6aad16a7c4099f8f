#include "ascendc/stack/kernel_witness.h"

#include <fmt/format.h>

#include "ascendc/stack/call_stack.h"
#include "model/chip.h"

namespace vusim::ascendc {

KernelWitness::KernelWitness(Chip& chip, std::span<const std::optional<Context>> contexts)
    : chip_(chip), contexts_(contexts) {
  chip_.findings().set_witness(this);
}

KernelWitness::~KernelWitness() { chip_.findings().set_witness(nullptr); }

void KernelWitness::examine(Finding& finding) {
  if (finding.severity == Severity::note) return variables_.clear();
  add_callers(finding);
  look();
}

template <class Kind, class Test>
std::optional<std::string> KernelWitness::first_name(Test fits) const {
  for (const UsersVariable& variable : variables_) {
    if (const Kind* handle = std::get_if<Kind>(&variable.handle); handle != nullptr && fits(*handle))
      return variable.name;
  }
  return std::nullopt;
}

std::optional<Witness::Variable> KernelWitness::variable_for(BufferId buffer, std::uint64_t address) const {
  if (variables_.empty()) return std::nullopt;
  if (chip_.buffers()[buffer].position == Position::gm) return name_in_gm(buffer, address);
  for (const auto way :
       {&KernelWitness::name_by_queue, &KernelWitness::name_by_scratch, &KernelWitness::name_by_tensor}) {
    if (const std::optional<std::string> name = (this->*way)(buffer))
      return Variable{*name, chip_.buffers()[buffer].address};
  }
  return std::nullopt;
}

/// Of those that rank alike, the nearest before the address: one workspace often holds several tensors.
std::optional<Witness::Variable> KernelWitness::name_in_gm(BufferId id, std::uint64_t address) const {
  const Buffer& buffer = chip_.buffers()[id];
  const Memory* memory = chip_.memory_of(id);
  if (memory == nullptr) return std::nullopt;
  const auto begin = reinterpret_cast<std::uintptr_t>(memory->at(buffer.address));
  std::optional<Variable> best;
  UsersVariable::Rank rank{};
  for (const UsersVariable& variable : variables_) {
    if (best && variable.rank != rank) break;
    const std::uint64_t offset = reinterpret_cast<std::uintptr_t>(variable.pointer()) - begin;
    const std::uint64_t start = buffer.address + offset;
    if (offset >= buffer.size || start > address || (best && start <= best->address)) continue;
    best = {variable.name, start};
    rank = variable.rank;
  }
  return best;
}

std::optional<std::string> KernelWitness::name_of_queue(std::int64_t number) const {
  return first_name<QueueHandle>([&](QueueHandle queue) { return queue.number == number; });
}

std::optional<std::string> KernelWitness::name_by_queue(BufferId id) const {
  for (const std::optional<Context>& context : contexts_) {
    if (!context) continue;
    for (const Queue& queue : context->queues) {
      const std::optional<std::size_t> index = queue.index_of(id);
      if (const auto name = index ? name_of_queue(queue.number()) : std::nullopt)
        return fmt::format("{} buffer {}", *name, *index);
    }
  }
  return std::nullopt;
}

std::optional<std::string> KernelWitness::name_by_scratch(BufferId id) const {
  return first_name<Operand>(
      [&](const Operand& memory) { return memory == whole_buffer(chip_.buffers(), id); });
}

std::optional<std::string> KernelWitness::name_by_tensor(BufferId id) const {
  const Buffer& buffer = chip_.buffers()[id];
  return first_name<AscendC::TBuffAddr>([&](const AscendC::TBuffAddr& tensor) {
    return tensor.bufferAddr == buffer.address && tensor.dataLen == buffer.size &&
           position_of(static_cast<AscendC::TPosition>(tensor.logicPos)) == buffer.position;
  });
}

}  // namespace vusim::ascendc
