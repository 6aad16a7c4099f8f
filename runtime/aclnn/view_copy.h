#pragma once

#include "runtime/include/vusim/opdev/executor.h"

namespace vusim::aclnn {

/// Queues a copy of each element of a view to its place in another with as many, converting it if their types
/// differ. It stands for a built-in kernel, so undefined bytes travel and streams order it, but it takes no
/// time.
void queue_copy(aclOpExecutor& executor, const aclTensor& from, const aclTensor& to);
void queue_fill(aclOpExecutor& executor, const aclTensor& to, Number value);

}  // namespace vusim::aclnn
