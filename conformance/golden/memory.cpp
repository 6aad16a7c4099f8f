#include "conformance/golden/memory.h"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <string>

namespace vusim::golden {

void throw_outside_memory(std::uint64_t address, std::uint64_t size) {
  throw std::out_of_range("the golden reference has no " + std::to_string(size) + " bytes at address " +
                          std::to_string(address));
}

void make_undefined(std::span<Byte> bytes) {
  for (Byte& byte : bytes) byte.undefined = 0xFF;
}

void GlobalMemory::map(std::uint64_t address, std::uint64_t size) {
  const auto end_of = [](const auto& region) { return region.first + region.second.size(); };
  const auto last = regions_.upper_bound(address + size);
  auto first = last;
  std::uint64_t begin = address;
  std::uint64_t end = address + size;
  while (first != regions_.begin() && end_of(*std::prev(first)) >= address) {
    --first;
    begin = std::min(begin, first->first);
    end = std::max(end, end_of(*first));
  }

  std::vector<Byte> joined(end - begin);
  for (auto region = first; region != last; ++region) {
    std::ranges::copy(region->second, joined.data() + (region->first - begin));
  }
  regions_.erase(first, last);
  regions_.emplace(begin, std::move(joined));
}

std::span<Byte> GlobalMemory::from(std::uint64_t address) {
  const auto after = regions_.upper_bound(address);
  if (after == regions_.begin()) return {};
  auto& [begin, bytes] = *std::prev(after);
  return std::span(bytes).subspan(std::min<std::uint64_t>(address - begin, bytes.size()));
}

std::span<Byte> GlobalMemory::range(std::uint64_t address, std::uint64_t size) {
  const std::span<Byte> mapped = from(address);
  if (mapped.size() < size) throw_outside_memory(address, size);
  return mapped.first(size);
}

}  // namespace vusim::golden
