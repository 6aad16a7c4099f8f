// What each kind of task tells the streams and their race rule.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/acl/device.h"

namespace vusim::runtime {

/// The bytes on one side of a copy or a fill, at a host pointer.
struct Rows {
  const void* first = nullptr;
  std::uint64_t width = 0;
  std::uint64_t height = 1;
  std::uint64_t pitch = 0;
};

/// A copy or a fill that has passed its checks.
struct Transfer {
  std::string_view call;
  SourceSite site;
  std::optional<StreamId> stream;  ///< none if the call does it at once
  Rows to;
  Rows from{};
  bool is_idle = false;  ///< it leaves every byte as it was
};

void follow_transfer(Device& device, const Transfer& transfer);
/// Before the allocation goes.
void follow_free(Device& device, std::string_view call, SourceSite site, const Allocation& allocation);
/// For a launch that has ended. It takes the trails.
void follow_launch(Device& device, Task launch, GmTrails& trails);

}  // namespace vusim::runtime
