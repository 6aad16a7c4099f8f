#include "model/check/cache_rules.h"

#include <algorithm>
#include <utility>

#include "isa/types/number.h"
#include "model/check/history/unchanged_bytes.h"

namespace vusim {
namespace {

constexpr std::uint64_t line_bytes = CacheRules::line_bytes;

std::uint64_t bytes_in_line(std::uint64_t line, Run run) {
  return run.byte_mask({line * line_bytes, line_bytes});
}

void explain(const Report& finding, Role role, unsigned core, SourceSite other, std::string_view remedy) {
  finding.operand(role)
      .note("the other store is at {}, by core {}", place_of(other), core)
      .note("{}", remedy);
}

constexpr std::string_view write_it_back =
    "write the line back after that store, with DataCacheCleanAndInvalid (dcci)";
constexpr std::string_view keep_lines_apart = "give each core whole lines, or store with a copy";

void report_dirty_bytes(const Reporter& report, Role role, unsigned core, SourceSite store) {
  explain(
      report.harmful(Rule::cache_stale, "{} of GM bytes whose scalar store may still be in its core's cache",
                     access_name(role)),
      role, core, store, write_it_back);
}

void report_shared_line(const Reporter& report, unsigned core, SourceSite store, bool can_lose_data) {
  constexpr std::string_view fault =
      "write of GM in a 64-byte cache line that another core has dirtied, so one's store may be lost";
  explain(
      can_lose_data ? report.harmful(Rule::cache_stale, "{}", fault) : report(Rule::cache_stale, "{}", fault),
      Role::dst, core, store, keep_lines_apart);
}

bool uses_cache(const Reporter& report) {
  return report.step.pipe == Pipe::s && !report.instruction.cache.bypass;
}

}  // namespace

void CacheRules::Copy::store(std::uint64_t bytes, std::uint64_t number, SourceSite site) {
  dirty |= bytes;
  stored |= bytes;
  if (number < stored_at) return;
  stored_at = number;
  dirtied_by = site;
}

void CacheRules::Copy::outdate(const Reporter& store, std::uint64_t bytes) {
  outdated |= bytes;
  outdated_by = store.instruction.site;
  outdated_by_core = store.core.index();
}

void CacheRules::follow(const Reporter& report, const PipeOrder& order) {
  if (report.instruction.op == Opcode::dcci) return clean(report);
  const bool writes = report.instruction.dst.position == Position::gm;
  if (uses_cache(report)) return writes ? write_scalar(report, order) : read_scalar(report);
  if (lines_.empty() || !report.step.touches(writes ? Role::dst : Role::src0)) return;
  writes ? write_past_cache(report, order) : read_past_cache(report);
}

void CacheRules::follow_contested_read(const Reporter& report) {
  const std::uint64_t line = report.instruction.src0.address / line_bytes;
  if (uses_cache(report)) load(report.core.index(), line, lines_[line]).outdated = 0;
}

void CacheRules::follow_sighting(unsigned core, Run bytes, std::uint64_t number, bool core_has_ended) {
  for_each_copy({bytes}, [&](Copy& cached, std::uint64_t) {
    if (cached.core != core) return;
    if (core_has_ended) cached.dirty = 0;
    if (cached.stored_at <= number) cached.cleaned_at = cached.stored_at;
  });
}

void CacheRules::follow_end(unsigned core) {
  for (const std::uint64_t line : std::exchange(cached_lines_[core], {})) {
    Copies& copies = lines_[line];
    const auto own = std::ranges::find(copies, core, &Copy::core);
    if (own != copies.end() && own->stored == 0) copies.erase(own);
  }
}

std::optional<Run> CacheRules::line_about_to_be_dirtied(const Reporter& report) const {
  if (!uses_cache(report) || !report.core.chip().runs_kernel()) return std::nullopt;
  const std::uint64_t line = report.instruction.dst.address / line_bytes;
  const auto is_own_dirt = [&](const Copy& cached) {
    return cached.core == report.core.index() && cached.dirty != 0;
  };
  const Copies* const copies = lines_.find(line);
  if (copies != nullptr && std::ranges::any_of(*copies, is_own_dirt)) return std::nullopt;
  return Run{line * line_bytes, line_bytes};
}

void CacheRules::report_copy_in_line(const Reporter& report, unsigned core, SourceSite copy) {
  explain(report.harmful(Rule::cache_stale,
                         "write of GM in a 64-byte cache line that another core stores to, and whose "
                         "write-back may undo that"),
          Role::dst, core, copy, keep_lines_apart);
}

bool CacheRules::enter(unsigned core, std::uint64_t address, bool writes) {
  Copies& copies = lines_[address / line_bytes];
  const auto is_harmless = [&](const Copy& cached) {
    if (cached.core == core) return !cached.loaded || cached.outdated == 0;
    return !writes && cached.dirty == 0;
  };
  if (!std::ranges::all_of(copies, is_harmless)) return false;
  load(core, address / line_bytes, copies);
  return true;
}

void CacheRules::follow_lent_stores(unsigned core, Run bytes, std::uint64_t number, SourceSite site) {
  const std::uint64_t line = bytes.address / line_bytes;
  load(core, line, lines_[line]).store(bytes_in_line(line, bytes), number, site);
}

CacheRules::Copy& CacheRules::load(unsigned core, std::uint64_t line, Copies& copies) {
  const auto found = std::ranges::find(copies, core, &Copy::core);
  Copy& own = found != copies.end() ? *found : copies.emplace_back(Copy{core});
  if (!own.loaded) {
    own.loaded = true;
    own.outdated = 0;
    cached_lines_[core].push_back(line);
  }
  return own;
}

void CacheRules::read_scalar(const Reporter& report) {
  const Run element = report.step.reach(Role::src0).hull;
  const std::uint64_t line = element.address / line_bytes;
  const std::uint64_t bytes = bytes_in_line(line, element);
  Copies& copies = lines_[line];
  const Copy& own = load(report.core.index(), line, copies);

  // A kernel gets the right value unless these very bytes have changed.
  if ((own.outdated & (report.core.chip().runs_kernel() ? bytes : ~0ULL)) != 0) {
    report.harmful(Rule::cache_stale, "read of a GM line that has changed since this core's cache loaded it")
        .operand(Role::src0)
        .note("it was changed at {}", place_of(own.outdated_by))
        .note("drop the line before this read, with DataCacheCleanAndInvalid (dcci)");
    return;
  }
  for (const Copy& other : copies) {
    if (&other != &own && (other.dirty & bytes) != 0)
      return report_dirty_bytes(report, Role::src0, other.core, other.dirtied_by);
  }
}

void CacheRules::write_scalar(const Reporter& report, const PipeOrder& order) {
  const Run element = report.step.reach(Role::dst).hull;
  const std::uint64_t line = element.address / line_bytes;
  const std::uint64_t bytes = bytes_in_line(line, element);
  Copies& copies = lines_[line];
  Copy& own = load(report.core.index(), line, copies);

  const Copy* rival = nullptr;
  for (Copy& other : copies) {
    if (&other == &own) continue;
    other.outdate(report, bytes);
    if (rival == nullptr && other.may_be_written_back_later(order)) rival = &other;
  }
  own.outdated &= ~bytes;
  if (rival != nullptr) {
    const bool repeats_its_store = (rival->stored & bytes) == bytes && leaves_unchanged(report.step, element);
    report_shared_line(report, rival->core, rival->dirtied_by, !repeats_its_store);
  } else if (own.outdated != 0 && own.outdated_by_core != own.core && report.core.chip().runs_kernel()) {
    report_copy_in_line(report, own.outdated_by_core, own.outdated_by);
  }
  own.store(bytes, report.step.number, report.instruction.site);
}

/// Calls `visit(copy, its bytes among them)`.
template <class Visit>
void CacheRules::for_each_copy(const Reach& bytes, Visit visit) {
  if (!lines_.may_have_any(bytes.hull.address / line_bytes, bytes.hull.end() / line_bytes)) return;
  bytes.for_each_run([&](Run run) {
    if (run.size == 0) return;
    lines_.for_each(run.address / line_bytes, (run.end() - 1) / line_bytes,
                    [&](std::uint64_t line, Copies& copies) {
                      for (Copy& cached : copies) visit(cached, bytes_in_line(line, run));
                    });
  });
}

void CacheRules::read_past_cache(const Reporter& report) {
  const Copy* dirty = nullptr;
  for_each_copy(report.step.reach(Role::src0), [&](const Copy& cached, std::uint64_t bytes) {
    if ((cached.dirty & bytes) != 0) dirty = &cached;
  });
  if (dirty != nullptr) report_dirty_bytes(report, Role::src0, dirty->core, dirty->dirtied_by);
}

void CacheRules::write_past_cache(const Reporter& report, const PipeOrder& order) {
  const unsigned core = report.core.index();
  const Copy* rival = nullptr;
  for_each_copy(report.step.reach(Role::dst), [&](Copy& cached, std::uint64_t bytes) {
    cached.outdate(report, bytes);
    if (cached.core == core ? (cached.dirty & bytes) != 0 : cached.may_be_written_back_later(order))
      rival = &cached;
  });
  if (rival == nullptr || !report.core.chip().runs_kernel()) return;
  if (rival->core == core) return report_dirty_bytes(report, Role::dst, core, rival->dirtied_by);
  report_shared_line(report, rival->core, rival->dirtied_by, true);
}

void CacheRules::clean(const Reporter& report) {
  const unsigned core = report.core.index();
  const auto clean_line = [&](std::uint64_t line) {
    for (Copy& cached : lines_[line]) {
      if (cached.core != core) continue;
      cached.loaded = false;
      if (std::exchange(cached.dirty, 0) != 0) cached.cleaned_at = report.step.number;
    }
  };
  const Instruction& instruction = report.instruction;
  if (instruction.cache.whole) {
    std::ranges::for_each(std::exchange(cached_lines_[core], {}), clean_line);
  } else if (instruction.dst.position == Position::gm) {
    clean_line(instruction.dst.address / line_bytes);
  }
}

}  // namespace vusim
