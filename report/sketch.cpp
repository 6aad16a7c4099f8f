#include "report/sketch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "isa/buffer.h"

namespace vusim {
namespace {

constexpr std::size_t most_cores = 4;
constexpr std::size_t bars_per_core = 1000;  // fewer cores are shown before any gets less
constexpr std::size_t most_regions = 64;

using Slice = Timeline::Slice;
using Draw = std::function<void(const Canvas&)>;

double length(const Slice& slice) { return slice.end - slice.begin; }

/// The bars of one pipe. It cuts time into steps and merges the slices that are shorter than a step and start
/// in the same one. A longer slice is the last to start in its step, so a step makes at most two bars.
struct Lane {
  struct Group {
    Sketch::Bar bar;
    Slice longest;
  };

  std::size_t slices = 0;
  double end = 0;
  std::vector<Group> groups{};

  void add(const Slice& slice, std::size_t most_bars) {
    const std::size_t steps = most_bars / 2;
    const double step = slices > most_bars ? end / static_cast<double>(steps) : 0;
    const bool joins = !groups.empty() && length(slice) < step &&
                       std::floor(slice.begin / step) == std::floor(groups.back().bar.begin / step);
    if (!joins) groups.push_back({{.begin = slice.begin}, slice});
    auto& [bar, longest] = groups.back();
    bar.end = slice.end;
    bar.busy_cycles += slice.stall ? 0 : length(slice);
    bar.conflict_cycles += slice.conflict_cycles;
    ++bar.slices;
    if (length(slice) > length(longest)) longest = slice;
  }
};

using Lanes = std::map<std::pair<unsigned, Pipe>, Lane>;

/// Those of the core that ends last, and then of the first ones, with no bars yet.
Lanes choose_lanes(const Draw& draw, std::size_t most) {
  Lanes lanes;
  Slice last{.end = -1};
  draw([&](const Slice& slice, const DrawnSet*) {
    if (slice.end > last.end) last = slice;
    if (length(slice) > 0) {
      Lane& lane = lanes[{slice.core, slice.pipe}];
      ++lane.slices;
      lane.end = slice.end;
    }
    return 0;
  });
  std::set<unsigned> cores{last.core};
  for (unsigned core = 0; cores.size() < most; ++core) cores.insert(core);
  std::erase_if(lanes, [&](const auto& entry) { return !cores.contains(entry.first.first); });
  return lanes;
}

void add_lanes(Sketch& sketch, const Draw& draw_blocks, const RunRecord& record, std::size_t most_bars) {
  // The blocks of all waves go on the lanes of the cores that ran them.
  const Draw draw = [&](const Canvas& canvas) {
    draw_blocks([&](Slice slice, const DrawnSet* released_by) {
      slice.core %= record.at_once;
      return canvas(slice, released_by);
    });
  };
  Lanes lanes = choose_lanes(draw, std::min(most_bars / bars_per_core, most_cores));
  if (lanes.empty()) return;
  sketch.cores = static_cast<unsigned>(record.cores_used());
  draw([&](const Slice& slice, const DrawnSet*) {
    const auto lane = lanes.find({slice.core, slice.pipe});
    if (lane != lanes.end() && length(slice) > 0) lane->second.add(slice, most_bars / lanes.size());
    return 0;
  });

  std::map<std::string, std::uint32_t> known;
  const auto index_of = [&](const std::string& text) {
    const auto [entry, fresh] = known.try_emplace(text, known.size());
    if (fresh) sketch.texts.push_back(text);
    return entry->second;
  };
  for (const auto& [place, drawn] : lanes) {
    Sketch::Lane& lane = sketch.lanes.emplace_back(Sketch::Lane{place.first, place.second});
    for (auto [bar, longest] : drawn.groups) {
      const SourceLine& source = record.lines[longest.line];
      bar.name = index_of(std::string(longest.name));
      bar.source = index_of(fmt::format("{}:{}", source.file, source.line));
      lane.bars.push_back(bar);
    }
  }
}

void add_regions(Sketch& sketch, std::span<const Buffer> buffers) {
  std::set<std::tuple<std::uint64_t, std::uint64_t, std::string_view>> distinct;
  for (const Buffer& buffer : buffers) {
    if (in_ub(buffer.position)) distinct.emplace(buffer.address, buffer.size, buffer.name);
  }
  for (const auto& [address, bytes, name] : distinct) {
    if (sketch.regions.size() == most_regions) break;
    sketch.regions.push_back({std::string(name), address, bytes});
  }
  sketch.regions_left_out = distinct.size() - sketch.regions.size();
}

}  // namespace

std::size_t bars_per_case(std::size_t cases) {
  constexpr std::size_t bars_per_page = 500'000;
  return std::clamp<std::size_t>(bars_per_page / cases, 128, 8000);
}

Sketch make_sketch(const Draw& draw, const RunRecord& record, std::span<const Buffer> buffers,
                   std::size_t most_bars) {
  Sketch sketch;
  add_lanes(sketch, draw, record, most_bars);
  add_regions(sketch, buffers);
  return sketch;
}

}  // namespace vusim
