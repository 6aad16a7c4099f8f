// The ordering that auto-sync would supply, written out so that the kernels do not depend on it.
#pragma once

#include "kernel_operator.h"

namespace vusim::kernels {

/// Later work on the event's second pipe waits for all earlier work on its first.
template <AscendC::HardEvent event>
__aicore__ inline void fence() {
  const auto id = GetTPipePtr()->FetchEventID(event);
  AscendC::SetFlag<event>(id);
  AscendC::WaitFlag<event>(id);
}

__aicore__ inline void vector_barrier() { AscendC::PipeBarrier<PIPE_V>(); }

/// Writes back the cache line that holds the tensor's first element.
template <typename T>
__aicore__ inline void flush_line(const AscendC::GlobalTensor<T>& tensor) {
  AscendC::DataCacheCleanAndInvalid<T, AscendC::CacheLine::SINGLE_CACHE_LINE>(tensor);
}

}  // namespace vusim::kernels
