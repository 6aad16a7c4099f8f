// Phase one for one operator: its arguments are bound to its definition, and it is tiled.
#include <span>

#include "kernels/operator.h"
#include "runtime/aclnn/kernel_task.h"
#include "runtime/aclnn/offered.h"
#include "runtime/aclnn/phase_two.h"
#include "runtime/aclnn/status.h"
#include "runtime/aclnn/view_copy.h"
#include "runtime/include/vusim/opdev/moves.h"
#include "runtime/include/vusim/opdev/package.h"
#include "runtime/operators/invocation.h"
#include "runtime/operators/kernel_library.h"

namespace vusim::aclnn {
namespace {

using Kind = host::Attribute::Kind;
using Tensors = std::vector<const aclTensor*>;

/// Gives the status for any refusal by the operator's host side.
template <class Work>
void or_fail_with(aclnnStatus status, std::string_view type, Work work) {
  try {
    work();
  } catch (const kernels::Refusal& refusal) {
    throw Failure(status, "{}: {}", type, refusal.what());
  }
}

void set_attribute(host::Attribute& attribute, const Argument& given) {
  const auto* const text = std::get_if<std::string>(&given.value);
  const auto* const scalar = std::get_if<const aclScalar*>(&given.value);
  const Argument::Numbers one =
      scalar != nullptr ? Argument::Numbers{(*scalar)->number()} : Argument::Numbers{};
  const auto* const numbers = scalar != nullptr ? &one : std::get_if<Argument::Numbers>(&given.value);
  if (attribute.kind == Kind::text ? text == nullptr : numbers == nullptr)
    throw Failure(ACLNN_ERR_PARAM_INVALID, "the attribute '{}' is given a value of another kind",
                  attribute.name);
  if (text != nullptr) return void(attribute.text = *text);
  attribute.values = {};
  for (const Number number : *numbers) {
    if (attribute.kind == Kind::boolean) attribute.values.append(number.real() != 0);
    if (attribute.kind == Kind::real) attribute.values.append(static_cast<float>(number.real()));
    if (attribute.kind == Kind::integer)
      attribute.values.append(static_cast<std::int64_t>(static_cast<__int128_t>(number.real())));
  }
}

/// What a tiling function sees of a tensor's values: nothing, if a task has yet to compute them.
std::vector<std::byte> contents_of(const aclTensor& tensor) {
  const auto* const first = static_cast<const std::byte*>(tensor.GetData());
  const std::uint64_t size = bytes_spanned(tensor);
  const runtime::Allocation* const allocation = runtime::DeviceLock()->allocations.find(first);
  const bool is_there =
      tensor.GetPlacement() == gert::kOnHost ||
      (allocation != nullptr && size <= allocation->buffer.size - allocation->offset_of(first));
  return is_there ? std::vector(first, first + size) : std::vector<std::byte>();
}

/// A sibling's function may launch built-in operators beside the one that its folder defines.
const host::Registry& host_that_defines(const std::string& type, Offered& offered) {
  const host::Registry& host = offered.host();
  const auto found = host.operators->find(type);
  if (found == host.operators->end() || !found->second.definition)
    refuse_unsupported(fmt::format("the operator {}", type).c_str());
  return host;
}

class Call {
 public:
  Call(aclOpExecutor& executor, std::string_view type, const Arguments& arguments)
      : executor_(executor),
        type_(type),
        arguments_(arguments),
        offered_(Offered::named(type)),
        call_(host_that_defines(type_, offered_), type_, host::ambient_machine, node_) {
    tensors_.resize(call_.rows().size());
    // Scalars come second, since one may take the type of a tensor that follows it.
    for (const bool takes_values : {false, true}) {
      for (std::size_t row = 0; row < tensors_.size(); ++row) take_tensors(row, takes_values);
    }
    const std::vector<const ops::OpAttrDef*> attrs = call_.attrs();
    for (std::size_t nth = 0; nth < attrs.size(); ++nth) {
      host::Attribute& attribute = call_.add_attribute(*attrs[nth]);
      if (nth < arguments.attrs.size() && arguments.attrs[nth].value.index() != 0) {
        set_attribute(attribute, arguments.attrs[nth]);
      } else if (attrs[nth]->required && !attrs[nth]->has_value) {
        throw Failure(ACLNN_ERR_PARAM_NULLPTR, "{}: the attribute '{}' is null", type_, attribute.name);
      }
    }
  }

