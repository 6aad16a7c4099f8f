#include "model/memory.h"

#include <algorithm>

namespace vusim {
namespace {
constexpr std::uint64_t shared_alignment = 512;
}

Memory::Memory(Run range)
    : range_(range),
      storage_(std::make_unique_for_overwrite<std::byte[]>(shared_alignment + range.size + slack_bytes)),
      first_(storage_.get() +
             (range.address - reinterpret_cast<std::uintptr_t>(storage_.get())) % shared_alignment),
      definedness_({range.address, range.size + slack_bytes}) {
  std::fill_n(first_, range.size + slack_bytes, poison);
}

void Memory::load(std::uint64_t address, std::span<const std::byte> bytes) {
  if (!holds({address, 0})) return;
  const Run inside{address, std::min<std::uint64_t>(bytes.size(), range_.end() - address)};
  std::copy_n(bytes.begin(), inside.size, at(address));
  definedness_.define(inside);
}

}  // namespace vusim
