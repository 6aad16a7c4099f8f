#include "model/check/poll_rules.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "model/check/cache_rules.h"

namespace vusim {
namespace {

// How long a core must look before it is shown a store. A loop with a fixed count is mistaken for a poll only
// if it ends just then, so these are counts that no such loop is likely to have.
constexpr unsigned equal_turns_of_a_wait = 24;
constexpr unsigned looks_of_a_busy_wait = 997;
/// For a loop that backs off further each time.
constexpr std::uint64_t instructions_of_a_wait = 100'000;
/// A core may read the flag again once it has left its loop.
constexpr unsigned looks_after_a_wait = 4;
/// Once it has been proved to poll there, or has gone on past a store.
constexpr unsigned looks_of_a_known_wait = 3;
/// A wait that no store ends is a deadlock, and no race as well.
constexpr unsigned equal_turns_of_a_hang = 1 << 17;

constexpr std::uint64_t longest_look = 32 * 1024;
constexpr std::size_t most_held_back = 1 << 14;
constexpr std::size_t most_trials = 256;

std::uint64_t traffic_of(Run bytes) { return bytes.address * 0x9E3779B97F4A7C15 + bytes.size; }

template <class Value>
bool meets(const IntervalMap<Value>& map, Run bytes, const Value& wanted) {
  return map.any_of(bytes, [&](Run, const Value& value) { return value == wanted; });
}

}  // namespace

void PollRules::follow_store(const Reporter& report, PipeOrder& order) {
  ++steps_;
  has_just_updated_ = report.step.pipe == Pipe::mte3 && report.core.registers().atomic;
  may_hand_over_ = applies(report) && stores_.add(report, order);
  watchers_[report.core.index()].traffic += traffic_of(report.step.reach(Role::dst).hull);
}

void PollRules::follow_dcci(const Reporter& report) {
  Watcher& watcher = watchers_[report.core.index()];
  if (watcher.watches.empty()) return;
  const Instruction& dcci = report.instruction;
  (dcci.cache.whole ? watcher.cache_dropped_at
                    : watcher.line_dropped_at[dcci.dst.address / CacheRules::line_bytes]) =
      report.step.number;
}

PollRules::Sight PollRules::follow_read(const Reporter& report, PipeOrder& order) {
  ++steps_;
  may_hand_over_ = false;
  read_follows_update_ = std::exchange(has_just_updated_, false);
  const unsigned core = report.core.index();
  const Reach& reach = report.step.reach(Role::src0);
  if (stores_.empty() || reach.hull.size > longest_look) return {};
  Watcher& watcher = watchers_[core];
  watcher.traffic += traffic_of(reach.hull);

  std::vector<const StoreLog::Store*> unknown = stores_.unknown_to(core, order, reach);
  if (unknown.empty() && !watcher.watches.contains(reach.hull.address)) return {};
  Watch& watch = watcher.watches[reach.hull.address];
  watch.look = {core, reach.hull, report.instruction.site};
  const bool fresh = is_fresh(report, watch);
  if (fresh) take_turn(report, watch);
  if (unknown.empty()) return {};

  may_hand_over_ = true;
  Sight sight;
  const auto show_news = [&](const StoreLog::Store* store) {
    sight.news = store;
    show(*store, core, order);
    unknown = stores_.unknown_to(core, order, reach);
  };
  const auto cannot_be_missed = [&](const StoreLog::Store* store) {
    return store->atomic && store->number < watcher.overtaken_reads[store->core];
  };
  const auto catch_up = [&] {
    while (!unknown.empty() && cannot_be_missed(unknown.front())) show_news(unknown.front());
  };
  catch_up();
  if (!unknown.empty() && fresh && has_waited_enough(watch)) {
    show_news(unknown.front());
    catch_up();
    open_trial(watch);
  }
  sight.is_outdated = !unknown.empty();
  for (const StoreLog::Store* store : unknown | std::views::reverse) {
    std::byte* const place = report.core.chip().gm().find(store->bytes.address)->at(store->bytes.address);
    set_aside_.push_back({place, {place, place + store->bytes.size}});
    std::ranges::copy(stores_.bytes_without(*store, core, order), place);
  }
  return sight;
}

void PollRules::restore_gm() {
  for (const auto& [place, bytes] : set_aside_ | std::views::reverse) std::ranges::copy(bytes, place);
  set_aside_.clear();
}

/// A read from the core's cache shows what the last one did. A loop of nothing else is reported, and then let
/// go on.
bool PollRules::is_fresh(const Reporter& report, Watch& watch) const {
  const Watcher& watcher = watchers_[watch.look.core];
  const auto line = watcher.line_dropped_at.find(watch.look.bytes.address / CacheRules::line_bytes);
  const std::uint64_t dropped_at =
      std::max(watcher.cache_dropped_at, line != watcher.line_dropped_at.end() ? line->second : 0);
  const bool is_cached = report.step.pipe == Pipe::s && !report.instruction.cache.bypass;
  if (!is_cached || dropped_at >= watch.looked_at) {
    watch.cached_looks = 0;
    return true;
  }
  if (++watch.cached_looks == looks_of_a_busy_wait && !is_poll(watch.look)) {
    report
        .harmful(Rule::cache_stale,
                 "this keeps reading its cache's copy of GM that another core has stored to")
        .operand(Role::src0)
        .note("drop the line before each read, with DataCacheCleanAndInvalid (dcci)");
  }
  return watch.cached_looks >= looks_of_a_busy_wait;
}

void PollRules::take_turn(const Reporter& report, Watch& watch) {
  Watcher& watcher = watchers_[watch.look.core];
  const std::uint64_t traffic = watcher.traffic - std::exchange(watch.traffic_at_look, watcher.traffic);
  const bool is_equal = std::exchange(watch.traffic_of_turn, traffic) == traffic;
  watch.looked_before = std::exchange(watch.looked_at, report.step.number);
  watch.equal_turns = is_equal ? watch.equal_turns + 1 : 0;
  if (!is_equal) watch.equal_since = watch.looked_at;
  ++watch.looks;
  if (watch.equal_turns == equal_turns_of_a_hang) prove({&watch.look, 1});

  const auto trial = std::ranges::find(watcher.trials, watch.look.bytes.address, &Trial::address);
  if (trial == watcher.trials.end()) return;
  const bool has_moved_on = trial->had_equal_turns && !is_equal;
  if (has_moved_on) prove(trial->looks);
  if (has_moved_on || watch.looks > looks_after_a_wait) watcher.trials.erase(trial);
}

bool PollRules::has_waited_enough(const Watch& watch) const {
  if (watch.has_had_news || is_poll(watch.look))
    return watch.equal_turns != 0 || watch.looks >= looks_of_a_known_wait;
  return watch.equal_turns >= equal_turns_of_a_wait || watch.looks >= looks_of_a_busy_wait ||
         (watch.equal_turns > 1 && watch.looked_at - watch.equal_since >= instructions_of_a_wait);
}

void PollRules::show(const StoreLog::Store& store, unsigned core, PipeOrder& order) {
  order.learn_of_cores(*store.others_work);
  order.learn_of_core(store.core, store.own_work);
  stores_.tell(core, store);
  if (order.known_of_core(store.core, store.pipe) < store.number)
    watchers_[core].seen_alone.emplace(store.core, store.number);
}

void PollRules::open_trial(Watch& watch) {
  Watcher& watcher = watchers_[watch.look.core];
  watch.looks = 0;
  watch.has_had_news = true;
  std::erase_if(watcher.trials,
                [&](const Trial& earlier) { return earlier.address == watch.look.bytes.address; });
  if (watcher.trials.size() == most_trials) {
    prove(watcher.trials.front().looks);
    watcher.trials.erase(watcher.trials.begin());
  }
  Trial& trial = watcher.trials.emplace_back(Trial{watch.look.bytes.address, watch.equal_turns != 0});
  for (const Watch& other : watcher.watches | std::views::values) {
    if (other.looked_at > watch.looked_before && (other.equal_turns != 0 || &other == &watch))
      trial.looks.push_back(other.look);
  }
}

void PollRules::prove(std::span<const Look> looks) {
  for (const auto& [core, bytes, site] : looks) {
    watchers_[core].polled.assign(bytes, true);
    polled_from_.assign(bytes, site);
    held_back_.erase(held_back_.lower_bound({core, bytes.address, 0, 0, false}),
                     held_back_.lower_bound({core, bytes.end(), 0, 0, false}));
  }
}

/// A core that need not wait runs the same loop as one that must.
bool PollRules::is_poll(const Look& look) const {
  return meets(watchers_[look.core].polled, look.bytes, true) || meets(polled_from_, look.bytes, look.site);
}

bool PollRules::hold_back(const Reporter& report, const Look& look, bool harmless,
                          const std::function<void(const Reporter&)>& file) {
  const SourceSite site = report.instruction.site;
  const std::tuple key{look.core, look.bytes.address, look.site.line, site.line, harmless};
  if (const auto held = held_back_.find(key); held != held_back_.end()) {
    if (held->second.steps.back() != steps_) held->second.steps.push_back(steps_);
    return true;
  }
  if (held_back_.size() == most_held_back) return false;
  FindingLog aside(report.config, report.core.chip().findings().witness());
  file(report.into(aside));
  if (!aside.all().empty()) held_back_.emplace(key, HeldBack{look, site, aside.all().front(), {steps_}});
  return true;
}

void PollRules::finish(FindingLog& findings) {
  for (const Watcher& watcher : watchers_) {
    for (const Trial& trial : watcher.trials) prove(trial.looks);
  }
  // In the order of execution, and for each instruction only its gravest.
  std::map<std::uint64_t, const HeldBack*> by_step;
  for (const HeldBack& held : held_back_ | std::views::values) {
    const bool is_error = held.finding.severity == Severity::error;
    if (is_poll(held.look) || (!is_error && meets(shared_words_, held.look.bytes, true))) continue;
    for (const std::uint64_t step : held.steps) {
      const HeldBack*& chosen = by_step[step];
      if (chosen == nullptr || held.finding.severity > chosen->finding.severity) chosen = &held;
    }
  }
  for (const HeldBack* held : by_step | std::views::values) {
    if (Finding* filed = findings.add(held->finding.rule, held->site, held->finding.severity))
      *filed = held->finding;
  }
}

}  // namespace vusim
