// What a host needs of the vendor's lower runtime before it launches a kernel whose cores signal each other.
#pragma once

#include <stdint.h>

using rtError_t = int32_t;
static const rtError_t RT_ERROR_NONE = 0;

/// Here the cores signal each other through no memory. The address is good for nothing but to be passed on.
inline rtError_t rtGetC2cCtrlAddr(uint64_t* addr, uint32_t* len) {
  *addr = 4096;
  *len = 0;
  return RT_ERROR_NONE;
}
