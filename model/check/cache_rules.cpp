#include "model/check/cache_rules.h"

#include <algorithm>
#include <utility>

#include "isa/number.h"

namespace vusim {
namespace {

constexpr std::uint64_t line_bytes = CacheRules::line_bytes;

std::uint64_t bytes_in_line(std::uint64_t line, Run run) {
  return run.byte_mask({line * line_bytes, line_bytes});
}

void warn(const Reporter& report, Role role, std::string_view fault, unsigned core, SourceSite other,
          std::string_view remedy) {
  report(Rule::cache_stale, "{} of GM {}", access_name(role), fault)
      .operand(role)
      .note("the other store is at {}:{}, by core {}", other.file, other.line, core)
      .note("{}", remedy);
}

void warn_of_dirty_bytes(const Reporter& report, unsigned core, SourceSite store) {
  warn(report, Role::src0, "bytes whose scalar store may still be in its core's cache", core, store,
       "write the line back after that store, with DataCacheCleanAndInvalid (dcci)");
}

}  // namespace

void CacheRules::follow(const Reporter& report, const PipeOrder& order) {
  if (report.instruction.op == Opcode::dcci) return clean(report);
  const Role role = report.instruction.dst.position == Position::gm ? Role::dst : Role::src0;
  const bool bypasses = report.instruction.flag;
  if (report.step.pipe == Pipe::s && !bypasses) return access_scalar(report, order, role);
  if (!lines_.empty() && report.step.touches(role)) copy(report, role);
}

bool CacheRules::is_fresh(unsigned core, std::uint64_t address) const {
  const auto line = lines_.find(address / line_bytes);
  return line == lines_.end() || std::ranges::all_of(line->second, [&](const Copy& cached) {
           return cached.core == core ? cached.outdated_by.line == 0 : cached.dirty == 0;
         });
}

CacheRules::Copy& CacheRules::load(unsigned core, std::uint64_t line, Copies& copies) {
  const auto found = std::ranges::find(copies, core, &Copy::core);
  Copy& own = found != copies.end() ? *found : copies.emplace_back(Copy{core});
  if (!own.loaded) {
    own.loaded = true;
    own.outdated_by = {};
    cached_lines_[core].push_back(line);
  }
  return own;
}

void CacheRules::access_scalar(const Reporter& report, const PipeOrder& order, Role role) {
  const Run element = report.step.reach(role).hull;
  const std::uint64_t line = element.address / line_bytes;
  const std::uint64_t bytes = bytes_in_line(line, element);
  Copies& copies = lines_[line];
  Copy& own = load(report.core.index(), line, copies);

  if (role == Role::src0 && own.outdated_by.line != 0) {
    report(Rule::cache_stale, "read of a GM line that has changed since this core's cache loaded it")
        .operand(role)
        .note("it was changed at {}:{}", own.outdated_by.file, own.outdated_by.line)
        .note("drop the line before this read, with DataCacheCleanAndInvalid (dcci)");
    return;
  }
  bool warned = false;
  for (Copy& other : copies) {
    if (&other == &own) continue;
    if (role == Role::src0) {
      if ((other.dirty & bytes) != 0) return warn_of_dirty_bytes(report, other.core, other.dirtied_by);
      continue;
    }
    other.outdated_by = report.instruction.site;
    if (warned || (other.dirty == 0 && other.cleaned_at <= order.known_of_core(other.core, Pipe::s)))
      continue;
    warned = true;
    warn(report, role, "in a 64-byte cache line that another core has dirtied, so one's store may be lost",
         other.core, other.dirtied_by, "give each core whole lines, or store with a copy");
  }
  if (role == Role::dst) {
    own.dirty |= bytes;
    own.dirtied_by = report.instruction.site;
  }
}

void CacheRules::copy(const Reporter& report, Role role) {
  const Copy* dirty = nullptr;
  report.step.reach(role).for_each_run([&](Run run) {
    for (auto line = lines_.lower_bound(run.address / line_bytes);
         line != lines_.end() && line->first * line_bytes < run.end(); ++line) {
      for (Copy& cached : line->second) {
        if (role == Role::dst) cached.outdated_by = report.instruction.site;
        if (role == Role::src0 && (cached.dirty & bytes_in_line(line->first, run)) != 0) dirty = &cached;
      }
    }
  });
  if (dirty != nullptr) warn_of_dirty_bytes(report, dirty->core, dirty->dirtied_by);
}

void CacheRules::clean(const Reporter& report) {
  const unsigned core = report.core.index();
  const auto clean_line = [&](std::uint64_t line) {
    const auto found = lines_.find(line);
    if (found == lines_.end()) return;
    for (Copy& cached : found->second) {
      if (cached.core != core) continue;
      cached.loaded = false;
      if (std::exchange(cached.dirty, 0) != 0) cached.cleaned_at = report.step.number;
    }
  };
  const Instruction& instruction = report.instruction;
  if (instruction.flag) {
    std::ranges::for_each(std::exchange(cached_lines_[core], {}), clean_line);
  } else if (instruction.dst.position == Position::gm) {
    clean_line(instruction.dst.address / line_bytes);
  }
}

}  // namespace vusim
