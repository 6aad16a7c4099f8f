// An operator as the graph engine describes it. No graph is ever run, but tests of inference start from one.
#pragma once

#include <algorithm>
#include <any>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "runtime/include/vusim/host/graph_types.h"

namespace ge {

class TensorDesc {
  using Ranges = std::vector<std::pair<std::int64_t, std::int64_t>>;

 public:
  TensorDesc() = default;
  explicit TensorDesc(Shape shape, Format format = FORMAT_ND, DataType type = DT_FLOAT)
      : shape_(std::move(shape)), format_(format), type_(type) {}

  Shape GetShape() const { return shape_; }
  void SetShape(const Shape& shape) { shape_ = shape; }
  Shape GetOriginShape() const { return origin_shape_; }
  void SetOriginShape(const Shape& shape) { origin_shape_ = shape; }
  Format GetFormat() const { return format_; }
  void SetFormat(Format format) { format_ = format; }
  Format GetOriginFormat() const { return origin_format_; }
  void SetOriginFormat(Format format) { origin_format_ = format; }
  DataType GetDataType() const { return type_; }
  void SetDataType(DataType type) { type_ = type; }
  std::string GetName() const { return name_; }
  void SetName(const std::string& name) { name_ = name; }
  graphStatus GetShapeRange(Ranges& ranges) const {
    ranges = ranges_;
    return GRAPH_SUCCESS;
  }
  graphStatus SetShapeRange(const Ranges& ranges) {
    ranges_ = ranges;
    return GRAPH_SUCCESS;
  }

 private:
  Shape shape_;
  Shape origin_shape_;
  Format format_ = FORMAT_ND;
  Format origin_format_ = FORMAT_ND;
  DataType type_ = DT_FLOAT;
  std::string name_;
  Ranges ranges_;
};

class Tensor : public TensorDesc {
 public:
  Tensor() = default;
  explicit Tensor(const TensorDesc& description, std::vector<std::uint8_t> bytes = {})
      : TensorDesc(description), bytes_(std::move(bytes)) {}

  TensorDesc GetTensorDesc() const { return static_cast<const TensorDesc&>(*this); }
  std::uint8_t* GetData() { return bytes_.data(); }
  const std::uint8_t* GetData() const { return bytes_.data(); }
  std::size_t GetSize() const { return bytes_.size(); }
  std::size_t GetShapeDimNum() const { return GetShape().GetDimNum(); }
  std::int64_t GetShapeDim(std::size_t axis) const { return GetShape().GetDim(axis); }
  std::size_t GetOriginShapeDimNum() const { return GetOriginShape().GetDimNum(); }
  std::int64_t GetOriginShapeDim(std::size_t axis) const { return GetOriginShape().GetDim(axis); }

 private:
  std::vector<std::uint8_t> bytes_;
};

}  // namespace ge

namespace vusim::host {

/// An attribute's value in the one type that is kept for its kind.
template <class T>
auto as_kept(const T& value) {
  if constexpr (std::is_convertible_v<T, std::string>) {
    return std::string(value);
  } else if constexpr (std::is_same_v<T, ge::AscendString>) {
    return std::string(value.GetString());
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<float>(value);
  } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    return static_cast<std::int64_t>(value);
  } else if constexpr (requires { value.begin(); }) {
    std::vector<decltype(as_kept(typename T::value_type{}))> items;
    items.reserve(value.size());
    for (const auto& item : value) items.push_back(as_kept<typename T::value_type>(item));
    return items;
  } else {
    return value;
  }
}

/// After `VT_`.
template <class Kept>
std::string kind_name() {
  if constexpr (std::is_same_v<Kept, std::string>) {
    return "STRING";
  } else if constexpr (requires { typename Kept::value_type; }) {
    return "LIST_" + kind_name<typename Kept::value_type>();
  } else if constexpr (std::is_arithmetic_v<Kept>) {
    return std::is_same_v<Kept, bool> ? "BOOL" : std::is_same_v<Kept, float> ? "FLOAT" : "INT";
  } else {
    return std::is_enum_v<Kept> ? "DATA_TYPE" : "TENSOR";
  }
}

/// An operator's inputs, or its outputs.
struct Ports {
  /// Tests name one by either.
  struct Key {
    Key(std::size_t place) : index(place) {}  // NOLINT(*-explicit-constructor)
    template <class Text>
      requires std::is_convertible_v<Text, std::string>
    Key(const Text& text) : name(text) {}  // NOLINT(*-explicit-constructor)

    std::size_t index = SIZE_MAX;
    std::string name{};
  };
  struct Port {
    std::string name;
    bool is_present = true;
    ge::TensorDesc description{};
  };

