// What is published about a run, how the same figure is read off the model, and how near it should come.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "bench/calibration/workloads.h"

namespace vusim::calibration {

/// Goals are for the size of the relative error, in percent.
struct Group {
  std::string_view name;
  std::optional<double> worst_goal{};
  std::optional<double> mean_goal{};
};

struct Quantity {
  std::string_view name;
  const Group* group;
  double (*read)(std::span<const Outcome>);
  bool from_line = false;  ///< it needs a run at each of several repeat counts, and not just one run
};

/// Where a published straight line is compared, besides at its intercept.
inline constexpr double typical_repeat = 64;

/// Those that a file of figures can name.
std::span<const Quantity> quantities();
/// What a published intercept and slope come to at the typical repeat count.
const Quantity& typical_cycles();

}  // namespace vusim::calibration
