#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "isa/ops/modes.h"

namespace vusim {

/// By Pipe, the number of the last instruction up to which that pipe's work is known to be complete.
using Clock = std::array<std::uint64_t, pipe_count>;

inline void advance(Clock& own, const Clock& other) {
  for (unsigned pipe = 0; pipe < pipe_count; ++pipe) own[pipe] = std::max(own[pipe], other[pipe]);
}

/// A Clock for each core. A launch may have thousands, each of which passes on all that it has heard, so
/// copies share the pages in which they agree.
class ChipKnowledge {
 public:
  std::uint64_t of(unsigned core, Pipe pipe) const {
    const Page* page = core / page_cores < pages_.size() ? pages_[core / page_cores].get() : nullptr;
    return page != nullptr ? (*page)[core % page_cores][static_cast<unsigned>(pipe)] : 0;
  }
  void learn(unsigned core, const Clock& clock);
  void learn(const ChipKnowledge& other);

  /// Whether one is a copy of the other, and neither has learnt anything since.
  bool is_copy_of(const ChipKnowledge& other) const { return pages_ == other.pages_; }

 private:
  static constexpr unsigned page_cores = 64;
  using Page = std::array<Clock, page_cores>;

  std::vector<std::shared_ptr<Page>> pages_;  // null where nothing is known
};

}  // namespace vusim
