#include "conformance/waivers.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "conformance/selection.h"
#include "formats/waivers.h"

namespace vusim::conformance {
namespace {

/// After such a failure the case's other checks were not made.
bool cuts_short(const Failure& failure) {
  return failure.kind == FailureKind::crash || failure.kind == FailureKind::timeout ||
         failure.kind == FailureKind::bad_input || failure.kind == FailureKind::stopped;
}

std::string remark_on(const WaivedFailure& waived) {
  const auto& [failure, waiver] = waived;
  const std::string headline = failure.message.substr(0, failure.message.find('\n'));
  return fmt::format("waived: {}\n  by {}:{}: {}", headline, waiver.file, waiver.line, waiver.reason);
}

}  // namespace

WaiverLedger::WaiverLedger(std::vector<Waiver> waivers, std::span<const Case> loaded) : loaded_(loaded) {
  for (Waiver& waiver : waivers) {
    std::vector<std::size_t> matched = select_cases(loaded, {.filters = {waiver.cases}});
    accounts_.push_back({std::move(waiver), std::move(matched)});
  }
}

void WaiverLedger::apply(const Case& test, CaseResult& result) {
  ++delivered_;
  const std::size_t position = &test - loaded_.data();
  std::vector<Account*> matching;
  for (Account& account : accounts_) {
    if (!std::ranges::binary_search(account.matched, position)) continue;
    matching.push_back(&account);
    if (result.status() == Status::skipped) {
      ++account.skipped;
    } else if (std::ranges::none_of(result.failures, cuts_short)) {
      ++account.judged;
    }
  }

  for (Failure& failure : std::exchange(result.failures, {})) {
    const Waiver* first = nullptr;
    for (Account* account : matching) {
      if (!covers(account->waiver, failure)) continue;
      account->used = true;
      if (first == nullptr) first = &account->waiver;
    }
    if (first == nullptr) {
      result.failures.push_back(std::move(failure));
    } else {
      result.waived.push_back({std::move(failure), *first});
      result.remarks.push_back(remark_on(result.waived.back()));
    }
  }
}

std::optional<std::string> WaiverLedger::why_unneeded(const Account& account) const {
  const Waiver& waiver = account.waiver;
  if (account.matched.empty()) {
    // Without a suite's name in it, it may be meant for a suite that this run did not load.
    const auto named = std::ranges::find_if(
        loaded_, [&](const Case& test) { return waiver.cases.starts_with(glob_for(test.suite) + '/'); });
    if (delivered_ != loaded_.size() || named == loaded_.end()) return std::nullopt;
    return fmt::format("'{}' matches no case of the suite {}", waiver.cases, named->suite);
  }
  if (account.used || account.judged == 0 || account.judged + account.skipped != account.matched.size())
    return std::nullopt;
  return fmt::format("no case that '{}' matches fails on {}", waiver.cases, waiver.rule);
}

std::vector<UnneededWaiver> WaiverLedger::unneeded(bool with_design) const {
  std::vector<UnneededWaiver> found;
  for (const Account& account : accounts_) {
    if (account.waiver.rule == lockstep_rule && !with_design) continue;
    if (const auto why = why_unneeded(account))
      found.push_back({account.waiver, "the waiver is not needed: " + *why});
  }
  return found;
}

}  // namespace vusim::conformance
