#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/acl/device.h"
#include "runtime/include/vusim/opdev/executor.h"

namespace vusim::aclnn {

/// One run of an executor's tasks, with the memory that they need meanwhile.
struct PhaseTwo {
  PhaseTwo(void* given_workspace, aclrtStream given_stream)
      : workspace(given_workspace), stream(given_stream) {}
  PhaseTwo(const PhaseTwo&) = delete;
  PhaseTwo& operator=(const PhaseTwo&) = delete;
  ~PhaseTwo();

  /// GM that starts with `contents`, and has `room` for undefined bytes after them. Throws Failure.
  std::byte* allocate(const std::string& name, std::span<const std::byte> contents, std::uint64_t room = 0);
  /// Of its first element in GM, where this puts it if it has no place yet. `name` is for reports.
  std::byte* address_of(const aclTensor& tensor, const std::string& name);

  runtime::DeviceLock device;
  void* workspace;
  aclrtStream stream;

 private:
  std::vector<void*> allocated_;
  std::vector<Storage*> placed_;
};

/// From its first element to the end of its last.
std::int64_t bytes_spanned(const aclTensor& tensor);
/// Before a task that reads or writes it is queued.
void note_use(aclOpExecutor& executor, const aclTensor& tensor);

}  // namespace vusim::aclnn
