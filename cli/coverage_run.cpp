#include "cli/coverage_run.h"

#include <fmt/format.h>

#include <utility>

#include "cli/command_line.h"
#include "conformance/coverage/assessment.h"
#include "formats/result_file.h"

namespace vusim::cli {

CoverageRun::CoverageRun(CoverageOptions options) : options_(std::move(options)) {
  if (options_.exclusions) exclusions_ = read_exclusions(*options_.exclusions);
  if (options_.file) check_report_path(*options_.file);
}

void CoverageRun::add(CaseResult& result) { add_hits(coverage_, std::exchange(result.bins, {})); }

void CoverageRun::finish(const RunReport& report, const conformance::Backend& backend) {
  if (!options_.wanted()) return;
  if (report.design) coverage_.declared = conformance::declared_bins(backend);
  if (report.design && report.design->lines) merge(coverage_.lines, *report.design->lines);
  summary_ = conformance::assess(coverage_, exclusions_);
}

void CoverageRun::finish(Coverage coverage) {
  coverage_ = std::move(coverage);
  summary_ = conformance::assess(coverage_, exclusions_);
}

int CoverageRun::report(Console& console) const {
  if (!summary_) return exit_status::success;
  console.print(describe(*summary_, {options_.all_holes, options_.unreachable}));
  try {
    if (options_.file) write_report(*options_.file, coverage_json(coverage_));
  } catch (const InputError& error) {
    console.print_error(error.what());
    return exit_status::bad_input;
  }
  if (!options_.minimum || summary_->total().percent() >= *options_.minimum) return exit_status::success;
  console.print(
      console.paint(Colour::red, fmt::format("coverage is below the minimum of {}%", *options_.minimum)) +
      '\n');
  return exit_status::failure;
}

}  // namespace vusim::cli
