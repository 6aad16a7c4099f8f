#pragma once

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <vector>

#include "model/check/history/access_history.h"
#include "model/machine/registers.h"

namespace vusim {

class Memory;

/// The least run that has both.
inline Run hull_of(Run one, Run other) {
  const std::uint64_t begin = std::min(one.address, other.address);
  return {begin, std::max(one.end(), other.end()) - begin};
}

struct AccessKind {
  bool writes = false;
  std::optional<AtomicMode> atomic{};
  bool idle = false;    ///< stores that left the bytes as they were
  bool cached = false;  ///< scalar stores to GM, which get there with the rest of their cache line

  /// Whether the order of two such accesses to one byte can matter.
  bool conflicts_with(const AccessKind& other) const {
    return (writes || other.writes) && !(atomic && atomic == other.atomic);
  }
  bool operator==(const AccessKind&) const = default;
};

/// The accesses of one kind that one pipe has made to one memory.
struct Trail {
  unsigned core = 0;
  Pipe pipe = Pipe::s;
  AccessKind kind{};
  AccessHistory history{};

  /// Of one access, which is no instruction's.
  static Trail of(const Reach& bytes, const AccessKind& kind) {
    Trail trail{.kind = kind};
    trail.history.make_room(0, 1);
    trail.history.add(bytes, {.number = 1}, 0);
    return trail;
  }
};

/// All that a launch has read and written, by region of GM.
struct GmTrails {
  std::unordered_map<const Memory*, std::vector<Trail>> by_region{};
};

}  // namespace vusim
