#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace vusim {

/// Throws InputError if the file cannot be read or holds more than `limit` bytes.
std::vector<std::byte> read_file_bytes(const std::filesystem::path& file, std::uint64_t limit);

inline std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace vusim
