// What a kernel's own code needs to read and write the elements that it has been granted. See
// scalar_grants.h.
#pragma once

#include <cstdint>

#include "isa/instruction.h"

namespace vusim {

/// Elements that one source line may read, or write, with nothing to ask and nothing to report.
struct GrantedWindow {
  static constexpr std::size_t slots = 16;

  /// A read and a write never share a slot.
  static constexpr std::size_t slot_of(bool writes, std::uint32_t line, BufferId buffer) {
    return (line + 3 * buffer) % slots + (writes ? slots : 0);
  }

  /// Whatever the caller names its tensor by, and that tensor's index of the first element.
  std::uint64_t tensor = 0;
  std::uint64_t first = 0;
  SourceSite site{};
  std::uint64_t count = 0;  ///< 0 while it is closed
  std::byte* values = nullptr;
  std::uint8_t* touched = nullptr;  ///< for each element
  std::uint8_t* unread = nullptr;   ///< at each element's first byte
  std::uint64_t* instructions = nullptr;
  std::uint64_t last_number = 0;
  std::uint64_t dead_writes = 0;
  std::uint8_t serves_once = 0;     ///< 1 if an element that is marked as touched must be asked for
  bool counts_dead_writes = false;  ///< its line has had the note, so that no more is to be said

  bool serves(std::uint64_t element) const {
    return element < count && (touched[element] & serves_once) == 0;
  }

  template <class Bits>
  Bits read(std::uint64_t element) {
    Bits bits;
    __builtin_memcpy(&bits, values + element * sizeof bits, sizeof bits);
    note(element, element * sizeof bits, false);
    return bits;
  }

  /// Says whether it did.
  template <class Bits>
  bool write(std::uint64_t element, Bits bits) {
    if (unread[element * sizeof bits] != 0) {
      if (!counts_dead_writes) return false;
      ++dead_writes;
    }
    std::byte* const place = values + element * sizeof bits;
    note(element, element * sizeof bits, true);
    __builtin_memcpy(place, &bits, sizeof bits);
    return true;
  }

 private:
  void note(std::uint64_t element, std::uint64_t offset, bool writes) {
    std::uint8_t* const mark = touched + element;
    std::uint8_t* const state = unread + offset;
    last_number = ++*instructions;
    *mark = 1;
    *state = writes ? 1 : 0;
  }
};

}  // namespace vusim
