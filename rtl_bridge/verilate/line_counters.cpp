#include "rtl_bridge/verilate/line_counters.h"

#include <map>
#include <sstream>
#include <string_view>
#include <tuple>

namespace vusim::rtl {
namespace {

/// A design's own flags may ask for toggles and cover properties too.
bool counts_lines(std::string_view kind) {
  return kind.starts_with("v_line/") || kind.starts_with("v_branch/");
}

/// Its first line is usually in its body too, and then counts twice, as it does for verilator_coverage.
std::vector<std::uint32_t> lines_of(const Counter& counter) {
  std::vector<std::uint32_t> lines{static_cast<std::uint32_t>(counter.line)};
  std::istringstream body(counter.body);
  for (std::uint32_t first = 0; body >> first;) {
    std::uint32_t last = first;
    if (body.get() == '-') (body >> last).ignore();
    for (std::uint32_t line = first; line <= last; ++line) lines.push_back(line);
  }
  return lines;
}

}  // namespace

LineCounters::LineCounters(std::span<const Counter> counters, const std::filesystem::path& home) {
  std::map<std::tuple<std::string, std::uint32_t, std::uint32_t>, std::vector<std::size_t>> by_place;
  for (std::size_t index = 0; index < counters.size(); ++index) {
    const Counter& counter = counters[index];
    if (!counts_lines(counter.kind)) continue;
    const std::string file = (home / counter.file).lexically_normal().lexically_proximate(home).string();
    for (const std::uint32_t line : lines_of(counter))
      by_place[{file, line, counter.column}].push_back(index);
  }
  points_.reserve(by_place.size());
  counters_of_point_.reserve(by_place.size());
  for (auto& [place, indices] : by_place) {
    const auto& [file, line, column] = place;
    points_.push_back({file, line, column});
    counters_of_point_.push_back(std::move(indices));
  }
}

void LineCounters::add_hits(std::span<const Counter> counters, std::span<std::uint64_t> hits) const {
  for (std::size_t point = 0; point < points_.size(); ++point) {
    for (const std::size_t index : counters_of_point_[point]) hits[point] += *counters[index].count;
  }
}

}  // namespace vusim::rtl
