#include "report/result.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace vusim {
namespace {

std::string table_of(const std::vector<Difference>& differences) {
  std::vector<std::array<std::string, 5>> rows{{"index", "expected", "", "actual", ""}};
  for (const Difference& difference : differences) {
    std::string index = std::to_string(difference.index);
    if (difference.coordinates.size() > 1) index += " " + format_shape(difference.coordinates);
    rows.push_back(
        {index, difference.expected, difference.expected_hex, difference.actual, difference.actual_hex});
  }
  std::array<std::size_t, 5> widths{};
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string table;
  for (const auto& row : rows) {
    table += fmt::format("  {:<{}}   {:>{}} {:<{}}   {:>{}} {}", row[0], widths[0], row[1], widths[1], row[2],
                         widths[2], row[3], widths[3], row[4]);
    table.erase(table.find_last_not_of(' ') + 1);
    table += '\n';
  }
  return table;
}

}  // namespace

Status CaseResult::status() const {
  if (!failures.empty()) return Status::failed;
  return skip_reason ? Status::skipped : Status::passed;
}

std::uint64_t RunReport::count(Status status) const {
  return std::ranges::count(cases, status, [](const ReportedCase& each) { return each.result.status(); });
}

void gather_lines(RunReport& report, CaseResult& result) {
  if (!result.lockstep || !report.design || !report.design->lines) return;
  const std::vector<std::uint64_t> hits = std::exchange(result.lockstep->line_hits, {});
  const std::string toggled = std::exchange(result.lockstep->toggled, {});
  if (result.status() != Status::passed) return;
  add_hits(*report.design->lines, hits);
  add_toggles(*report.design->lines, toggled);
}

Failure failure_of(const Divergence& divergence) {
  std::string text = describe(divergence);
  text.pop_back();
  return {FailureKind::backend, std::move(text)};
}

std::string describe(const Failure& failure) {
  std::string text = failure.message + '\n';
  if (const auto& mismatch = failure.mismatch) {
    text += table_of(mismatch->first);
    if (mismatch->differing > mismatch->first.size()) {
      text += fmt::format("  and {} more\n", mismatch->differing - mismatch->first.size());
    }
    text += fmt::format("  element {} was {}", mismatch->first.front().index,
                        failure.instruction ? "last written by " : "written by no instruction\n");
  } else if (failure.instruction) {
    text += "  in ";
  }
  if (const auto& issued = failure.instruction) {
    text += fmt::format("instruction {} on core {}, at {}:{}\n    {}\n", issued->number, issued->core,
                        issued->file, issued->line, issued->text);
  }
  return text;
}

std::string describe(const Placement& placement, const Profile& profile) {
  const std::size_t cores = placement.cores.size();
  return fmt::format("on {}, from {:.2f} to {:.2f} us, on {} core{}\n", placement.stream, placement.start_us,
                     placement.start_us + profile.time_us, cores, cores == 1 ? "" : "s");
}

std::string describe_failed(const ReportedCase& reported) {
  std::string text;
  for (const Failure& failure : reported.result.failures) text += describe(failure);
  for (const std::string& remark : reported.result.remarks) text += remark + '\n';
  for (const Finding& finding : reported.result.findings) text += describe(finding);
  text += printable_lines(reported.result.printed, "printed: ");
  return text + "rerun: " + reported.rerun + '\n';
}

}  // namespace vusim
