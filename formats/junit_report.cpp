#include "formats/junit_report.h"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "formats/profile_text.h"

namespace vusim {
namespace {

constexpr const char* format_version = "1";

void set(pugi::xml_node node, const char* attribute, std::string_view text) {
  node.append_attribute(attribute) = printable(text).c_str();
}

void add_property(pugi::xml_node properties, const char* name, std::string_view value) {
  const pugi::xml_node property = properties.append_child("property");
  set(property, "name", name);
  set(property, "value", value);
}

void start_counts(pugi::xml_node node) {
  for (const char* counter : {"tests", "failures", "errors", "skipped"}) node.append_attribute(counter) = 0;
}

/// Counts a case in its suite and in the whole report.
void count(pugi::xml_node suite, const char* counter) {
  for (const pugi::xml_node node : {suite, suite.parent()}) {
    node.attribute(counter) = node.attribute(counter).as_ullong() + 1;
  }
}

pugi::xml_node add_suite(pugi::xml_node root, std::string_view name, std::string_view file,
                         const RunReport& report) {
  pugi::xml_node suite = root.append_child("testsuite");
  set(suite, "name", name);
  set(suite, "file", file);
  start_counts(suite);
  const pugi::xml_node properties = suite.append_child("properties");
  add_property(properties, "vusim", format_version);
  add_property(properties, "version", report.version);
  return suite;
}

void add_timing(pugi::xml_node test, const Profile& profile) {
  const pugi::xml_node properties = test.append_child("properties");
  add_property(properties, "cycles", fmt::to_string(profile.cycles));
  add_property(properties, "time_us", fmt::format("{:.3f}", profile.time_us));
  for (const Caveat& caveat : caveats_of(profile)) add_property(properties, "caveat", describe(caveat));
}

pugi::xml_node add_test(pugi::xml_node suite, std::string_view classname, std::string_view name,
                        const FilePlace& place) {
  pugi::xml_node node = suite.append_child("testcase");
  set(node, "classname", classname);
  set(node, "name", name);
  set(node, "file", place.file);
  node.append_attribute("line") = place.line;
  count(suite, "tests");
  return node;
}

void add_failure(pugi::xml_node test, std::string_view type, std::string_view message,
                 std::string_view text) {
  count(test.parent(), "failures");
  const pugi::xml_node failure = test.append_child("failure");
  set(failure, "type", type);
  set(failure, "message", message);
  failure.text() = printable_lines(text).c_str();
}

void add_case(pugi::xml_node suite, const ReportedCase& reported) {
  const CaseResult& result = reported.result;
  pugi::xml_node node = add_test(suite, reported.suite, reported.name, reported.place);
  if (result.profile) add_timing(node, *result.profile);

  if (result.status() == Status::failed) {
    const Failure& first = result.failures.front();
    add_failure(node, name_of(first.kind), first.message, describe_failed(reported));
  } else if (result.status() == Status::skipped) {
    count(suite, "skipped");
    set(node.append_child("skipped"), "message", *result.skip_reason);
  } else if (!result.findings.empty() || !result.remarks.empty()) {
    std::string text;
    for (const std::string& remark : result.remarks) text += remark + '\n';
    for (const Finding& finding : result.findings) text += describe(finding);
    node.append_child("system-out").text() = printable_lines(text).c_str();
  }
}

/// As failed tests, or a dashboard would show a failed run as green.
void add_unneeded_waivers(pugi::xml_node root, const RunReport& report) {
  if (report.unneeded_waivers.empty()) return;
  const pugi::xml_node suite =
      add_suite(root, "waivers", report.unneeded_waivers.front().waiver.file, report);
  for (const auto& [waiver, message] : report.unneeded_waivers) {
    const std::string name = fmt::format("{} for {}", waiver.rule, waiver.cases);
    add_failure(add_test(suite, "waivers", name, {waiver.file, waiver.line}), "unneeded-waiver", message,
                message);
  }
}

}  // namespace

std::string junit_report(const RunReport& report) {
  pugi::xml_document document;
  const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set(declaration, "version", "1.0");
  set(declaration, "encoding", "UTF-8");
  const pugi::xml_node root = document.append_child("testsuites");
  set(root, "name", "vusim");
  start_counts(root);

  pugi::xml_node suite;
  const ReportedCase* previous = nullptr;
  for (const ReportedCase& reported : report.cases) {
    if (previous == nullptr || previous->place.file != reported.place.file) {
      suite = add_suite(root, reported.suite, reported.place.file, report);
    }
    add_case(suite, reported);
    previous = &reported;
  }
  add_unneeded_waivers(root, report);

  std::ostringstream xml;
  document.save(xml, "  ");
  return std::move(xml).str();
}

}  // namespace vusim
