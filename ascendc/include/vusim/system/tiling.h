// How a kernel gets its tiling data and its tiling key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "ascendc/include/vusim/call.h"

namespace vusim::ascendc {

/// Costs no cycles. Bytes that the host did not fill are undefined in `to`, and it is an error to use them.
void read_tiling(void* to, const void* from, std::size_t size, Caller caller = {});

/// Kernels pass a struct to COPY_TILING_WITH_STRUCT, or its address.
template <class T>
const auto& pointee(const T& source) {
  if constexpr (std::is_pointer_v<T>) {
    return *source;
  } else {
    return source;
  }
}

}  // namespace vusim::ascendc

namespace vusim::runtime {

/// What ICPU_SET_TILING_KEY was given.
std::uint64_t tiling_key();

}  // namespace vusim::runtime

// A suite's kernel is built for one key, which then replaces this.
#define TILING_KEY_VAR ::vusim::runtime::tiling_key()
#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
#define TILING_KEY_LIST(first, second) (TILING_KEY_IS(first) || TILING_KEY_IS(second))

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
// In a function, this hides the name that the struct generated from the host has.
#define REGISTER_TILING_DEFAULT(...) using RegisteredTilingData [[maybe_unused]] = __VA_ARGS__
#define REGISTER_TILING_FOR_TILINGKEY(...)
#define REGISTER_NONE_TILING

#define GET_TILING_DATA_WITH_STRUCT(type, name, source) \
  type name;                                            \
  ::vusim::ascendc::read_tiling(&name, (const void*)(source), sizeof name);
#define GET_TILING_DATA(name, source) GET_TILING_DATA_WITH_STRUCT(RegisteredTilingData, name, source)
#define GET_TILING_DATA_MEMBER(type, member, name, source) \
  GET_TILING_DATA_WITH_STRUCT(type, name##_whole, source)  \
  auto& name = name##_whole.member;

#define __tiling_data_ptr__
#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, source) \
  GET_TILING_DATA_WITH_STRUCT(type, name##_whole, source)   \
  type* name = &name##_whole;
#define COPY_TILING_WITH_STRUCT(type, source, name)      \
  type name##_whole = ::vusim::ascendc::pointee(source); \
  type* name = &name##_whole;
#define COPY_TILING_WITH_ARRAY(type, count, source, name)      \
  type name##_whole[count];                                    \
  __builtin_memcpy(name##_whole, source, sizeof name##_whole); \
  type(*name)[count] = &name##_whole;
// NOLINTEND(bugprone-macro-parentheses)
