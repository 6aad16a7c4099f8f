// Compiled once into a program of GoogleTest tests, which is linked with `--wrap=system`. It fails a test for
// a finding, and for a comparison by a script whose status the test drops.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <cstdio>
#include <string_view>

#include "runtime/include/vusim/runtime/launch.h"

extern "C" int __real_system(const char* command);

namespace vusim::host {

class TestWatch : public testing::EmptyTestEventListener {
 public:
  void note_failed(const char* command) {
    const std::string_view text = command;
    const bool compares =
        text.find(".py") != std::string_view::npos &&
        (text.find("compare") != std::string_view::npos || text.find("verify") != std::string_view::npos);
    // Otherwise there was probably nothing to compare.
    if (compares && !has_lost_command_) {
      ADD_FAILURE_AT(nullptr, -1) << "vusim: the test's comparison failed: " << command;
      return;
    }
    has_lost_command_ |= !compares;
    std::fprintf(stderr, "vusim: warning: the test's command failed: %s\n", command);
  }

 private:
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
