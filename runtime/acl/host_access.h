#pragma once

namespace vusim::runtime {

/// From now on, the hooks in the host's own code report to the device: a touch of its memory, a use of
/// undefined bytes, and a race with a copy that is still under way.
void watch_host_code();

}  // namespace vusim::runtime
