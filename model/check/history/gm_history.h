#pragma once

#include <cstdint>
#include <vector>

#include "model/check/history/footfall.h"
#include "model/check/history/trail.h"

namespace vusim {

/// The trails of all cores in one region of GM. There may be thousands, so they are shelved by kind, and
/// looked at only where a group of them has been.
class GmHistory {
 public:
  explicit GmHistory(Run region) : footfall_(region) {}

  /// Makes that core the own one. The cores below `wave` have ended.
  void turn_to(unsigned core, unsigned wave) {
    if (core != core_) change_core(core, wave);
  }
  /// For an access that is about to be added to it.
  Trail& own_trail(Pipe pipe, const AccessKind& kind, Run hull);
  Footfall& footfall() { return footfall_; }

  /// These two visit the trails of the kinds that are `wanted`.
  template <class Wanted, class Visit>
  void for_each_own(Wanted wanted, Visit visit) {
    for (const Place place : own_) {
      if (wanted(shelves_[place.shelf].kind)) visit(shelves_[place.shelf].trails[place.nth]);
    }
  }
  /// It may skip those that lie outside the hull. `visit` returns true if it has seen enough of that kind.
  template <class Wanted, class Visit>
  void for_each_other(Run hull, Wanted wanted, Visit visit) {
    for (Shelf& shelf : shelves_) {
      if (wanted(shelf.kind))
        shelf.any_near(hull, [&](Trail& trail) { return trail.core != core_ && visit(trail); });
    }
  }

  /// Frees the spare room in the trails of a wave that has ended.
  void close_wave(unsigned wave);
  /// Leaves it empty.
  void move_trails_to(std::vector<Trail>& trails);

 private:
  static constexpr std::size_t group_trails = 64;

  struct Shelf {
    AccessKind kind;
    std::vector<Trail> trails{};  // in the order of their first accesses
    std::vector<Run> hulls{};     // of each group

    template <class Visit>
    void any_near(Run hull, Visit visit) {
      for (std::size_t group = 0; group < hulls.size(); ++group) {
        if (!hulls[group].meets(hull)) continue;
        const std::size_t end = std::min((group + 1) * group_trails, trails.size());
        for (std::size_t nth = group * group_trails; nth < end; ++nth) {
          if (visit(trails[nth])) return;
        }
      }
    }
    /// Where the trails of the latest wave begin, which starts with that core.
    std::size_t start_of(unsigned wave) const;
  };
  struct Place {
    std::size_t shelf;
    std::size_t nth;
  };

  void change_core(unsigned core, unsigned wave);
  Place open_trail(Pipe pipe, const AccessKind& kind, Run hull);

  Footfall footfall_;
  std::vector<Shelf> shelves_;
  unsigned core_ = ~0U;
  std::vector<Place> own_;
};

}  // namespace vusim
