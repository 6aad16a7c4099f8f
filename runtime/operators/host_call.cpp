#include "runtime/operators/host_call.h"

#include <fmt/format.h>

#include <algorithm>

#include "isa/text/spelling.h"
#include "isa/types/number.h"
#include "kernels/operator.h"
#include "runtime/operators/data_types.h"
#include "runtime/operators/invocation.h"
#include "runtime/operators/source_search.h"

namespace vusim::user {
namespace {

using kernels::Refusal;

std::string choose_operator(const host::Registry& registry, const UserKernel& kernel) {
  std::vector<std::string_view> types;
  for (auto& entry : *registry.operators) {
    if (!entry.second.definition) continue;
    if (same_name(entry.first, kernel.entry)) return entry.first;
    types.push_back(entry.first);
  }
  if (types.empty()) throw InputError(kernel.place, "the host side defines no operator with OP_ADD");
  if (!kernel.entry.empty()) throw InputError(kernel.place, unknown_name("operator", kernel.entry, types));
  if (types.size() > 1)
    throw InputError(kernel.place, fmt::format("choose an 'entry' among {}", fmt::join(types, ", ")));
  return std::string(types.front());
}

gert::ContinuousVector read_list(std::span<const Node> items, host::Attribute::Kind kind) {
  gert::ContinuousVector list;
  for (const Node& item : items) {
    if (kind == host::Attribute::Kind::boolean) {
      list.append(item.boolean());
    } else if (kind == host::Attribute::Kind::real) {
      const std::optional<double> number = parse_double(item.text());
      if (!number) item.fail_expecting("a number");
      list.append(static_cast<float>(*number));
    } else {
      const std::optional<std::uint64_t> bits = parse_element(ElementType::s64, item.text());
      if (!bits || !parse_integer(item.text())) item.fail_expecting("a whole number of 64 bits");
      list.append(*bits);
    }
  }
  return list;
}

void read_attribute(const Node& value, host::Attribute& attribute) {
  if (attribute.kind == host::Attribute::Kind::text) {
    attribute.text = value.text();
  } else if (attribute.depth == 2) {
    attribute.nested = {};
    for (const Node& list : value.items())
      attribute.nested.lists.push_back(read_list(list.items(), attribute.kind));
  } else {
    attribute.values =
        read_list(attribute.depth == 0 ? std::span(&value, 1) : value.one_or_more(), attribute.kind);
  }
}

gert::Shape shape_of(const Dimensions& dimensions) {
  gert::Shape shape;
  for (const std::uint64_t dimension : dimensions) shape.AppendDim(static_cast<std::int64_t>(dimension));
  return shape;
}

class HostCall {
 public:
  HostCall(const host::Registry& registry, const Case& test, const HostRequest& request, host::Node& node)
      : test_(test),
        request_(request),
        node_(node),
        call_(registry, choose_operator(registry, *test.user_kernel),
              {static_cast<NpuArch>(traits_of(test.config.arch).number), test.cores,
               test.config.ub_size_bytes, test.config.l2_size_bytes},
              node) {}

  HostPlan run() {
    name_tensors();
    bind_attributes();
    try {
      if (!request_.only_binds) infer_and_tile();
    } catch (const Refusal& refusal) {
      plan_.refusal = refusal.what();
    }
    return std::move(plan_);
  }

 private:
  /// A tensor of the call.
  struct Bound {
    std::string name;
    std::size_t row;
    std::size_t instance;
    const TensorDeclaration* declared;
    const ExpectedTensor* expected;
    bool left_out = false;  ///< an optional output, which only inference sees
  };

  void infer_and_tile() {
    bind_declared();
    infer_types();
    infer_shapes();
    call_.describe_slots();
    describe_outputs();
    call_.tile();
    if (plan_.workspace_bytes > test_.limits.tensor_bytes)
      fail(test_.limits.refusal(&Limits::tensor_bytes,
                                fmt::format("tiling's workspace of {} bytes", plan_.workspace_bytes)));
  }

  [[noreturn]] void fail(std::string cause) const {
    throw InputError(test_.user_kernel->place, std::move(cause));
  }
  bool is_input(std::size_t row) const { return call_.is_input(row); }
  gert::Tensor& tensor_of(const Bound& bound) { return call_.tensor(bound.row, bound.instance); }

  template <class Items>
  static const auto* find_named(const Items& items, const std::string& name) {
    const auto found = std::ranges::find(items, name, &Items::value_type::name);
    return found != items.end() ? &*found : nullptr;
  }

