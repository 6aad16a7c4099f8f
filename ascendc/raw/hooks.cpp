// What the compiler's plug-in (../instrument/) makes users' code call before it loads and stores. An access
// keeps its own statement, and goes to the address that its hook gives.
#include <atomic>
#include <bit>
#include <cstring>

#include "ascendc/include/vusim/memory/local_tensor.h"
#include "ascendc/raw/host_memory.h"
#include "ascendc/raw/kernel_access.h"
#include "model/core/scalar_grants.h"
#include "model/multicore/core_stack.h"

extern "C" {
/// While this is 0, code calls no hook for its own variables.
constinit int vusim_follows_undefined = 0;
/// The user's line that last gave a pointer to a library's inline code.
constinit const char* vusim_calling_file = "";
constinit std::uint64_t vusim_calling_line = 0;
}

namespace vusim::ascendc {
namespace {

using Use = HostMemory::Use;

constinit std::uintptr_t stack_top = 0;  // of the running core
constinit Run watched_own{};             // of its own memory
constinit HostMemory* host = nullptr;
constinit bool host_has_undefined = false;

/// What a site's latest pointer turned out to be: one into a window that its line was lent, or none of the
/// device's.
struct alignas(64) Shortcut {
  std::uint64_t site = 0;
  Run bases{};
  std::uint64_t stamp = 0;  ///< GrantedWindow::tensor, or 0 for the core's own memory
  std::uintptr_t to_host = 0;
  GrantedWindow* window = nullptr;
};
constexpr std::size_t sites_kept = 256;
constinit std::array<std::array<Shortcut, sites_kept>, 2> shortcuts{};  // of loads, and of stores

Shortcut& shortcut_of(Opcode op, AccessSite site) {
  return shortcuts[op == Opcode::set_value ? 1 : 0][site.ordinal % sites_kept];
}

/// The host's bytes around a site's latest pointer that need no hook. Threads share these, so at worst one
/// misses a finding while another changes them.
class Unwatched {
 public:
  bool holds(std::uintptr_t address, std::uint64_t size) const {
    return address >= begin_.load(std::memory_order_relaxed) &&
           address + size <= end_.load(std::memory_order_relaxed);
  }
  void set(Run bytes) {
    begin_.store(bytes.address, std::memory_order_relaxed);
    end_.store(bytes.end(), std::memory_order_relaxed);
  }

