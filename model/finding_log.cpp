#include "model/finding_log.h"

#include <algorithm>

namespace vusim {

FindingLog::FindingLog(const MachineConfig& config) {
  for (const RuleInfo& entry : rules)
    severities_[static_cast<unsigned>(entry.rule)] = config.severity(entry.rule);
}

Finding* FindingLog::add(Rule rule, SourceSite site, Severity ceiling) {
  const Severity graded = std::min(severity(rule), ceiling);
  if (graded == Severity::off) return nullptr;
  ++total_;
  if (graded == Severity::error) ++errors_;

  // Findings with no place of their own have nothing in common, so they stay apart.
  if (site.line != 0) {
    Latest& latest = latest_[static_cast<unsigned>(rule)];
    if (latest.site != site || findings_[latest.index].severity != graded) {
      latest = {site,
                index_.try_emplace({rule, graded, site.line, site.file}, findings_.size()).first->second};
    }
    if (latest.index < findings_.size()) {
      ++findings_[latest.index].count;
      return nullptr;
    }
  }
  return &findings_.emplace_back(
      Finding{.rule = rule, .severity = graded, .file = site.file, .line = site.line});
}

}  // namespace vusim