  std::vector<std::string> instances_of(std::size_t row) const {
    const ops::OpParamDef& parameter = table_.rows()[row];
    const auto is_named = [&](const std::string& name) {
      return find_named(test_.tensors, name) != nullptr ||
             (!is_input(row) && find_named(test_.expect.tensors, name) != nullptr);
    };
    if (is_named(parameter.name)) return {parameter.name};
    if (parameter.option != ops::DYNAMIC)
      return is_input(row) ? std::vector<std::string>{} : std::vector{parameter.name};

    const std::string stem = parameter.name + (is_named(parameter.name + "_0") ? "_" : "");
    std::vector<std::string> names;
    while (is_named(stem + std::to_string(names.size())))
      names.push_back(stem + std::to_string(names.size()));
    if (is_input(row) || !names.empty()) return names;
    const auto list = std::ranges::find(plan_.slots, true, &Slot::dynamic);
    names.resize(list != plan_.slots.end() ? list->tensors.size() : 1);
    for (std::size_t index = 0; index < names.size(); ++index) names[index] = stem + std::to_string(index);
    return names;
  }

  void name_tensors() {
    for (std::size_t row = 0; row < table_.rows().size(); ++row) {
      const ops::OpParamDef& parameter = table_.rows()[row];
      call_.add_row(instances_of(row));
      for (std::size_t instance = 0; const std::string& name : plan_.slots.back().tensors) {
        bound_.push_back(
            {name, row, instance++, find_named(test_.tensors, name), find_named(test_.expect.tensors, name)});
        if (parameter.option == ops::OPTIONAL) leave_out_unless_named(bound_.back());
      }
    }
    for (const TensorDeclaration& tensor : test_.tensors) require_known(tensor.name, tensor.place);
    for (const ExpectedTensor& tensor : test_.expect.tensors) require_known(tensor.name, tensor.place);
    for (std::size_t row = 0; is_input(row); ++row) {
      if (table_.rows()[row].option == ops::REQUIRED && plan_.slots[row].tensors.empty())
        fail(fmt::format("{} needs the tensor '{}'", node_.type, plan_.slots[row].name));
    }
  }

  void leave_out_unless_named(Bound& bound) {
    bound.left_out = bound.declared == nullptr && bound.expected == nullptr &&
                     std::ranges::count(request_.wanted, bound.name) == 0;
    if (bound.left_out) plan_.left_out.push_back(bound.name);
  }

  void require_known(const std::string& name, const FilePlace& place) const {
    if (find_named(bound_, name) != nullptr) return;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    for (std::size_t row = 0; row < plan_.slots.size(); ++row) {
      const Slot& slot = plan_.slots[row];
      (is_input(row) ? inputs : outputs)
          .push_back(slot.dynamic ? fmt::format("{0}0, {0}1 and so on", slot.name) : slot.name);
    }
    throw InputError(place, fmt::format("{} has no tensor '{}'; it takes {}, and gives {}", node_.type, name,
                                        fmt::join(inputs, ", "), fmt::join(outputs, ", ")));
  }

  void bind_attributes() {
    const std::optional<Node>& given = test_.user_kernel->attrs;
    std::vector<std::string_view> names;
    for (const ops::OpAttrDef* attr : call_.attrs()) names.push_back(attr->name);
    if (given && names.empty() && !given->entries().empty()) given->fail(node_.type + " takes no attrs");
    if (given) given->allow_keys(node_.type + " attr", names);
    for (const ops::OpAttrDef* attr : call_.attrs()) {
      host::Attribute& attribute = call_.add_attribute(*attr);
      if (const Node* value = given ? given->find(attr->name) : nullptr) {
        read_attribute(*value, attribute);
      } else if (attr->required && !attr->has_value) {
        fail(fmt::format("{} needs the attr '{}'", node_.type, attr->name));
      }
    }
  }

  void bind_declared() {
    for (const Bound& bound : bound_) {
      if (bound.declared == nullptr) continue;
      if (bound.declared->shape.size() > gert::Shape::kMaxDimNum)
        throw Refusal(fmt::format("{} has more than {} dimensions", bound.name, gert::Shape::kMaxDimNum));
      const ge::DataType type = data_type_of(bound.declared->type).number;
      call_.require_type(bound.row, type, bound.name);
      gert::Tensor& tensor = tensor_of(bound);
      tensor.SetDataType(type);
      tensor.MutableOriginShape() = tensor.MutableStorageShape() = shape_of(bound.declared->shape);
      tensor.contents = bound.declared->contents;
    }
  }

