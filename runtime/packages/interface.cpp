#include "runtime/packages/interface.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace vusim::packages {
namespace {

using Kind = host::Attribute::Kind;
using Words = std::vector<std::string>;

std::string_view array_of(bool holds_bools, bool holds_floats) {
  return holds_bools ? "const aclBoolArray*" : holds_floats ? "const aclFloatArray*" : "const aclIntArray*";
}

std::string_view type_of(const ops::OpAttrDef& attr) {
  if (attr.kind == Kind::text) return "char*";
  if (attr.depth != 0) return array_of(attr.kind == Kind::boolean, attr.kind == Kind::real);
  return attr.kind == Kind::boolean ? "bool" : attr.kind == Kind::real ? "double" : "int64_t";
}

std::string_view type_of(const ops::OpParamDef& parameter, bool takes_arrays) {
  using enum ops::OpParamDef::Passing;
  if (parameter.passing == scalar) return "const aclScalar*";
  if (parameter.passing == scalar_list) return "const aclScalarList*";
  if (parameter.passing == values && takes_arrays) {
    const ge::DataType type = parameter.types.empty() ? ge::DT_INT64 : parameter.types.front();
    return array_of(type == ge::DT_BOOL, type == ge::DT_FLOAT);
  }
  return parameter.option == ops::DYNAMIC ? "const aclTensorList*" : "const aclTensor*";
}

/// A phase one: its parameters, and the `Arguments` that it makes of them.
class PhaseOne {
 public:
  PhaseOne(const ops::OpDef& definition, unsigned version, bool takes_arrays) : version_(version) {
    for (const ops::OpParamDef& input : definition.inputs) {
      std::string_view type = type_of(input, takes_arrays);
      if (std::ranges::count(definition.outputs, input.name, &ops::OpParamDef::name) != 0)
        type.remove_prefix(type.find(' ') + 1);
      inputs_.push_back(add(type, input.name + "_in", input.version));
    }
    for (const ops::OpAttrDef& attr : definition.attrs)
      attrs_.push_back(add(type_of(attr), attr.name + "_attr", attr.version));
    for (const ops::OpParamDef& output : definition.outputs) {
      const auto input = std::ranges::find(definition.inputs, output.name, &ops::OpParamDef::name);
      outputs_.push_back(input != definition.inputs.end()
                             ? inputs_[input - definition.inputs.begin()]
                             : add(type_of(output, false), output.name + "_out", output.version));
    }
    parameters_.insert(parameters_.end(), {"uint64_t* workspaceSize", "aclOpExecutor** executor"});
  }

  std::string head(std::string_view name) const {
    return fmt::format("aclnnStatus {}GetWorkspaceSize({})", name, fmt::join(parameters_, ", "));
  }
  std::string body(std::string_view type) const {
    return fmt::format(
        "return vusim::aclnn::plan_generated(\"{}\", {{{{{}}}, {{{}}}, {{{}}}}}, workspaceSize, executor);",
        type, fmt::join(inputs_, ", "), fmt::join(outputs_, ", "), fmt::join(attrs_, ", "));
  }

 private:
  std::string add(std::string_view type, std::string name, unsigned since) {
    if (since > version_) return "nullptr";
    std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    parameters_.push_back(fmt::format("{} {}", type, name));
    return name;
  }

  unsigned version_;
  Words parameters_, inputs_, outputs_, attrs_;
};

Interface interface_of(const std::string& type, const ops::OpDef& definition, const std::string& prefix,
                       unsigned version) {
  const std::string name = version == 0 ? type : fmt::format("{}V{}", type, version);
  Interface made{prefix + name, fmt::format("{}_{}.h", prefix, in_snake_case(name)), "", ""};
  const auto add = [&](const std::string& head, std::string_view body) {
    made.declarations += fmt::format("extern \"C\" ACLNN_API {};\n", head);
    made.definitions += fmt::format("extern \"C\" ACLNN_API {} {{\n  {}\n}}\n", head, body);
  };
  const PhaseOne plain(definition, version, true);
  add(plain.head(made.name), plain.body(type));
  if (std::ranges::count(definition.inputs, ops::OpParamDef::Passing::values, &ops::OpParamDef::passing) !=
      0) {
    const PhaseOne by_tensors(definition, version, false);
    add(by_tensors.head(made.name + "Tensor"), by_tensors.body(type));
  }
  add(fmt::format("aclnnStatus {}(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, "
                  "aclrtStream stream)",
                  made.name),
      "return CommonOpExecutorRun(workspace, workspaceSize, executor, stream);");
  return made;
}

}  // namespace

std::vector<Interface> interfaces_of(const std::string& type, const ops::OpDef& definition) {
  std::set<unsigned> versions{0};
  for (const auto* side : {&definition.inputs, &definition.outputs}) {
    for (const ops::OpParamDef& parameter : *side) versions.insert(parameter.version);
  }
  for (const ops::OpAttrDef& attr : definition.attrs) versions.insert(attr.version);
  std::vector<Interface> all;
  for (const unsigned version : versions) {
    for (const char* prefix : {"aclnn", "aclnnInner"})
      all.push_back(interface_of(type, definition, prefix, version));
  }
  return all;
}

std::string in_snake_case(std::string_view type) {
  const auto is_upper = [&](std::size_t at) {
    return std::isupper(static_cast<unsigned char>(type[at])) != 0;
  };
  std::string name;
  for (std::size_t at = 0; at < type.size(); ++at) {
    const bool starts_word =
        at != 0 && is_upper(at) &&
        (!is_upper(at - 1) ||
         (at + 1 < type.size() && std::islower(static_cast<unsigned char>(type[at + 1])) != 0));
    name += (starts_word ? "_" : "") +
            std::string(1, static_cast<char>(std::tolower(static_cast<unsigned char>(type[at]))));
  }
  return name;
}

}  // namespace vusim::packages
