// Short cuts from any context to its platform.
#pragma once

#include <cstdint>

#include "runtime/include/vusim/host/contexts.h"

namespace Ops::Base {

template <class Context>
std::uint32_t GetAivCoreNum(Context* context) {
  return context->GetPlatformInfo()->machine.cores;
}
template <class Context>
std::uint32_t GetAicCoreNum(Context* context) {
  return context->GetPlatformInfo()->machine.cube_cores();
}
template <class Context>
std::uint32_t GetUbSize(Context* context) {
  return context->GetPlatformInfo()->machine.ub_bytes_for_tiling();
}
template <class Context>
std::uint32_t GetWorkspaceSize(Context* context) {
  return context->GetPlatformInfo()->machine.system_workspace_bytes();
}
template <class Context>
std::uint32_t GetUbBlockSize(Context* /*context*/) {
  return 32;
}
template <class Context>
std::uint32_t GetVRegSize(Context* /*context*/) {
  return 256;
}
template <class Context>
std::uint32_t GetCacheLineSize(Context* /*context*/) {
  return 512;
}
/// Of a copy engine that only later archs have.
template <class Context>
std::uint32_t GetNddmaDcacheSize(Context* /*context*/) {
  return 0;
}

}  // namespace Ops::Base
