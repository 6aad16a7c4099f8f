#include "model/check/pipe_order.h"

namespace vusim {

std::uint64_t PipeOrder::known_to_every_pipe(Pipe other) const {
  return std::min(
      {known(Pipe::s, other), known(Pipe::v, other), known(Pipe::mte2, other), known(Pipe::mte3, other)});
}

Clock PipeOrder::signal(Pipe pipe, std::uint64_t number) {
  Clock clock{};
  for (unsigned other = 0; other < pipe_count; ++other) clock[other] = known(pipe, static_cast<Pipe>(other));
  clock[static_cast<unsigned>(pipe)] = signalled_[static_cast<unsigned>(pipe)] = number;
  return clock;
}

void PipeOrder::learn(Pipe pipe, const Clock& clock) {
  Clock& own = clocks_[static_cast<unsigned>(pipe)];
  for (unsigned other = 0; other < pipe_count; ++other) own[other] = std::max(own[other], clock[other]);
}

void PipeOrder::barrier(Pipe pipe, std::uint64_t number) {
  if (pipe != Pipe::all) return learn(pipe, signal(pipe, number));
  signalled_.fill(number);
  clocks_.fill(signalled_);
  drained_at_ = number;
}

void PipeOrder::join(std::span<PipeOrder> cores) {
  std::vector<std::uint64_t> shared = cores.front().other_cores_;
  for (unsigned index = 0; index < cores.size(); ++index) {
    std::ranges::transform(shared, cores[index].other_cores_, shared.begin(), std::ranges::max);
    shared[index] = cores[index].drained_at_;
  }
  for (PipeOrder& core : cores) core.other_cores_ = shared;
}

}  // namespace vusim