 private:
  std::atomic<std::uintptr_t> begin_ = 0;
  std::atomic<std::uintptr_t> end_ = 0;
};
constinit std::array<Unwatched, 128> unwatched{};

Unwatched& unwatched_of(AccessSite site) { return unwatched[site.ordinal % unwatched.size()]; }

/// Where an access that has been made already finds its value, or drops it.
constinit std::uint64_t kernel_stand_in = 0;
constinit thread_local std::uint64_t host_stand_in = 0;

std::uintptr_t number_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }
std::uint64_t word_of(AccessSite site) { return std::bit_cast<std::uint64_t>(site); }
bool is_on_stack(const void* pointer) { return stack_top - number_of(pointer) < core_stack_bytes; }
[[gnu::always_inline]] inline bool is_in_kernel() {
  // The frame, since a sanitizer may keep variables elsewhere.
  return is_on_stack(__builtin_frame_address(0));
}
bool is_plain_stack(const void* pointer, std::uint64_t size) {
  return is_on_stack(pointer) && !watched_own.meets(run_at(pointer, size));
}

bool is_watched_on_host(const void* address, std::uint64_t size, AccessSite site) {
  Unwatched& known = unwatched_of(site);
  if (size == 0 || known.holds(number_of(address), size)) return false;
  known.set(host != nullptr ? host->unwatched_around(number_of(address)) : Run{0, ~0ULL});
  return !known.holds(number_of(address), size);
}

/// A library has more ways to a host's bytes than a pointer that it was just given.
SourceSite line_on_host(const char* file, AccessSite site) {
  return site.has(AccessSite::in_library) ? SourceSite{} : SourceSite{file, site.line};
}

[[gnu::noinline]] void* on_host(Use use, void* address, std::uint64_t size, const char* file,
                                AccessSite site) {
  if (use == Use::load && site.has(AccessSite::is_followed)) use = Use::load_to_copy;
  const bool is_left = !is_watched_on_host(address, size, site) ||
                       host->follow(use, run_at(address, size), line_on_host(file, site));
  return is_left ? address : &host_stand_in;
}

template <class Work>
void in_kernel(const char* file, AccessSite site, Work work) {
  Context& context = *current;
  try {
    KernelAccess access(context, file, site);
    return work(access);
  } catch (...) {
    context.raw.launch.failure = std::current_exception();
  }
  context.core.halt();
}

/// After an access, which may have earned its line a window.
Shortcut shortcut_to(const Located& place, std::uintptr_t address, Opcode op, const char* file,
                     AccessSite site) {
  Core& core = current->core;
  const Operand& element = place.operand;
  GrantedWindow* const window = core.chip().scalar_grants().window_for(core, op, element, {file, site.line});
  if (window == nullptr || !current->watch_registers.empty()) return {};
  window->tensor = 1ULL << 63 | std::uint64_t{site.line} << 32 | std::uint64_t{element.buffer} << 8 |
                   static_cast<unsigned>(element.type);
  const std::uintptr_t on_host = number_of(window->values) - window->first * bytes_of(element.type);
  return {word_of(site), place.bases, window->tensor, on_host - address, window};
}

[[gnu::noinline]] void* in_full(Opcode op, void* address, void* base, const char* file, AccessSite site,
                                std::uint64_t bits) {
  const RawPointer pointer{number_of(address), number_of(base), site.has(AccessSite::in_gm)};
  bool is_made = false;
  in_kernel(file, site, [&](KernelAccess& access) {
    if (current->raw.is_in_call) return;
    const std::optional<Located> place = locate(*current, pointer, site);
    is_made =
        op == Opcode::get_value ? access.load(place, pointer, bits) : access.store(place, pointer, bits);
    shortcut_of(op, site) =
        place ? shortcut_to(*place, pointer.address, op, file, site) : Shortcut{0, {pointer.base, 1}};
  });
  kernel_stand_in = bits;
  return is_made ? &kernel_stand_in : address;
}

template <Opcode op, class Bits>
[[gnu::noinline]] void* outside_window(void* address, void* base, const char* file, AccessSite site,
                                       std::uint64_t bits) {
  if (!is_in_kernel()) {
    if (unwatched_of(site).holds(number_of(address), sizeof(Bits))) return address;
    return on_host(op == Opcode::get_value ? Use::load : Use::store, address, sizeof(Bits), file, site);
  }
  const Shortcut& shortcut = shortcut_of(op, site);
  const bool is_own = is_on_stack(base) || (shortcut.stamp == 0 && shortcut.bases == run_at(base, 1) &&
                                            !site.has(AccessSite::in_gm));
  return is_own && !watched_own.meets(run_at(address, sizeof(Bits)))
             ? address
             : in_full(op, address, base, file, site, bits);
}

template <Opcode op, class Bits>
[[gnu::always_inline]] inline void* access(void* address, void* base, const char* file, AccessSite site,
                                           Bits bits = 0) {
  const Shortcut& shortcut = shortcut_of(op, site);
  if (shortcut.site == word_of(site) && number_of(base) - shortcut.bases.address < shortcut.bases.size)
      [[likely]] {
    GrantedWindow& window = *shortcut.window;
    auto* const place = std::bit_cast<std::byte*>(number_of(address) + shortcut.to_host);
    const std::uint64_t element =
        std::rotr(number_of(place) - number_of(window.values), std::countr_zero(sizeof(Bits)));
    if (window.tensor == shortcut.stamp && window.serves(element) &&
        (op == Opcode::get_value ? (window.read<Bits>(element), true) : window.write(element, bits)))
        [[likely]]
      return place;
  }
  return outside_window<op, Bits>(address, base, file, site, bits);
}

RawPointer source_at(const void* address, const void* base, AccessSite site) {
  return {number_of(address), number_of(base), site.has(AccessSite::in_gm)};
}
RawPointer destination_at(const void* address, const void* base, AccessSite site) {
  return {number_of(address), number_of(base), site.has(AccessSite::to_gm)};
}

/// A `half` is a struct to the compiler, and a loop of them deserves its window too.
void copy_half(void* from, void* from_base, const char* file, AccessSite site, void* to, void* to_base) {
  std::uint16_t bits = 0;
  std::memcpy(&bits, access<Opcode::get_value, std::uint16_t>(from, from_base, file, site), sizeof bits);
  site.flags = (site.flags & AccessSite::knows_ub) | (site.has(AccessSite::to_gm) ? AccessSite::in_gm : 0);
  std::memcpy(access<Opcode::set_value>(to, to_base, file, site, bits), &bits, sizeof bits);
}

}  // namespace

void use_hooks_of(const RawCore* core) {
  if (core == nullptr) shortcuts = {};
  stack_top = core != nullptr ? core->stack_top : 0;
  if (core != nullptr) watched_own = core->carried ? Run{0, ~0ULL} : core->undefined.hull();
  const bool has_undefined = core != nullptr ? core->carried || !core->undefined.empty() : host_has_undefined;
  vusim_follows_undefined = has_undefined ? 1 : 0;
}

void watch_host(HostMemory& memory) {
  host = &memory;
  watch_more_of_host();
}

