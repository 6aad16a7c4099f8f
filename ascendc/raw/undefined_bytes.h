#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "model/memory/interval_map.h"

namespace vusim::ascendc {

/// The lines of a report that say where undefined bytes came from.
using Provenance = std::shared_ptr<const std::vector<std::string>>;

inline Run run_at(const void* pointer, std::uint64_t size) {
  return {reinterpret_cast<std::uintptr_t>(pointer), size};
}

/// The undefined bytes that have been copied into the process's own memory: the host's, or a core's stack.
///
/// Stores that have hooks say what they define. Those of a compiled library, such as fread's, have none. So
/// the bytes are also filled with a pattern of eight, and a word that has lost it counts as written.
class UndefinedBytes {
 public:
  struct Stretch {
    Run bytes;
    Provenance provenance;
  };

  bool empty() const { return marks_.empty(); }
  /// Overwrites the bytes.
  void mark(Run bytes, const Provenance& provenance);
  void forget(Run bytes) { marks_.erase(bytes); }
  std::vector<Stretch> within(Run bytes);
  /// After the bytes themselves have been copied: `stretches` are those that were within `from`.
  void follow_copy(Run from, std::uint64_t to, const std::vector<Stretch>& stretches);
  /// Holds all that was ever marked.
  Run hull() const { return hull_; }
  /// Empty if the byte is marked.
  Run unmarked_around(std::uint64_t address) const { return marks_.gap_around(address); }

 private:
  void forget_overwritten(Run bytes);

  IntervalMap<Provenance> marks_;
  Run hull_;
};

/// Whether they are all of it. Copying a struct is no use of its padding, or of a field that was left unset.
bool cover(const std::vector<UndefinedBytes::Stretch>& stretches, std::uint64_t size);

}  // namespace vusim::ascendc