  std::size_t find(const Key& key) const {
    return key.name.empty() ? key.index : std::ranges::find(all, key.name, &Port::name) - all.begin();
  }
  ge::TensorDesc get(const Key& key) const {
    return find(key) < all.size() ? all[find(key)].description : ge::TensorDesc();
  }
  ge::graphStatus set(const Key& key, const ge::TensorDesc& description) {
    if (find(key) >= all.size()) return ge::GRAPH_FAILED;
    Port& port = all[find(key)];
    port = {port.name, true, description};
    return ge::GRAPH_SUCCESS;
  }
  void add_dynamic(const std::string& name, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) all.push_back({name + std::to_string(index)});
  }
  std::size_t count() const { return std::ranges::count(all, true, &Port::is_present); }

  std::vector<Port> all{};
};

}  // namespace vusim::host

namespace ge {

class Operator {
  using Key = vusim::host::Ports::Key;

 public:
  Operator() = default;
  Operator(std::string name, std::string type) : name_(std::move(name)), type_(std::move(type)) {}

  std::string GetName() const { return name_; }
  std::string GetOpType() const { return type_; }
  graphStatus GetName(AscendString& name) const {
    name = name_.c_str();
    return GRAPH_SUCCESS;
  }
  graphStatus GetOpType(AscendString& type) const {
    type = type_.c_str();
    return GRAPH_SUCCESS;
  }

  /// An optional input counts once it has been described (assumed).
  std::size_t GetInputsSize() const { return inputs_.count(); }
  std::size_t GetOutputsSize() const { return outputs_.count(); }
  TensorDesc GetInputDesc(const Key& key) const { return inputs_.get(key); }
  TensorDesc GetOutputDesc(const Key& key) const { return outputs_.get(key); }
  TensorDesc GetInputDescByName(const char* name) const { return inputs_.get(name); }
  TensorDesc GetOutputDescByName(const char* name) const { return outputs_.get(name); }
  graphStatus UpdateInputDesc(const Key& key, const TensorDesc& given) { return inputs_.set(key, given); }
  graphStatus UpdateOutputDesc(const Key& key, const TensorDesc& given) { return outputs_.set(key, given); }
  TensorDesc GetDynamicInputDesc(const std::string& name, std::uint32_t index) const {
    return inputs_.get(name + std::to_string(index));
  }
  TensorDesc GetDynamicOutputDesc(const std::string& name, std::uint32_t index) const {
    return outputs_.get(name + std::to_string(index));
  }
  graphStatus UpdateDynamicInputDesc(const std::string& name, std::uint32_t index, const TensorDesc& given) {
    return inputs_.set(name + std::to_string(index), given);
  }
  /// The input takes the description of the source's first output.
  Operator& SetInput(const Key& key, const Operator& source) {
    inputs_.set(key, source.GetOutputDesc(0));
    return *this;
  }

  template <class T = std::vector<std::int64_t>>
  Operator& SetAttr(const std::string& name, const T& value) {
    auto kept = vusim::host::as_kept(value);
    kinds_[name] = "VT_" + vusim::host::kind_name<decltype(kept)>();
    values_[name] = std::move(kept);
    return *this;
  }
  template <class T>
  graphStatus GetAttr(const std::string& name, T& value) const {
    using Kept = decltype(vusim::host::as_kept(value));
    const Kept* kept = values_.contains(name) ? std::any_cast<Kept>(&values_.at(name)) : nullptr;
    if (kept == nullptr) return GRAPH_FAILED;
    if constexpr (std::is_same_v<T, AscendString>) {
      value = kept->c_str();
    } else if constexpr (std::is_convertible_v<Kept, T>) {
      value = *kept;
    } else {
      value.assign(kept->begin(), kept->end());
    }
    return GRAPH_SUCCESS;
  }
  std::map<std::string, std::string> GetAllAttrNamesAndTypes() const { return kinds_; }
  graphStatus VerifyAllAttr(bool /*without_common_checks*/ = false) const {
    const auto is_set = [&](const std::string& name) { return values_.contains(name); };
    return std::ranges::all_of(required_attrs_, is_set) ? GRAPH_SUCCESS : GRAPH_FAILED;
  }

 protected:
  vusim::host::Ports inputs_;
  vusim::host::Ports outputs_;
  std::vector<std::string> required_attrs_;

 private:
  std::string name_;
  std::string type_;
  std::map<std::string, std::any> values_;
  std::map<std::string, std::string> kinds_;
};

struct GNode {
  /// No input is ever connected to a constant.
  graphStatus GetInputConstData(std::int32_t /*index*/, Tensor& /*data*/) const { return GRAPH_FAILED; }
};

struct Graph {
  GNode AddNodeByOp(const Operator& /*added*/) { return {}; }
};

}  // namespace ge
