#include "report/html/run_page.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "report/html/page.h"
#include "report/lockstep_text.h"
#include "report/profile_text.h"

namespace vusim {
namespace {

using Json = nlohmann::json;

double to_tenths(double cycles) { return std::round(cycles * 10) / 10; }

Json encode_sketch(const Sketch& sketch) {
  Json lanes = Json::array();
  for (const Sketch::Lane& lane : sketch.lanes) {
    Json bars = Json::array();
    for (const Sketch::Bar& bar : lane.bars) {
      bars.push_back({to_tenths(bar.begin), to_tenths(bar.end), to_tenths(bar.busy_cycles),
                      to_tenths(bar.conflict_cycles), bar.slices, bar.name, bar.source});
    }
    lanes.push_back({{"core", lane.core}, {"pipe", lane.pipe}, {"bars", std::move(bars)}});
  }
  Json regions = Json::array();
  for (const Sketch::Region& region : sketch.regions)
    regions.push_back(
        {{"name", printable(region.name)}, {"address", region.address}, {"bytes", region.bytes}});
  return {{"cores", sketch.cores},
          {"lanes", std::move(lanes)},
          {"texts", sketch.texts},
          {"regions", std::move(regions)},
          {"regionsLeftOut", sketch.regions_left_out}};
}

Json encode_profile(const Profile& profile) {
  Json busy = Json::array();
  for (const double cycles : profile.busy_cycles) busy.push_back(std::llround(cycles));
  Json caveats = Json::array();
  for (const Caveat& caveat : caveats_of(profile)) caveats.push_back(describe(caveat));
  return {{"cycles", profile.cycles},
          {"bound", name_of(profile.bound)},
          {"busy", std::move(busy)},
          {"conflicts",
           std::llround(std::reduce(profile.conflict_cycles.begin(), profile.conflict_cycles.end()))},
          {"caveats", std::move(caveats)}};
}

Json encode_case(const ReportedCase& reported) {
  const CaseResult& result = reported.result;
  Json failures = Json::array();
  for (const Failure& failure : result.failures)
    failures.push_back({{"kind", name_of(failure.kind)}, {"text", printable_lines(describe(failure))}});
  Json findings = Json::array();
  for (const Finding& finding : result.findings) {
    findings.push_back({{"rule", name_of(finding.rule)},
                        {"severity", name_of(finding.severity)},
                        {"count", finding.count},
                        {"text", printable_lines(describe(finding))}});
  }
  Json object{{"name", printable(reported.suite + '/' + reported.name)},
              {"place", fmt::format("{}:{}", printable(reported.place.file), reported.place.line)},
              {"status", name_of(result.status())},
              {"instructions", result.instructions},
              {"failures", std::move(failures)},
              {"findings", std::move(findings)},
              {"remarks", result.remarks},
              {"ub", {reported.config.ub_size_bytes, reported.config.ub_banks_per_group}},
              {"rerun", reported.rerun}};
  if (result.skip_reason) object["skipReason"] = printable(*result.skip_reason);
  if (result.profile) object["profile"] = encode_profile(*result.profile);
  if (result.profile && reported.placement)
    object["placement"] = describe(*reported.placement, *result.profile);
  if (result.lockstep) object["lockstep"] = summarise(*result.lockstep);
  if (result.sketch) object["sketch"] = encode_sketch(*result.sketch);
  return object;
}

}  // namespace

std::string run_page(const RunReport& report, const std::optional<PageSection>& section) {
  Json data{{"version", report.version},        {"config", printable(report.config.name)},
            {"strict", report.strict},          {"lockstep", describe_lockstep(report)},
            {"unneededWaivers", Json::array()}, {"cases", Json::array()}};
  if (report.design) data["design"] = printable(report.design->name);
  for (const auto& [waiver, message] : report.unneeded_waivers)
    data["unneededWaivers"].push_back(printable(fmt::format("{}:{}: {}", waiver.file, waiver.line, message)));
  for (const ReportedCase& reported : report.cases) data["cases"].push_back(encode_case(reported));
  if (section) data[section->key] = Json::parse(section->json);
  return html_page(data.dump(-1, ' ', false, Json::error_handler_t::replace),
                   script_elements({"run_summary.js", "run_cases.js", "run_timeline.js", "run_ub_map.js"}) +
                       (section ? section->scripts : ""));
}

}  // namespace vusim
