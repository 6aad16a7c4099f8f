#include "ascendc/raw/image.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <bit>
#include <cstdint>

namespace vusim::ascendc {

Segment segment_around(const void* pointer) {
  struct Search {
    std::uintptr_t address;
    Segment found{};
  } search{reinterpret_cast<std::uintptr_t>(pointer)};
  const auto look_in = [](dl_phdr_info* object, std::size_t /*size*/, void* data) {
    Search& wanted = *static_cast<Search*>(data);
    for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      const std::uintptr_t begin = object->dlpi_addr + segment.p_vaddr;
      if (segment.p_type == PT_LOAD && wanted.address - begin < segment.p_memsz)
        wanted.found = {{std::bit_cast<const std::byte*>(begin), segment.p_memsz},
                        (segment.p_flags & PF_W) != 0};
    }
    return wanted.found.bytes.empty() ? 0 : 1;
  };
  dl_iterate_phdr(look_in, &search);
  return search.found;
}

bool is_mapped(const void* pointer) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  unsigned char is_resident = 0;
  return mincore(std::bit_cast<void*>(address - address % getpagesize()), 1, &is_resident) == 0;
}

}  // namespace vusim::ascendc
