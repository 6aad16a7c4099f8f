// An operator's definition. What vusim needs of it is kept in public members; the other calls only chain.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "runtime/include/vusim/host/contexts.h"
#include "runtime/include/vusim/host/graph_operator.h"

namespace vusim::host {

struct Functions {
  ge::graphStatus (*infer_shape)(gert::InferShapeContext*) = nullptr;
  ge::graphStatus (*infer_type)(gert::InferDataTypeContext*) = nullptr;
  ge::graphStatus (*tiling)(gert::TilingContext*) = nullptr;
  std::function<ge::graphStatus(gert::TilingParseContext*)> parse{};
  void* (*new_compile_info)() = nullptr;
  // Only tests call these.
  ge::graphStatus (*infer_range)(gert::InferShapeRangeContext*) = nullptr;
  ge::graphStatus (*simplified_key)(gert::TilingContext*, char*) = nullptr;
};

template <class Item>
Item& find_or_add(std::deque<Item>& items, const char* name) {
  for (Item& item : items) {
    if (item.name == name) return item;
  }
  return items.emplace_back(name);
}

}  // namespace vusim::host

#define VUSIM_CHAINS(method)                  \
  template <class... Arguments>               \
  auto& method(const Arguments&... /*any*/) { \
    return *this;                             \
  }

namespace ops {

enum Option : std::uint8_t { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FollowType : std::uint8_t { ALL, DTYPE, FORMAT, SHAPE };
enum class DependScope : std::uint8_t { ALL, TILING };
enum class FormatCheckOption : std::uint8_t { DEFAULT, STRICT };
enum class CommentSection : std::uint8_t {
  CATEGORY,
  BRIEF,
  CONSTRAINTS,
  RESTRICTIONS,
  SEE,
  THIRDPARTYFWKCOMPAT
};
enum class ScalarType : std::uint8_t {
  UINT64,
  INT64,
  UINT32,
  INT32,
  UINT16,
  INT16,
  UINT8,
  INT8,
  FLOAT32,
  FLOAT16
};

struct ScalarVar {
  template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
  ScalarVar(ScalarType of, Number number) : type(of), value(static_cast<long double>(number)) {}

  ScalarType type;
  long double value;
};

struct OpParamDef {
  explicit OpParamDef(const char* called) : name(called) {}

  OpParamDef& ParamType(Option kind) { return set(option, kind); }
  OpParamDef& DataType(const std::vector<ge::DataType>& row) { return set(types, row); }
  OpParamDef& DataTypeList(const std::vector<ge::DataType>& any) {
    return set(types, any).set(any_type, true);
  }
  OpParamDef& Format(const std::vector<ge::Format>& row) { return set(formats, row); }
  OpParamDef& FormatList(const std::vector<ge::Format>& any) {
    return set(formats, any).set(any_format, true);
  }
  OpParamDef& Follow(const char* input, FollowType what = FollowType::ALL) {
    if (what == FollowType::ALL || what == FollowType::DTYPE) type_follows = input;
    if (what == FollowType::ALL || what == FollowType::SHAPE) shape_follows = input;
    return *this;
  }
  /// Clears the output, whatever the value.
  OpParamDef& InitValue(std::uint64_t /*value*/) { return InitValue(ScalarVar(ScalarType::UINT8, 0)); }
  OpParamDef& InitValue(const ScalarVar& value) { return InitValue(std::vector{value}); }
  OpParamDef& InitValue(const std::vector<ScalarVar>& row) { return set(initial, row); }
  OpParamDef& OutputShapeDependOnCompute() { return set(shaped_by_kernel, true); }

  OpParamDef& UnknownShapeFormat(const std::vector<ge::Format>& /*row*/) { return *this; }
  OpParamDef& FormatForBinQuery(const std::vector<ge::Format>& /*row*/) { return *this; }
  OpParamDef& DataTypeForBinQuery(const std::vector<ge::DataType>& /*row*/) { return *this; }
  VUSIM_CHAINS(Comment)

