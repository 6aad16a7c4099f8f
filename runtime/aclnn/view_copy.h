#pragma once

#include "runtime/include/vusim/opdev/executor.h"

namespace vusim::aclnn {

/// Queues a copy of each element of a view to its place in another with as many, converting it if their types
/// differ. It stands for a built-in kernel, so undefined bytes travel and streams order it, but it takes no
/// time.
void queue_copy(aclOpExecutor& executor, const aclTensor& from, const aclTensor& to);
void queue_fill(aclOpExecutor& executor, const aclTensor& to, Number value);

using Row = std::vector<Number>;
using Rows = std::vector<Row>;
/// Likewise. `compute` is given the next `length` elements of each input, and gives the next ones of each
/// output, which are undefined if any of those was.
void queue_computation(aclOpExecutor& executor, const std::vector<aclTensor>& inputs,
                       const std::vector<aclTensor>& outputs, std::size_t length,
                       const std::function<Rows(const Rows&)>& compute);

}  // namespace vusim::aclnn
