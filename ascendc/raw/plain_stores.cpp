// For a compiler that cannot load the plug-in. `vusim cc` has it make the calls that it would for a kernel's
// address sanitizer. They come with no value, and they vary with the optimiser, so all that they can say is
// that bytes are written.
#include <cstring>

#include "ascendc/raw/locate.h"

namespace vusim::ascendc {
namespace {

void note_store(const void* pointer, std::uint64_t size) {
  if (!RunningKernel::on_this_thread() || current == nullptr) return;
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const std::optional<Located> place = locate(*current, {address, address, false}, {});
  if (!place || place->operand.tensor_end == 0) return;
  Core& core = current->core;
  core.chip().withdraw_grants();
  Memory& memory =
      in_ub(place->operand.position) ? core.ub() : *core.chip().gm().find(place->operand.tensor_begin);
  memory.definedness().define(Run{place->operand.address, size}.within(memory.range()));
}

}  // namespace

extern "C" {

void* __wrap_memcpy(void* to, const void* from, std::size_t size) {
  return note_store(to, size), std::memcpy(to, from, size);
}
void* __wrap_memmove(void* to, const void* from, std::size_t size) {
  return note_store(to, size), std::memmove(to, from, size);
}
void* __wrap_memset(void* to, int value, std::size_t size) {
  return note_store(to, size), std::memset(to, value, size);
}

// A build under the sanitizer itself has these: with g++ from a shared library, with clang from an archive.
#ifndef __SANITIZE_ADDRESS__
[[gnu::weak]] void __asan_store1_noabort(const void* at) { note_store(at, 1); }
[[gnu::weak]] void __asan_store2_noabort(const void* at) { note_store(at, 2); }
[[gnu::weak]] void __asan_store4_noabort(const void* at) { note_store(at, 4); }
[[gnu::weak]] void __asan_store8_noabort(const void* at) { note_store(at, 8); }
[[gnu::weak]] void __asan_store16_noabort(const void* at) { note_store(at, 16); }
[[gnu::weak]] void __asan_storeN_noabort(const void* at, std::size_t size) { note_store(at, size); }
[[gnu::weak]] void __asan_handle_no_return() {}
#endif

}  // extern "C"

}  // namespace vusim::ascendc
