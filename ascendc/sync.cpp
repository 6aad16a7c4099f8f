#include "ascendc/include/vusim/sync.h"

namespace vusim::ascendc {

void issue_event(Opcode op, PipePair pipes, std::int64_t id, Caller caller) {
  caller.issue({.op = op, .from = pipes.from, .to = pipes.to, .argument = id});
}

}  // namespace vusim::ascendc
