#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "bench/calibration/figures.h"
#include "bench/calibration/workloads.h"

namespace vusim::calibration {

struct Point {
  Figure silicon;
  double model;

  double error_percent() const { return 100 * (model / silicon.value - 1); }
  bool misses_goal() const;
};

/// Sizes of errors, in percent.
struct Errors {
  std::size_t points = 0;
  double mean = 0;
  double worst = 0;
};

struct Summary {
  const Group* group;
  Errors all{};
  Errors predicted{};  ///< without the points that constants were fitted to
  std::size_t misses = 0;
};

std::vector<Point> compare(std::span<const Figure> figures, Workloads& workloads);

/// Over the points that count, with the groups in the order in which they first appear.
std::vector<Summary> summarise(std::span<const Point> points);

/// A row for each point, and then one for each group.
std::string report(std::span<const Point> points);

}  // namespace vusim::calibration
