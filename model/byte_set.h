#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "isa/footprint.h"

namespace vusim {

/// A set of the bytes of one range: a bit per byte, under a summary that lets a stretch with no member be
/// confirmed without reading them. Runs must lie within the range.
class ByteSet {
 public:
  ByteSet(Run range, bool full);

  std::optional<std::uint64_t> first(Run run) const;
  std::optional<std::uint64_t> first(const Reach& bytes) const;
  std::optional<std::uint64_t> first_missing(Run run) const;
  std::uint64_t count(Run run) const;

  void assign(Run run, bool member);

  /// Calls `visit(stretch)` for each unbroken stretch of members within the run.
  template <class Visit>
  void for_each_stretch(Run run, Visit&& visit) const {
    for (Run rest = run; const auto begin = first(rest);) {
      const std::uint64_t end = first_missing({*begin, run.end() - *begin}).value_or(run.end());
      visit(Run{*begin, end - *begin});
      rest = {end, run.end() - end};
    }
  }

 private:
  std::uint64_t origin_;
  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> summary_;  // a bit per word, set if that word is not 0
};

}  // namespace vusim
