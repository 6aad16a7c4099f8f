#include "bench/calibration/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace vusim::calibration {
namespace {

double model_value(const Figure& figure, Workloads& workloads) {
  const std::vector<Outcome> runs = workloads.run(figure.suite, figure.workload);
  if (figure.quantity->from_line) {
    const bool varied = std::ranges::count(runs, runs[0].repeat, &Outcome::repeat) != std::ssize(runs);
    if (!varied || !std::ranges::all_of(runs, [](const Outcome& run) { return run.repeat.has_value(); }))
      figure.workload.fail("a line needs cases with several values of the variable 'repeat'");
  } else if (runs.size() > 1) {
    figure.workload.fail(
        fmt::format("this picks {} cases, and {} is a figure of one", runs.size(), figure.quantity->name));
  }
  return figure.quantity->read(runs) * figure.scale;
}

void include(Errors& errors, const Point& point) {
  const double size = std::abs(point.error_percent());
  errors.mean += (size - errors.mean) / ++errors.points;
  errors.worst = std::max(errors.worst, size);
}

std::string row(const Point& point) {
  const Figure& figure = point.silicon;
  std::vector<std::string_view> remarks;
  if (point.misses_goal()) remarks.emplace_back("MISSED");
  if (figure.fitted) remarks.emplace_back("fitted");
  if (figure.scale > 1) remarks.emplace_back("scaled");
  if (!figure.counts()) remarks.emplace_back("not counted");
  return fmt::format("{:<56}{:>6}{:>12.2f}{:>12.2f}{:>+8.1f}%{}{}\n", figure.name(), figure.grade,
                     figure.value, point.model, point.error_percent(), remarks.empty() ? "" : "  ",
                     fmt::join(remarks, ", "));
}

std::string columns(const Errors& errors) {
  if (errors.points == 0) return fmt::format("{:>8}{:>8}{:>8}", 0, "-", "-");
  return fmt::format("{:>8}{:>7.1f}%{:>7.1f}%", errors.points, errors.mean, errors.worst);
}

std::string row(const Summary& summary) {
  const Group& group = *summary.group;
  const auto goal = [](std::optional<double> percent) {
    return percent ? fmt::format("{}%", *percent) : "-";
  };
  const bool mean_missed = group.mean_goal && summary.all.mean > *group.mean_goal;
  return fmt::format("{:<30}{}{}{:>8}{:>8}{:>8}{}\n", group.name, columns(summary.all),
                     columns(summary.predicted), goal(group.mean_goal), goal(group.worst_goal),
                     summary.misses, mean_missed ? "  mean MISSED" : "");
}

}  // namespace

bool Point::misses_goal() const {
  const std::optional<double> goal = silicon.quantity->group->worst_goal;
  // Written so that a NaN misses.
  return silicon.counts() && goal && !(std::abs(error_percent()) <= *goal);
}

std::vector<Point> compare(std::span<const Figure> figures, Workloads& workloads) {
  std::vector<Point> points;
  for (const Figure& figure : figures) points.push_back({figure, model_value(figure, workloads)});
  return points;
}

std::vector<Summary> summarise(std::span<const Point> points) {
  std::vector<Summary> summaries;
  for (const Point& point : points) {
    if (!point.silicon.counts()) continue;
    const Group* group = point.silicon.quantity->group;
    auto summary = std::ranges::find(summaries, group, &Summary::group);
    if (summary == summaries.end()) summary = summaries.insert(summary, {group});
    include(summary->all, point);
    if (!point.silicon.fitted) include(summary->predicted, point);
    summary->misses += point.misses_goal() ? 1 : 0;
  }
  return summaries;
}

std::string report(std::span<const Point> points) {
  std::string text =
      fmt::format("{:<56}{:>6}{:>12}{:>12}{:>9}\n", "point", "grade", "silicon", "model", "error");
  for (const Point& point : points) text += row(point);
  text += fmt::format("\n{:<30}{:>24}{:>24}{:>16}\n", "", "all points", "not fitted", "goal");
  text += fmt::format("{0:<30}{1:>8}{2:>8}{3:>8}{1:>8}{2:>8}{3:>8}{2:>8}{3:>8}{4:>8}\n", "group", "points",
                      "mean", "worst", "missed");
  for (const Summary& summary : summarise(points)) text += row(summary);
  return text;
}

}  // namespace vusim::calibration
