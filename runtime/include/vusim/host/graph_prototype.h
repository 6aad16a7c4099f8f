// REG_OP and the chain that follows it, which together define a class ge::op::TYPE.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/include/vusim/host/graph_operator.h"

namespace vusim::host::prototype {

/// A link of the chain starts with the dot before it, so the link before ends in one of these.
struct Link {
  bool end = true;
};

using Bool = bool;
using Int = std::int64_t;
using Float = float;
using String = std::string;
using Type = ge::DataType;
using Tensor = ge::Tensor;
using ListBool = std::vector<Bool>;
using ListInt = std::vector<Int>;
using ListFloat = std::vector<Float>;
using ListString = std::vector<String>;
using ListType = std::vector<Type>;
using ListListInt = std::vector<ListInt>;
using ListListFloat = std::vector<ListFloat>;

}  // namespace vusim::host::prototype

namespace ge::op {}

// C++ cannot add to a constructor, so each link declares its part in the initialiser of a member.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define VUSIM_LINK(name, ...) bool vusim_##name = ((__VA_ARGS__), ::vusim::host::prototype::Link{})

#define REG_OP(type)                                                       \
  namespace op {                                                           \
  struct type : ::ge::Operator {                                           \
    using Self = type;                                                     \
    explicit type(const std::string& name = "") : Operator(name, #type) {} \
    bool vusim_start = ::vusim::host::prototype::Link {}
#define OP_END_FACTORY_REG(type) \
  end;                           \
  }                              \
  ;                              \
  }

#define VUSIM_INPUT(name, is_present)                                                                    \
  end;                                                                                                   \
  Self& set_input_##name(const Operator& source) { return static_cast<Self&>(SetInput(#name, source)); } \
  auto get_input_desc_##name() const { return GetInputDesc(#name); }                                     \
  auto update_input_desc_##name(const ::ge::TensorDesc& given) { return UpdateInputDesc(#name, given); } \
  VUSIM_LINK(input_##name, inputs_.all.push_back({#name, is_present}))
#define INPUT(name, ...) VUSIM_INPUT(name, true)
#define OPTIONAL_INPUT(name, ...) VUSIM_INPUT(name, false)
#define OUTPUT(name, ...)                                                                                  \
  end;                                                                                                     \
  auto get_output_desc_##name() const { return GetOutputDesc(#name); }                                     \
  auto update_output_desc_##name(const ::ge::TensorDesc& given) { return UpdateOutputDesc(#name, given); } \
  VUSIM_LINK(output_##name, outputs_.all.push_back({#name}))

#define VUSIM_DYNAMIC(side, name)                                                                \
  end;                                                                                           \
  Self& create_dynamic_##side##_##name(std::uint32_t count) {                                    \
    side##s_.add_dynamic(#name, count);                                                          \
    return *this;                                                                                \
  }                                                                                              \
  auto update_dynamic_##side##_desc_##name(std::uint32_t index, const ::ge::TensorDesc& given) { \
    return side##s_.set(#name + std::to_string(index), given);                                   \
  }                                                                                              \
  bool vusim_##side##_##name = ::vusim::host::prototype::Link {}
#define DYNAMIC_INPUT(name, ...) VUSIM_DYNAMIC(input, name)
#define DYNAMIC_OUTPUT(name, ...) VUSIM_DYNAMIC(output, name)

#define VUSIM_ATTR(name, kind, ...)                                    \
  end;                                                                 \
  Self& set_attr_##name(const ::vusim::host::prototype::kind& value) { \
    return static_cast<Self&>(SetAttr(#name, value));                  \
  }                                                                    \
  VUSIM_LINK(attr_##name, __VA_ARGS__)
#define ATTR(name, kind, ...) VUSIM_ATTR(name, kind, set_attr_##name(__VA_ARGS__))
#define REQUIRED_ATTR(name, kind) VUSIM_ATTR(name, kind, required_attrs_.emplace_back(#name))

// Types are checked by the operator's definition, not by its prototype.
#define DATATYPE(name, ...) \
  end;                      \
  bool vusim_type_##name = ::vusim::host::prototype::Link {}
// NOLINTEND(bugprone-macro-parentheses)