void watch_more_of_host() {
  for (Unwatched& known : unwatched) known.set({});
}

void follow_undefined_on_host() {
  host_has_undefined = true;
  vusim_follows_undefined = 1;
}

extern "C" {

// clang-format off
void* vusim_load1(void* at, void* base, const char* file, AccessSite site) { return access<Opcode::get_value, std::uint8_t>(at, base, file, site); }
void* vusim_load2(void* at, void* base, const char* file, AccessSite site) { return access<Opcode::get_value, std::uint16_t>(at, base, file, site); }
void* vusim_load4(void* at, void* base, const char* file, AccessSite site) { return access<Opcode::get_value, std::uint32_t>(at, base, file, site); }
void* vusim_load8(void* at, void* base, const char* file, AccessSite site) { return access<Opcode::get_value, std::uint64_t>(at, base, file, site); }
void* vusim_store1(void* at, void* base, const char* file, AccessSite site, std::uint64_t bits) { return access<Opcode::set_value, std::uint8_t>(at, base, file, site, bits); }
void* vusim_store2(void* at, void* base, const char* file, AccessSite site, std::uint64_t bits) { return access<Opcode::set_value, std::uint16_t>(at, base, file, site, bits); }
void* vusim_store4(void* at, void* base, const char* file, AccessSite site, std::uint64_t bits) { return access<Opcode::set_value, std::uint32_t>(at, base, file, site, bits); }
void* vusim_store8(void* at, void* base, const char* file, AccessSite site, std::uint64_t bits) { return access<Opcode::set_value, std::uint64_t>(at, base, file, site, bits); }
// clang-format on

/// This and the next two stand for memmove, memset and memcmp.
void* vusim_copy(void* from, void* from_base, const char* file, AccessSite site, void* to, void* to_base,
                 std::uint64_t size) {
  if (size == 0) return to;
  if (!is_in_kernel()) {
    AccessSite other = site;
    other.ordinal += unwatched.size() / 2;
    if (!is_watched_on_host(from, size, site) && !is_watched_on_host(to, size, other))
      return std::memmove(to, from, size);
    host->copy(to, from, size, site.has(AccessSite::is_followed), line_on_host(file, site));
  } else if (current->raw.is_in_call || (is_plain_stack(from, size) && is_plain_stack(to, size))) {
    std::memmove(to, from, size);
  } else if (is_float(site.type) && size == sizeof(std::uint16_t)) {
    copy_half(from, from_base, file, site, to, to_base);
  } else {
    in_kernel(file, site, [&](KernelAccess& access) {
      const KernelAccess::Load load = access.load_all(source_at(from, from_base, site), size);
      if (!site.has(AccessSite::is_followed) && cover(load.undefined, size)) access.use(load);
      access.store_all(destination_at(to, to_base, site), load);
    });
  }
  return to;
}

void* vusim_fill(void* to, void* base, const char* file, AccessSite site, int value, std::uint64_t size) {
  if (!is_in_kernel()) on_host(Use::store, to, size, file, site);
  if (!is_in_kernel() || is_plain_stack(to, size)) return std::memset(to, value, size);
  in_kernel(file, site, [&](KernelAccess& access) {
    access.store_all(source_at(to, base, site), {std::vector(size, static_cast<std::byte>(value))});
  });
  return to;
}

int vusim_compare(void* second, void* second_base, const char* file, AccessSite site, void* first,
                  void* first_base, std::uint64_t size) {
  if (size == 0) return 0;
  if (!is_in_kernel()) {
    site.flags &= ~AccessSite::is_followed;
    for (void* side : {first, second}) on_host(Use::load, side, size, file, site);
    return std::memcmp(first, second, size);
  }
  int order = 0;
  in_kernel(file, site, [&](KernelAccess& access) {
    const std::array sides{access.load_all(destination_at(first, first_base, site), size),
                           access.load_all(source_at(second, second_base, site), size)};
    for (const KernelAccess::Load& side : sides) access.use(side);
    order = std::memcmp(sides[0].bytes.data(), sides[1].bytes.data(), size);
  });
  return order;
}

void vusim_send(void* buffer, const char* file, AccessSite site, std::uint64_t size) {
  if (!is_in_kernel()) on_host(Use::send, buffer, size, file, site);
}

void vusim_receive(void* buffer, const char* file, AccessSite site, std::uint64_t size) {
  if (!is_in_kernel()) on_host(Use::receive, buffer, size, file, site);
}

void vusim_enlist(std::byte* variable, const char* file, AccessSite site, std::uint64_t size,
                  const char* name) {
  if (is_in_kernel() && !current->raw.is_in_call)
    current->raw.launch.globals.enlist({variable, size}, name, file, site);
}

}  // extern "C"

}  // namespace vusim::ascendc
