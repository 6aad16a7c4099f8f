#include "formats/result.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "formats/json_report.h"
#include "formats/junit_report.h"
#include "formats/result_file.h"
#include "formats/tests/input_files.h"
#include "formats/tests/result_files.h"

namespace vusim {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Failure wrong_values(const std::string& tensor) {
  return {
      FailureKind::tensor, tensor + " differs",
      Mismatch{tensor,
               3,
               {{4, {1, 1}, "1.5", "0x3e00", "undefined", ""}, {11, {3, 2}, "-2", "0xc000", "2", "0x4000"}},
               0,
               72,
               2},
      Issued{"vabs.f16 c, a", "suite.yaml", 12, 0, 7}};
}

/// With every field set, and `text` wherever a user's words can stand.
CaseResult full_result(const std::string& text) {
  const Finding finding{Rule::operand_bounds,
                        Severity::warning,
                        text,
                        text,
                        3,
                        2,
                        1,
                        "v",
                        9,
                        text,
                        "dst",
                        0,
                        5,
                        64,
                        32,
                        {text}};
  return {10, 8, {finding, Finding{}}, {wrong_values(text), {FailureKind::timeout, text}}, {text}, text};
}

RunReport report_about(const std::string& text) {
  RunReport report{"1.2.3"};
  report.cases = {{text, text, {"a.yaml", 3}, {}, text, full_result(text)},
                  {text, "quiet", {"a.yaml", 9}},
                  {"b", "later", {"b.yaml", 3}, {.ub_bank_groups = 8}, "", {.skip_reason = text}}};
  return report;
}

TEST(Result, DescribesAMismatch) {
  EXPECT_EQ(describe(wrong_values("c")),
            "c differs\n"
            "  index       expected             actual\n"
            "  4 [1, 1]         1.5 0x3e00   undefined\n"
            "  11 [3, 2]         -2 0xc000           2 0x4000\n"
            "  and 1 more\n"
            "  element 4 was last written by instruction 7 on core 0, at suite.yaml:12\n"
            "    vabs.f16 c, a\n");
}

TEST(Result, MakesTextPrintable) {
  EXPECT_EQ(printable("加法 <&>"), "加法 <&>");
  EXPECT_EQ(printable("a\x1b[0m\n\u009b\uffff"), R"(a\x1b[0m\x0a\x9b\uffff)");
  EXPECT_EQ(printable("a\xffz"), "a\ufffdz");
  EXPECT_EQ(printable_lines("a\r\nb", "> "), "> a\\x0d\n> b\n");
}

TEST(Result, SurvivesTheWayFromAWorker) {
  EXPECT_EQ(deserialise_result(serialise({})), CaseResult{});
  EXPECT_TRUE(rc::check([](const std::string& text) {
    RC_ASSERT(deserialise_result(serialise(full_result(text))) == full_result(text));
  }));
}

TEST(Reports, JsonHoldsTheRun) {
  const std::string name = "\"加法\"\x01\n";
  const auto json = nlohmann::json::parse(json_report(report_about(name)));
  EXPECT_EQ(json["vusim"], 1);
  EXPECT_EQ(json["version"], "1.2.3");
  EXPECT_EQ(json["config"]["ub.bank_groups"], 16);
  const auto& failed = json["cases"][0];
  EXPECT_EQ(failed["name"], name);
  EXPECT_EQ(failed["status"], "failed");
  EXPECT_EQ(failed["instructions"], 10);
  EXPECT_EQ(failed["findings"][0]["rule"], "operand-bounds");
  EXPECT_EQ(failed["findings"][0]["severity"], "warning");
  EXPECT_EQ(failed["failures"][0]["mismatch"]["first"][1]["actual_hex"], "0x4000");
  EXPECT_FALSE(failed.contains("config"));
  EXPECT_EQ(json["cases"][1]["findings"], nlohmann::json::array());
  EXPECT_EQ(json["cases"][2]["config"]["ub.bank_groups"], 8);
}

TEST(Reports, JunitHoldsTheRun) {
  const std::string name = "<a> & \"]]>\" 加法";
  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_string(junit_report(report_about(name)).c_str()));
  const auto at = [&](const char* path) { return pugi::xpath_query(path).evaluate_string(xml); };
  EXPECT_EQ(at("concat(/testsuites/@tests, /testsuites/@failures, /testsuites/@skipped)"), "311");
  EXPECT_EQ(at("//testsuite[1]/@tests"), "2");
  EXPECT_EQ(at("//testcase[failure]/@name"), name);
  EXPECT_THAT(at("//failure"), HasSubstr("rerun: " + name));
  EXPECT_EQ(at("//testsuite[@name='b']//skipped/@message"), name);
}

TEST(Reports, AnyBytesStayText) {
  EXPECT_TRUE(rc::check([](const std::string& text) {
    RC_ASSERT(nlohmann::json::accept(json_report(report_about(text))));
    // pugixml reads more than XML allows, so the letters are checked apart; dump() throws unless it is UTF-8.
    const std::string junit = junit_report(report_about(text));
    pugi::xml_document xml;
    RC_ASSERT(static_cast<bool>(xml.load_buffer(junit.data(), junit.size())));
    RC_ASSERT(!nlohmann::json(junit).dump().empty());
    RC_ASSERT(
        std::ranges::none_of(junit, [](unsigned char letter) { return letter < 0x20 && letter != '\n'; }));
    RC_ASSERT(junit.find("&#0") == std::string::npos);
  }));
}

using ReportFile = InputFiles;

TEST_F(ReportFile, IsReplacedThroughALinkAndLeavesNoDraft) {
  const fs::path file = write("report.json", "the old and longer one");
  fs::create_symlink(file, folder / "link");
  check_report_path(file);
  write_report(folder / "link", "new");
  EXPECT_EQ(text_of(file), "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 2);
}

TEST_F(ReportFile, StaysAsItWasIfTheNewOneDoesNotFit) {
  const fs::path file = write("report.json", "old");
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit small{100, limit.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  EXPECT_THROW(write_report(file, std::string(1000, 'x')), InputError);
  setrlimit(RLIMIT_FSIZE, &limit);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(text_of(file), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(ReportFile, GoesStraightIntoAPipe) {
  const fs::path pipe = folder / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
  write_report(pipe, "text");
  std::string text(4, ' ');
  EXPECT_EQ(read(reader, text.data(), text.size()), 4);
  close(reader);
  EXPECT_EQ(text, "text");
  EXPECT_TRUE(fs::is_fifo(pipe));
}

TEST_F(ReportFile, RefusesAPlaceThatCannotTakeIt) {
  for (const fs::path& file : {folder, folder / "missing/report.json", write("file", "") / "x"}) {
    EXPECT_THROW(check_report_path(file), InputError) << file;
  }
}

}  // namespace
}  // namespace vusim
