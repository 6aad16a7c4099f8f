// How much of a program's own loads and stores vusim sees.
#pragma once

namespace vusim::ascendc {

/// Each device source that `vusim cc` builds calls this as it is loaded.
bool announce_code(bool has_hooks);
/// Whether some was built by a compiler that cannot load the plug-in.
bool has_unchecked_code();
inline constexpr const char* what_goes_unchecked =
    "loads and stores through raw pointers go unchecked and untimed, and so does the host's use of memory; "
    "cores share their globals; and a __gm__ variable, a poll through a pointer, and a UB pointer made from "
    "a number do not work";

/// Lets the running core use the host's memory, as it may in the vendor's tests for a CPU.
void share_host_memory();

}  // namespace vusim::ascendc
