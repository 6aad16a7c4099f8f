#pragma once

#include <map>
#include <vector>

#include "model/check/pipe_order.h"
#include "model/check/reporter.h"

namespace vusim {

/// cache-stale. Scalar accesses to GM go through a cache on each core that nothing keeps coherent. The
/// model's memory is always up to date, so this follows what each cache would hold.
class CacheRules {
 public:
  static constexpr std::uint64_t line_bytes = 64;

  explicit CacheRules(unsigned cores) : cached_lines_(cores) {}

  /// For a step that touches GM, and for dcci.
  void follow(const Reporter& report, const PipeOrder& order);
  /// After a scalar read there: whether the core can read the rest of that line with nothing to report.
  bool is_fresh(unsigned core, std::uint64_t address) const;

 private:
  /// One core's dealings with one line.
  struct Copy {
    unsigned core;
    bool loaded = false;
    std::uint64_t dirty = 0;       // a bit per byte
    std::uint64_t cleaned_at = 0;  // the instruction that last wrote it back
    SourceSite dirtied_by{};
    SourceSite outdated_by{};  // a store from elsewhere since it was loaded, if its line is not 0
  };
  using Copies = std::vector<Copy>;

  Copy& load(unsigned core, std::uint64_t line, Copies& copies);
  void access_scalar(const Reporter& report, const PipeOrder& order, Role role);
  void copy(const Reporter& report, Role role);
  void clean(const Reporter& report);

  std::map<std::uint64_t, Copies> lines_;
  std::vector<std::vector<std::uint64_t>> cached_lines_;  // by core; some may have been dropped since
};

}  // namespace vusim
