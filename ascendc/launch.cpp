#include "ascendc/launch.h"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <vector>

#include "ascendc/context.h"
#include "ascendc/ending/end_watch.h"
#include "ascendc/include/vusim/entry.h"
#include "ascendc/include/vusim/system/state.h"
#include "ascendc/stack/kernel_witness.h"
#include "model/chip.h"

std::int64_t block_idx = 0;
std::int64_t block_num = 0;

namespace vusim::ascendc {

Context* current = nullptr;

namespace {

void enter(Context& context) {
  if (context.raw.launch.failure) context.core.halt();
  current = &context;
  context.raw.launch.globals.switch_to(context.core.index());
  use_hooks_of(&context.raw);
  use_windows_of(&context.core.chip());
  block_idx = AscendC::GetBlockIdx() / AscendC::GetTaskRatio();
  block_num = AscendC::GetBlockNum();
  whereabouts = {.core = context.core.index(), .stack = __builtin_frame_address(0)};
}

struct LeaveLaunch {
  ~LeaveLaunch() {
    current = nullptr;
    use_hooks_of(nullptr);
    use_windows_of(nullptr);
  }
};

}  // namespace

void refuse_call_outside_launch() {
  throw std::logic_error("an Ascend C call was made outside a kernel launch");
}

Arch current_arch() { return current_context().core.chip().config().arch; }

void Context::resume(SourceSite site) {
  enter(*this);
  whereabouts.latest_call = site;
}

KernelKind kernel_kind() { return current_context().kind; }

bool enter_kernel(KernelKind kind) {
  // One kernel may call another, and a test may call one on the host.
  if (!in_launch() || current->kind.type != KernelType::unstated || current->core.instructions() != 0)
    return true;
  if (traits_of(current_arch()).has_separate_cube) current->kind = kind;
  enter(*current);
  const unsigned needed = current->kind.cores_per_block();
  current->declined = current->offered_cores.value_or(needed) != needed;
  return !current->declined;
}

void offer_cores(unsigned cores_per_block, const std::function<void()>& kernel) {
  Context& context = current_context();
  context.offered_cores = cores_per_block;
  kernel();
  if (context.declined) throw OtherCoresNeeded{context.kind.cores_per_block()};
}

unsigned cores_per_block(const Entry& entry, const MachineConfig& config) {
  if (!entry.states_kind) return 1;
  std::size_t largest = 0;
  for (std::size_t index = 0; index < entry.count; ++index)
    largest = std::max(largest, entry.parameters[index].size);
  std::vector<std::byte> zeros(largest);
  const std::vector<void*> arguments(entry.count, zeros.data());
  Chip chip(config);
  try {
    launch(chip, [&] { offer_cores(0, [&] { entry.call(entry.function, arguments.data()); }); });
  } catch (const OtherCoresNeeded& needed) {
    return needed.per_block;
  }
  return 1;
}

void launch(Chip& chip, const std::function<void()>& kernel, const Relayout& relayout) {
  RawLaunch raw{Globals(chip)};
  std::vector<std::optional<Context>> contexts(std::min(chip.core_count(), chip.at_once()));
  KernelWitness witness(chip, contexts);
  const LeaveLaunch on_exit;
  const RunningKernel running;
  chip.run([&](Core& core) {
    const auto stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    enter(contexts[core.index() % chip.at_once()].emplace(Context{core, relayout, {raw, stack_top}}));
    kernel();
    check_cross_core_flags_at_end();
    raw.globals.drop_values();
  });
  if (raw.failure) std::rethrow_exception(raw.failure);
}

}  // namespace vusim::ascendc
