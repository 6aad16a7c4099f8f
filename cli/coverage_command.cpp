#include <CLI/CLI.hpp>

#include <memory>

#include "cli/coverage_run.h"
#include "cli/subcommand.h"
#include "formats/html/coverage_page.h"
#include "formats/result_file.h"

namespace vusim::cli {
namespace {

struct MergeOptions : CoverageMergeOptions {
  std::optional<std::string> lcov{};
};

void write_lcov(const std::string& file, const Coverage& coverage) {
  if (coverage.lines.empty())
    throw std::runtime_error("--lcov needs a file from a run in lockstep, as only those hold lines");
  write_report(file, lcov_info(coverage.lines));
}

int merge_files(const MergeOptions& options, Console& console) {
  CoverageRun run(options.coverage);
  if (options.html) check_report_path(*options.html);
  Coverage merged{.declared = std::set<std::string>{}};
  for (const std::string& file : options.files) merge(merged, read_coverage(file));
  if (options.lcov) write_lcov(*options.lcov, merged);
  run.finish(std::move(merged));
  if (options.html) write_report(*options.html, coverage_page(*run.summary(), VUSIM_VERSION));
  return run.report(console);
}

Action declare(CLI::App& app) {
  auto options = std::make_shared<MergeOptions>();
  declare_coverage_merge_options(app, *options);
  app.add_option("--lcov", options->lcov, "Write the designs' lines as an lcov tracefile")->type_name("FILE");
  return [options](const Invocation& invocation) { return merge_files(*options, invocation.console); };
}

}  // namespace

constinit const Subcommand coverage_subcommand{
    .name = "coverage",
    .summary = "Merge coverage files, and list their holes",
    .examples = R"(  vusim coverage run.json --all-holes
  vusim coverage shard*.json --out all.json --html coverage.html --min-coverage 100)",
    .declare = declare,
};

}  // namespace vusim::cli
