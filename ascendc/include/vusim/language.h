// What the vendor's compiler builds into the language.
#pragma once

#include <cstddef>
#include <cstdint>

// The host has one address space and one kind of function, so the qualifiers say nothing.
#define __global__
#define __aicore__
#define __host__
#define __host_aicore__
#define __vector__
#define __mix__(cube_cores, vector_cores)
#define __gm__
#define __ubuf__
#define __inout_pipe__(...)

#define GM_ADDR __gm__ std::uint8_t*

// In the order of vusim::Pipe.
enum pipe_t : std::uint8_t { PIPE_S, PIPE_V, PIPE_MTE2, PIPE_MTE3, PIPE_ALL };

enum event_t : int { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };
