#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <memory>

#include "cli/options.h"
#include "cli/shell_words.h"
#include "cli/subcommand.h"
#include "conformance/runner.h"
#include "conformance/saved_tensors.h"
#include "explore/run.h"
#include "formats/html/sweep_page.h"
#include "formats/profile_text.h"
#include "formats/sweep_csv.h"
#include "formats/sweep_json.h"
#include "formats/sweep_text.h"

namespace vusim::cli {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr const char* csv_file = "results.csv";
constexpr const char* json_file = "results.json";
constexpr const char* page_file = "report.html";

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describe_row(const SweepResults& results, std::size_t index) {
  const SweepRow& row = results.rows[index];
  const SweptCase& test = results.cases[row.swept_case];
  return printable(fmt::format("row {}: {}/{} at {}", index + 1, test.suite, test.name,
                               describe_point(results, row.point)));
}

/// Redraws ten times a second at most, since rows can finish by the thousand.
class Progress {
 public:
  Progress(Console& console, std::size_t total) : console_(console), total_(total) {
    if (total != 0) console.show_progress(0, total);
  }

  void show(std::size_t finished) {
    const Clock::time_point now = Clock::now();
    if (now - drawn_ < std::chrono::milliseconds(100)) return;
    drawn_ = now;
    const auto left =
        std::chrono::ceil<std::chrono::seconds>((now - started_) / finished * (total_ - finished));
    console_.show_progress(finished, total_,
                           fmt::format("{}:{:02} left", left.count() / 60, left.count() % 60));
  }

