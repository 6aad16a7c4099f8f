#include "model/check/history/gm_history.h"

#include <algorithm>
#include <iterator>
#include <span>

namespace vusim {

std::size_t GmHistory::Shelf::start_of(unsigned wave) const {
  return std::ranges::partition_point(trails, [&](const Trail& trail) { return trail.core < wave; }) -
         trails.begin();
}

void GmHistory::change_core(unsigned core, unsigned wave) {
  core_ = core;
  footfall_.change_core();
  own_.clear();
  for (std::size_t shelf = 0; shelf < shelves_.size(); ++shelf) {
    const std::vector<Trail>& trails = shelves_[shelf].trails;
    for (std::size_t nth = shelves_[shelf].start_of(wave); nth < trails.size(); ++nth) {
      if (trails[nth].core == core) own_.push_back({shelf, nth});
    }
  }
}

Trail& GmHistory::own_trail(Pipe pipe, const AccessKind& kind, Run hull) {
  const auto found = std::ranges::find_if(own_, [&](Place place) {
    const Trail& trail = shelves_[place.shelf].trails[place.nth];
    return trail.pipe == pipe && trail.kind == kind;
  });
  const auto [shelf, nth] = found != own_.end() ? *found : open_trail(pipe, kind, hull);
  Run& group = shelves_[shelf].hulls[nth / group_trails];
  group = hull_of(group, hull);
  return shelves_[shelf].trails[nth];
}

GmHistory::Place GmHistory::open_trail(Pipe pipe, const AccessKind& kind, Run hull) {
  const std::size_t index = std::ranges::find(shelves_, kind, &Shelf::kind) - shelves_.begin();
  Shelf& shelf = index < shelves_.size() ? shelves_[index] : shelves_.emplace_back(Shelf{kind});
  if (shelf.trails.size() % group_trails == 0) shelf.hulls.push_back(hull);
  shelf.trails.push_back({core_, pipe, kind});
  return own_.emplace_back(Place{index, shelf.trails.size() - 1});
}

void GmHistory::close_wave(unsigned wave) {
  for (Shelf& shelf : shelves_) {
    for (Trail& trail : std::span(shelf.trails).subspan(shelf.start_of(wave))) trail.history.shrink();
  }
}

void GmHistory::move_trails_to(std::vector<Trail>& trails) {
  for (Shelf& shelf : shelves_) {
    if (trails.size() < shelf.trails.size()) trails.swap(shelf.trails);
    std::ranges::move(shelf.trails, std::back_inserter(trails));
  }
  shelves_.clear();
  own_.clear();
}

}  // namespace vusim