  // These shape the operator's aclnn function.
  enum class Passing : std::uint8_t { tensor, scalar, scalar_list, values };
  OpParamDef& Scalar() { return set(passing, Passing::scalar); }
  OpParamDef& ScalarList() { return set(passing, Passing::scalar_list); }
  OpParamDef& ValueDepend(Option how, DependScope /*scope*/ = DependScope::ALL) {
    return how != IGNORE && passing == Passing::tensor ? set(passing, Passing::values) : *this;
  }
  OpParamDef& To(ge::DataType type) { return set(converts_to, std::optional(type)); }
  OpParamDef& To(const char* input) { return set(converts_like, std::string(input)); }
  OpParamDef& AutoContiguous() { return set(packs_views, true); }
  OpParamDef& IgnoreContiguous() { return set(takes_views, true); }
  OpParamDef& Version(std::uint32_t first) { return set(version, first); }

  std::string name;
  Option option = REQUIRED;
  /// A row of the operator's table, whose columns are the combinations that it takes.
  std::vector<ge::DataType> types{};
  std::vector<ge::Format> formats{};
  std::vector<ScalarVar> initial{};
  bool any_type = false;  ///< each of `types` goes with every column
  bool any_format = false;
  std::string type_follows{};
  std::string shape_follows{};
  bool shaped_by_kernel = false;
  Passing passing = Passing::tensor;
  std::optional<ge::DataType> converts_to{};
  std::string converts_like{};
  bool packs_views = false;
  bool takes_views = false;
  std::uint32_t version = 0;

 private:
  template <class T>
  OpParamDef& set(T& member, const T& value) {
    member = value;
    return *this;
  }
};

struct OpAttrDef : vusim::host::Attribute {
  explicit OpAttrDef(const char* called) { name = called; }

  OpAttrDef& AttrType(Option option) {
    required = option == REQUIRED;
    return *this;
  }
  bool IsRequired() const { return required; }

  OpAttrDef& Bool() { return typed(Kind::boolean, 0); }
  OpAttrDef& Int() { return typed(Kind::integer, 0); }
  OpAttrDef& Float() { return typed(Kind::real, 0); }
  OpAttrDef& String() { return typed(Kind::text, 0); }
  OpAttrDef& ListBool() { return typed(Kind::boolean, 1); }
  OpAttrDef& ListInt() { return typed(Kind::integer, 1); }
  OpAttrDef& ListFloat() { return typed(Kind::real, 1); }
  OpAttrDef& ListListInt() { return typed(Kind::integer, 2); }

  OpAttrDef& Bool(bool value) { return Bool().holding(std::vector{value}); }
  OpAttrDef& Int(std::int64_t value) { return Int().holding(std::vector{value}); }
  OpAttrDef& Float(float value) { return Float().holding(std::vector{value}); }
  OpAttrDef& ListBool(const std::vector<bool>& list) { return ListBool().holding(list); }
  OpAttrDef& ListInt(const std::vector<std::int64_t>& list) { return ListInt().holding(list); }
  OpAttrDef& ListFloat(const std::vector<float>& list) { return ListFloat().holding(list); }
  OpAttrDef& String(const char* value) {
    text = value;
    has_value = true;
    return String();
  }
  OpAttrDef& ListListInt(const std::vector<std::vector<std::int64_t>>& lists) {
    for (const std::vector<std::int64_t>& list : lists) nested.lists.push_back(holding(list).values);
    has_value = true;
    return ListListInt();
  }

  VUSIM_CHAINS(Comment)
  OpAttrDef& Version(std::uint32_t first) {
    version = first;
    return *this;
  }

  bool required = true;
  std::uint32_t version = 0;

 private:
  OpAttrDef& typed(Kind of, int list_depth) {
    kind = of;
    depth = list_depth;
    return *this;
  }
  template <class T>
  OpAttrDef& holding(const std::vector<T>& list) {
    values = {};
    for (const T value : list) values.append(value);
    has_value = true;
    return *this;
  }
};

}  // namespace ops

namespace vusim::host {

struct Parameters {
  ops::OpParamDef& Input(const char* name) { return find_or_add(inputs, name); }
  ops::OpParamDef& Output(const char* name) { return find_or_add(outputs, name); }

