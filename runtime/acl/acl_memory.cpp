// The calls of acl/acl.h and tikicpulib.h that allocate, fill and copy.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstring>

#include "acl/acl.h"
#include "ascendc/include/vusim/system/hooks.h"
#include "model/check/reporter.h"
#include "runtime/acl/host_call.h"
#include "runtime/acl/tasks.h"
#include "tikicpulib.h"

namespace vusim::runtime {
namespace {

/// The variable in the first of a call's arguments: `x` in `(void**)&x, size`.
std::string variable_in(std::string_view arguments, std::string_view fallback) {
  std::string_view first = arguments.substr(0, arguments.find(','));
  if (const std::size_t address_of = first.rfind('&'); address_of != std::string_view::npos)
    first.remove_prefix(address_of + 1);
  else if (const std::size_t cast = first.rfind('*'); cast != std::string_view::npos)
    first.remove_prefix(cast + 1);
  std::string name(first);
  std::erase_if(name, [](char c) { return c == '(' || c == ')' || c == ' '; });
  if (name.starts_with('>')) name.erase(0, 1);
  return std::string(name.empty() ? fallback : name);
}

class MemoryCall : public HostCall {
 public:
  using HostCall::HostCall;

  aclError allocate(Heap heap, void** result, std::size_t size, std::uint64_t padding = 0) {
    if (result == nullptr) return fail(Rule::param_range, "has nowhere to put its pointer");
    *result = nullptr;
    if (heap != Heap::shared) {
      if (const aclError error = require_device()) return error;
      if (size == 0) return refuse_harmlessly("of 0 bytes allocates nothing, and fails");
    }
    *result = device_->allocations.allocate(
        heap, size, padding, variable_in(call_.arguments, fmt::format("memory from {}", name_)), call_.site,
        device_->handles.current_device().value_or(0));
    if (*result != nullptr) {
      Allocation& allocation = *device_->allocations.find(*result);
      if (heap != Heap::device) device_->shadow.undefine(allocation, name_);
      if (heap == Heap::device && device_->settings.zeroed_memory)
        allocation.memory->load(allocation.buffer.address, std::vector<std::byte>(size));
      return ACL_SUCCESS;
    }
    const std::string message = fmt::format("{} has no room for {} bytes", name_, size);
    print_error("vusim: " + message);
    return device_->refuse(ACL_ERROR_RT_MEMORY_ALLOCATION, message);
  }

  aclError free(bool on_host, void* pointer) {
    if (pointer == nullptr) return refuse_harmlessly("of a null pointer fails");
    const Allocation* allocation = device_->allocations.find(pointer);
    if (allocation == nullptr)
      return fail(Rule::double_free, "of memory that is free, or was never allocated");
    if (const std::uint64_t offset = allocation->offset_of(pointer); offset != 0)
      return fail(Rule::double_free, fmt::format("of byte {} of {}", offset, describe(*allocation)));
    if (on_host != (allocation->heap == Heap::host)) {
      return fail(Rule::double_free,
                  fmt::format("of {}, which is {} memory, frees nothing", describe(*allocation),
                              on_host ? "device" : "host"),
                  ACL_ERROR_INVALID_PARAM, Severity::warning);
    }
    aclError error = ACL_SUCCESS;
    if (allocation->lost_to_reset) {
      error = refuse_harmlessly(fmt::format("of {} fails, since its device was reset", describe(*allocation)),
                                ACL_ERROR_RT_CONTEXT_NULL);
    }
    follow_free(*device_, name_, call_.site, *allocation);
    device_->shadow.bytes().forget(ascendc::run_at(pointer, allocation->buffer.size));
    device_->allocations.free(*allocation);
    return error;
  }

  /// Makes the call a task of that stream.
  aclError enqueue_on(aclrtStream stream) {
    if (const aclError error = require_stream(stream)) return error;
    stream_ = device_->stream_of(stream);
    return ACL_SUCCESS;
  }

  /// The host and the device share no cache here, so there is only the range to check.
  aclError flush(const void* pointer, std::size_t size) {
    return check(pointer, device_->allocations.find(pointer), "range", size, size);
  }

