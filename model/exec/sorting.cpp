// Sorts and merges, and the fields of proposals. Records move as they are, defined or not, but an undefined
// score spoils every result whose place it could decide.
#include "model/exec/sorting.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "isa/types/number.h"
#include "model/chip.h"
#include "model/exec/execute.h"
#include "model/exec/plane.h"
#include "model/exec/scalar_math.h"

namespace vusim {
namespace {

constexpr std::byte all_undefined{0xFF};

/// Orders scores as numbers, with a NaN beyond the infinity of its sign. It is never 0.
std::uint64_t rank_at(const Memory& ub, ElementType type, std::uint64_t address) {
  const bool is_half = type == ElementType::f16;
  const std::uint32_t bits =
      is_half ? load_as<std::uint16_t>(ub.at(address)) << 16U : load_as<std::uint32_t>(ub.at(address));
  const std::uint32_t magnitude = bits & 0x7FFFFFFF;
  if (magnitude > (is_half ? 0x7C000000 : 0x7F800000)) return magnitude == bits ? ~0U : 1;
  return magnitude == bits ? 0x80000000 + magnitude : 0x80000000 - magnitude;
}

/// The greatest has the highest rank and, among equals, the lowest place, which is below 256.
constexpr std::uint64_t key_of(std::uint64_t rank, std::uint64_t place) { return rank << 8 | (255 - place); }
constexpr std::uint64_t place_in(std::uint64_t key) { return 255 - key % 256; }

void sort_repeat(const Step& step, RecordFormat format, Plane plane, std::uint64_t repeat) {
  const ElementType type = step.instruction.type;
  const bool builds_records = step.instruction.aux.present();
  const std::uint64_t item_bytes = builds_records ? bytes_of(type) : format.bytes;
  const auto item = [&](Role role, std::uint64_t nth, std::uint64_t bytes) {
    return Run{step.footprints[role].address_of(repeat, nth * bytes), bytes};
  };
  Memory& ub = step.memory(Role::dst);

  bool reliable = true;
  std::array<std::uint64_t, 32> keys;
  const std::span order = std::span(keys).first(format.per_repeat);
  for (std::uint64_t nth = 0; nth < order.size(); ++nth) {
    const Run score{item(Role::src0, nth, item_bytes).address + format.score_offset, bytes_of(type)};
    order[nth] = key_of(rank_at(ub, type, score.address), nth);
    reliable = reliable && (plane == Plane::values || ub.definedness().all_defined(score));
  }
  std::ranges::sort(order, std::greater());

  std::array<std::byte, tile_bytes> sorted{};
  std::byte* record = sorted.data();
  for (const std::uint64_t key : order) {
    const std::uint64_t nth = place_in(key);
    read_plane(ub, plane, item(Role::src0, nth, item_bytes), record);
    if (builds_records)
      read_plane(ub, plane, item(Role::aux, nth, format.bytes / 2), record + format.bytes / 2);
    record += format.bytes;
  }
  if (!reliable) sorted.fill(all_undefined);
  write_plane(ub, plane, item(Role::dst, 0, format.per_repeat * format.bytes), sorted.data());
}

void merge_repeat(Core& core, const Step& step, RecordFormat format, std::uint64_t repeat) {
  const MergeOrder order = merge_order(core, step.instruction, repeat);
  ResultRegister& counts = core.registers().merged_counts;
  counts = {0, !step.instruction.vector.suspend || order.reliable == order.records.size()};
  for (unsigned list = 0; list < most_merged_lists; ++list) counts.value |= order.taken[list] << 16 * list;
  if (order.records.empty()) return;

  std::vector<std::byte> merged(order.records.size() * format.bytes);
  const Run target{step.instruction.dst.address + repeat * merged.size(), merged.size()};
  for (const Plane plane : {Plane::values, Plane::shadow}) {
    if (plane == Plane::shadow && step.inputs_defined) return core.ub().definedness().define(target);
    std::ranges::fill(merged, all_undefined);
    for (std::size_t nth = 0; nth < (plane == Plane::values ? order.records.size() : order.reliable); ++nth)
      read_plane(core.ub(), plane, {order.records[nth], format.bytes}, &merged[nth * format.bytes]);
    write_plane(core.ub(), plane, target, merged.data());
  }
}

/// The two footprints hold the same number of elements, in the same order.
void move_field(const Step& step, Plane plane, std::uint64_t repeat) {
  Memory& ub = step.memory(Role::dst);
  Staging elements;
  std::byte* next = elements.data();
  step.footprints[Role::src0].for_each_piece(repeat, [&](Run piece, std::uint64_t) {
    read_plane(ub, plane, piece, std::exchange(next, next + piece.size));
  });
  next = elements.data();
  step.footprints[Role::dst].for_each_piece(repeat, [&](Run piece, std::uint64_t) {
    write_plane(ub, plane, piece, std::exchange(next, next + piece.size));
  });
}

}  // namespace

MergeOrder merge_order(const Core& core, const Instruction& merge, std::uint64_t repeat) {
  const Arch arch = core.chip().config().arch;
  const RecordFormat format = record_format(arch, merge.type);
  bool reliable = true;
  std::array<Run, most_merged_lists> rests;
  std::array<std::uint64_t, most_merged_lists> heads{};
  const auto look_at = [&](std::uint64_t list) {
    heads[list] = 0;
    if (rests[list].size == 0) return;
    const Run score{rests[list].address + format.score_offset, bytes_of(merge.type)};
    reliable = reliable && core.ub().definedness().all_defined(score);
    heads[list] = key_of(rank_at(core.ub(), merge.type, score.address), list);
  };
  for (unsigned list = 0; list < most_merged_lists; ++list) {
    rests[list] = merge_list(merge, arch, repeat, list);
    look_at(list);
  }

  MergeOrder order;
  order.records.reserve(merged_length(merge));
  for (std::uint64_t left = merged_length(merge); left != 0; --left) {
    const std::uint64_t list = place_in(std::max(std::max(heads[0], heads[1]), std::max(heads[2], heads[3])));
    order.records.push_back(rests[list].address);
    order.reliable += reliable ? 1 : 0;
    ++order.taken[list];
    rests[list] = {rests[list].address + format.bytes, rests[list].size - format.bytes};
    look_at(list);
    if (merge.vector.suspend && rests[list].size == 0) break;
  }
  return order;
}

void execute_sorting(Core& core, const Step& step) {
  const Family family = step.operation.family();
  const RecordFormat format = record_format(core.chip().config().arch, step.instruction.type);
  const auto repeats = static_cast<std::uint64_t>(step.instruction.repeat);
  if (family == Family::merge) {
    for (std::uint64_t repeat = 0; repeat < repeats; ++repeat) merge_repeat(core, step, format, repeat);
    return;
  }
  on_both_planes(step, true, [&](Plane plane) {
    for (std::uint64_t repeat = 0; repeat < repeats; ++repeat)
      family == Family::sort ? sort_repeat(step, format, plane, repeat) : move_field(step, plane, repeat);
  });
}

}  // namespace vusim
