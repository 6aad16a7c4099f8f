#pragma once

#include <cstddef>
#include <map>
#include <vector>

namespace vusim::runtime {

/// When each core is taken. A launch has its cores to itself from its start to its end, and one that was
/// enqueued earlier is never moved for a later one.
class CoreCalendar {
 public:
  struct Booking {
    double start_us;
    std::vector<unsigned> cores;
  };

  /// Takes the lowest cores at the earliest time, from `ready_us` on, at which enough are free for so long.
  Booking book(std::size_t needed, std::size_t of_cores, double ready_us, double length_us);

 private:
  using Diary = std::map<double, double>;  // from the end of each busy spell to its start

  static double first_gap(const Diary& diary, double from, double length);
  static void enter(Diary& diary, double start, double end);

  std::vector<Diary> cores_;
};

}  // namespace vusim::runtime
