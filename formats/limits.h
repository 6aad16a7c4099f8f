// What the readers refuse, so that a runaway input ends in a message and not in exhausted memory.
#pragma once

#include <cstdint>

namespace vusim::limits {

inline constexpr std::uint64_t document_bytes = 64ULL << 20;
/// Of one document, with an alias counted as what it stands for.
inline constexpr std::uint64_t document_values = 8'000'000;
/// Of lists and maps, of `extends`, and of variables that use variables.
inline constexpr unsigned nesting = 64;

inline constexpr std::uint64_t suite_cases = 100'000;
inline constexpr std::uint64_t suite_statements = 2'000'000;

inline constexpr unsigned tensor_rank = 32;
/// Of one tensor, and of a case's tensors together.
inline constexpr std::uint64_t tensor_bytes = 2ULL << 30;
/// Leaves room to add sizes and strides to an offset without overflow.
inline constexpr std::uint64_t tensor_offset = 1ULL << 62;

}  // namespace vusim::limits
