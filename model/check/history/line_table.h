#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>

namespace vusim {

/// An entry for every cache line, most of which are never looked at. A loop that walks through GM finds each
/// one beside the last.
template <class Entry>
class LineTable {
 public:
  bool empty() const { return pages_.empty(); }

  Entry& operator[](std::uint64_t line) {
    const std::uint64_t number = line / page_lines;
    if (recent_[0].page == nullptr || recent_[0].number != number) {
      std::swap(recent_[0], recent_[1]);
      if (recent_[0].page == nullptr || recent_[0].number != number) recent_[0] = {number, &pages_[number]};
    }
    return (*recent_[0].page)[line % page_lines];
  }

  /// Null only if the entry is as it began.
  const Entry* find(std::uint64_t line) const {
    const auto found = pages_.find(line / page_lines);
    return found != pages_.end() ? &found->second[line % page_lines] : nullptr;
  }

  bool may_have_any(std::uint64_t first, std::uint64_t last) const {
    return !empty() && last / page_lines >= pages_.begin()->first &&
           first / page_lines <= pages_.rbegin()->first;
  }

  /// Calls `visit(line, entry)`, at least for those from `first` to `last` that have been looked at.
  template <class Visit>
  void for_each(std::uint64_t first, std::uint64_t last, Visit visit) {
    for (auto page = pages_.lower_bound(first / page_lines);
         page != pages_.end() && page->first <= last / page_lines; ++page) {
      const std::uint64_t start = page->first * page_lines;
      for (std::uint64_t line = std::max(first, start); line <= std::min(last, start + page_lines - 1);
           ++line)
        visit(line, page->second[line - start]);
    }
  }

 private:
  static constexpr std::uint64_t page_lines = 32;
  using Page = std::array<Entry, page_lines>;
  struct Recent {
    std::uint64_t number = 0;
    Page* page = nullptr;
  };

  std::map<std::uint64_t, Page> pages_;
  std::array<Recent, 2> recent_{};  // a loop mostly reads one tensor and writes another
};

}  // namespace vusim
