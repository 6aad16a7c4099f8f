#include "ascendc/launch.h"

#include <stdexcept>
#include <vector>

#include "ascendc/context.h"
#include "model/chip.h"

namespace vusim::ascendc {
namespace {

// The project's only global state: an Ascend C call does not say which core makes it.
Context* current = nullptr;

struct LeaveLaunch {
  ~LeaveLaunch() { current = nullptr; }
};

}  // namespace

Context& current_context() {
  if (current == nullptr) throw std::logic_error("an Ascend C call was made outside a kernel launch");
  return *current;
}

Arch current_arch() { return current_context().core.chip().config().arch; }

std::uint64_t Context::issue(const Instruction& instruction) {
  const std::uint64_t result = core.issue(instruction);
  current = this;
  return result;
}

void launch(Chip& chip, const std::function<void()>& kernel, const Relayout& relayout) {
  std::vector<Context> contexts;
  contexts.reserve(chip.core_count());
  for (unsigned index = 0; index < chip.core_count(); ++index)
    contexts.push_back({chip.core(index), relayout});

  const LeaveLaunch on_exit;
  chip.run([&](Core& core) {
    current = &contexts[core.index()];
    kernel();
  });
}

}  // namespace vusim::ascendc
