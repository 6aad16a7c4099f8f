#include "formats/lockstep_text.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace vusim {
namespace {

constexpr double close_percent = 5;

double percent_over(std::uint64_t rtl, std::uint64_t model) {
  return model == 0 ? 0 : 100 * (static_cast<double>(rtl) / static_cast<double>(model) - 1);
}

std::string cycles_text(std::uint64_t rtl, std::optional<std::uint64_t> model) {
  if (!model) return fmt::format("vector cycles: rtl {}", rtl);
  return fmt::format("vector cycles: model {}, rtl {}, {:+.1f}%", *model, rtl, percent_over(rtl, *model));
}

std::string operation_table(const RunReport& report) {
  std::map<std::string, OperationCount> totals;
  OperationCount all{"all"};
  for (const ReportedCase& reported : report.cases) {
    if (!reported.result.lockstep) continue;
    for (const OperationCount& count : reported.result.lockstep->operations) {
      for (OperationCount* sum : {&totals[count.operation], &all}) {
        sum->compared += count.compared;
        sum->mirrored += count.mirrored;
      }
    }
  }
  std::string text = fmt::format("  {:<14}{:>10}{:>10}\n", "operation", "compared", "mirrored");
  for (const auto& [name, count] : totals)
    text += fmt::format("  {:<14}{:>10}{:>10}\n", name, count.compared, count.mirrored);
  return text + fmt::format("  {:<14}{:>10}{:>10}\n", all.operation, all.compared, all.mirrored);
}

}  // namespace

std::string summarise(const LockstepResult& result) {
  std::uint64_t compared = 0;
  for (const OperationCount& count : result.operations) compared += count.compared;
  return fmt::format("{} compared in RTL; {}", compared, cycles_text(result.rtl_cycles, result.model_cycles));
}

std::string describe_lockstep(const RunReport& report) {
  if (!report.design) return {};
  LockstepResult total{.model_cycles = 0};
  std::uint64_t timed = 0;
  std::uint64_t close = 0;
  for (const ReportedCase& reported : report.cases) {
    if (!reported.result.lockstep) continue;
    const LockstepResult& result = *reported.result.lockstep;
    total.bytes_compared += result.bytes_compared;
    total.bytes_undefined += result.bytes_undefined;
    total.elements_tolerated += result.elements_tolerated;
    if (result.model_cycles.value_or(0) == 0) continue;
    total.rtl_cycles += result.rtl_cycles;
    *total.model_cycles += *result.model_cycles;
    ++timed;
    if (std::abs(percent_over(result.rtl_cycles, *result.model_cycles)) <= close_percent) ++close;
  }

  const DesignUnderTest& design = *report.design;
  std::string text = "in lockstep with " + printable(design.name);
  if (!design.hash.empty()) text += fmt::format(" ({})", design.hash);
  text += design.back_pressure > 0
              ? fmt::format(", back-pressure {}, seed {}\n", design.back_pressure, design.seed)
              : "\n";
  text += operation_table(report);
  text += fmt::format("  bytes: {} compared, {} undefined and left out; elements within a tolerance: {}\n",
                      total.bytes_compared, total.bytes_undefined, total.elements_tolerated);
  if (timed != 0) {
    text += fmt::format("  {}; within {}% in {} of the {} cases with nothing mirrored\n",
                        cycles_text(total.rtl_cycles, total.model_cycles), close_percent, close, timed);
  }
  return text;
}

}  // namespace vusim
