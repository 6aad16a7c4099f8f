#pragma once

#include <boost/container/small_vector.hpp>
#include <optional>
#include <vector>

#include "model/check/history/line_table.h"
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
  /// Loads the line, if the core can then read it, or write it, with nothing to report. Says whether it did.
  bool enter(unsigned core, std::uint64_t address, bool writes);
  /// For stores to a line that was entered to be written.
  void follow_lent_stores(unsigned core, Run bytes, std::uint64_t number, SourceSite site);

 private:
  /// One core's dealings with one line.
  struct Copy {
    unsigned core;
    unsigned outdated_by_core : 31 = 0;
    bool loaded : 1 = false;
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

    bool may_be_written_back_later(const PipeOrder& of_another_core) const {
      return dirty != 0 || cleaned_at > of_another_core.known_of_core(core, Pipe::s);
    }
    void store(std::uint64_t bytes, std::uint64_t number, SourceSite site);
    void outdate(const Reporter& store, std::uint64_t bytes);
  };
  using Copies = boost::container::small_vector<Copy, 1>;

  Copy& load(unsigned core, std::uint64_t line, Copies& copies);
  void read_scalar(const Reporter& report);
  void write_scalar(const Reporter& report, const PipeOrder& order);
  void read_past_cache(const Reporter& report);
  void write_past_cache(const Reporter& report, const PipeOrder& order);
  template <class Visit>
  void for_each_copy(const Reach& bytes, Visit visit);
  void clean(const Reporter& report);

  LineTable<Copies> lines_;
  std::vector<std::vector<std::uint64_t>> cached_lines_;  // by core; some may have been dropped since
};

}  // namespace vusim
