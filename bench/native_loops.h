// The yardsticks: what the host needs for the same work, with no simulation. They need AVX2 and F16C.
#pragma once

#include <cstddef>

namespace vusim::bench {

using NativeLoop = void (*)(std::byte* dst, const std::byte* a, const std::byte* b, std::size_t bytes);

void native_add_f32(std::byte* dst, const std::byte* a, const std::byte* b, std::size_t bytes);
void native_add_f16(std::byte* dst, const std::byte* a, const std::byte* b, std::size_t bytes);
void native_and_s16(std::byte* dst, const std::byte* a, const std::byte* b, std::size_t bytes);

}  // namespace vusim::bench
