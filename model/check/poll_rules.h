#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "model/check/history/store_log.h"

namespace vusim {

/// Tells a kernel that waits for another core's store from one that merely races with it, by what it does.
///
/// A read that is not ordered after a short store is first shown the bytes from before. A core that is
/// waiting comes back for them turn after turn, and stops when it is shown the store. That proves a poll, and
/// orders the core after the store. A race on such bytes is held back until the launch ends, and dropped if a
/// poll has been proved by then.
class PollRules {
 public:
  /// One side of a race: what may turn out to be a poll.
  struct Look {
    unsigned core;
    Run bytes;
    SourceSite site;
  };
  /// What a read of GM is shown.
  struct Sight {
    bool is_outdated = false;
    const StoreLog::Store* news = nullptr;  ///< the store that it is the first to see
  };

  PollRules(unsigned cores, bool enabled) : enabled_(enabled), stores_(cores), watchers_(cores) {}

  /// Before a step's races are sought. A read may find older bytes in GM until `put_back`.
  Sight follow_read(const Reporter& report, PipeOrder& order);
  void follow_store(const Reporter& report, PipeOrder& order);
  void put_back() {
    if (!set_aside_.empty()) restore_gm();
  }
  void follow_dcci(const Reporter& report);
  /// The core's atomic update comes after a read of those bytes by another. So it cannot miss the updates
  /// that came before that read, or two cores could both take one lock.
  void follow_overtaken_read(unsigned core, unsigned reader, std::uint64_t number) {
    std::uint64_t& latest = watchers_[core].overtaken_reads[reader];
    latest = std::max(latest, number);
  }
  void follow_barrier_of_all() { stores_.clear(); }
  /// A core that tries a lock with an atomic update takes the update back if it fails. It should pause after
  /// that, and not at its read, or those who wait would keep each other out for ever. Says whether it will.
  bool put_off_pause() { return owes_pause_ = read_follows_update_; }
  /// After a store.
  bool take_request_to_pause() {
    return std::exchange(owes_pause_, false) || stores_.take_request_to_pause();
  }

  /// Whether that line's short stores to defined bytes are still kept, for cores that may poll them.
  bool keeps_stores(const Core& core, SourceSite site) {
    return enabled_ && core.chip().runs_kernel() && stores_.has_room(core.index(), site);
  }
  /// Whether the step at hand could be either side of a hand-over.
  bool may_hand_over() const { return may_hand_over_; }
  bool is_poll(const Look& look) const;
  /// Whether a poll has seen that store, though not all that its pipe issued before it.
  bool has_seen(unsigned core, unsigned writer, std::uint64_t number) const {
    return watchers_[core].seen_alone.contains({writer, number});
  }
  /// Keeps for the end the finding that `file` makes. False if too many are kept already.
  bool hold_back(const Reporter& report, const Look& look, bool harmless,
                 const std::function<void(const Reporter&)>& file);
  /// The cores may all store the same to these bytes, as to a barrier's workspace that each must zero.
  void allow_equal_stores(Run bytes) { shared_words_.assign(bytes, true); }

  /// Files the races that no poll explains.
  void finish(FindingLog& findings);

 private:
  /// Bytes at which a core has been shown an older value. A turn is what the core does from one look to the
  /// next, and two are equal if they use the same GM.
  struct Watch {
    Look look;
    // The instructions of its last two looks, and of the one that began its equal turns.
    std::uint64_t looked_at = 0;
    std::uint64_t looked_before = 0;
    std::uint64_t equal_since = 0;
    std::uint64_t traffic_at_look = 0;
    std::uint64_t traffic_of_turn = 0;
    unsigned equal_turns = 0;
    unsigned looks = 0;  // since it was last shown a store
    unsigned cached_looks = 0;
    bool has_had_news = false;
  };
  /// A core was shown a store. It was waiting for that unless it keeps taking turns.
  struct Trial {
    std::uint64_t address;
    bool had_equal_turns;
    std::vector<Look> looks{};  // all of its last turn
  };
  struct Watcher {
    std::uint64_t traffic = 0;  // a sum over its GM accesses
    std::map<std::uint64_t, Watch> watches{};
    std::vector<Trial> trials{};
    IntervalMap<bool> polled{};
    std::set<std::pair<unsigned, std::uint64_t>> seen_alone{};
    std::map<unsigned, std::uint64_t>
        overtaken_reads{};  // by core, the latest that came before an update of its own
    // The instructions that last dropped its whole cache, and each line.
    std::uint64_t cache_dropped_at = 0;
    std::unordered_map<std::uint64_t, std::uint64_t> line_dropped_at{};
  };
  struct HeldBack {
    Look look;
    SourceSite site;
    Finding finding;  // of its first instruction
    /// On the chip, of each instruction that it stands for.
    std::vector<std::uint64_t> steps;
  };
  struct SetAside {
    std::byte* place;
    std::vector<std::byte> bytes;
  };

  bool applies(const Reporter& report) const { return enabled_ && report.core.chip().runs_kernel(); }
  bool is_fresh(const Reporter& report, Watch& watch) const;
  bool has_waited_enough(const Watch& watch) const;
  void take_turn(const Reporter& report, Watch& watch);
  void show(const StoreLog::Store& store, unsigned core, PipeOrder& order);
  void open_trial(Watch& watch);
  void prove(std::span<const Look> looks);
  void restore_gm();

  bool enabled_;
  bool may_hand_over_ = false;
  bool has_just_updated_ = false;
  bool read_follows_update_ = false;
  bool owes_pause_ = false;
  std::uint64_t steps_ = 0;  // that touched GM
  StoreLog stores_;
  std::vector<Watcher> watchers_;
  IntervalMap<SourceSite> polled_from_;
  IntervalMap<bool> shared_words_;
  /// By the look's core, address and line, the other line, and whether it is harmless.
  std::map<std::tuple<unsigned, std::uint64_t, std::uint32_t, std::uint32_t, bool>, HeldBack> held_back_;
  std::vector<SetAside> set_aside_;
};

}  // namespace vusim
