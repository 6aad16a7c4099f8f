// Compiled once into a program of GoogleTest tests, which is linked with `--wrap=system`. It fails a test for
// a finding, and for a comparison by a script whose status the test drops.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <cstdio>
#include <sstream>
#include <string>
#include <string_view>

#include "runtime/include/vusim/runtime/launch.h"

extern "C" int __real_system(const char* command);

namespace vusim::host {

class TestWatch : public testing::EmptyTestEventListener {
 public:
  void note_failed(const char* command) {
    const bool compares = runs_script(command, "compare") || runs_script(command, "verify");
    // Otherwise there was probably nothing to compare.
    if (compares && !has_lost_command_) {
      ADD_FAILURE_AT(nullptr, -1) << "vusim: the test's comparison failed: " << command;
      return;
    }
    has_lost_command_ |= !compares;
    std::fprintf(stderr, "vusim: warning: the test's command failed: %s\n", command);
  }

 private:
  static bool runs_script(const char* command, std::string_view prefix) {
    std::istringstream words(command);
    for (std::string word; words >> word;) {
      if (word.substr(word.rfind('/') + 1).starts_with(prefix) &&
          (word.ends_with(".py") || word.ends_with(".sh")))
        return true;
    }
    return false;
  }

  void OnTestSuiteStart(const testing::TestSuite& /*suite*/) override { has_lost_command_ = false; }
  void OnTestStart(const testing::TestInfo& /*test*/) override {
    suite_lost_command_ = has_lost_command_;
    earlier_findings_ = runtime::count_failing_findings();
  }
  void OnTestEnd(const testing::TestInfo& test) override {
    has_lost_command_ = suite_lost_command_;
    if (runtime::count_failing_findings() != earlier_findings_)
      ADD_FAILURE_AT(test.file(), test.line())
          << "vusim: the test has findings, each shown where it first occurred";
  }

  std::uint64_t earlier_findings_ = 0;
  bool has_lost_command_ = false;
  bool suite_lost_command_ = false;
};

/// GoogleTest owns it.
inline TestWatch* const test_watch = [] {
  auto* watch = new TestWatch;
  testing::UnitTest::GetInstance()->listeners().Append(watch);
  return watch;
}();

}  // namespace vusim::host

extern "C" [[gnu::used]] inline int __wrap_system(const char* command) {
  std::fflush(stdout);
  const int status = __real_system(command);
  if (command != nullptr && status != 0) vusim::host::test_watch->note_failed(command);
  return status;
}
