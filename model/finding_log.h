#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "isa/instruction.h"
#include "model/config.h"
#include "model/finding.h"

namespace vusim {

/// The findings of a run, in the order of their first occurrence. Repeats of one rule at one line fold into
/// a count.
class FindingLog {
 public:
  explicit FindingLog(const MachineConfig& config);

  Severity severity(Rule rule) const { return severities_[static_cast<unsigned>(rule)]; }
  bool enabled(Rule rule) const { return severity(rule) != Severity::off; }

  /// Counts a finding, at the rule's severity or at `ceiling` if that is lower. Returns it for the caller to
  /// fill in if it is the first at its line, and null otherwise, so that no text is built twice.
  Finding* add(Rule rule, SourceSite site, Severity ceiling = Severity::error);

  const std::vector<Finding>& all() const { return findings_; }
  bool has_errors() const { return errors_ != 0; }
  /// These two include repeats.
  std::uint64_t errors() const { return errors_; }
  std::uint64_t total() const { return total_; }

 private:
  struct Latest {
    SourceSite site{};
    std::size_t index = 0;
  };

  std::array<Severity, rules.size()> severities_{};
  std::array<Latest, rules.size()> latest_{};  // by Rule: a loop reports the same line over and over
  std::vector<Finding> findings_;
  std::map<std::tuple<Rule, Severity, std::uint32_t, std::string_view>, std::size_t> index_;
  std::uint64_t errors_ = 0;
  std::uint64_t total_ = 0;
};

}  // namespace vusim
