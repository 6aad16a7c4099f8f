// What a program's launches came to: told on standard error as they end, and written to files at its exit.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "report/profile_text.h"
#include "report/result.h"
#include "runtime/acl/settings.h"

namespace vusim::runtime {

class Journal {
 public:
  void add(ReportedCase launch, const Settings& settings);
  /// For a finding between launches. It joins the latest one's entry.
  void add(Finding finding, const Settings& settings);
  /// Prints it now, unless its like has been.
  void tell(const Finding& finding, const Settings& settings);
  /// For a program that ends in failure by its own account. Prints the note that may say why, if there was
  /// one.
  void explain_failure() const;

  /// Writes the files that were asked for. Throws InputError.
  void write(const Settings& settings);
  /// By an error or, if the settings are strict, by a warning.
  bool has_failed() const { return failing_findings_ != 0; }
  std::uint64_t failing_findings() const { return failing_findings_; }

 private:
  void judge(const Finding& finding, CaseResult& result, const Settings& settings);

  RunReport report_;
  SourceFiles sources_;
  std::set<std::tuple<Rule, Severity, std::string, std::uint32_t>> told_;
  std::uint64_t failing_findings_ = 0;
  std::optional<Finding> undefined_bytes_sent_;  ///< the first such note that was not told
};

/// Adds a finding to a list, or its count to that of the same rule at the same line.
void fold_into(std::vector<Finding>& findings, Finding finding);

/// On standard error, after whatever the program has printed so far.
void print_error(std::string_view lines);

}  // namespace vusim::runtime
