// Applying waivers to a run's results, and finding those that it did not need.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/result.h"
#include "formats/suite.h"

namespace vusim::conformance {

class WaiverLedger {
 public:
  /// `loaded` is every case of the run's suites, chosen or not, and must outlive the ledger.
  WaiverLedger(std::vector<Waiver> waivers, std::span<const Case> loaded);

  /// Moves the failures that a waiver covers to `waived`, with a remark for each. `test` is one of `loaded`.
  void apply(const Case& test, CaseResult& result);

  /// The waivers that the results so far prove idle. One is never blamed while a case that it matches has yet
  /// to give a verdict, nor one for lockstep if the run had no design.
  std::vector<UnneededWaiver> unneeded(bool with_design) const;

 private:
  struct Account {
    Waiver waiver;
    std::vector<std::size_t> matched;  ///< positions in `loaded`, ascending
    std::size_t judged = 0;
    std::size_t skipped = 0;
    bool used = false;
  };

  std::optional<std::string> why_unneeded(const Account& account) const;

  std::span<const Case> loaded_;
  std::vector<Account> accounts_;
  std::size_t delivered_ = 0;
};

}  // namespace vusim::conformance
