#include "runtime/acl/journal.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "report/chrome_trace.h"
#include "report/html/run_page.h"
#include "report/json_report.h"

namespace vusim::runtime {
namespace {

auto identity(const Finding& finding) {
  return std::tie(finding.rule, finding.severity, finding.file, finding.line);
}

}  // namespace

void fold_into(std::vector<Finding>& findings, Finding finding) {
  const auto same = std::ranges::find(findings, identity(finding), identity);
  if (same == findings.end()) {
    findings.push_back(std::move(finding));
  } else {
    same->count += finding.count;
  }
}

void print_error(std::string_view lines) {
  std::fflush(stdout);
  std::fputs(printable_lines(lines).c_str(), stderr);
}

void Journal::tell(const Finding& finding, const Settings& settings) {
  if (finding.severity == Severity::note && !settings.verbose) {
    if (finding.rule == Rule::uninit_read && !undefined_bytes_sent_) undefined_bytes_sent_ = finding;
    return;
  }
  // A host that launches in a loop would repeat itself.
  if (told_.emplace(identity(finding)).second) print_error(describe(finding));
}

void Journal::explain_failure() const {
  if (!undefined_bytes_sent_) return;
  Finding finding = *undefined_bytes_sent_;
  finding.notes.emplace_back(
      "if the program failed because it expects zeros there, VUSIM_ZEROED_MEMORY=1 gives it them");
  print_error(describe(finding));
}

void Journal::judge(const Finding& finding, CaseResult& result, const Settings& settings) {
  tell(finding, settings);
  if (finding.severity < (settings.strict ? Severity::warning : Severity::error)) return;
  ++failing_findings_;
  if (std::ranges::count(result.failures, finding.rule, &Failure::rule) != 0) return;
  result.failures.push_back(
      {.kind = FailureKind::findings,
       .message = fmt::format("{} {}", name_of(finding.severity), name_of(finding.rule)),
       .rule = finding.rule});
}

void Journal::add(ReportedCase launch, const Settings& settings) {
  launch.suite = program_invocation_short_name;
  CaseResult& result = launch.result;
  for (const Finding& finding : result.findings) judge(finding, result, settings);
  if (result.profile) {
    if (settings.cycles || settings.profile)
      print_error(fmt::format("vusim: {}: {}", launch.name, summarise(*result.profile)));
    if (settings.profile && launch.placement) print_error(describe(*launch.placement, *result.profile));
    if (settings.profile) print_error(describe(*result.profile, sources_));
  }
  if (!settings.json && !settings.trace && !settings.html) report_.cases.clear();
  report_.cases.push_back(std::move(launch));
}

void Journal::add(Finding finding, const Settings& settings) {
  if (report_.cases.empty()) add(ReportedCase{.name = "host", .config = settings.config}, settings);
  CaseResult& latest = report_.cases.back().result;
  judge(finding, latest, settings);
  fold_into(latest.findings, std::move(finding));
}

void Journal::write(const Settings& settings) {
  report_.version = VUSIM_VERSION;
  report_.config = settings.config;
  report_.strict = settings.strict;
  if (settings.json) write_report(*settings.json, json_report(report_));
  if (settings.html) write_report(*settings.html, run_page(report_));
  if (settings.trace)
    write_report(*settings.trace, [&](const TextSink& sink) { write_chrome_trace(report_, sink); });
}

}  // namespace vusim::runtime
