// Included first in every file of a design's library: Verilator's runtime then leaves printing and exiting to
// the shim.
#pragma once

#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_USER_FATAL
#define VL_TIME_CONTEXT
#define VL_PRINTF vusim_print

int vusim_print(const char* format, ...);
