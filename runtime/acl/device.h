// The one simulated device of a program. The host's calls do not say which device they mean, so it is global.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <mutex>
#include <set>
#include <string>

#include "acl/acl_base.h"
#include "ascendc/ending/ending.h"
#include "runtime/acl/allocations.h"
#include "runtime/acl/core_calendar.h"
#include "runtime/acl/handles.h"
#include "runtime/acl/host_shadow.h"
#include "runtime/acl/journal.h"
#include "runtime/acl/stream_races.h"

namespace vusim::runtime {

struct Device {
  Settings settings{};
  Allocations allocations{};
  HostShadow shadow{settings.config};
  Handles handles{};
  Streams streams{};
  StreamRaces races{streams};
  CoreCalendar calendar{};
  Journal journal{};
  /// While there is a launch: enters what it has come to in the journal, though it is not over.
  std::function<void(const ascendc::Ending&)> cut_launch_short{};
  std::vector<LeftoverModes> modes{};  ///< by core
  UbStorage ubs{};
  std::uint64_t recordings = 0;
  std::uint64_t tiling_key = 0;
  aclError last_error = ACL_SUCCESS;
  std::string last_message{};
  std::set<std::string> files{};  ///< that the sites of `users_line` point at

  /// For a live stream, or null for the current context's own.
  StreamId stream_of(const void* handle);
  /// The host waits.
  void await(const Milestone& milestone);

  /// Remembers why a call failed, and gives its error.
  aclError refuse(aclError error, std::string message);
  /// The innermost of this thread, by the debug information.
  SourceSite users_line(SourceSite otherwise);
  /// A finding of the host's, at that line if the site has none, and at the rule's configured severity or at
  /// `ceiling` if that is lower.
  void report(Rule rule, SourceSite site, std::string message, std::vector<std::string> notes = {},
              Severity ceiling = Severity::error);
};

/// The device, which no other thread can have meanwhile.
class DeviceLock {
 public:
  DeviceLock();

  Device& operator*() const;
  Device* operator->() const { return &**this; }

 private:
  std::scoped_lock<std::recursive_mutex> lock_;
};

/// For what the user must mend: if it throws, the program says why and ends with status 2.
void or_end_program(const std::function<void()>& action);
/// Writes the reports, and ends the program at once as a failure.
[[noreturn]] void abandon_program();
/// As the C library's `_exit`, which this library replaces.
[[noreturn]] void exit_unannounced(int status);

}  // namespace vusim::runtime
