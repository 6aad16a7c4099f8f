#pragma once

#include <cstdint>

#include "ascendc/raw/site.h"
#include "isa/addressing/footprint.h"
#include "isa/instruction.h"

namespace vusim::ascendc {

/// Sees the loads and stores of a program's host code, on any thread, except where it has said that it need
/// not. A site with no line is in a library's code.
class HostMemory {
 public:
  enum class Use : std::uint8_t {
    load,
    load_to_copy,  ///< the thread's next store puts the value elsewhere
    store,
    send,     ///< a library writes them to a file
    receive,  ///< or reads them from one
  };

  virtual ~HostMemory() = default;

  /// Empty if that byte is watched.
  virtual Run unwatched_around(std::uint64_t address) = 0;
  /// Says whether the access is still to be made.
  virtual bool follow(Use use, Run bytes, SourceSite site) = 0;
  /// Makes the copy too. Unless it `is_followed`, nothing sees what becomes of the bytes.
  virtual void copy(void* to, const void* from, std::uint64_t size, bool is_followed, SourceSite site) = 0;
};

/// It must outlive the program's code.
void watch_host(HostMemory& memory);
/// Takes back every answer of `unwatched_around`.
void watch_more_of_host();
/// From now on, the host's own variables may hold undefined bytes.
void follow_undefined_on_host();

}  // namespace vusim::ascendc
