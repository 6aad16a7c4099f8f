// The macros by which a host registers its operators, and what vusim finds once it has loaded one.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <type_traits>

#include "runtime/include/vusim/host/op_def.h"
#include "runtime/include/vusim/host/tiling/tiling_def.h"

namespace vusim::host {

/// Its parts come from several sources, in any order.
struct Registered {
  template <class Function>
  Function function(Function Functions::* member) const {
    return functions.*member || !definition ? functions.*member : definition->ai_core.functions.*member;
  }

  std::optional<ops::OpDef> definition{};
  Functions functions{};  ///< these win over the definition's
  std::map<std::string, ops::OpAICoreConfig> configs{};
  std::deque<ops::OpAttrDef> private_attrs{};
};

inline std::map<std::string, Registered> operators;

/// A loaded host's own copies of this folder's variables.
struct Registry {
  std::map<std::string, Registered>* operators;
  std::map<std::string, KernelStructs>* tiling_classes;
  Machine* machine;
  void (**error_sink)(const std::string& line);
};

}  // namespace vusim::host

namespace gert {

class OpImplRegisterV2 {
 public:
  explicit OpImplRegisterV2(const char* type) : entry_(&vusim::host::operators[type]) {}

  OpImplRegisterV2& InferShape(ge::graphStatus (*function)(InferShapeContext*)) {
    entry_->functions.infer_shape = function;
    return *this;
  }
  OpImplRegisterV2& InferDataType(ge::graphStatus (*function)(InferDataTypeContext*)) {
    entry_->functions.infer_type = function;
    return *this;
  }
  OpImplRegisterV2& InferOutDataTypeSameWithFirstInput() {
    return InferDataType([](InferDataTypeContext* context) {
      for (std::size_t output = 0; output < context->GetComputeNodeOutputNum(); ++output)
        context->SetOutputDataType(output, context->GetInputDataType(0));
      return ge::GRAPH_SUCCESS;
    });
  }
  OpImplRegisterV2& InferShapeRange(ge::graphStatus (*function)(InferShapeRangeContext*)) {
    entry_->functions.infer_range = function;
    return *this;
  }
  OpImplRegisterV2& GenSimplifiedKey(ge::graphStatus (*function)(TilingContext*, char*)) {
    entry_->functions.simplified_key = function;
    return *this;
  }
  OpImplRegisterV2& Tiling(ge::graphStatus (*function)(TilingContext*), std::size_t /*most_bytes*/ = 0) {
    entry_->functions.tiling = function;
    return *this;
  }
  template <class CompileInfo>
  OpImplRegisterV2& TilingParse(ge::graphStatus (*function)(TilingParseContext*)) {
    entry_->functions.parse = function;
    entry_->functions.new_compile_info = []() -> void* { return new CompileInfo(); };
    return *this;
  }
  template <class T = std::int64_t>
  OpImplRegisterV2& PrivateAttr(const char* name, T value = {}) {
    ops::OpAttrDef& attr = entry_->private_attrs.emplace_back(name);
    if constexpr (std::is_same_v<T, bool>) {
      attr.Bool(value);
    } else if constexpr (std::is_integral_v<T>) {
      attr.Int(value);
    } else if constexpr (std::is_floating_point_v<T>) {
      attr.Float(value);
    } else if constexpr (std::is_pointer_v<T>) {
      attr.String(value);
    } else {
      attr.ListInt(value);
    }
    return *this;
  }

  // A host may read the contents of any input, whether it says so or not.
  OpImplRegisterV2& InputsDataDependency(std::initializer_list<std::int32_t> /*inputs*/) { return *this; }
  OpImplRegisterV2& TilingInputsDataDependency(std::initializer_list<std::int32_t> /*inputs*/,
                                               std::initializer_list<int> /*placements*/ = {}) {
    return *this;
  }
  OpImplRegisterV2& OutputShapeDependOnCompute(std::initializer_list<std::int32_t> /*outputs*/) {
    return *this;
  }
  VUSIM_CHAINS(HostInputs)
  VUSIM_CHAINS(InferFormat)

 private:
  vusim::host::Registered* entry_;
};

}  // namespace gert

namespace optiling {

/// Registers a function that only the graph engine calls.
struct OpCheckFuncHelper {
  template <class Function>
  OpCheckFuncHelper(const char* /*kind*/, const char* /*type*/, const Function& /*function*/) {}
};

}  // namespace optiling

#define FUNC_CHECK_SUPPORTED "check_supported"
#define FUNC_OP_SELECT_FORMAT "op_select_format"
#define OP_ADD(type, ...) VUSIM_AT_LOAD = &::vusim::host::operators[#type].definition.emplace(type(#type))
#define REGISTER_OP_AICORE_CONFIG(type, soc, ...) \
  VUSIM_AT_LOAD = ::vusim::host::operators[#type].configs.emplace(#soc, (__VA_ARGS__)()).second
#define IMPL_OP(type) VUSIM_AT_LOAD = ::gert::OpImplRegisterV2(#type)
#define IMPL_OP_INFERSHAPE(type) VUSIM_AT_LOAD = ::gert::OpImplRegisterV2(#type)
#define IMPL_OP_OPTILING(type) VUSIM_AT_LOAD = ::gert::OpImplRegisterV2(#type)
#define DEVICE_IMPL_OP_OPTILING(type) VUSIM_AT_LOAD = ::gert::OpImplRegisterV2(#type)
#define ASCENDC_EXTERN_C
