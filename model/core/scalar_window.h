#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "isa/addressing/footprint.h"

namespace vusim {

/// Elements side by side, of a size that is a power of two.
struct Elements {
  std::uint64_t address = 0;
  std::uint64_t count = 0;
  unsigned shift = 0;  ///< from elements to bytes

  /// Those that lie wholly within the bytes.
  static Elements within(Run bytes, unsigned shift) {
    const std::uint64_t begin = round_up(bytes.address, 1ULL << shift);
    return {begin, begin < bytes.end() ? (bytes.end() - begin) >> shift : 0, shift};
  }
  Run bytes() const { return {address, count << shift}; }
  /// Less than `count` only if one of them starts there: stray low bits come round to the top.
  std::uint64_t index_at(std::uint64_t start) const {
    return std::rotr(start - address, static_cast<int>(shift));
  }
};

/// Some elements of a tensor, and which of them have been touched.
class ScalarWindow {
 public:
  const Elements& elements() const { return elements_; }
  /// Nothing may be marked at the time.
  void move_to(Elements elements) {
    elements_ = elements;
    if (elements.count > marks_.size()) marks_.resize(elements.count);
  }

  void mark(std::uint64_t index) {
    marks_[index] = 1;
    lowest_ = std::min(lowest_, index);
    end_ = std::max(end_, index + 1);
  }
  /// For a caller to mark some of the elements itself.
  std::uint8_t* marks_of(const Elements& part) {
    const std::uint64_t first = elements_.index_at(part.address);
    lowest_ = std::min(lowest_, first);
    end_ = std::max(end_, first + part.count);
    return &marks_[first];
  }

  /// Calls `visit(bytes)` for each stretch of marked elements, in ascending order.
  template <class Visit>
  void for_each_marked(Visit&& visit) const {
    for (std::uint64_t first = find(1, lowest_), end = 0; first < end_; first = find(1, end)) {
      end = find(0, first);
      visit(Run{elements_.address + (first << elements_.shift), (end - first) << elements_.shift});
    }
  }
  void clear_marks() {
    if (lowest_ < end_) std::memset(&marks_[lowest_], 0, end_ - lowest_);
    lowest_ = ~0ULL;
    end_ = 0;
  }

 private:
  std::uint64_t find(int mark, std::uint64_t from) const {
    const void* found = from < end_ ? std::memchr(&marks_[from], mark, end_ - from) : nullptr;
    return found != nullptr ? static_cast<const std::uint8_t*>(found) - marks_.data() : end_;
  }

  Elements elements_;
  std::vector<std::uint8_t> marks_;
  std::uint64_t lowest_ = ~0ULL;
  std::uint64_t end_ = 0;
};

}  // namespace vusim
