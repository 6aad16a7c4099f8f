#pragma once

#include "../inc/bytes.h"
#include "kernel_operator.h"

#ifndef EXCESS
#define EXCESS 0
#endif

using Floats = AscendC::LocalTensor<float>;

template <void (*call)(const Floats&, const Floats&, const int32_t&)>
__aicore__ void Unary(GM_ADDR x, GM_ADDR y, int32_t length, float bias) {
  AscendC::GlobalTensor<float> from, to;
  from.SetGlobalBuffer((__gm__ float*)x);
  to.SetGlobalBuffer((__gm__ float*)y);
  AscendC::TPipe pipe;
  AscendC::TBuf<> buffer;
  pipe.InitBuffer(buffer, BytesFor(length));
  const Floats values = buffer.Get<float>();
  DataCopy(values, from, length);
  AscendC::PipeBarrier<PIPE_ALL>();
  call(values, values, length + EXCESS);
  Adds(values, values, bias, length);
  AscendC::PipeBarrier<PIPE_ALL>();
  DataCopy(to, values, length);
}
