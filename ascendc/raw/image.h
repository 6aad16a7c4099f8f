#pragma once

#include <cstddef>
#include <span>

namespace vusim::ascendc {

/// A part of the program's file, or of a library's, as it is loaded.
struct Segment {
  std::span<const std::byte> bytes{};
  bool is_writable = false;
};

/// Empty if none holds the address.
Segment segment_around(const void* pointer);
/// Whether the process has any memory there.
bool is_mapped(const void* pointer);

}  // namespace vusim::ascendc
