// Select, and the transfers to and from CMPMASK that go with it.
#include "isa/number.h"
#include "model/exec/execute.h"
#include "model/exec/lane_operation.h"
#include "model/exec/plane.h"
#include "model/exec/scalar_math.h"

namespace vusim {
namespace {

class Selection {
 public:
  Selection(Core& core, const Step& step)
      : step_(step),
        registers_(core.registers()),
        by_register_(step.instruction.op == Opcode::vsel_cmpmask),
        mode_(step.instruction.argument),
        selector_role_(by_register_ && mode_ == select_mode::tensor_scalar ? Role::src1 : Role::aux),
        operation_(lane_operation(core, step.instruction)),
        function_(find_lane_function(operation_)) {}

  void run() {
    bool with_shadow = false;
    on_both_planes(step_, !by_register_ || registers_.compare_mask_undefined == 0, [&](Plane plane) {
      plane == Plane::shadow ? void(with_shadow = true) : select_all(with_shadow);
    });
    if (by_register_) return;

    LaneMask loaded = 0;
    if (mode_ == select_mode::same_bits) {
      for_each_lane_run(lane_groups(step_.lanes.of(0), 8), [&](unsigned first, unsigned end) {
        loaded |= first_lanes(8 * end) & ~first_lanes(8 * first);
      });
    }
    registers_.compare_mask = chosen_;
    registers_.compare_mask_undefined = unknown_ | ~loaded;
  }

 private:
  struct Operands {
    Operands(const Step& step, Plane on)
        : plane(on), dst(step, Role::dst, on), a(step, Role::src0, on), b(step, Role::src1, on) {}

    Plane plane;
    Rows dst;
    Rows a;
    Rows b;
  };

  LaneMask compare_mask(Plane plane) const {
    return plane == Plane::values ? registers_.compare_mask : registers_.compare_mask_undefined;
  }

  LaneMask bits(Plane plane, std::uint64_t repeat) const {
    if (mode_ == select_mode::same_bits && by_register_) return compare_mask(plane);
    return load_as<LaneMask>(Rows(step_, selector_role_, plane).read(repeat));
  }

  /// The shadow follows the selector's values, so the two planes go repeat by repeat together.
  void select_all(bool with_shadow) {
    Operands shadow(step_, Plane::shadow);
    Operands values(step_, Plane::values);
    for (std::uint64_t repeat = 0; repeat < step_.lanes.repeats; ++repeat) {
      if (repeat == 0 || mode_ != select_mode::same_bits) {
        chosen_ = bits(Plane::values, repeat);
        unknown_ = with_shadow ? bits(Plane::shadow, repeat) : 0;
      }
      if (with_shadow) select(shadow, repeat);
      select(values, repeat);
    }
  }

  void select(Operands& rows, std::uint64_t repeat) const {
    const bool on_shadow = rows.plane == Plane::shadow;
    LaneOperation operation = operation_;
    if (by_register_ || on_shadow)
      operation.scalar = by_register_ ? static_cast<std::uint64_t>(compare_mask(rows.plane)) : 0;
    Staging result;
    const std::byte* b = mode_ == select_mode::tensor_scalar ? nullptr : rows.b.read(repeat);
    function_(operation, {result.data(), rows.a.read(repeat), b, step_.lanes.per_repeat,
                          reinterpret_cast<const std::byte*>(&chosen_)});
    for (LaneMask rest = on_shadow ? unknown_ & step_.lanes.of(repeat) : 0; rest != 0; rest &= rest - 1) {
      store_element(operation.type, result.data(), lowest_lane(rest), ~0ULL);
    }
    rows.dst.write(repeat, result.data());
  }

  const Step& step_;
  Registers& registers_;
  bool by_register_;
  std::int64_t mode_;
  Role selector_role_;
  LaneOperation operation_;
  LaneFunction function_;
  LaneMask chosen_ = 0;
  LaneMask unknown_ = 0;
};

}  // namespace

void execute_select(Core& core, const Step& step) {
  if (step.lanes.repeats != 0) Selection(core, step).run();
}

void execute_compare_mask(Core& core, const Step& step) {
  Registers& registers = core.registers();
  for (const Plane plane : {Plane::shadow, Plane::values}) {
    auto* bytes = reinterpret_cast<std::byte*>(plane == Plane::values ? &registers.compare_mask
                                                                      : &registers.compare_mask_undefined);
    if (step.instruction.op == Opcode::set_cmpmask) {
      read_plane(core.ub(), plane, step.footprints[Role::src0].hull(), bytes);
    } else {
      write_plane(core.ub(), plane, step.footprints[Role::dst].hull(), bytes);
    }
  }
}

}  // namespace vusim
