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
    // Read before dst is written, which with the overlap rule off may be the same bytes.
    const LaneMask first_bits = bits(Plane::values, 0);
    const LaneMask first_undefined = bits(Plane::shadow, 0);
    on_both_planes(step_, !by_register_ || registers_.compare_mask_undefined == 0,
                   [&](Plane plane) { pass(plane); });
    if (by_register_) return;

    LaneMask loaded = 0;
    if (mode_ == select_mode::same_bits) {
      for_each_lane_run(lane_groups(step_.lanes.of(0), 8), [&](unsigned first, unsigned end) {
        loaded |= first_lanes(8 * end) & ~first_lanes(8 * first);
      });
    }
    registers_.compare_mask = first_bits;
    registers_.compare_mask_undefined = first_undefined | ~loaded;
  }

 private:
  LaneMask compare_mask(Plane plane) const {
    return plane == Plane::values ? registers_.compare_mask : registers_.compare_mask_undefined;
  }

  LaneMask bits(Plane plane, std::uint64_t repeat) const {
    if (mode_ == select_mode::same_bits && by_register_) return compare_mask(plane);
    return load_as<LaneMask>(
        Rows(step_, selector_role_, plane).read(mode_ == select_mode::same_bits ? 0 : repeat));
  }

  void pass(Plane plane) const {
    LaneOperation operation = operation_;
    if (by_register_) {
      operation.scalar = static_cast<std::uint64_t>(compare_mask(plane));
    } else if (plane == Plane::shadow) {
      operation.scalar = 0;
    }
    Rows dst(step_, Role::dst, plane);
    Rows a(step_, Role::src0, plane);
    Rows b(step_, Role::src1, plane);
    Staging result;
    for (std::uint64_t repeat = 0; repeat < step_.lanes.repeats; ++repeat) {
      const LaneMask chosen = bits(Plane::values, repeat);
      function_(operation, {result.data(), a.read(repeat),
                            mode_ == select_mode::tensor_scalar ? nullptr : b.read(repeat),
                            step_.lanes.per_repeat, reinterpret_cast<const std::byte*>(&chosen)});
      for (LaneMask unknown = plane == Plane::shadow ? bits(plane, repeat) & step_.lanes.of(repeat) : 0;
           unknown != 0; unknown &= unknown - 1) {
        store_element(operation.type, result.data(), lowest_lane(unknown), ~0ULL);
      }
      dst.write(repeat, result.data());
    }
  }

  const Step& step_;
  Registers& registers_;
  bool by_register_;
  std::int64_t mode_;
  Role selector_role_;
  LaneOperation operation_;
  LaneFunction function_;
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