  void infer_shapes() {
    bind();
    or_fail_with(ACLNN_ERR_INNER_INFERSHAPE_ERROR, type_, [&] {
      if (!call_.infer_shapes()) throw kernels::Refusal("it registers no shape inference");
    });
    for (std::size_t row = call_.input_rows(); row < tensors_.size(); ++row) {
      for (std::size_t nth = 0; nth < tensors_[row].size(); ++nth)
        tensors_[row][nth]->reshape(call_.tensor(row, nth).GetOriginShape());
    }
  }

  void queue() {
    bind();
    choose_kernel_types();
    queue_launch();
  }

  /// A generated call does what a hand-written one does for itself.
  void queue_generated() {
    const std::vector<Tensors> given = tensors_;
    pack();
    bind();
    choose_kernel_types();
    // PyTorch names a format for each rank, which tiling must see as the definition's.
    for_each_tensor([&](std::size_t row, std::size_t nth) {
      call_.tensor(row, nth).SetStorageFormat(call_.table().format(row));
    });
    queue_launch();
    for_each_tensor([&](std::size_t row, std::size_t nth) {
      if (!call_.is_input(row) && tensors_[row][nth] != given[row][nth])
        queue_copy(executor_, *tensors_[row][nth], *given[row][nth]);
    });
  }

 private:
  template <class Visit>
  void for_each_tensor(Visit visit) {
    for (std::size_t row = 0; row < tensors_.size(); ++row) {
      for (std::size_t nth = 0; nth < tensors_[row].size(); ++nth) visit(row, nth);
    }
  }

  std::string name_of(std::size_t row, std::size_t nth) const {
    const ops::OpParamDef& parameter = call_.rows()[row];
    return parameter.option == ops::DYNAMIC ? fmt::format("{}[{}]", parameter.name, nth) : parameter.name;
  }

  void take_tensors(std::size_t row, bool takes_values) {
    const std::vector<Argument>& side = call_.is_input(row) ? arguments_.inputs : arguments_.outputs;
    const std::size_t place = call_.is_input(row) ? row : row - call_.input_rows();
    const Argument given = place < side.size() ? side[place] : Argument();
    const ops::OpParamDef& parameter = call_.rows()[row];
    if (const auto* tensor = std::get_if<const aclTensor*>(&given.value)) {
      tensors_[row] = {*tensor};
    } else if (const auto* list = std::get_if<const aclTensorList*>(&given.value)) {
      tensors_[row].assign((*list)->items.begin(), (*list)->items.end());
    } else if (given.value.index() != 0 && takes_values) {
      tensors_[row] = {executor_.ConvertToTensor(given, type_for_values(row, given))};
    }
    const bool is_missing = given.value.index() == 0 && parameter.option == ops::REQUIRED;
    if (is_missing || std::ranges::count(tensors_[row], nullptr) != 0)
      throw Failure(ACLNN_ERR_PARAM_NULLPTR, "{}: '{}' is null", type_, parameter.name);
  }

  ge::DataType type_for_values(std::size_t row, const Argument& given) {
    const ops::OpParamDef& parameter = call_.rows()[row];
    if (parameter.converts_to) return *parameter.converts_to;
    const auto leader = std::ranges::find(call_.rows(), parameter.converts_like, &ops::OpParamDef::name);
    if (leader != call_.rows().end() && !tensors_[leader - call_.rows().begin()].empty())
      return tensors_[leader - call_.rows().begin()].front()->type;
    if (const auto* scalar = std::get_if<const aclScalar*>(&given.value)) return (*scalar)->type;
    const auto* const list = std::get_if<const aclScalarList*>(&given.value);
    if (list != nullptr && (*list)->Size() != 0) return (**list)[0]->type;
    const std::vector<ge::DataType> choices = call_.table().choices(row);
    return choices.empty() || std::ranges::count(choices, ge::DT_INT64) != 0 ? ge::DT_INT64 : choices.front();
  }

  void pack() {
    const bool packs = std::ranges::any_of(call_.rows(), &ops::OpParamDef::packs_views);
    std::map<const aclTensor*, const aclTensor*> packed;  // an output may be an input too
    for_each_tensor([&](std::size_t row, std::size_t nth) {
      const aclTensor*& tensor = tensors_[row][nth];
      if (op::IsContiguous(tensor) || call_.rows()[row].takes_views) return;
      if (!packs)
        throw Failure(ACLNN_ERR_PARAM_INVALID,
                      "{}: '{}' is not contiguous, and its definition has no AutoContiguous", type_,
                      name_of(row, nth));
      if (!packed.contains(tensor)) packed[tensor] = l0op::Contiguous(tensor, &executor_);
      tensor = packed[tensor];
    });
  }

