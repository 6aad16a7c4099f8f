#include <algorithm>
#include <vector>

#include "isa/addressing/addressing.h"
#include "model/check/instruction_rules.h"
#include "model/check/stray_lanes.h"
#include "model/check/undefined_rules.h"
#include "model/exec/indirect.h"

namespace vusim {
namespace {

constexpr std::uint64_t top_of_memory = 1ULL << 63;

Run from(std::uint64_t address) { return {address, top_of_memory - address}; }

bool check_alignment(const Reporter& report, Role role) {
  const Operand& operand = report.instruction.operand(role);
  const std::uint64_t address = operand.address;
  const std::uint64_t alignment = report.step.plan.alignments[static_cast<unsigned>(role)];
  return is_aligned(operand, alignment) ||
         report(Rule::operand_align, "{} at {:#x}, which is {} bytes past a multiple of {}",
                access_name(role), address, address % alignment, alignment)
             .operand(role)
             .tolerated();
}

bool check_capacity(const Reporter& report, Role role) {
  const Operand& operand = report.instruction.operand(role);
  const std::uint64_t capacity = report.config.ub_size_bytes;
  if (!in_ub(operand.position) || operand.tensor_end <= capacity) return true;
  // A kernel's buffer may pass the end, as long as nothing goes there.
  const Run touched = report.step.reach(role).hull;
  const bool is_harmless =
      report.core.chip().runs_kernel() && (touched.size == 0 || touched.end() <= capacity);
  if (is_harmless && report.instruction.op != Opcode::init_buffer) return true;
  return report
      .at_most(is_harmless ? Severity::note : Severity::error, Rule::buffer_capacity,
               "a tensor that needs the UB up to byte {}, but it has {} bytes", operand.tensor_end, capacity)
      .operand(role)
      .bytes(operand.tensor_end, capacity)
      .tolerated();
}

Report report_overrun(const Reporter& report, Rule rule, Role role, std::string_view owner) {
  const Operand& operand = report.instruction.operand(role);
  const std::uint64_t needed = report.step.reach(role).hull.size;
  const std::uint64_t room = room_of(operand);
  const auto offset = static_cast<std::int64_t>(operand.address - operand.tensor_begin);
  if (offset < 0) {
    return report(rule, "{} that needs {} bytes, starting {} bytes before its {}", access_name(role), needed,
                  -offset, owner)
        .operand(role)
        .bytes(needed, 0);
  }
  return report(rule, "{} that needs {} bytes, but its {} has {} from there", access_name(role), needed,
                owner, room)
      .operand(role)
      .bytes(needed, room)
      .touching(role, from(operand.tensor_end));
}

bool check_bounds_of(const Reporter& report, Role role) {
  const Operand& operand = report.instruction.operand(role);
  // A kernel may ask a buffer for fewer bytes than a block, but the rest of the block is there for padding.
  const bool pads = report.instruction.op == Opcode::copy_pad && report.core.chip().runs_kernel();
  const std::uint64_t room = pads ? round_up(room_of(operand), block_bytes) : room_of(operand);
  return !in_ub(operand.position) || report.step.reach(role).hull.size <= room ||
         report_overrun(report, Rule::operand_bounds, role, "tensor").tolerated();
}

std::uint64_t padding_of(const Reporter& report, const Operand& operand) {
  const std::span<const Buffer> buffers = report.core.chip().buffers();
  return operand.buffer < buffers.size() ? buffers[operand.buffer].padding : 0;
}

bool report_use_of_padding(const Reporter& report, Role role) {
  const Operand& operand = report.instruction.operand(role);
  const std::uint64_t end = operand.tensor_end - padding_of(report, operand);
  return report
      .at_most(role == Role::dst ? Severity::warning : Severity::error,
               role == Role::dst ? Rule::gm_bounds : Rule::gm_overread,
               "{} that ends {} bytes past its allocation, in the padding that the allocator adds",
               access_name(role), report.step.reach(role).hull.end() - end)
      .operand(role)
      .tolerated();
}

template <class Check>
bool check_each_operand(const Reporter& report, Check check) {
  return std::ranges::all_of(
      roles, [&](Role role) { return !report.instruction.operand(role).present() || check(report, role); });
}

/// Names the lane, or for a block gather the block's first lane, that the nth listed run belongs to.
const Report& at_listed(const Report& finding, const Step& step, std::uint64_t nth) {
  if (step.operation.family() == Family::bilinear)
    return finding.place(nth / blocks_per_repeat / step.instruction.vector.terms,
                         nth % blocks_per_repeat * 16);
  const unsigned spacing = step.footprints[Role::aux].lanes_per_item;
  const std::uint64_t per_repeat = lane_count(step.lanes.body) / spacing;
  LaneMask lanes = lane_groups(step.lanes.of(nth / per_repeat), spacing);
  for (std::uint64_t skipped = 0; skipped < nth % per_repeat; ++skipped) lanes &= lanes - 1;
  return finding.place(nth / per_repeat, lowest_lane(lanes) * spacing);
}

bool check_offsets(const Reporter& report, Role role) {
  const Operand& table = report.instruction.operand(role);
  const std::span<const Run> runs = report.step.footprints[role].listed;
  const std::uint64_t base = report.instruction.vector.base;
  const bool may_leave_tensor = may_stray(report);
  const std::uint64_t room =
      may_leave_tensor ? report.config.ub_size_bytes - std::min(table.address, report.config.ub_size_bytes)
                       : room_of(table);
  for (std::size_t nth = 0; nth < runs.size(); ++nth) {
    const Run run = runs[nth];
    const std::uint64_t offset = run.address - table.address - base;
    if (base % run.size != 0)
      return report(Rule::gather_index, "the base {} is not a multiple of {}", base, run.size).fatal();
    const bool misaligned = offset % run.size != 0;
    const bool outside = run.end() - table.address > room;
    if ((misaligned || outside) && blame_undefined_offset(report)) return false;
    if (misaligned) {
      return at_listed(report(Rule::gather_index, "the offset {} is not a multiple of {}", offset, run.size)
                           .operand(Role::aux),
                       report.step, nth)
          .fatal();
    }
    if (outside) {
      const Report finding =
          report(Rule::gather_index, "the offset {} makes a {} that needs {} bytes, but {} has {} from there",
                 offset, access_name(role), run.end() - table.address,
                 may_leave_tensor ? "the UB" : "its tensor", room);
      return at_listed(finding.operand(role).bytes(run.end() - table.address, room), report.step, nth)
          .fatal();
    }
  }
  return true;
}

bool check_distinct_offsets(const Reporter& report) {
  const Footprint& written = report.step.footprints[Role::dst];
  std::vector<bool> taken(written.extent());
  for (std::size_t nth = 0; nth < written.listed.size(); ++nth) {
    const std::uint64_t offset = written.listed[nth].address - written.base;
    if (taken[offset]) {
      return at_listed(
                 report(Rule::gather_index, "two lanes are scattered to byte {}", offset).operand(Role::aux),
                 report.step, nth)
          .tolerated();
    }
    taken[offset] = true;
  }
  return true;
}

bool check_selector_address(const Reporter& report) {
  const Run selector = report.step.footprints[Role::aux].hull();
  if (selector.address % block_bytes != 0 &&
      !report(Rule::operand_align, "CMPMASK puts the selector at {:#x}, which is not a multiple of 32",
              selector.address)
           .tolerated()) {
    return false;
  }
  return report.core.ub().holds(selector) ||
         report(Rule::operand_bounds, "CMPMASK puts a selector of {} bytes at {:#x}, outside the UB",
                selector.size, selector.address)
             .fatal();
}

bool check_scale_table(const Reporter& report) {
  const Run table = report.step.footprints[Role::aux].hull();
  return report.core.ub().holds(table) ||
         report(Rule::operand_bounds, "DEQSCALE puts a table of {} bytes at {:#x}, outside the UB",
                table.size, table.address)
             .fatal();
}

bool check_listed(const Reporter& report) {
  switch (report.step.operation.family()) {
    case Family::gather_mask: return check_bounds_of(report, Role::dst);
    case Family::dequantise: return check_bounds_of(report, Role::dst) && check_scale_table(report);
    case Family::list_transpose:
    case Family::merge: return check_bounds_of(report, Role::src0) && check_bounds_of(report, Role::dst);
    case Family::select: return check_selector_address(report);
    case Family::scatter: return check_offsets(report, Role::dst) && check_distinct_offsets(report);
    default: return check_offsets(report, Role::src0);
  }
}

}  // namespace

bool check_scope(const Reporter& report) {
  const Instruction& instruction = report.instruction;
  const Family family = report.step.operation.family();
  const bool is_copy = family == Family::copy || family == Family::copy_pad;
  const bool reaches_gm = is_copy || family == Family::scalar_access;
  for (const Role role : roles) {
    const Position position = instruction.operand(role).position;
    if (position == Position::none || in_ub(position) || (position == Position::gm && reaches_gm)) continue;
    return report(Rule::operand_scope, "{} is in {}, but {} works in the UB{}", name_of(role),
                  name_of(position), report.step.operation.mnemonic, reaches_gm ? " and GM" : "")
        .operand(role)
        .fatal();
  }
  const bool from_ub = in_ub(instruction.src0.position);
  const bool within_one_memory = is_copy && from_ub == in_ub(instruction.dst.position);
  if (within_one_memory && (!from_ub || family == Family::copy_pad)) {
    return report(Rule::operand_scope, "{0} has no path from {1} to {1}", report.step.operation.mnemonic,
                  from_ub ? "UB" : "GM")
        .fatal();
  }
  return true;
}

bool report_misplaced_operands(const Reporter& report) {
  return check_each_operand(report, check_alignment) && check_each_operand(report, check_capacity) &&
         check_each_operand(report, check_bounds_of);
}

bool check_gm_bounds(const Reporter& report, Role role) {
  const Operand& operand = report.instruction.operand(role);
  const std::uint64_t needed = report.step.reach(role).hull.size;
  const std::uint64_t room = room_of(operand);
  const std::uint64_t padding = padding_of(report, operand);
  if (needed <= room) return needed == 0 || room - needed >= padding || report_use_of_padding(report, role);
  if (operand.buffer == no_buffer && operand.tensor_begin == operand.tensor_end) {
    return report(Rule::gm_bounds, "{} of {} bytes that starts in no GM allocation", access_name(role),
                  needed)
        .operand(role)
        .bytes(needed, 0)
        .fatal();
  }
  if (role == Role::src0 && padding == 0 && room != 0 && needed - room < block_bytes) {
    return report_overrun(report, Rule::gm_overread, role, "allocation")
        .note("the extra bytes are undefined")
        .tolerated();
  }
  return report_overrun(report, Rule::gm_bounds, role,
                        padding == 0 ? "allocation" : "allocation, with its padding,")
      .fatal();
}

bool check_indirect(const Reporter& report) {
  // Only now is it known how far a kernel goes into its buffers.
  return check_listed(report) &&
         (!report.core.chip().runs_kernel() || check_each_operand(report, check_capacity));
}

bool check_new_buffer(const Reporter& report) {
  return check_scope(report) && check_capacity(report, Role::dst);
}

}  // namespace vusim
