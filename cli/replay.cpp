#include "cli/replay.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <utility>

#include "cli/result_printer.h"
#include "cli/shell_words.h"
#include "formats/json_report.h"
#include "formats/junit_report.h"
#include "formats/result_file.h"
#include "rtl_bridge/replay/log_replay.h"

namespace vusim::cli {
namespace {

std::string rerun_command(const Invocation& invocation, const CommonOptions& options, const Case& test,
                          const std::optional<std::string>& dut) {
  std::vector<std::string> words{invocation.program, std::string(invocation.subcommand),
                                 "--replay",         test.place.file,
                                 "--filter",         conformance::glob_for(conformance::full_name(test))};
  if (dut) words.insert(words.end(), {"--dut", *dut});
  std::ranges::move(deciding_options(options), std::back_inserter(words));
  return shell_command(words);
}

/// A log expects no finding.
void fail_on_findings(CaseResult& result) {
  for (const Finding& finding : result.findings) {
    if (finding.severity < Severity::warning) continue;
    result.failures.push_back(
        {.kind = FailureKind::findings,
         .message = fmt::format("{} {}, under --strict", name_of(finding.severity), name_of(finding.rule)),
         .rule = finding.rule});
  }
}

std::string counts_of(const RunReport& report) {
  std::uint64_t instructions = 0;
  LockstepResult total;
  for (const ReportedCase& reported : report.cases) {
    if (!reported.result.lockstep) continue;
    const LockstepResult& lockstep = *reported.result.lockstep;
    for (const OperationCount& count : lockstep.operations) instructions += count.compared;
    total.bytes_compared += lockstep.bytes_compared;
    total.bytes_undefined += lockstep.bytes_undefined;
    total.elements_tolerated += lockstep.elements_tolerated;
  }
  return fmt::format("instructions compared: {}; bytes compared: {}, undefined: {}; elements tolerated: {}\n",
                     instructions, total.bytes_compared, total.bytes_undefined, total.elements_tolerated);
}

/// Chooses among cases that come one at a time.
class Chooser {
 public:
  explicit Chooser(conformance::Selection selection)
      : shard_(std::exchange(selection.shard, {})), selection_(std::move(selection)) {}

  bool wants(const Case& test) {
    return !conformance::select_cases({&test, 1}, selection_).empty() &&
           dealt_++ % shard_.count + 1 == shard_.index;
  }

 private:
  conformance::Shard shard_;
  conformance::Selection selection_;
  std::uint64_t dealt_ = 0;
};

void check_reports(const CommonOptions& options, const std::string& log) {
  namespace fs = std::filesystem;
  std::vector<fs::path> taken{fs::absolute(log).lexically_normal()};
  for (const std::optional<std::string>& report : {options.json, options.junit}) {
    if (!report) continue;
    check_report_path(*report);
    taken.push_back(fs::absolute(*report).lexically_normal());
    if (std::ranges::count(taken, taken.back()) > 1)
      throw InputError({*report}, "--replay, --json and --junit must name different files");
  }
}

}  // namespace

int replay(const Invocation& invocation, const CommonOptions& options, const std::string& log,
           const std::optional<std::string>& dut) {
  Console& console = invocation.console;
  RunReport report{VUSIM_VERSION, resolve_config(options.overrides), options.strict};
  const DesignDescription design = dut ? load_design(*dut) : DesignDescription{};
  if (dut) report.design = {.name = design.name};
  check_reports(options, log);
  std::ifstream stream(log, std::ios::binary);
  if (!stream) throw InputError({log}, fmt::format("cannot read the file: {}", std::strerror(errno)));

  EventLogReader reader(stream, log, options.overrides);
  ResultPrinter printer(console, {.verbose = options.verbose});
  Chooser chooser(options.selection);
  bool any_chosen = false;
  bool truncation_told = false;
  while (const std::optional<LoggedCase> logged = reader.next_case()) {
    const Case test{std::filesystem::path(log).stem(), logged->name, logged->place};
    if (!chooser.wants(test)) continue;
    any_chosen = true;
    if (options.list) {
      console.print(printable(conformance::full_name(test)) + '\n');
      continue;
    }
    CaseResult result = rtl::replay_case(reader, *logged, design.abilities);
    truncation_told = reader.truncated();
    if (options.strict) fail_on_findings(result);
    report.cases.push_back({test.suite, test.name, test.place, logged->config,
                            rerun_command(invocation, options, test, dut), std::move(result)});
    printer.print_case(test, report.cases.back());
  }
  if (reader.truncated() && !truncation_told)
    throw InputError({log}, "the log is truncated: it stops without 'end'");
  if (!any_chosen) throw InputError({log}, "no case found: the log has no event, or the options choose none");
  if (options.list) return exit_status::success;

  if (options.json) write_report(*options.json, json_report(report));
  if (options.junit) write_report(*options.junit, junit_report(report));
  console.print(counts_of(report));
  printer.print_summary(report);
  return report.count(Status::failed) == 0 ? exit_status::success : exit_status::failure;
}

}  // namespace vusim::cli