  aclError fill(void* to, std::size_t room, int value, std::size_t count) {
    Allocation* target = device_->allocations.find(to);
    if (const aclError error = check(to, target, "destination", count, room)) return error;
    const auto is_value = [&](unsigned char byte) { return byte == static_cast<unsigned char>(value); };
    is_idle_ = is_defined(target, to, count) &&
               std::ranges::all_of(std::span(static_cast<const unsigned char*>(to), count), is_value);
    if (count != 0) std::memset(to, value, count);
    if (in_gm(target)) target->define(target->run_at(to, count));
    device_->shadow.bytes().forget(ascendc::run_at(to, count));
    follow({to, count}, {});
    return ACL_SUCCESS;
  }

  aclError copy(void* to, std::size_t room, const void* from, std::size_t count, aclrtMemcpyKind kind) {
    if (const aclError error = move(to, room, from, count, kind)) return error;
    follow({to, count}, {from, count});
    return ACL_SUCCESS;
  }

  aclError copy_rows(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                     std::size_t width, std::size_t height, aclrtMemcpyKind kind) {
    if (width > std::min(to_pitch, from_pitch)) {
      return fail(Rule::acl_misuse, fmt::format("with rows of {} bytes, wider than the {} pitch of {}", width,
                                                to_pitch < width ? "destination's" : "source's",
                                                to_pitch < width ? to_pitch : from_pitch));
    }
    for (std::size_t row = 0; row < height; ++row) {
      if (const aclError error = move(static_cast<char*>(to) + row * to_pitch, width,
                                      static_cast<const char*>(from) + row * from_pitch, width, kind))
        return error;
    }
    follow({to, width, height, to_pitch}, {from, width, height, from_pitch});
    return ACL_SUCCESS;
  }

 private:
  /// As on a device, the pointers say which way the copy goes, whatever `kind` says.
  aclError move(void* to, std::size_t room, const void* from, std::size_t count, aclrtMemcpyKind kind) {
    if (kind < ACL_MEMCPY_HOST_TO_HOST || kind > ACL_MEMCPY_DEFAULT)
      return fail(Rule::acl_misuse, fmt::format("with {}, which is no kind of copy", static_cast<int>(kind)));
    if (count == 0) return ACL_SUCCESS;
    Allocation* target = device_->allocations.find(to);
    Allocation* source = device_->allocations.find(from);
    if (const aclError error = check(to, target, "destination", count, room)) return error;
    if (const aclError error = check(from, source, "source", count, count)) return error;
    const bool to_gm = kind == ACL_MEMCPY_HOST_TO_DEVICE || kind == ACL_MEMCPY_DEVICE_TO_DEVICE;
    const bool from_gm = kind == ACL_MEMCPY_DEVICE_TO_HOST || kind == ACL_MEMCPY_DEVICE_TO_DEVICE;
    if (!in_gm(target) && !in_gm(source) &&
        ((to_gm && target == nullptr) || (from_gm && source == nullptr))) {
      return fail(Rule::gm_bounds, fmt::format("with a {} in no allocation: it is freed, or not the device's",
                                               to_gm && target == nullptr ? "destination" : "source"));
    }

    is_idle_ = is_idle_ && is_defined(target, to, count) && is_defined(source, from, count) &&
               std::memcmp(to, from, count) == 0;
    if (source != nullptr && source->heap == Heap::shared)
      device_->shadow.follow_upload(from, *source, source->run_at(from, count));
    in_gm(source) ? copy_from_gm(to, target, from, *source, count) : copy_from_host(to, target, from, count);
    if (target != nullptr && target->heap == Heap::shared)
      device_->shadow.follow_download(*target, target->run_at(to, count), to, copied_by());
    return ACL_SUCCESS;
  }

  void copy_from_gm(void* to, Allocation* target, const void* from, const Allocation& source,
                    std::size_t count) {
    const Run bytes = source.run_at(from, count);
    std::memmove(to, from, count);
    if (in_gm(target)) return target->take_definedness(target->run_at(to, count), source, bytes);
    report_undefined(source, bytes);
    if (!call_.by_vusim_cc) report_to_unseen_host(source, bytes);
    device_->shadow.follow_download(source, bytes, to, copied_by());
  }

  void copy_from_host(void* to, Allocation* target, const void* from, std::size_t count) {
    ascendc::UndefinedBytes& undefined = device_->shadow.bytes();
    const Run bytes = ascendc::run_at(from, count);
    const auto stretches = undefined.within(bytes);
    std::memmove(to, from, count);
    if (in_gm(target)) return device_->shadow.follow_upload(from, *target, target->run_at(to, count));
    undefined.follow_copy(bytes, ascendc::run_at(to, count).address, stretches);
  }

