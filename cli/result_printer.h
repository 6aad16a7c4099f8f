// What the terminal shows of a run.
#pragma once

#include <cstdint>

#include "cli/console.h"
#include "formats/profile_text.h"
#include "formats/result.h"
#include "formats/suite.h"

namespace vusim::cli {

class ResultPrinter {
 public:
  /// Without any of these, a case that passes with nothing to tell is silent.
  struct Detail {
    bool every_case = false;
    bool verbose = false;
    bool profile = false;
  };

  ResultPrinter(Console& console, Detail detail) : console_(&console), detail_(detail) {}

  void print_case(const Case& test, const ReportedCase& reported);
  /// Ends with `N passed, N failed, N skipped`.
  void print_summary(const RunReport& report);

 private:
  std::string details_of_passed(const Case& test, const CaseResult& result);
  std::string details_of_failed(ReportedCase reported);

  Console* console_;
  Detail detail_;
  SourceFiles sources_;
  std::uint64_t hidden_notes_ = 0;
};

}  // namespace vusim::cli
