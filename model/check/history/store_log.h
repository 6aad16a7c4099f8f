#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "model/check/history/pipe_order.h"
#include "model/check/reporter.h"

namespace vusim {

/// The short stores to GM that could be flags, each with the bytes that it replaced, so that a core which is
/// not ordered after one can be shown GM as it was before.
class StoreLog {
 public:
  static constexpr std::uint64_t longest_store = 4096;

  struct Store {
    Run bytes;
    std::vector<std::byte> replaced;
    std::optional<AtomicMode> atomic;
    std::vector<std::byte> operand;  ///< of an atomic update in one piece
    std::uint64_t sequence;          ///< on the chip
    unsigned core;
    Pipe pipe;
    std::uint64_t number;
    SourceSite site;
    /// What was complete before it: on its own core, and on the others.
    Clock own_work;
    std::shared_ptr<const ChipKnowledge> others_work;
  };

  explicit StoreLog(unsigned cores) : writers_(cores) {}

  /// Before a store to GM executes. Says whether it was kept.
  bool add(const Reporter& report, PipeOrder& order);
  /// Of each stretch that meets `bytes`, the oldest store that the core knows nothing of; oldest first. A
  /// line that made one is taken to store flags, and is never again cut off.
  std::vector<const Store*> unknown_to(unsigned core, const PipeOrder& order, const Reach& bytes);
  /// What the core finds in place of an unknown store: the older bytes, with the later updates that it knows
  /// of.
  std::vector<std::byte> bytes_without(const Store& store, unsigned core, const PipeOrder& order) const;
  /// The store must be one that `unknown_to` has just given.
  void tell(unsigned core, const Store& store);
  /// True once after a line has used up its room. Other cores should then get a turn, and so a chance to show
  /// that they watch it.
  bool take_request_to_pause() { return std::exchange(wants_pause_, false); }
  bool has_room(unsigned core, SourceSite site) { return !writers_[core].line_at(site).is_full(); }
  bool empty() const { return stretches_.empty(); }
  /// When every core knows of every store.
  void clear();

 private:
  struct Line {
    SourceSite site;
    std::uint64_t kept_bytes = 0;
    bool stores_flags = false;

    bool is_full() const;
  };
  struct Writer {
    std::vector<Line> lines{};
    std::uint64_t last_copy = 0;
    std::shared_ptr<const ChipKnowledge> others_work{};

    Line& line_at(SourceSite site);
  };
  struct Stretch {
    std::vector<Store> stores{};
    std::map<unsigned, std::uint32_t> known{};  // by core, how many of them; empty until one asks
  };

  std::vector<Writer> writers_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, Stretch> stretches_;  // by address and size
  std::uint64_t longest_ = 0;
  std::uint64_t lowest_ = ~0ULL;  // of all their bytes
  std::uint64_t end_ = 0;
  std::uint64_t sequence_ = 0;
  bool wants_pause_ = false;
};

}  // namespace vusim
