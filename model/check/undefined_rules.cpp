#include "model/check/undefined_rules.h"

#include <fmt/format.h>

#include <algorithm>

#include "isa/addressing/addressing.h"
#include "isa/types/number.h"
#include "model/exec/execute.h"
#include "model/findings/names.h"

namespace vusim {
namespace {

using Kind = Origin::Kind;

std::string name_and_place(const Chip& chip, BufferId buffer) {
  const SourceSite site = chip.buffers()[buffer].site;
  return fmt::format("'{}'{}", name_in_source(chip, buffer),
                     site.line == 0 ? "" : fmt::format(" (from {})", place_of(site)));
}

Origin made_by(const Instruction& instruction, Kind kind, BufferId buffer = no_buffer) {
  return {kind, instruction.op, buffer, instruction.site};
}

Origin origin_at(const Step& step, Role role, std::uint64_t address) {
  const Origin* carried = step.memory(role).origins().at(address);
  return carried != nullptr
             ? *carried
             : made_by(step.instruction, Kind::never_written, step.instruction.operand(role).buffer);
}

std::optional<std::uint64_t> first_undefined(const Step& step, Role role) {
  return step.touches(role) ? step.memory(role).definedness().undefined().first(step.reach(role))
                            : std::nullopt;
}

std::optional<Origin> first_origin(const Step& step) {
  for (const Role role : {Role::src0, Role::src1, Role::aux}) {
    if (const auto address = first_undefined(step, role)) return origin_at(step, role, *address);
  }
  return std::nullopt;
}

/// Only the bits of active lanes count in a pattern's last byte.
std::optional<std::uint64_t> first_undefined_pattern_byte(const Step& step) {
  const Footprint& pattern = step.footprints[Role::aux];
  for (std::uint64_t row = 0; row < pattern.rows; ++row) {
    const Run bytes{pattern.address_of(row, 0), pattern.row(row).bytes};
    const std::optional<std::uint64_t> found = step.memory(Role::aux).definedness().first_undefined(bytes);
    if (!found) continue;
    std::byte shadow{};
    step.memory(Role::aux).definedness().read_shadow({*found, 1}, &shadow);
    const std::uint64_t lanes =
        step.lanes.long_row != 0 ? step.lanes.long_row : lanes_end(step.lanes.of(row));
    if ((std::to_integer<std::uint64_t>(shadow) &
         low_bits(std::min<std::uint64_t>(lanes - 8 * (*found - bytes.address), 8))) != 0)
      return found;
  }
  return std::nullopt;
}

Report report_undefined(const Reporter& report, Role role, std::uint64_t address, std::string_view how) {
  const Report finding = report(Rule::uninit_read, "read of an undefined byte at {:#x}, {}", address, how);
  if (finding.is_first())
    finding.operand(role)
        .touching(role, {address, 1})
        .note("{}", describe(origin_at(report.step, role, address), report.core.chip()));
  return finding;
}

bool is_atomic(const Reporter& report) {
  return report.step.pipe == Pipe::mte3 && report.step.touches(Role::dst) && report.core.registers().atomic;
}

/// A padded copy reads whole blocks, but stores only each burst's own bytes.
std::optional<std::uint64_t> first_undefined_in_bursts(const Step& step) {
  const Bursts bursts = bursts_of(step.instruction);
  for (std::uint64_t burst = 0; burst < bursts.count; ++burst) {
    const Run bytes{step.footprints[Role::src0].address_of(burst, 0), bursts.bytes};
    if (const auto first = step.memory(Role::src0).definedness().first_undefined(bytes)) return first;
  }
  return std::nullopt;
}

/// The first undefined byte of an atomic copy's operand. A kernel that rounds such a copy up to a block
/// spoils sums that it may never use, so there the source's undefined tail, and its part of the target, are
/// let off.
std::optional<std::uint64_t> undefined_addend(const Reporter& report, Role role) {
  const Step& step = report.step;
  const std::optional<std::uint64_t> first = first_undefined(step, role);
  if (first && role == Role::src0 && report.instruction.op == Opcode::copy_pad)
    return first_undefined_in_bursts(step);
  if (!first || report.instruction.op != Opcode::copy || !report.core.chip().runs_kernel()) return first;
  const std::uint64_t tail = step.reach(role).hull.end() - *first;
  const Run source_tail{step.reach(Role::src0).hull.end() - tail, tail};
  const bool rounds_up =
      tail < block_bytes && !step.memory(Role::src0).definedness().undefined().first_missing(source_tail);
  return rounds_up ? std::nullopt : first;
}

/// A kernel that copies a count of elements takes the tail for copied too. What stands there instead is
/// stale, unless it is the same.
void undefine_dropped_tail(const Reporter& report) {
  const Instruction& copy = report.instruction;
  const Run left_behind = dropped_tail(copy, Role::src0);
  const Run tail = dropped_tail(copy, Role::dst);
  const Run lost{tail.address, std::min(tail.size, left_behind.size)};
  if (lost.size == 0) return;
  const auto holder_of = [&](const Operand& side, Run bytes) {
    Memory* memory =
        side.position == Position::gm ? report.core.chip().gm().find(side.address) : &report.core.ub();
    return memory != nullptr && memory->holds(bytes) ? memory : nullptr;
  };
  Memory* const target = holder_of(copy.dst, tail);
  const Memory* const source = holder_of(copy.src0, left_behind);
  if (target == nullptr || source == nullptr) return;
  const bool is_update = copy.dst.position == Position::gm && report.core.registers().atomic;
  const bool is_there =
      !is_update && target->definedness().all_defined(lost) &&
      std::equal(target->at(lost.address), target->at(lost.end()), source->at(left_behind.address));
  if (is_there) return;
  target->definedness().undefine(lost);
  target->origins().assign(lost, made_by(copy, Kind::dropped_tail));
}

}  // namespace

Run dropped_tail(const Instruction& instruction, Role role) {
  if (instruction.op != Opcode::copy || instruction.mask.form != MaskForm::count) return {};
  const Operand& side = instruction.operand(role);
  const std::uint64_t begin = side.address + bursts_of(instruction).bytes;
  const std::uint64_t end =
      std::min(side.address + bytes_of(instruction.type, instruction.mask.value), side.tensor_end);
  return {begin, end - std::min(begin, end)};
}

std::string describe(const Origin& origin, const Chip& chip) {
  const std::string by = fmt::format("{} at {}", operation(origin.op).mnemonic, place_of(origin.site));
  const bool named = origin.buffer < chip.buffers().size();
  const std::string buffer = named                        ? name_and_place(chip, origin.buffer)
                             : origin.buffer == no_buffer ? "the UB"
                                                          : "a buffer of an earlier launch";
  switch (origin.kind) {
    case Kind::never_written:
      return fmt::format("origin: bytes of {} that nothing had written when {} read them", buffer, by);
    case Kind::pad_filler: return fmt::format("origin: the filler with which {} completed a block", by);
    case Kind::unset_pad_value: return fmt::format("origin: the padding of {}, with no pad value set", by);
    case Kind::overread: return fmt::format("origin: bytes that {} read past the end of {}", by, buffer);
    case Kind::scratch: return fmt::format("origin: the scratch area, which {} overwrote", by);
    case Kind::dropped_tail:
      return fmt::format("origin: the tail that {} dropped, as it is not a whole block", by);
    case Kind::unset_deq_scale: return fmt::format("origin: {}, with DEQSCALE never set", by);
    case Kind::temporary:
      return fmt::format("origin: bytes of {} that {} at {} took as its temporary", buffer, origin.call,
                         place_of(origin.site));
    case Kind::reused_source:
      return fmt::format("origin: bytes of {}, a source that {} at {} was allowed to overwrite", buffer,
                         origin.call, place_of(origin.site));
    case Kind::unspecified_result:
      return fmt::format("origin: the padding of a row that {} at {} wrote", origin.call,
                         place_of(origin.site));
    case Kind::compare_mask: break;
  }
  return fmt::format("origin: bits of CMPMASK that held nothing when {} read them", by);
}

void UndefinedRules::follow_new_buffer(const Reporter& report) {
  const Operand& buffer = report.instruction.dst;
  if (!report.instruction.queue.keeps_bytes)
    report.core.ub().origins().erase({buffer.address, buffer.tensor_end - buffer.address});
}

void UndefinedRules::trace(const Reporter& report) {
  const Step& step = report.step;
  const Instruction& instruction = step.instruction;
  if (is_atomic(report) || !step.inputs_defined) check_decisions(report);

  // Origins are gathered before any is stored, since dst may be a source.
  trace_registers(report);
  if (!step.inputs_defined && step.touches(Role::dst)) trace_inputs(step);
  if (step.pipe == Pipe::mte2 && step.touches(Role::dst)) trace_filler(report);
  if (step.plan.uses_scratch) {
    report.core.ub().origins().assign({report.config.scratch_begin(), MachineConfig::scratch_bytes},
                                      made_by(instruction, Kind::scratch));
  }
  for (const auto& [bytes, origin] : tainted_) step.memory(Role::dst).origins().assign(bytes, origin);
  tainted_.clear();
  if (instruction.op == Opcode::copy && report.core.chip().runs_kernel()) undefine_dropped_tail(report);
}

void UndefinedRules::check_decisions(const Reporter& report) const {
  const Step& step = report.step;
  const auto decides = [&](Role role, std::optional<std::uint64_t> address, std::string_view how) {
    if (address) report_undefined(report, role, *address, how);
    return address.has_value();
  };
  switch (step.operation.family()) {
    case Family::scalar_access:
      decides(Role::src0, first_undefined(step, Role::src0), "by the scalar unit");
      break;
    case Family::gather:
    case Family::gather_block:
    case Family::bilinear:
    case Family::scatter: decides(Role::aux, first_undefined(step, Role::aux), "as an offset"); break;
    case Family::gather_mask: decides(Role::aux, first_undefined_pattern_byte(step), "as a pattern"); break;
    default:
      if (is_atomic(report) &&
          !decides(Role::src0, undefined_addend(report, Role::src0), "to accumulate it")) {
        decides(Role::dst, undefined_addend(report, Role::dst),
                "to accumulate into it; atomics do not clear their target");
      }
  }
}

void UndefinedRules::check_result_register(const Reporter& report) const {
  const Registers& registers = report.core.registers();
  const Opcode op = report.instruction.op;
  const ResultRegister& result = op == Opcode::get_acc_val    ? registers.accumulator
                                 : op == Opcode::get_vms4_sr  ? registers.merged_counts
                                 : op == Opcode::get_rsvd_cnt ? registers.kept_count
                                                              : registers.max_min_count;
  if (result.defined) return;
  const bool computed = in_result_registers_ && op != Opcode::get_rsvd_cnt;
  report(Rule::uninit_read, "read of an undefined register by the scalar unit")
      .note("{}", computed ? describe(*in_result_registers_, report.core.chip())
                           : "origin: no instruction has left a result there");
}

void UndefinedRules::taint(Run bytes, const Origin& origin) {
  if (!tainted_.empty() && tainted_.back().bytes.end() == bytes.address && tainted_.back().origin == origin) {
    tainted_.back().bytes.size += bytes.size;
  } else {
    tainted_.push_back({bytes, origin});
  }
}

void UndefinedRules::trace_inputs(const Step& step) {
  const Footprint& dst = step.footprints[Role::dst];
  // Later sources win where several are undefined, and the data is more telling than a selector.
  for (const Role role : {Role::aux, Role::src1, Role::src0}) {
    const std::optional<std::uint64_t> first = first_undefined(step, role);
    if (!first) continue;
    if (step.footprints[role].rows == dst.rows && dst.rows != 0 &&
        step.operation.family() != Family::gather_mask) {
      for (std::uint64_t row = 0; row < dst.rows; ++row) trace_row(step, role, row);
    } else {
      dst.for_each_run([&](Run run) { taint(run, origin_at(step, role, *first)); });
    }
  }
}

/// Where lanes map to lanes, each undefined stretch taints just its own results; elsewhere the whole
/// repeat's.
void UndefinedRules::trace_row(const Step& step, Role role, std::uint64_t row) {
  const Instruction& instruction = step.instruction;
  const Family family = step.operation.family();
  const bool is_copy = family == Family::copy || family == Family::copy_pad;
  const bool by_lane = is_copy || family == Family::elementwise || family == Family::vector_copy ||
                       family == Family::compare || family == Family::select;
  const std::uint64_t source_bits = step.footprints[role].lanes_per_item == 8 ? 1 : bits_of(instruction.type);
  const std::uint64_t result_bits = family == Family::compare ? 1 : bits_of(instruction.dst_type);
  const std::uint64_t shift = is_copy ? bursts_of(instruction).left_pad : 0;
  const Footprint& dst = step.footprints[Role::dst];

  const auto taint_results = [&](Run part, std::uint64_t offset, const Origin& origin) {
    const std::uint64_t begin = shift + offset * 8 / source_bits * result_bits / 8;
    const std::uint64_t end =
        shift + (round_up((offset + part.size) * 8, source_bits) / source_bits * result_bits + 7) / 8;
    const Run results = by_lane ? Run{begin, end - begin} : Run{0, dst.row(row).bytes};
    dst.for_each_piece(row, [&](Run piece, std::uint64_t at) {
      if (!results.meets({at, piece.size})) return;
      const Run shared = results.within({at, piece.size});
      taint({piece.address + shared.address - at, shared.size}, origin);
    });
  };
  const Memory& source = step.memory(role);
  step.footprints[role].for_each_piece(row, [&](Run piece, std::uint64_t offset) {
    source.definedness().undefined().for_each_stretch(piece, [&](Run stretch) {
      taint_results(stretch, offset + stretch.address - piece.address,
                    made_by(instruction, Kind::never_written, instruction.operand(role).buffer));
      source.origins().any_of(stretch, [&](Run part, const Origin& origin) {
        taint_results(part, offset + part.address - piece.address, origin);
        return false;
      });
    });
  });
}

void UndefinedRules::trace_registers(const Reporter& report) {
  using enum Opcode;
  const Step& step = report.step;
  const Instruction& instruction = step.instruction;
  const Registers& registers = report.core.registers();
  const auto taint_all = [&](const Origin& origin) {
    step.footprints[Role::dst].for_each_run([&](Run run) { taint(run, origin); });
  };
  const auto from_inputs = [&] { return step.inputs_defined ? std::nullopt : first_origin(step); };
  switch (instruction.op) {
    case vconv:
      if (instruction.type != ElementType::s32 || instruction.dst_type != ElementType::f16) break;
      [[fallthrough]];
    case vadddeqrelu:
    case vconv_deqs162b8:
      if (!registers.deq_scale) taint_all(made_by(instruction, Kind::unset_deq_scale));
      break;
    case vsel_cmpmask:
    case get_cmpmask:
      if (registers.compare_mask_undefined != 0)
        taint_all(in_compare_mask_.value_or(made_by(instruction, Kind::compare_mask)));
      break;
    case vcmp:
    case vsel:
    case set_cmpmask: in_compare_mask_ = from_inputs(); break;
    case vcadd_acc:
    case vmrgsort4:
    case vcmax:
    case vcmin: in_result_registers_ = step.inputs_defined ? in_result_registers_ : from_inputs(); break;
    default: break;
  }
}

void UndefinedRules::trace_filler(const Reporter& report) {
  const Instruction& instruction = report.instruction;
  const Footprint& dst = report.step.footprints[Role::dst];
  const Footprint& source = report.step.footprints[Role::src0];
  const Bursts bursts = bursts_of(instruction);
  const bool asked = instruction.transfer.left != 0 || instruction.transfer.right != 0;
  if (dst.body.bytes != bursts.bytes &&
      !(asked && (instruction.transfer.has_pad_value || report.core.registers().pad_value))) {
    const Origin origin = made_by(instruction, asked ? Kind::unset_pad_value : Kind::pad_filler);
    for (std::uint64_t row = 0; row < dst.rows; ++row) {
      const std::uint64_t data_end = bursts.left_pad + bursts.bytes;
      taint({dst.address_of(row, 0), bursts.left_pad}, origin);
      taint({dst.address_of(row, data_end), dst.body.bytes - data_end}, origin);
    }
  }
  if (source.hull().end() <= instruction.src0.tensor_end) return;
  for (std::uint64_t row = 0; row < source.rows; ++row) {
    if (source.address_of(row, bursts.bytes) <= instruction.src0.tensor_end) continue;
    const std::uint64_t extra =
        std::min(source.address_of(row, bursts.bytes) - instruction.src0.tensor_end, bursts.bytes);
    taint({dst.address_of(row, bursts.left_pad + bursts.bytes - extra), extra},
          made_by(instruction, Kind::overread, instruction.src0.buffer));
  }
}

bool blame_undefined_offset(const Reporter& report) {
  const std::optional<std::uint64_t> address = first_undefined(report.step, Role::aux);
  return address && !report_undefined(report, Role::aux, *address, "as an offset").tolerated();
}

void check_output(Chip& chip, BufferId buffer) {
  const Buffer& output = chip.buffers()[buffer];
  const Memory& gm = *chip.memory_of(buffer);
  const Run bytes{output.address, output.size};
  const std::optional<std::uint64_t> first = gm.definedness().first_undefined(bytes);
  Finding* finding = first ? chip.findings().add(Rule::uninit_read, output.site) : nullptr;
  if (finding == nullptr) return;
  finding->message = fmt::format("{} of the {} bytes of '{}' are undefined at the end, from element {}",
                                 gm.definedness().count_undefined(bytes), output.size, output.name,
                                 (*first - output.address) * 8 / bits_of(output.type));
  const Origin* origin = gm.origins().at(*first);
  finding->notes.push_back(origin != nullptr ? describe(*origin, chip)
                                             : "origin: nothing wrote that element");
}

}  // namespace vusim
