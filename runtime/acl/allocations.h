// The memory that a host has asked for, which outlives every launch.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "isa/buffer.h"
#include "model/chip.h"

namespace vusim::runtime {

/// Which call made an allocation.
enum class Heap : std::uint8_t {
  device,  ///< aclrtMalloc
  shared,  ///< GmAlloc: GM that the host reads and writes through its pointer
  host,    ///< aclrtMallocHost
};

/// The instruction that stored undefined bytes.
struct UndefinedStore {
  std::string launch;
  SourceSite site;
  std::string origin;
  bool atomic = false;   ///< then they merely round a sum up to a block, or the checker has said so already
  bool dropped = false;  ///< they stand where the kernel asked for data, which a copy dropped
};

/// aclrtMallocHost aligns to this.
struct alignas(64) HostLine {
  std::byte bytes[64];
};

struct Allocation {
  Heap heap;
  Buffer buffer;
  Memory* memory = nullptr;  ///< null on the host's heap
  std::vector<HostLine> host_lines{};
  std::int32_t device = 0;
  bool lost_to_reset = false;  ///< its bytes are kept, so that no other pointer can be taken for it
  /// The latest launches that pointed at it and that wrote to it, as a report names them.
  std::string last_user{};
  std::string last_writer{};
  /// Stale where bytes are defined.
  IntervalMap<std::shared_ptr<const UndefinedStore>> undefined_stores{};

  const std::byte* begin() const {
    return memory != nullptr ? memory->at(buffer.address) : host_lines.front().bytes;
  }
  std::uint64_t offset_of(const void* pointer) const {
    return reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(begin());
  }
  Run run_at(const void* pointer, std::uint64_t size) const {
    return {buffer.address + offset_of(pointer), size};
  }
  /// For bytes of GM that the host has written.
  void define(Run bytes);
  /// For bytes that have been copied from GM, which may be this very allocation.
  void take_definedness(Run to, const Allocation& source, Run from);
};

/// Its name, its size and the line that made it.
std::string describe(const Allocation& allocation);
/// The same without a look at the host's variables, which is too slow for what may never be reported.
std::string describe_by_allocation(const Allocation& allocation);

class Allocations {
 public:
  static constexpr std::uint64_t capacity = 64ULL << 30;

  /// Null if there is no room.
  void* allocate(Heap heap, std::uint64_t size, std::uint64_t padding, std::string name, SourceSite site,
                 std::int32_t device);
  void free(const Allocation& allocation);
  /// Takes away what aclrtMalloc gave on that device.
  void reset(std::int32_t device);
  /// The allocation that holds the pointer or ends just there; else null.
  Allocation* find(const void* pointer);
  /// The allocation that holds the address, padding included, and its host bytes. Or null, and the gap.
  std::pair<Run, Allocation*> around(std::uintptr_t address);
  std::uint64_t device_bytes() const { return device_bytes_; }

  GlobalMemory& gm() { return gm_; }
  /// By their addresses there, since host pointers differ from run to run.
  std::vector<Allocation*> all_in_gm();
  /// As `find`, with the padding, and only in GM.
  Allocation* find_for_kernel(const void* pointer);

 private:
  GlobalMemory gm_;
  std::map<std::uintptr_t, Allocation> by_pointer_;
  std::uint64_t next_address_ = 0;
  std::uint64_t device_bytes_ = 0;
};

/// Notes which instruction stored each undefined byte of GM, for when the host copies it back.
class UndefinedStoreWatch : public Observer {
 public:
  UndefinedStoreWatch(Allocations& allocations, std::string launch)
      : allocations_(allocations), launch_(std::move(launch)) {}

  bool needs_every_step() const override { return false; }
  bool needs_every_store() const override { return false; }
  void retired(Core& core, const Step& step) override;
  /// After the run. Origins name the chip's buffers by number, and the next chip numbers its own anew.
  void detach_origins();

 private:
  Allocations& allocations_;
  std::string launch_;
  std::vector<Memory*> tainted_;
  Origin latest_origin_{};
  std::shared_ptr<const UndefinedStore> latest_;
};

}  // namespace vusim::runtime