  std::deque<ops::OpParamDef> inputs{};
  std::deque<ops::OpParamDef> outputs{};
};

/// For the units that are not simulated.
struct OtherUnit {
  VUSIM_CHAINS(ComputeCost)
  VUSIM_CHAINS(Engine)
  VUSIM_CHAINS(ExtendCfgInfo)
  VUSIM_CHAINS(FlagAsync)
  VUSIM_CHAINS(FlagPartial)
  VUSIM_CHAINS(FunctionName)
  VUSIM_CHAINS(KernelSo)
  VUSIM_CHAINS(OpKernelLib)
  VUSIM_CHAINS(UserDefined)
};

}  // namespace vusim::host

namespace ops {

/// Its inputs and outputs replace the operator's on one chip.
struct OpAICoreConfig : vusim::host::Parameters {
  OpAICoreConfig() = default;
  explicit OpAICoreConfig(const char* /*soc*/) {}

  OpAICoreConfig& ExtendCfgInfo(const char* key, const char* value) {
    settings[key] = value;
    return *this;
  }
  VUSIM_CHAINS(DynamicCompileStaticFlag)
  VUSIM_CHAINS(DynamicFormatFlag)
  VUSIM_CHAINS(DynamicRankSupportFlag)
  VUSIM_CHAINS(DynamicShapeSupportFlag)
  VUSIM_CHAINS(NeedCheckSupportFlag)
  VUSIM_CHAINS(PrecisionReduceFlag)

  std::map<std::string, std::string> settings{};
};

struct OpAICoreDef {
  OpAICoreDef& SetTiling(ge::graphStatus (*function)(gert::TilingContext*)) {
    functions.tiling = function;
    return *this;
  }
  OpAICoreDef& AddConfig(const char* soc, const OpAICoreConfig& config = {}) {
    configs[soc] = config;
    return *this;
  }
  OpAICoreDef& LaunchWithZeroEleOutputTensors(bool launch) {
    launches_when_empty = launch;
    return *this;
  }
  VUSIM_CHAINS(GetCheckSupport)
  VUSIM_CHAINS(SetCheckSupport)
  VUSIM_CHAINS(SetOpSelectFormat)
  VUSIM_CHAINS(SetOpSpecInfo)
  VUSIM_CHAINS(SetOpSupportInfo)
  VUSIM_CHAINS(SetParamGeneralize)
  VUSIM_CHAINS(SetTilingParse)

  vusim::host::Functions functions{};
  std::map<std::string, OpAICoreConfig> configs{};
  bool launches_when_empty = false;
};

class OpDef : public vusim::host::Parameters {
 public:
  explicit OpDef(const char* /*type*/) {}

  OpAttrDef& Attr(const char* name) { return vusim::host::find_or_add(attrs, name); }
  OpAICoreDef& AICore() { return ai_core; }
  vusim::host::OtherUnit& AICPU() { return other_unit_; }
  vusim::host::OtherUnit& HostCPU() { return other_unit_; }
  OpDef& SetInferShape(ge::graphStatus (*function)(gert::InferShapeContext*)) {
    ai_core.functions.infer_shape = function;
    return *this;
  }
  OpDef& SetInferDataType(ge::graphStatus (*function)(gert::InferDataTypeContext*)) {
    ai_core.functions.infer_type = function;
    return *this;
  }
  VUSIM_CHAINS(Comment)
  VUSIM_CHAINS(EnableFallBack)
  VUSIM_CHAINS(FormatMatchMode)
  VUSIM_CHAINS(SetInferShapeRange)

  std::deque<OpAttrDef> attrs{};
  OpAICoreDef ai_core{};

 private:
  vusim::host::OtherUnit other_unit_;
};

}  // namespace ops
