#pragma once

#include <functional>
#include <utility>

#include "conformance/backend.h"

namespace vusim::conformance {

/// A model with a planted fault: `fault` may spoil the machine after each step, before the step is judged.
class FaultyModel final : public Backend, Observer {
 public:
  using Fault = std::function<void(Core&, const Step&)>;

  explicit FaultyModel(Fault fault) : fault_(std::move(fault)) {}

  void attach(const Case&, Chip& chip) override { chip.observe(*this); }
  void judge(Chip&, CaseResult&) override {}

 private:
  void retired(Core& core, const Step& step) override { fault_(core, step); }

  Fault fault_;
};

/// After each such operation, flips bits of the byte that lies `offset` bytes from the start of its dst.
inline FaultyModel::Fault flip(Opcode op, std::uint64_t offset, unsigned char bits) {
  return [=](Core&, const Step& step) {
    if (step.instruction.op != op) return;
    *step.memory(Role::dst).at(step.instruction.dst.address + offset) ^= std::byte{bits};
  };
}

}  // namespace vusim::conformance
