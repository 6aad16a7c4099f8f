// What the terminal shows of a run.
#pragma once

#include <cstdint>

#include "cli/console.h"
#include "formats/result.h"
#include "formats/suite.h"

namespace vusim::cli {

class ResultPrinter {
 public:
  ResultPrinter(Console& console, bool verbose) : console_(&console), verbose_(verbose) {}

  /// A case that passes with nothing to tell is silent, unless verbose.
  void print_case(const Case& test, const ReportedCase& reported);
  /// Ends with `N passed, N failed, N skipped`.
  void print_summary(const RunReport& report);

 private:
  std::string details_of_passed(const Case& test, const CaseResult& result);

  Console* console_;
  bool verbose_;
  std::uint64_t hidden_notes_ = 0;
};

}  // namespace vusim::cli
