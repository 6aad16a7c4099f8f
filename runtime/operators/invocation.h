// One call of an operator that a loaded host defines, whether a case makes it or an aclnn function does.
#pragma once

#include <string>
#include <vector>

#include "runtime/include/vusim/host/registry.h"
#include "runtime/operators/host_plan.h"
#include "runtime/operators/type_table.h"

namespace vusim::user {

/// The calls that can fail throw kernels::Refusal.
class Invocation {
 public:
  /// `node` is what the host's functions get to see.
  Invocation(const host::Registry& registry, const std::string& type, const host::Machine& machine,
             host::Node& node);

  /// The inputs, then the outputs.
  const std::vector<ops::OpParamDef>& rows() const { return table_.rows(); }
  std::size_t input_rows() const { return op_.definition->inputs.size(); }
  bool is_input(std::size_t row) const { return row < input_rows(); }
  /// The declared ones, then the private ones.
  std::vector<const ops::OpAttrDef*> attrs() const;
  TypeTable& table() { return table_; }

  /// Gives the next row these tensors.
  void add_row(std::vector<std::string> names);
  gert::Tensor& tensor(std::size_t row, std::size_t instance);
  /// For an optional output, which until now inference could see.
  void leave_out(std::size_t row);
  /// With its default, if it has one.
  host::Attribute& add_attribute(const ops::OpAttrDef& attr);
  /// Narrows the table to the combinations in which the row has that type.
  void require_type(std::size_t row, ge::DataType type, const std::string& name);

  /// These two say whether the operator has such a function.
  bool infer_types();
  bool infer_shapes();

  /// Once every tensor has its type.
  void describe_slots();
  /// What each element of an output starts as, if the definition says.
  std::optional<long double> initial_value(std::size_t row) const;
  /// Leaves the plan with no blocks if there is nothing to compute.
  void tile();

  HostPlan& plan() { return plan_; }

 private:
  host::Tensors& side_of(std::size_t row) { return is_input(row) ? node_.inputs : node_.outputs; }
  std::size_t place_of(std::size_t row) const { return is_input(row) ? row : row - input_rows(); }
  template <class Context>
  bool infer(ge::graphStatus (*inference)(Context*), const char* what);

  const host::Registry& registry_;
  host::Node& node_;
  host::Registered& op_;
  ops::OpAICoreConfig config_;
  TypeTable table_;
  HostPlan plan_;
};

/// The structs of the operator's tiling data, as its kernel for that key needs them declared.
std::string tiling_structs(const host::Registry& registry, const std::string& type, std::uint64_t key);

/// Loads a host that `build_host` made. Throws InputError.
host::Registry load_host(const std::filesystem::path& library, const UserKernel& kernel);

}  // namespace vusim::user
