#include <algorithm>
#include <optional>
#include <vector>

#include "isa/ops/records.h"
#include "model/check/instruction_rules.h"

namespace vusim {
namespace {

/// What an operation allows between its dst and one source.
struct Allowance {
  bool in_place = false;  ///< a repeat may write exactly the bytes that it reads
  bool any_within_repeat = false;
  bool feedback = false;  ///< a later repeat may read what an earlier one wrote
};

struct Clash {
  std::uint64_t address;
  std::uint64_t repeat;
  bool feedback;
};

/// Whether dst starts no later than the source, and moves on no faster.
bool trails(const Instruction& instruction, const Operand& source) {
  const Operand& dst = instruction.dst;
  return dst.address <= source.address && dst.repeat_stride <= source.repeat_stride &&
         dst.block_stride * bits_of(instruction.dst_type) <= source.block_stride * bits_of(instruction.type);
}

/// Whether a repeat has fetched all that it needs of the source before a result can land there. The vendor
/// documents none of these, but its library of tile operations relies on each.
bool is_fetched_first(const Step& step, Role source) {
  const Instruction& instruction = step.instruction;
  const Operand& read = instruction.operand(source);
  switch (step.operation.family()) {
    case Family::broadcast:
    case Family::compare: return true;
    case Family::gather: return source == Role::aux && read.address == instruction.dst.address;
    case Family::elementwise:
      return read.block_stride == 0 || (read.block_stride > 1 && trails(instruction, read));
    default: return false;
  }
}

Allowance documented_allowance(const Step& step, Role source) {
  const Instruction& instruction = step.instruction;
  const Family family = step.operation.family();
  const bool narrows = bits_of(instruction.dst_type) < bits_of(instruction.type);
  const bool shrinks = narrows || is_reduction(family) || family == Family::compare ||
                       family == Family::gather_mask || instruction.op == Opcode::vextract;
  if (shrinks && source != Role::aux) {
    return {.in_place = true,
            .any_within_repeat = instruction.dst.address <= instruction.operand(source).address};
  }
  // Production kernels load halves into the upper part of the floats that they become.
  if (instruction.op == Opcode::vconv && bits_of(instruction.dst_type) > bits_of(instruction.type)) {
    return {
        .in_place = true,
        .any_within_repeat = step.footprints[Role::dst].hull().end() <= step.footprints[source].hull().end()};
  }
  if (family == Family::list_transpose || (family == Family::sort && instruction.aux.present()))
    return {.in_place = true, .any_within_repeat = true};
  if (family == Family::transpose || family == Family::sort) return {.in_place = true};
  const bool accumulates =
      step.operation.accumulates && source == Role::src1 && instruction.type != ElementType::s16 &&
      (step.footprints[Role::dst].row_stride == 0 || step.footprints[source].row_stride == 0);
  const bool lane_for_lane = family == Family::elementwise || family == Family::vector_copy ||
                             family == Family::copy || (family == Family::select && source != Role::aux);
  return {.in_place = lane_for_lane, .feedback = accumulates};
}

Allowance allowance_of(const Reporter& report, Role source) {
  Allowance allowed = documented_allowance(report.step, source);
  if (report.core.chip().runs_kernel() && is_fetched_first(report.step, source))
    allowed.in_place = allowed.any_within_repeat = true;
  return allowed;
}

bool repeats_lie_apart(const Footprint& footprint) {
  return footprint.rows == 1 || footprint.row_stride >= footprint.row_extent(footprint.body);
}

/// An empty set with room for both.
ByteSet set_for(const Footprint& one, const Footprint& other) {
  return {{0, std::max(one.hull().end(), other.hull().end())}, false};
}

std::optional<Clash> find_any_meeting(const Footprint& dst, const Footprint& source) {
  ByteSet written = set_for(dst, source);
  dst.for_each_run([&](Run run) { written.assign(run, true); });
  const std::optional<std::uint64_t> shared = written.first(Reach::of(source));
  return shared ? std::optional(Clash{*shared, 0, false}) : std::nullopt;
}

/// A row's bytes as sorted runs with no two adjacent, so that equal sets compare equal.
void collect_row(const Step& step, Role role, std::uint64_t repeat, std::vector<Run>& runs) {
  const Footprint& footprint = step.footprints[role];
  runs.clear();
  if (!footprint.listed.empty()) list_blocks(step.instruction, step.lanes, role, repeat, runs);
  if (repeat < footprint.rows)
    footprint.for_each_piece(repeat, [&](Run run, std::uint64_t) { runs.push_back(run); });
  std::ranges::sort(runs, {}, &Run::address);
  std::size_t kept = 0;
  for (const Run run : runs) {
    if (kept != 0 && run.address <= runs[kept - 1].end()) {
      runs[kept - 1].size = std::max(runs[kept - 1].end(), run.end()) - runs[kept - 1].address;
    } else {
      runs[kept++] = run;
    }
  }
  runs.resize(kept);
}

std::optional<std::uint64_t> first_shared(const std::vector<Run>& one, const std::vector<Run>& other) {
  for (auto a = one.begin(), b = other.begin(); a != one.end() && b != other.end();
       a->end() <= b->end() ? ++a : ++b) {
    if (a->meets(*b)) return std::max(a->address, b->address);
  }
  return std::nullopt;
}

std::optional<Clash> find_clash_by_repeat(const Step& step, Role role, Allowance allowed) {
  const Footprint& dst = step.footprints[Role::dst];
  const Footprint& source = step.footprints[role];
  const std::uint64_t repeats =
      source.listed.empty() ? std::max(dst.rows, source.rows) : step.instruction.repeat;
  ByteSet written = set_for(dst, source);
  std::vector<Run> writes;
  std::vector<Run> reads;
  for (std::uint64_t repeat = 0; repeat < repeats; ++repeat) {
    collect_row(step, Role::dst, repeat, writes);
    collect_row(step, role, repeat, reads);
    for (const Run run : reads) {
      if (const auto address = allowed.feedback ? std::nullopt : written.first(run))
        return Clash{*address, repeat, true};
    }
    if (!allowed.any_within_repeat && writes != reads) {
      if (const auto address = first_shared(writes, reads)) return Clash{*address, repeat, false};
    }
    for (const Run run : writes) written.assign(run, true);
  }
  return std::nullopt;
}

/// Production kernels swap neighbours in place. A block is taken to be read before it is written.
bool shuffles_within_blocks(const Step& step) {
  bool within = true;
  const Run* lane = step.picked.data();
  const Footprint& dst = step.footprints[Role::dst];
  for (std::uint64_t repeat = 0; repeat < dst.rows; ++repeat) {
    dst.for_each_piece(repeat, [&](Run piece, std::uint64_t) {
      for (std::uint64_t at = piece.address; at < piece.end(); at += lane++->size)
        within &= at / block_bytes == lane->address / block_bytes;
    });
  }
  return within && repeats_lie_apart(dst);
}

std::optional<Clash> find_clash(const Step& step, Role role, Allowance allowed) {
  const Footprint& dst = step.footprints[Role::dst];
  const Footprint& source = step.footprints[role];
  if (!allowed.in_place) return find_any_meeting(dst, source);
  if (dst.same_walk(source) && (allowed.feedback || repeats_lie_apart(dst))) return std::nullopt;
  // A copy has no repeats to order its bursts.
  if (step.operation.family() == Family::copy) return find_any_meeting(dst, source);
  if (step.operation.family() == Family::gather_mask) {
    // What is packed cannot get ahead of a source that only moves on.
    const bool moves_on = source.rows == 1 || (source.block_stride != 0 && repeats_lie_apart(source));
    return allowed.any_within_repeat && moves_on ? std::nullopt : find_any_meeting(dst, source);
  }
  return find_clash_by_repeat(step, role, allowed);
}

}  // namespace

std::optional<Report> find_overlap(const Reporter& report, Role source) {
  const Step& step = report.step;
  const Allowance allowed = allowance_of(report, source);
  // A full reduction has read its source and its work buffer by the time it stores its one result.
  const std::optional<Clash> clash =
      step.operation.family() == Family::library ? std::nullopt : find_clash(step, source, allowed);
  if (!clash) return std::nullopt;
  const bool is_kernels_gather =
      step.operation.family() == Family::gather && report.core.chip().runs_kernel();
  if (is_kernels_gather && source == Role::src0 && shuffles_within_blocks(step)) return std::nullopt;
  const std::string_view fault = clash->feedback    ? "which an earlier repeat has written"
                                 : allowed.in_place ? "which dst writes; the two must coincide or lie apart"
                                                    : "which dst writes; this operation cannot work in place";
  const Report finding = report(Rule::operand_overlap, "read of {:#x}, {}", clash->address, fault);
  finding.operand(Role::dst).operand(source).touching(source, {clash->address, 1});
  if (clash->feedback) finding.place(clash->repeat, std::nullopt);
  return finding;
}

}  // namespace vusim
