#include "runtime/cpu_tests/operator_tests.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "runtime/cpu_tests/objects.h"
#include "runtime/cpu_tests/stage.h"
#include "runtime/cpu_tests/test_program.h"
#include "toolchain/cache.h"

namespace vusim::cpu_tests {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

std::vector<Tests> find_all(const Request& request, Arch arch) {
  if (!fs::is_directory(request.folder))
    throw std::runtime_error(fmt::format("no folder '{}'", request.folder.string()));
  std::vector<Tests> found;
  Words sought;
  for (const Kind kind : {Kind::host, Kind::kernel}) {
    if (request.kind.value_or(kind) != kind) continue;
    Tests tests = find_tests(request.folder, kind, arch);
    sought.push_back(tests.folder().lexically_relative(tests.home));
    if (!tests.sources.empty()) found.push_back(std::move(tests));
  }
  if (found.empty()) {
    throw std::runtime_error(fmt::format("'{}' has no tests for {} in {}", request.folder.string(),
                                         traits_of(arch).chips[0], fmt::join(sought, " or ")));
  }
  return found;
}

/// The user's paths count from where the user is, and not from where the tests run.
Words environment_for(const fs::path& stage) {
  Words settings{"env", "BUILD_PATH=" + (stage / "build").string()};
  for (const std::string name : {"VUSIM_CONFIG", "VUSIM_JSON", "VUSIM_TRACE", "VUSIM_HTML", "VUSIM_RECORD"}) {
    const char* value = std::getenv(name.c_str());
    if (value != nullptr && *value != 0 && (name != "VUSIM_CONFIG" || fs::is_regular_file(value)))
      settings.push_back(name + "=" + fs::absolute(value).string());
  }
  return settings;
}

/// Likewise. Two programs cannot share a report's file, so `mark` joins its name.
std::string with_report_placed(const std::string& argument, const std::string& mark) {
  if (!argument.starts_with("--gtest_output=")) return argument;
  const std::size_t colon = argument.find(':');
  fs::path file = fs::absolute(colon != std::string::npos ? argument.substr(colon + 1) : "./");
  if (file.has_filename()) file.replace_filename(file.stem().string() + mark + file.extension().string());
  return argument.substr(0, colon) + ":" + file.string();
}

Verdict run_kind(const Tests& tests, const Request& request, const fs::path& stage, bool is_alone,
                 const OutputRelay& relay) {
  const fs::path folder = set_stage(tests, stage);
  const std::string mark = std::string("_") + name_of(tests.kind);
  const std::string program = tests.home.filename().string() + mark + "_tests";
  std::string errors;
  try {
    errors = build_program(tests, request, folder / program);
  } catch (const BuildFailure& failure) {
    relay(failure.what());
    return {tests.kind, Verdict::Ending::not_built,
            tests.is_built_for_arch ? "" : "the operator's own build leaves them out too"};
  }
  Words command = environment_for(stage);
  command.push_back("./" + program);
  for (const std::string& argument : request.arguments)
    command.push_back(with_report_placed(argument, is_alone ? "" : mark));
  const bool passed = run_tool(command, folder, "It starts the tests", relay).succeeded;
  if (!errors.empty()) {
    relay(errors);
    return {tests.kind, Verdict::Ending::not_built,
            passed ? "those that do build passed" : "those that do build failed"};
  }
  return {tests.kind, passed ? Verdict::Ending::passed : Verdict::Ending::failed};
}

}  // namespace

std::vector<Verdict> run_tests(const Request& request, const OutputRelay& relay) {
  const Arch arch = resolve_config(request.machine).arch;
  const std::vector<Tests> all = find_all(request, arch);
  if (request.kept && fs::exists(*request.kept) &&
      !(fs::is_directory(*request.kept) && fs::is_empty(*request.kept)))
    throw std::runtime_error(
        fmt::format("'{}' is in the way; the tests need a new or empty folder", request.kept->string()));

  const ScratchFolder scratch;
  const fs::path stage = fs::absolute(request.kept.value_or(scratch.folder()));
  std::vector<Verdict> verdicts;
  for (const Tests& tests : all) {
    if (tests.is_built_for_arch || request.kind) {
      verdicts.push_back(run_kind(tests, request, stage, all.size() == 1, relay));
    } else {
      verdicts.push_back(
          {tests.kind, Verdict::Ending::skipped,
           fmt::format("{} has no AddOpTestCase for {}; --kernel tries them anyway",
                       (tests.folder() / "CMakeLists.txt").string(), traits_of(arch).chips[0])});
    }
  }
  return verdicts;
}

}  // namespace vusim::cpu_tests