  std::string copied_by() const {
    return fmt::format("copied by {}{}", name_, call_.site.line == 0 ? "" : " at " + place_of(call_.site));
  }

  void follow(const Rows& to, const Rows& from) {
    follow_transfer(*device_, {name_, call_.site, stream_, to, from, is_idle_});
  }

  static bool is_defined(const Allocation* allocation, const void* at, std::size_t count) {
    return !in_gm(allocation) || allocation->memory->definedness().all_defined(allocation->run_at(at, count));
  }

  static bool in_gm(const Allocation* allocation) {
    return allocation != nullptr && allocation->memory != nullptr;
  }

  /// Bytes that nothing wrote are no news: hosts copy back whole buffers of which they use a part.
  void report_undefined(const Allocation& source, Run bytes) {
    struct Tally {
      const UndefinedStore* store;
      std::uint64_t first;
      std::uint64_t count = 0;
      bool only_tails = true;
    };
    std::vector<Tally> tallies;
    const Definedness& definedness = source.memory->definedness();
    source.undefined_stores.any_of(bytes, [&](Run part, const auto& store) {
      const std::optional<std::uint64_t> first = definedness.first_undefined(part);
      if (!first) return false;
      auto tally =
          std::ranges::find(tallies, store->site, [](const Tally& each) { return each.store->site; });
      if (tally == tallies.end()) tally = tallies.insert(tally, {store.get(), *first});
      tally->count += definedness.count_undefined(part);
      // DataCopy moves whole blocks, so a short result brings the rest of its block along.
      tally->only_tails &= part.size < block_bytes && part.address > source.buffer.address &&
                           definedness.all_defined({part.address - 1, 1});
      return false;
    });
    for (const Tally& tally : tallies) {
      const bool is_padding = !tally.store->dropped && (tally.store->atomic || tally.only_tails);
      // If the host goes on to use them, its own code says so.
      if (is_padding && !ascendc::has_unchecked_code()) continue;
      device_->report(
          Rule::uninit_read, tally.store->site,
          fmt::format("this {} {} undefined bytes that the host copies back",
                      tally.store->dropped ? "left" : "stored", tally.count),
          {fmt::format("the first is byte {} of {}", tally.first - source.buffer.address, describe(source)),
           copied_by(), tally.store->origin},
          is_padding ? Severity::warning : Severity::error);
    }
  }

  /// What such a host does with the bytes is not known, but a copy with no defined byte can serve no result.
  void report_to_unseen_host(const Allocation& source, Run bytes) {
    if (static bool is_told = false; !std::exchange(is_told, true)) {
      print_error(
          "vusim: note: vusim cc did not compile this host, so its own loads and stores go unchecked: its "
          "use of "
          "undefined bytes, of device memory, and of memory that a stream is still using");
    }
    const std::uint64_t undefined = source.memory->definedness().count_undefined(bytes);
    if (undefined == 0 || source.undefined_stores.any_of(bytes, [](Run, const auto&) { return true; }))
      return;
    device_->report(
        Rule::uninit_read, call_.site,
        fmt::format("{} copies back {} bytes, and nothing has written {}", name_, bytes.size,
                    undefined == bytes.size ? "any of them" : fmt::format("{} of them", undefined)),
        {fmt::format("they are in {}", describe(source)),
         source.last_user.empty() ? "no launch has used it" : "it was last used by " + source.last_user},
        undefined == bytes.size ? Severity::error : Severity::note);
  }

  aclError check(const void* pointer, const Allocation* allocation, std::string_view role, std::size_t count,
                 std::size_t room) {
    if (pointer == nullptr && count != 0) return fail(Rule::gm_bounds, fmt::format("with a null {}", role));
    if (count > room)
      return fail(Rule::gm_bounds, fmt::format("of {} bytes, with room for only {} declared", count, room));
    if (allocation == nullptr) return ACL_SUCCESS;
    if (allocation->lost_to_reset) {
      return fail(Rule::acl_misuse,
                  fmt::format("with the {} {}, which was lost when its device was reset", role,
                              describe(*allocation)),
                  ACL_ERROR_RT_CONTEXT_NULL);
    }
    const std::uint64_t offset = allocation->offset_of(pointer);
    if (count <= allocation->buffer.size - offset) return ACL_SUCCESS;
    return fail(Rule::gm_bounds, fmt::format("of {} bytes, from byte {} of its {} {}, passes the end", count,
                                             offset, role, describe(*allocation)));
  }