 private:
  Console& console_;
  std::size_t total_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_ = started_;
};

int rerun_row(const explore::Plan& plan, const ExploreOptions& options, std::uint64_t number,
              Console& console) {
  const SweepResults& outline = plan.outline();
  if (number > outline.rows.size()) {
    throw std::runtime_error(
        fmt::format("--row is {}, but the sweep has {}", number, counted(outline.rows.size(), "row")));
  }
  console.print(describe_row(outline, number - 1) + '\n');
  const auto [row, result] = explore::run_alone(plan, number - 1, options.common.limits);
  std::string details;
  if (row.status == RowStatus::ok) {
    console.print(fmt::format("ok: {}\n", summarise(row.profile)));
    details = fmt::format(
        "{}{}, {} bytes of the UB in use\nlower bounds: {:.0f} cycles for bandwidth, {:.0f} for compute\n",
        counted(row.cores_used, "core"),
        row.tile_bytes ? fmt::format(", tiles of {} bytes", *row.tile_bytes) : "", row.peak_ub_bytes,
        row.bounds.bandwidth_cycles, row.bounds.compute_cycles);
    SourceFiles sources;
    details += describe(row.profile, sources);
  } else {
    console.print(fmt::format("{}: {}\n", name_of(row.status), printable(row.reason)));
  }
  if (row.status == RowStatus::failed) {
    for (const Failure& failure : result.failures) details += describe(failure);
  }
  for (const Finding& finding : result.findings) {
    if (finding.severity >= Severity::warning) details += describe(finding);
  }
  console.print(printable_lines(details, "  "));
  return row.status == RowStatus::ok ? exit_status::success : exit_status::failure;
}

std::string rerun_command(const Invocation& invocation, const ExploreOptions& options, std::size_t row) {
  std::vector<std::string> words{invocation.program, std::string(invocation.subcommand),
                                 options.sweep.starts_with('-') ? "./" + options.sweep : options.sweep};
  const auto add_each = [&](const char* option, const std::vector<std::string>& values) {
    for (const std::string& value : values) words.insert(words.end(), {option, value});
  };
  add_each("--filter", options.common.selection.filters);
  add_each("--tag", options.common.selection.tags);
  add_each("--exclude-tag", options.common.selection.excluded_tags);
  std::ranges::move(deciding_options(options.common), std::back_inserter(words));
  add_each("--row", {fmt::to_string(row + 1)});
  return shell_command(words);
}

/// Says how the rows came out, and gives the exit status.
int close_sweep(const Invocation& invocation, const ExploreOptions& options, const SweepResults& results) {
  const auto count = [&](RowStatus status) {
    return std::ranges::count(results.rows, status, &SweepRow::status);
  };
  const auto failed = std::ranges::find(results.rows, RowStatus::failed, &SweepRow::status);
  if (failed != results.rows.end()) {
    const std::size_t row = failed - results.rows.begin();
    invocation.console.print(fmt::format("The first to fail was {}\n  {}\n  rerun: {}\n",
                                         describe_row(results, row), printable(failed->reason),
                                         printable(rerun_command(invocation, options, row))));
  }
  invocation.console.print(fmt::format("{} ok, {} infeasible, {} failed\n", count(RowStatus::ok),
                                       count(RowStatus::infeasible), count(RowStatus::failed)));
  return failed == results.rows.end() && count(RowStatus::ok) != 0 ? exit_status::success
                                                                   : exit_status::failure;
}

int run_sweep(const Invocation& invocation, const ExploreOptions& options, const explore::Plan& plan,
              const fs::path& folder) {
  Console& console = invocation.console;
  conformance::make_folder(folder);
  for (const char* name : {csv_file, json_file, page_file}) check_report_path(folder / name);
  for (const std::string& reason : plan.left_out()) console.print(printable("Left out " + reason) + '\n');

  explore::Journal journal(folder / "journal.jsonl", plan.fingerprint());
  explore::SweepRun run(plan, journal);
  if (journal.discarded_another()) {
    console.print("Starting anew: the journal is of other files, other options or another program\n");
  }
  if (run.resumed() != 0) console.print(fmt::format("Resuming after {}\n", counted(run.resumed(), "row")));
  const std::vector<std::size_t> rows = run.pending();
  Progress progress(console, rows.size());
  const std::size_t executions =
      run.run(rows, options.common.limits, [&](std::size_t finished) { progress.show(finished); });

  SweepResults results = std::move(run).results();
  results.version = VUSIM_VERSION;
  write_report(folder / csv_file, sweep_csv(results));
  write_report(folder / json_file, [&](const TextSink& sink) { write_sweep_json(results, sink); });
  write_report(folder / page_file, sweep_page(results));
  journal.remove();

  console.print(printable_lines(describe(results)));
  console.print(fmt::format("\nRan {} with {}, and wrote {}, {} and {} in {}\n", counted(rows.size(), "row"),
                            counted(executions, "execution"), csv_file, json_file, page_file,
                            printable(folder.string())));
  return close_sweep(invocation, options, results);
}

int explore_sweep(const Invocation& invocation, const ExploreOptions& options) {
  const CommonOptions& common = options.common;
  const explore::Plan plan(load_sweep(options.sweep, {common.overrides, conformance::kernel_signatures()}),
                           common.selection, common.strict);
  if (common.list) {
    for (std::size_t row = 0; row < plan.outline().rows.size(); ++row) {
      invocation.console.print(describe_row(plan.outline(), row) + '\n');
    }
    return exit_status::success;
  }
  if (options.row) return rerun_row(plan, options, *options.row, invocation.console);
  if (!options.out) throw std::runtime_error("explore needs --out DIR, or else --row N or --list");
  return run_sweep(invocation, options, plan, *options.out);
}

Action declare(CLI::App& app) {
  auto options = std::make_shared<ExploreOptions>();
  declare_explore_options(app, *options);
  return [options](const Invocation& invocation) { return explore_sweep(invocation, *options); };
}

}  // namespace

constinit const Subcommand explore_subcommand{
    .name = "explore",
    .summary = "Run suites over a sweep of configurations, and find the best",
    .examples = R"(  vusim explore sweep.yaml --out results/
  vusim explore sweep.yaml --out results/ --set cores=8 --filter 'softmax*'
  vusim explore sweep.yaml --list
  vusim explore sweep.yaml --row 17)",
    .declare = declare,
};

}  // namespace vusim::cli