  void bind() {
    for (std::size_t row = 0; row < tensors_.size(); ++row) {
      const bool is_left_out =
          !call_.is_input(row) && tensors_[row].empty() && call_.rows()[row].option == ops::OPTIONAL;
      std::vector<std::string> names(is_left_out ? 1 : tensors_[row].size());
      for (std::size_t nth = 0; nth < names.size(); ++nth) names[nth] = name_of(row, nth);
      call_.add_row(std::move(names));
      if (is_left_out) call_.leave_out(row);
    }
    for_each_tensor([&](std::size_t row, std::size_t nth) {
      const aclTensor& given = *tensors_[row][nth];
      gert::Tensor& seen = call_.tensor(row, nth);
      const bool goes_by_view = given.is_callers && !op::IsPrivateFormat(given.stored_format);
      seen.MutableOriginShape() = given.is_callers ? given.view : given.original;
      seen.MutableStorageShape() = goes_by_view ? given.view : given.stored;
      seen.SetDataType(given.type);
      seen.SetStorageFormat(given.stored_format);
      seen.contents = [given] { return contents_of(given); };
    });
  }

  void choose_kernel_types() {
    or_fail_with(ACLNN_ERR_PARAM_INVALID, type_, [&] {
      for_each_tensor([&](std::size_t row, std::size_t nth) {
        call_.require_type(row, tensors_[row][nth]->type, name_of(row, nth));
      });
    });
    for_each_tensor([&](std::size_t row, std::size_t nth) {
      call_.table().prefer(row, tensors_[row][nth]->stored_format);
    });
    call_.describe_slots();
  }

  void queue_launch() {
    or_fail_with(ACLNN_ERR_INNER_TILING_ERROR, type_, [&] { call_.tile(); });
    const user::HostPlan& plan = call_.plan();
    if (plan.blocks == 0) return;
    KernelTask task{plan,
                    offered_.kernel_for(plan),
                    offered_.turns_auto_sync_off(plan),
                    {tensors_.size(), std::vector<aclTensor>()},
                    reshaped()};
    if (const std::string refusal = user::why_unselected(plan, task.entry); !refusal.empty())
      throw Failure(ACLNN_ERR_INNER_FIND_KERNEL_ERROR, "{}: {}", type_, refusal);
    for_each_tensor([&](std::size_t row, std::size_t nth) {
      const aclTensor& tensor = task.tensors[row].emplace_back(*tensors_[row][nth]);
      if (const std::optional<long double> value = call_.initial_value(row))
        queue_fill(executor_, tensor, *value);
      note_use(executor_, tensor);
    });
    executor_.workspace_bytes = std::max(executor_.workspace_bytes, plan.workspace_bytes);
    executor_.tasks.emplace_back(std::move(task));
  }

  Tensors reshaped() const {
    Tensors outputs;
    for (std::size_t row = call_.input_rows(); row < tensors_.size(); ++row) {
      const bool is_named =
          std::ranges::count(arguments_.reports, row - call_.input_rows(), &ShapeReport::output) != 0;
      if (is_named || call_.rows()[row].shaped_by_kernel)
        outputs.push_back(tensors_[row].empty() ? nullptr : tensors_[row].front());
    }
    return outputs;
  }

  runtime::DeviceLock device_;
  aclOpExecutor& executor_;
  std::string type_;
  const Arguments& arguments_;
  Offered& offered_;
  host::Node node_;
  user::Invocation call_;
  std::vector<Tensors> tensors_;  // by row
};

aclnnStatus for_layer(void (Call::*work)(), aclOpExecutor* executor, std::string_view type,
                      std::initializer_list<Group> groups) {
  Arguments arguments;
  for (const Group& add_to : groups) add_to(arguments);
  return status_of([&] { (Call(required(executor, "the executor"), type, arguments).*work)(); });
}

}  // namespace

aclnnStatus queue_operator(aclOpExecutor* executor, std::string_view type,
                           std::initializer_list<Group> groups) {
  return for_layer(&Call::queue, executor, type, groups);
}
aclnnStatus infer_shapes(aclOpExecutor* executor, std::string_view type,
                         std::initializer_list<Group> groups) {
  return for_layer(&Call::infer_shapes, executor, type, groups);
}

aclnnStatus plan_generated(std::string_view type, const Arguments& arguments, std::uint64_t* workspace_bytes,
                           aclOpExecutor** executor) {
  return status_of([&] {
    required(executor, "the place for the executor");
    UniqueExecutor made;
    Call(*made, type, arguments).queue_generated();
    required(workspace_bytes, "the place for the workspace's size") = made->GetWorkspaceSize();
    made.ReleaseTo(executor);
  });
}

}  // namespace vusim::aclnn