  std::optional<StreamId> stream_;
  bool is_idle_ = true;  // no byte has changed so far
};

}  // namespace

void set_tiling_key(std::uint64_t key) { DeviceLock()->tiling_key = key; }
std::uint64_t tiling_key() { return DeviceLock()->tiling_key; }

}  // namespace vusim::runtime

using vusim::runtime::Heap;
using vusim::runtime::MemoryCall;

void* AscendC::GmAlloc(std::size_t size, vusim::runtime::HostSite site) {
  vusim_announce_call(site.file, site.line, "", true);
  void* pointer = nullptr;
  MemoryCall("GmAlloc").allocate(Heap::shared, &pointer, size);
  return pointer;
}

void AscendC::GmFree(void* pointer, vusim::runtime::HostSite site) {
  if (pointer == nullptr) return;
  vusim_announce_call(site.file, site.line, "", true);
  MemoryCall("GmFree").free(false, pointer);
}

// The parentheses keep the macros of the same names from expanding.
aclError(aclrtMalloc)(void** devPtr, std::size_t size, aclrtMemMallocPolicy /*policy*/) {
  return MemoryCall("aclrtMalloc")
      .allocate(Heap::device, devPtr, size, -size % vusim::block_bytes + vusim::block_bytes);
}
aclError(aclrtMallocAlign32)(void** devPtr, std::size_t size, aclrtMemMallocPolicy /*policy*/) {
  return MemoryCall("aclrtMallocAlign32").allocate(Heap::device, devPtr, size, -size % vusim::block_bytes);
}
aclError(aclrtMallocHost)(void** hostPtr, std::size_t size) {
  return MemoryCall("aclrtMallocHost").allocate(Heap::host, hostPtr, size);
}
aclError(aclrtFree)(void* devPtr) { return MemoryCall("aclrtFree").free(false, devPtr); }
aclError(aclrtFreeHost)(void* hostPtr) { return MemoryCall("aclrtFreeHost").free(true, hostPtr); }

aclError(aclrtMemcpy)(void* dst, std::size_t destMax, const void* src, std::size_t count,
                      aclrtMemcpyKind kind) {
  return MemoryCall("aclrtMemcpy").copy(dst, destMax, src, count, kind);
}
aclError(aclrtMemcpyAsync)(void* dst, std::size_t destMax, const void* src, std::size_t count,
                           aclrtMemcpyKind kind, aclrtStream stream) {
  MemoryCall call("aclrtMemcpyAsync");
  const aclError error = call.enqueue_on(stream);
  return error != ACL_SUCCESS ? error : call.copy(dst, destMax, src, count, kind);
}
aclError(aclrtMemcpy2d)(void* dst, std::size_t dpitch, const void* src, std::size_t spitch, std::size_t width,
                        std::size_t height, aclrtMemcpyKind kind) {
  return MemoryCall("aclrtMemcpy2d").copy_rows(dst, dpitch, src, spitch, width, height, kind);
}
aclError(aclrtMemcpy2dAsync)(void* dst, std::size_t dpitch, const void* src, std::size_t spitch,
                             std::size_t width, std::size_t height, aclrtMemcpyKind kind,
                             aclrtStream stream) {
  MemoryCall call("aclrtMemcpy2dAsync");
  const aclError error = call.enqueue_on(stream);
  return error != ACL_SUCCESS ? error : call.copy_rows(dst, dpitch, src, spitch, width, height, kind);
}

aclError(aclrtMemset)(void* devPtr, std::size_t maxCount, std::int32_t value, std::size_t count) {
  return MemoryCall("aclrtMemset").fill(devPtr, maxCount, value, count);
}
aclError(aclrtMemsetAsync)(void* devPtr, std::size_t maxCount, std::int32_t value, std::size_t count,
                           aclrtStream stream) {
  MemoryCall call("aclrtMemsetAsync");
  const aclError error = call.enqueue_on(stream);
  return error != ACL_SUCCESS ? error : call.fill(devPtr, maxCount, value, count);
}

aclError(aclrtMemFlush)(void* devPtr, std::size_t size) {
  return MemoryCall("aclrtMemFlush").flush(devPtr, size);
}
aclError(aclrtMemInvalidate)(void* devPtr, std::size_t size) {
  return MemoryCall("aclrtMemInvalidate").flush(devPtr, size);
}
