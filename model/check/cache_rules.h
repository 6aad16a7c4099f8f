#pragma once

#include <map>
#include <optional>
#include <vector>

#include "model/check/history/pipe_order.h"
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
  /// In place of that, for a read whose bytes the race rules answer for.
  void follow_contested_read(const Reporter& report);
  /// A poll has seen a core's store, so its line has been written back: by a dcci, or by that core's end.
  void follow_sighting(unsigned core, Run bytes, std::uint64_t number, bool core_has_ended);
  /// For a core whose block has ended: forgets the lines that it only read.
  void follow_end(unsigned core);
  /// The line that a kernel's scalar store is about to dirty, unless it is dirty already.
  std::optional<Run> line_about_to_be_dirtied(const Reporter& report) const;
  /// For such a store, if another core's copy to the line may land after the line was loaded.
  static void report_copy_in_line(const Reporter& report, unsigned core, SourceSite copy);
  /// After a scalar read there: whether the core can read the rest of that line with nothing to report.
  bool is_fresh(unsigned core, std::uint64_t address) const;

 private:
  /// One core's dealings with one line.
  struct Copy {
    unsigned core;
    bool loaded = false;
    // A bit per byte: stored and not yet written back; ever stored; stored from elsewhere since it was
    // loaded.
    std::uint64_t dirty = 0;
    std::uint64_t stored = 0;
    std::uint64_t outdated = 0;
    // The instructions that last stored to it, and wrote it back.
    std::uint64_t stored_at = 0;
    std::uint64_t cleaned_at = 0;
    SourceSite dirtied_by{};
    SourceSite outdated_by{};
    unsigned outdated_by_core = 0;

    bool may_be_written_back_later(const PipeOrder& of_another_core) const {
      return dirty != 0 || cleaned_at > of_another_core.known_of_core(core, Pipe::s);
    }
    void outdate(const Reporter& store, std::uint64_t bytes);
  };
  using Copies = std::vector<Copy>;

  Copy& load(unsigned core, std::uint64_t line, Copies& copies);
  void read_scalar(const Reporter& report);
  void write_scalar(const Reporter& report, const PipeOrder& order);
  void read_past_cache(const Reporter& report);
  void write_past_cache(const Reporter& report, const PipeOrder& order);
  template <class Visit>
  void for_each_copy(const Reach& bytes, Visit visit);
  void clean(const Reporter& report);

  std::map<std::uint64_t, Copies> lines_;
  std::uint64_t last_line_ = 0;
  std::vector<std::vector<std::uint64_t>> cached_lines_;  // by core; some may have been dropped since
};

}  // namespace vusim
