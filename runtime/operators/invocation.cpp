#include "runtime/operators/invocation.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kernels/operator.h"
#include "runtime/operators/build_cache.h"
#include "runtime/operators/data_types.h"

namespace vusim::user {
namespace {

using kernels::Refusal;

ops::OpAICoreConfig config_for(const ArchTraits& arch, host::Registered& op) {
  op.configs.merge(op.definition->ai_core.configs);
  for (const auto& [soc, config] : op.configs) {
    for (const std::string_view chip : arch.chips) {
      if (!chip.empty() && soc.starts_with(chip)) return config;
    }
  }
  return {};
}

/// The first of the arch's chips that the operator is registered for, or else the one that the presets
/// describe.
std::string chip_for(const ArchTraits& arch, const host::Registered& op) {
  const auto& chips = arch.chips;
  for (const std::string_view chip : chips) {
    if (!chip.empty() && op.configs.contains(std::string(chip))) return std::string(chip);
  }
  return std::string(chips.front());
}

/// The inputs, then the outputs.
std::vector<ops::OpParamDef> rows_of(const host::Parameters& general, const host::Parameters& on_this_chip) {
  std::vector<ops::OpParamDef> rows;
  for (const auto side : {&host::Parameters::inputs, &host::Parameters::outputs}) {
    for (const ops::OpParamDef& row : general.*side) {
      const auto special = std::ranges::find(on_this_chip.*side, row.name, &ops::OpParamDef::name);
      rows.push_back(special != (on_this_chip.*side).end() ? *special : row);
    }
  }
  return rows;
}

std::string name_of(ge::DataType number) {
  const DataType* type = find_data_type(number);
  return type != nullptr ? std::string(vusim::name_of(type->element)) : host::facts_of(number).name;
}

}  // namespace

/// A nested struct may be held twice.
std::string tiling_structs(const host::Registry& registry, const std::string& type, std::uint64_t key) {
  const auto& classes = *registry.tiling_classes;
  std::string text;
  std::set<std::string> declared;
  for (const auto& [registered, structs] : classes) {
    if (registered != type && !registered.starts_with(type + "_") && !registered.ends_with("Op")) continue;
    for (const auto& [name, members] : structs) {
      if (declared.insert(name).second) text += fmt::format("struct alignas(8) {} {{ {}}};\n", name, members);
    }
  }
  for (const std::string& registered : {fmt::format("{}_{}", type, key), type}) {
    const auto found = classes.find(registered);
    if (found != classes.end())
      return text + fmt::format("using RegisteredTilingData = {};\n", found->second.back().name);
  }
  return text;
}

Invocation::Invocation(const host::Registry& registry, const std::string& type, const host::Machine& machine,
                       host::Node& node)
    : registry_(registry),
      node_(node),
      op_(registry.operators->at(type)),
      config_(config_for(machine.traits(), op_)),
      table_(rows_of(*op_.definition, config_)),
      plan_{.type = type,
            .chip = chip_for(machine.traits(), op_),
            .entry = config_.settings.try_emplace("opInterface.value", type).first->second,
            .entry_file = config_.settings["opFile.value"]} {
  node.type = type;
  node.platform.machine = *registry.machine = host::ambient_machine = machine;
}

std::vector<const ops::OpAttrDef*> Invocation::attrs() const {
  std::vector<const ops::OpAttrDef*> all;
  for (const auto* some : {&op_.definition->attrs, &op_.private_attrs}) {
    for (const ops::OpAttrDef& attr : *some) all.push_back(&attr);
  }
  return all;
}

void Invocation::add_row(std::vector<std::string> names) {
  const std::size_t row = plan_.slots.size();
  host::Tensors& side = side_of(row);
  side.anchors.push_back({side.present.size(), names.size()});
  side.present.resize(side.present.size() + names.size());
  plan_.slots.push_back(
      {rows()[row].name, is_input(row), rows()[row].option == ops::DYNAMIC, std::move(names)});
}

gert::Tensor& Invocation::tensor(std::size_t row, std::size_t instance) {
  return side_of(row).present[side_of(row).anchors[place_of(row)].first + instance];
}

void Invocation::leave_out(std::size_t row) {
  plan_.slots[row].tensors.clear();
  node_.outputs.leave_out(place_of(row));
}

host::Attribute& Invocation::add_attribute(const ops::OpAttrDef& attr) {
  host::Attribute& attribute = node_.attrs.attributes.emplace_back(attr);
  if (!attr.has_value && attr.depth == 0) attribute.values.append(std::uint64_t{0});
  return attribute;
}

void Invocation::require_type(std::size_t row, ge::DataType type, const std::string& name) {
  if (table_.choose(row, type)) return;
  std::vector<std::string> choices;
  std::ranges::transform(table_.choices(row), std::back_inserter(choices), name_of);
  throw Refusal(fmt::format("{} does not support {} for {} here; its definition allows {}", node_.type,
                            name_of(type), name, fmt::join(choices, ", ")));
}

template <class Context>
bool Invocation::infer(ge::graphStatus (*inference)(Context*), const char* what) {
  Context context(node_);
  if (inference != nullptr && inference(&context) != ge::GRAPH_SUCCESS)
    throw Refusal(fmt::format("{} inference failed", what));
  return inference != nullptr;
}

bool Invocation::infer_types() { return infer(op_.function(&host::Functions::infer_type), "type"); }
bool Invocation::infer_shapes() { return infer(op_.function(&host::Functions::infer_shape), "shape"); }

void Invocation::describe_slots() {
  for (std::size_t row = 0; row < plan_.slots.size(); ++row) {
    const gert::Tensor* first = side_of(row).at(place_of(row), 0);
    const std::vector<ge::DataType> choices = table_.choices(row);
    plan_.slots[row].data_type = first != nullptr  ? first->GetDataType()
                                 : choices.empty() ? ge::DT_FLOAT
                                                   : choices.front();
    plan_.slots[row].format = table_.format(row);
  }
}

std::optional<long double> Invocation::initial_value(std::size_t row) const {
  const std::vector<ops::ScalarVar>& values = rows()[row].initial;
  return values.empty() ? std::nullopt
                        : std::optional(values[std::min(table_.column(), values.size() - 1)].value);
}

void Invocation::tile() {
  const host::Tensors& outputs = node_.outputs;
  bool has_work =
      outputs.present.size() == outputs.vacant.size() || op_.definition->ai_core.launches_when_empty;
  for (std::size_t index = 0; index < outputs.present.size(); ++index)
    has_work = has_work || (!outputs.vacant.contains(index) && outputs.present[index].GetShapeSize() != 0);
  if (!has_work) return;

  if (const auto parse = op_.function(&host::Functions::parse)) {
    node_.compile_info = op_.functions.new_compile_info();
    gert::TilingParseContext context(node_);
    if (parse(&context) != ge::GRAPH_SUCCESS) throw Refusal("TilingParse failed");
  }
  const auto tiling = op_.function(&host::Functions::tiling);
  if (tiling == nullptr) throw Refusal(node_.type + " registers no tiling function for this arch");
  gert::TilingContext context(node_);
  if (tiling(&context) != ge::GRAPH_SUCCESS) throw Refusal("tiling failed");
  if (node_.blocks == 0) throw Refusal("tiling set no block count, or 0");
  if (node_.tiling_key == ~0ULL)
    throw Refusal("tiling chose template arguments that the kernel does not declare");

  plan_.blocks = node_.blocks;
  plan_.tiling_key = node_.tiling_key;
  plan_.workspace_bytes = node_.workspaces[0];
  const auto* bytes = static_cast<const std::byte*>(node_.tiling.GetData());
  plan_.tiling.assign(bytes, bytes + std::min(node_.tiling.GetDataSize(), node_.tiling.GetCapacity()));
  plan_.tiling_structs = tiling_structs(registry_, node_.type, plan_.tiling_key);
}

host::Registry load_host(const std::filesystem::path& library, const UserKernel& kernel) {
  host::Registry registry{};
  // Lazily, since a function that is never called may name what only the vendor's libraries have.
  reinterpret_cast<void (*)(host::Registry*)>(load(library, "vusim_registry", RTLD_LAZY, kernel))(&registry);
  return registry;
}

}  // namespace vusim::user
