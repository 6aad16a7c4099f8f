#pragma once

#include <optional>
#include <vector>

#include "model/check/reporter.h"
#include "model/memory/origin.h"

namespace vusim {

/// uninit-read, on one core. The executors carry undefinedness along; this carries where it came from, and
/// reports it where it decides something.
class UndefinedRules {
 public:
  /// Before the step executes.
  void follow(const Reporter& report) {
    if (!report.step.inputs_defined || uses_more_than_operands(report.step)) trace(report);
  }
  static void follow_new_buffer(const Reporter& report);
  /// For an instruction that hands a register to the scalar unit.
  void check_result_register(const Reporter& report) const;

 private:
  /// Whether defined operands may yet give undefined results: through a register, padding or the scratch
  /// area.
  static bool uses_more_than_operands(const Step& step) {
    const Instruction& instruction = step.instruction;
    const Family family = step.operation.family();
    if (family == Family::elementwise)
      return instruction.type == ElementType::s32 && instruction.dst_type == ElementType::f16;
    return family != Family::scalar_access && !is_reduction(family);
  }

  struct Tainted {
    Run bytes;
    Origin origin;
  };

  void trace(const Reporter& report);
  void check_decisions(const Reporter& report) const;
  void trace_inputs(const Step& step);
  void trace_row(const Step& step, Role role, std::uint64_t row);
  void trace_registers(const Reporter& report);
  void trace_filler(const Reporter& report);
  void taint(Run bytes, const Origin& origin);

  std::vector<Tainted> tainted_;
  std::optional<Origin> in_compare_mask_;
  std::optional<Origin> in_result_registers_;
};

/// For a gather or scatter with an offset that cannot work: says whether that was reported as an error here,
/// because an offset is undefined and its value means nothing.
bool blame_undefined_offset(const Reporter& report);

/// On one side of a copy by count, the bytes past its last whole block. Empty for any other instruction.
Run dropped_tail(const Instruction& instruction, Role role);

/// The line of a report that says where undefined bytes came from.
std::string describe(const Origin& origin, const Chip& chip);

/// uninit-read, for a GM buffer at the end of a run.
void check_output(Chip& chip, BufferId buffer);

}  // namespace vusim
