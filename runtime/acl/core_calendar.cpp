#include "runtime/acl/core_calendar.h"

#include <algorithm>
#include <iterator>

namespace vusim::runtime {
namespace {

/// A host may enqueue without end, so a core's oldest gaps are given up.
constexpr std::size_t most_spells = 1024;

}  // namespace

double CoreCalendar::first_gap(const Diary& diary, double from, double length) {
  for (auto spell = diary.upper_bound(from); spell != diary.end() && spell->second < from + length; ++spell)
    from = spell->first;
  return from;
}

void CoreCalendar::enter(Diary& diary, double start, double end) {
  if (const auto before = diary.extract(start)) start = before.mapped();
  diary.emplace(end, start);
  if (diary.size() <= most_spells) return;
  std::next(diary.begin())->second = diary.begin()->second;
  diary.erase(diary.begin());
}

CoreCalendar::Booking CoreCalendar::book(std::size_t needed, std::size_t of_cores, double ready_us,
                                         double length_us) {
  cores_.resize(std::max(needed, of_cores));
  Booking booking{ready_us, {}};
  while (booking.cores.size() < needed) {
    booking.cores.clear();
    std::vector<double> later_gaps;
    for (unsigned core = 0; core < cores_.size() && booking.cores.size() < needed; ++core) {
      const double gap = first_gap(cores_[core], booking.start_us, length_us);
      gap == booking.start_us ? booking.cores.push_back(core) : later_gaps.push_back(gap);
    }
    std::ranges::sort(later_gaps);
    if (booking.cores.size() < needed) booking.start_us = later_gaps[needed - booking.cores.size() - 1];
  }
  for (const unsigned core : booking.cores)
    enter(cores_[core], booking.start_us, booking.start_us + length_us);
  return booking;
}

}  // namespace vusim::runtime
