#include "model/check/history/pipe_order.h"

namespace vusim {

std::uint64_t PipeOrder::known_to_every_pipe(Pipe other) const {
  return std::min(
      {known(Pipe::s, other), known(Pipe::v, other), known(Pipe::mte2, other), known(Pipe::mte3, other)});
}

void PipeOrder::drain_all(std::uint64_t number) {
  signalled_.fill(number);
  clocks_.fill(signalled_);
  clocks_[scalar][scalar] = ~0ULL;
  drained_at_ = number;
}

ChipKnowledge PipeOrder::signal_cores(unsigned core, Pipe pipe, std::uint64_t number) {
  ChipKnowledge knowledge = other_cores_;
  knowledge.learn(core, signal(pipe, number));
  knowledge.learn(core, signal(Pipe::s, number));
  return knowledge;
}

void PipeOrder::join(std::span<PipeOrder> cores) {
  PipeOrder& first = cores.front();
  for (const PipeOrder& core : cores.subspan(1)) first.learn_of_cores(core.other_cores_);
  for (unsigned index = 0; index < cores.size(); ++index) {
    Clock drained{};
    drained.fill(cores[index].drained_at_);
    first.learn_of_core(index, drained);
  }
  for (PipeOrder& core : cores.subspan(1)) core.other_cores_ = first.other_cores_;
}

}  // namespace vusim
