#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

#include "isa/addressing/footprint.h"

namespace vusim {

/// A value for some of a memory's bytes, held per stretch.
template <class Value>
class IntervalMap {
 public:
  bool empty() const { return stretches_.empty(); }

  void assign(Run run, const Value& value) {
    if (run.size == 0) return;
    // Buffers are reused whole, so most assignments find their stretch already there.
    const auto same = stretches_.find(run.address);
    if (same != stretches_.end() && same->second.end == run.end()) {
      same->second.value = value;
    } else {
      stretches_.emplace_hint(clear(run), run.address, Stretch{run.end(), value});
    }
  }

  void erase(Run run) {
    if (run.size != 0) clear(run);
  }

  const Value* at(std::uint64_t address) const {
    const auto found = first_ending_after(address);
    return found != stretches_.end() && found->first <= address ? &found->second.value : nullptr;
  }

  /// The longest run with no value that holds the address; empty if that has one.
  Run gap_around(std::uint64_t address) const {
    const auto above = first_ending_after(address);
    const std::uint64_t begin = above == stretches_.begin() ? 0 : std::prev(above)->second.end;
    const std::uint64_t end = above == stretches_.end() ? ~0ULL : above->first;
    return address < end ? Run{begin, end - begin} : Run{};
  }

  /// Calls `visit(part, value)` for the parts of the run that have a value, until it returns true. Says
  /// whether it did.
  template <class Visit>
  bool any_of(Run run, Visit&& visit) const {
    for (auto each = first_ending_after(run.address); each != stretches_.end() && each->first < run.end();
         ++each) {
      if (visit(run.within({each->first, each->second.end - each->first}), each->second.value)) return true;
    }
    return false;
  }

 private:
  struct Stretch {
    std::uint64_t end;
    Value value;
  };
  using Stretches = std::map<std::uint64_t, Stretch>;

  typename Stretches::const_iterator first_ending_after(std::uint64_t address) const {
    const auto above = stretches_.upper_bound(address);
    return above != stretches_.begin() && std::prev(above)->second.end > address ? std::prev(above) : above;
  }

  /// The first stretch at or above `address`, once any that straddles it has been cut in two.
  typename Stretches::iterator cut_at(std::uint64_t address) {
    const auto above = stretches_.lower_bound(address);
    if (above == stretches_.begin() || std::prev(above)->second.end <= address) return above;
    Stretch& straddling = std::prev(above)->second;
    const auto upper_part = stretches_.emplace_hint(above, address, straddling);
    straddling.end = address;
    return upper_part;
  }

  typename Stretches::iterator clear(Run run) {
    const auto first = cut_at(run.address);
    const auto last = cut_at(run.end());
    return first == stretches_.end() || first->first >= run.end() ? last : stretches_.erase(first, last);
  }

  Stretches stretches_;
};

}  // namespace vusim
