#pragma once

namespace vusim::aclnn {

/// The tensors, scalars and executors that a host holds. Hosts destroy a list and then its items too, and run
/// an executor twice, which must not corrupt the simulator's heap.
void hand_out(const void* handle);
bool is_held(const void* handle);
/// Says whether it was held.
bool take_back(const void* handle);

}  // namespace vusim::aclnn
