#include "runtime/aclnn/offered.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "runtime/acl/device.h"
#include "runtime/include/vusim/opdev/package.h"
#include "runtime/operators/auto_sync.h"
#include "runtime/operators/invocation.h"
#include "runtime/operators/kernel_library.h"

namespace vusim::aclnn {
namespace {

std::map<std::string, Offered, std::less<>>& all_offered() {
  static auto* const all = new std::map<std::string, Offered, std::less<>>;
  return *all;
}

Arch arch() { return runtime::DeviceLock()->settings.config.arch; }

/// A host that loads the runtime by dlopen keeps its names apart, where what is built here would not find
/// them.
void share_runtime_names() {
  Dl_info own{};
  if (dladdr(reinterpret_cast<void*>(&all_offered), &own) != 0)
    dlopen(own.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
}

}  // namespace

bool offer(const Offer& sources) {
  const UserKernel kernel{.place = {sources.folder},
                          .operator_folder = sources.folder,
                          .defines = sources.defines,
                          .includes = {sources.includes.begin(), sources.includes.end()}};
  return all_offered().try_emplace(sources.type, kernel).second;
}

Offered& Offered::named(std::string_view type) {
  const auto found = all_offered().find(type);
  if (found == all_offered().end()) refuse_unsupported(fmt::format("the operator {}", type).c_str());
  return found->second;
}

const user::OperatorFolder& Offered::folder() {
  if (!folder_) runtime::or_end_program([&] { folder_.emplace(sources_, arch()); });
  return *folder_;
}

const host::Registry& Offered::host() {
  if (host_) return *host_;
  share_runtime_names();
  runtime::or_end_program([&] { host_ = user::load_host(user::build_host(sources_, folder()), sources_); });
  *host_->error_sink = note_error;
  return *host_;
}

const ascendc::Entry& Offered::kernel_for(const user::HostPlan& plan) {
  std::vector key{plan.tiling_key};
  for (const user::Slot& slot : plan.slots)
    key.insert(key.end(),
               {static_cast<std::uint64_t>(slot.data_type), static_cast<std::uint64_t>(slot.format)});
  if (!kernels_.contains(key))
    runtime::or_end_program(
        [&] { kernels_[key] = user::load_operator_kernel(sources_, arch(), folder(), plan); });
  return kernels_[key];
}

bool Offered::turns_auto_sync_off(const user::HostPlan& plan) {
  if (!turns_auto_sync_off_) {
    runtime::or_end_program([&] {
      turns_auto_sync_off_ =
          user::find_auto_sync_off({plan.type, plan.chip}, folder().project_folders()).has_value();
    });
  }
  return *turns_auto_sync_off_;
}

}  // namespace vusim::aclnn
