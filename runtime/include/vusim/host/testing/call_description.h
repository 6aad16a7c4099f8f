// What a test says of a call, in any order, and the Node that this comes to.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "runtime/include/vusim/host/contexts.h"
#include "runtime/include/vusim/host/graph_operator.h"

namespace vusim::host {

template <class Kept>
Attribute attribute_of(const Kept& value) {
  Attribute made{.has_value = true};
  if constexpr (std::is_same_v<Kept, std::string>) {
    made.kind = Attribute::Kind::text;
    made.text = value;
  } else if constexpr (std::is_same_v<Kept, std::vector<std::string>>) {
    // One after another, each with its terminator (assumed).
    made.depth = 1;
    for (const std::string& text : value) {
      for (const char letter : text + '\0') made.values.append(letter);
    }
    made.values.SetSize(value.size());
  } else if constexpr (requires { value[0].begin(); }) {
    made.depth = 2;
    for (const auto& list : value) made.nested.lists.push_back(attribute_of(list).values);
  } else if constexpr (requires { value.begin(); }) {
    made.depth = 1;
    for (const typename Kept::value_type item : value) made.values.append(item);
  } else {
    made.values.append(value);
  }
  return made;
}

/// The inputs, or the outputs.
struct SideDescription {
  /// Some tests pass a shape for a tensor.
  static gert::Tensor copy_of(const gert::Tensor& given) {
    gert::Tensor copy;
    static_cast<gert::StorageShape&>(copy) = given.GetShape();
    if (given.GetPlacement() < gert::kOnDeviceHbm || given.GetPlacement() > gert::kFollowing) return copy;
    static_cast<gert::CompileTimeTensorDesc&>(copy) = given;
    copy.SetData(gert::TensorData(const_cast<void*>(given.GetAddr()), nullptr, given.GetSize()));
    return copy;
  }

  void describe(std::size_t index, ge::DataType type, ge::Format origin, ge::Format storage) {
    descriptions[index].SetDataType(type);
    descriptions[index].MutableFormat() = {origin, storage, {}};
  }

  Tensors made() const {
    Tensors side;
    std::size_t count = 0;
    for (const std::uint32_t instances : instance_counts) {
      side.anchors.push_back({count, instances});
      count += instances;
    }
    side.present.resize(std::max(count, tensors.size()));
    for (std::size_t index = 0; index < side.present.size(); ++index) {
      gert::Tensor& tensor = side.present[index];
      if (index < tensors.size() && tensors[index] == nullptr) side.shapeless.insert(index);
      if (index < tensors.size() && tensors[index] != nullptr) tensor = copy_of(*tensors[index]);
      if (descriptions.contains(index))
        static_cast<gert::CompileTimeTensorDesc&>(tensor) = descriptions.at(index);
    }
    return side;
  }

  std::vector<std::uint32_t> instance_counts{};  ///< for each that the operator declares
  std::vector<gert::Tensor*> tensors{};
  /// These win over the tensors' own.
  std::map<std::size_t, gert::CompileTimeTensorDesc> descriptions{};
};

struct CallDescription {
  Node made() const {
    Node whole = node;
    whole.inputs = inputs.made();
    whole.outputs = outputs.made();
    return whole;
  }

  Node node{.borrowed = {.platform = nullptr}};
  SideDescription inputs{};
  SideDescription outputs{};
};

}  // namespace vusim::host