  bool has_open_tensors() const {
    return std::ranges::any_of(
        bound_, [](const Bound& bound) { return bound.declared == nullptr && !bound.left_out; });
  }

  /// The table has the last word, as on the device: much inference is a project template's, and never run
  /// there.
  void infer_types() {
    if (has_open_tensors()) call_.infer_types();
    for (const Bound& bound : bound_) {
      std::vector<ge::DataType> wishes{bound.declared != nullptr ? data_type_of(bound.declared->type).number
                                                                 : tensor_of(bound).GetDataType()};
      if (bound.expected != nullptr && bound.expected->type)
        wishes.push_back(data_type_of(*bound.expected->type).number);
      if (const gert::Tensor* first = node_.inputs.at(0)) wishes.push_back(first->GetDataType());
      std::ranges::copy(table_.choices(bound.row), std::back_inserter(wishes));
      const auto chosen =
          std::ranges::find_if(wishes, [&](ge::DataType type) { return table_.choose(bound.row, type); });
      if (chosen == wishes.end() && bound.left_out) continue;
      if (chosen == wishes.end() || (find_data_type(*chosen) == nullptr && !bound.left_out))
        fail(must_declare(bound, "a type that a tensor can have"));
      tensor_of(bound).SetDataType(*chosen);
    }
    for (const Bound& bound : bound_) tensor_of(bound).SetStorageFormat(table_.format(bound.row));
  }

  void infer_shapes() {
    const bool inferred = has_open_tensors() && call_.infer_shapes();
    for (const Bound& bound : bound_) {
      gert::Shape& shape = tensor_of(bound).MutableOriginShape();
      const Bound* leader = find_named(bound_, table_.rows()[bound.row].shape_follows);
      const bool known = inferred && std::none_of(&shape[0], &shape[0] + shape.GetDimNum(),
                                                  [](std::int64_t dim) { return dim < 0; });
      const bool stated = bound.expected != nullptr && bound.expected->shape;
      if (bound.declared != nullptr) {
        shape = shape_of(bound.declared->shape);
      } else if (!inferred && leader != nullptr) {
        shape = tensor_of(*leader).GetOriginShape();
      } else if (stated && (!known || shape.IsScalar())) {  // inference that sets nothing leaves a scalar
        shape = shape_of(*bound.expected->shape);
      } else if (!known && !bound.left_out) {
        fail(must_declare(bound, "a shape"));
      }
      tensor_of(bound).MutableStorageShape() = shape;
    }
  }

  std::string must_declare(const Bound& bound, const char* what) const {
    return fmt::format("{} does not infer {} for '{}'; declare it under 'tensors'", node_.type, what,
                       bound.name);
  }

  void describe_outputs() {
    std::size_t shape_reports = 0;
    for (const Bound& bound : bound_) {
      if (is_input(bound.row)) continue;
      const ops::OpParamDef& row = table_.rows()[bound.row];
      const std::size_t shape_report = row.shaped_by_kernel ? shape_reports++ : 0;
      if (bound.left_out) {
        call_.leave_out(bound.row);
        continue;
      }
      const gert::Shape& shape = tensor_of(bound).GetOriginShape();
      PlannedOutput& output =
          plan_.outputs.emplace_back(PlannedOutput{bound.name,
                                                   find_data_type(tensor_of(bound).GetDataType())->element,
                                                   {&shape[0], &shape[0] + shape.GetDimNum()},
                                                   {},
                                                   row.shaped_by_kernel,
                                                   shape_report,
                                                   row.option == ops::OPTIONAL});
      if (!is_within_limits(output.shape, bits_of(output.type), test_.limits))
        fail(fmt::format("for '{}', {}", bound.name, why_too_large(output.shape, test_.limits)));
      if (const std::optional<long double> value = call_.initial_value(bound.row)) {
        output.fill = {is_float(output.type) ? round_to_float(output.type, static_cast<double>(*value))
                                             : static_cast<std::uint64_t>(static_cast<int128>(*value))};
      }
    }
  }

  const Case& test_;
  const HostRequest& request_;
  host::Node& node_;
  Invocation call_;
  TypeTable& table_ = call_.table();
  HostPlan& plan_ = call_.plan();
  std::vector<Bound> bound_;
};

}  // namespace

HostPlan call_host(const host::Registry& registry, const Case& test, const HostRequest& request,
                   host::Node& node) {
  return HostCall(registry, test, request, node).run();
}

}  // namespace vusim::user
