#include "model/memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <utility>

namespace vusim {
namespace {

constexpr std::uint64_t shared_alignment = 512;

/// In small pages, the faults of a large tensor take longer than a kernel's pass over it.
void ask_for_huge_pages(std::byte* bytes, std::uint64_t size) {
  constexpr std::uint64_t huge_page = 2 << 20;
  const std::uint64_t lead = -reinterpret_cast<std::uintptr_t>(bytes) % huge_page;
  if (size >= lead + huge_page) madvise(bytes + lead, (size - lead) / huge_page * huge_page, MADV_HUGEPAGE);
}

}  // namespace

Memory::Memory(Run range)
    : range_(range),
      storage_(std::make_unique_for_overwrite<std::byte[]>(shared_alignment + range.size + slack_bytes)),
      first_(storage_.get() +
             (range.address - reinterpret_cast<std::uintptr_t>(storage_.get())) % shared_alignment),
      definedness_({range.address, range.size + slack_bytes}) {
  ask_for_huge_pages(first_, range.size);
  std::fill_n(first_, range.size + slack_bytes, poison);
}

void Memory::match_host_addresses() {
  if (mapping_) return;
  constexpr std::uint64_t period = std::uint64_t{1} << 32;
  const std::uint64_t size = range_.size + slack_bytes;
  // Address space alone, but for the pages that are opened below.
  void* const start = mmap(nullptr, period + size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  mapping_.reset(start, [size](void* pages) { munmap(pages, period + size); });
  std::byte* const moved =
      static_cast<std::byte*>(start) + (range_.address - reinterpret_cast<std::uintptr_t>(start)) % period;
  if (mprotect(moved, size, PROT_READ | PROT_WRITE) != 0) throw std::bad_alloc();
  std::copy_n(std::exchange(first_, moved), size, moved);
  storage_.reset();
}

void Memory::load(std::uint64_t address, std::span<const std::byte> bytes) {
  if (!holds({address, 0})) return;
  const Run inside{address, std::min<std::uint64_t>(bytes.size(), range_.end() - address)};
  std::copy_n(bytes.begin(), inside.size, at(address));
  definedness_.define(inside);
}

}  // namespace vusim
