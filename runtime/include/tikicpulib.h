// The interface of CPU unit tests: memory that host and kernel both address, and launches without a stream.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernel_operator.h"
#include "runtime/include/vusim/runtime/launch.h"

enum class KernelMode : std::uint8_t { MIX_MODE, AIC_MODE, AIV_MODE, MIX_AIC_1_1 };

namespace AscendC {

using ::KernelMode;

void* GmAlloc(std::size_t size, vusim::runtime::HostSite site = {__builtin_FILE(), __builtin_LINE()});
void GmFree(void* pointer, vusim::runtime::HostSite site = {__builtin_FILE(), __builtin_LINE()});

/// The kernel's own kind decides which cores it starts, whatever the mode.
inline void SetKernelMode(KernelMode /*mode*/) {}

}  // namespace AscendC

namespace vusim::runtime {

void set_tiling_key(std::uint64_t key);

/// `text` is the macro's whole argument list, which starts with the kernel's name.
template <class Kernel, class Count, class... Arguments>
void run_function(const char* text, HostSite site, Kernel&& kernel, Count blocks, Arguments... arguments) {
  const auto call = [&](auto&... each) {
    ascendc::share_host_memory();
    kernel(each...);
  };
  Launcher<decltype(call), UnknownSignature>{call, {text, site, blocks_of(blocks), true}}(arguments...);
}

}  // namespace vusim::runtime

#define ICPU_RUN_KF(...) ::vusim::runtime::run_function(#__VA_ARGS__, {__FILE__, __LINE__}, __VA_ARGS__)
#define ICPU_SET_TILING_KEY(...) ::vusim::runtime::set_tiling_key(__VA_ARGS__)
