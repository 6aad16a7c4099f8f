// What an operator's inference and tiling functions are called with. Every context is a view of one Node.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/include/vusim/host/attributes.h"
#include "runtime/include/vusim/host/platform.h"
#include "runtime/include/vusim/host/runtime_tensor.h"

namespace gert {

/// The tensors that stand for one declared input or output: none if it is left out, any number if dynamic.
struct AnchorInstanceInfo {
  std::size_t GetInstanceStart() const { return first; }
  std::size_t GetInstanceNum() const { return count; }

  std::size_t first = 0;
  std::size_t count = 0;
};

class TilingData {
 public:
  TilingData() = default;
  /// An empty one, followed by its room. Nothing ever destroys it.
  static std::unique_ptr<std::uint8_t[]> CreateCap(std::size_t capacity) {
    auto block = std::make_unique<std::uint8_t[]>(sizeof(TilingData) + capacity);
    new (block.get()) TilingData(capacity);
    return block;
  }

  void* GetData() { return bytes_.empty() ? static_cast<void*>(this + 1) : bytes_.data(); }
  const void* GetData() const { return const_cast<TilingData*>(this)->GetData(); }
  std::size_t GetCapacity() const { return capacity_; }
  std::size_t GetDataSize() const { return size_; }
  void SetDataSize(std::size_t size) { size_ = size; }

  template <class T>
  ge::graphStatus Append(const T* values, std::size_t count) {
    if (size_ + count * sizeof(T) > capacity_) return ge::GRAPH_FAILED;
    std::memcpy(static_cast<std::byte*>(GetData()) + size_, values, count * sizeof(T));
    size_ += count * sizeof(T);
    return ge::GRAPH_SUCCESS;
  }
  template <class T>
  ge::graphStatus Append(const T& value) {
    return Append(&value, 1);
  }

 private:
  explicit TilingData(std::size_t capacity) : capacity_(capacity), bytes_() {}

  std::size_t capacity_ = std::size_t{256} * 1024;
  std::vector<std::byte> bytes_ = std::vector<std::byte>(capacity_);
  std::size_t size_ = 0;
};

}  // namespace gert

namespace vusim::host {

template <class Items>
auto* item_or_null(Items& items, std::size_t index) {
  return index < items.size() ? &items[index] : nullptr;
}

/// The inputs of a call, or its outputs.
struct Tensors {
  /// Past the end if there is no such tensor.
  std::size_t index_of(std::size_t declared, std::size_t instance) const {
    const gert::AnchorInstanceInfo* anchor = item_or_null(anchors, declared);
    return anchor != nullptr && instance < anchor->count ? anchor->first + instance : present.size();
  }
  gert::Tensor* description(std::size_t index) {
    return vacant.contains(index) ? nullptr : item_or_null(present, index);
  }
  gert::Tensor* at(std::size_t index) { return shapeless.contains(index) ? nullptr : description(index); }
  gert::Tensor* at(std::size_t declared, std::size_t instance) { return at(index_of(declared, instance)); }
  /// The others keep their places, since no call asks for an output by its declared index (assumed).
  void leave_out(std::size_t declared) {
    anchors[declared].count = 0;
    vacant.insert(anchors[declared].first);
  }

  std::vector<gert::Tensor> present{};
  std::set<std::size_t> vacant{};
  std::vector<gert::AnchorInstanceInfo> anchors{};
  std::set<std::size_t> shapeless{};  ///< a test gave these a type and a format alone
  std::vector<gert::Range<gert::Shape>> shape_ranges{};
  std::vector<gert::Range<gert::Tensor>> tensor_ranges{};
};

/// What a test that builds a context keeps to itself, and may change or read afterwards.
struct Borrowed {
  std::optional<fe::PlatFormInfos*> platform{};  ///< may be null
  gert::TilingData* tiling = nullptr;
  gert::ContinuousVector* workspaces = nullptr;
  std::vector<gert::StorageShape*> output_shapes{};
  const char* compiled_json = "{}";
};

/// One call of an operator, and what its tiling function decides.
struct Node {
  std::string type{};
  Tensors inputs{};
  Tensors outputs{};
  gert::RuntimeAttrs attrs{};
  fe::PlatFormInfos platform{};
  void* compile_info = nullptr;
  std::int32_t deterministic = 0;
  std::int32_t deterministic_level = 0;
  Borrowed borrowed{};

  gert::TilingData tiling{};
  std::uint64_t tiling_key = 0;
  std::uint32_t blocks = 0;
  std::array<std::size_t, 16> workspaces{};
  std::size_t workspace_count = 0;
};

inline const gert::Shape* shape_of(const gert::Tensor* tensor) {
  return tensor != nullptr ? &tensor->GetOriginShape() : nullptr;
}
inline ge::DataType type_of(const gert::Tensor* tensor) {
  return tensor != nullptr ? tensor->GetDataType() : ge::DT_UNDEFINED;
}

}  // namespace vusim::host

namespace gert {

/// A plain index counts the tensors that are present. The other forms count the declared inputs.
class ExtendedKernelContext {
 protected:
  using Index = std::size_t;
  using Desc = const CompileTimeTensorDesc*;

 public:
  explicit ExtendedKernelContext(vusim::host::Node& node) : node_(&node) {}

  const char* GetNodeName() const { return node_->type.c_str(); }
  const char* GetNodeType() const { return node_->type.c_str(); }
  const RuntimeAttrs* GetAttrs() const { return &node_->attrs; }
  fe::PlatFormInfos* GetPlatformInfo() const { return node_->borrowed.platform.value_or(&node_->platform); }

  Index GetComputeNodeInputNum() const { return inputs().present.size(); }
  Index GetComputeNodeOutputNum() const { return outputs().present.size(); }
  const AnchorInstanceInfo* GetIrInputInstanceInfo(Index index) const {
    return vusim::host::item_or_null(inputs().anchors, index);
  }
  const AnchorInstanceInfo* GetIrOutputInstanceInfo(Index index) const {
    return vusim::host::item_or_null(outputs().anchors, index);
  }

  Desc GetInputDesc(Index index) const { return inputs().description(index); }
  Desc GetRequiredInputDesc(Index index) const { return GetDynamicInputDesc(index, 0); }
  Desc GetOptionalInputDesc(Index index) const { return GetDynamicInputDesc(index, 0); }
  Desc GetDynamicInputDesc(Index index, Index instance) const {
    return GetInputDesc(inputs().index_of(index, instance));
  }
  Desc GetOutputDesc(Index index) const { return outputs().description(index); }

  const Tensor* GetInputTensor(Index index) const { return inputs().at(index); }
  const Tensor* GetRequiredInputTensor(Index index) const { return inputs().at(index, 0); }
  const Tensor* GetOptionalInputTensor(Index index) const { return inputs().at(index, 0); }
  const Tensor* GetDynamicInputTensor(Index index, Index instance) const {
    return inputs().at(index, instance);
  }

  // A context is its own ComputeNodeInfo, which has other names for the same facts.
  const ExtendedKernelContext* GetComputeNodeInfo() const { return this; }
  Index GetInputsNum() const { return GetComputeNodeInputNum(); }
  Index GetOutputsNum() const { return GetComputeNodeOutputNum(); }
  Index GetIrInputsNum() const { return inputs().anchors.size(); }
  Index GetIrOutputsNum() const { return outputs().anchors.size(); }
  auto GetInputInstanceInfo(Index index) const { return GetIrInputInstanceInfo(index); }
  auto GetOutputInstanceInfo(Index index) const { return GetIrOutputInstanceInfo(index); }
  Desc GetInputTdInfo(Index index) const { return GetInputDesc(index); }
  Desc GetOutputTdInfo(Index index) const { return GetOutputDesc(index); }

 protected:
  vusim::host::Tensors& inputs() const { return node_->inputs; }
  vusim::host::Tensors& outputs() const { return node_->outputs; }

  vusim::host::Node* node_;
};

using ComputeNodeInfo = ExtendedKernelContext;
using KernelContext = ExtendedKernelContext;

class InferShapeContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  const Shape* GetInputShape(Index index) const { return vusim::host::shape_of(inputs().at(index)); }
  const Shape* GetRequiredInputShape(Index index) const { return GetDynamicInputShape(index, 0); }
  const Shape* GetOptionalInputShape(Index index) const { return GetDynamicInputShape(index, 0); }
  const Shape* GetDynamicInputShape(Index index, Index instance) const {
    return vusim::host::shape_of(inputs().at(index, instance));
  }
  Shape* GetOutputShape(Index index) const {
    StorageShape** borrowed = vusim::host::item_or_null(node_->borrowed.output_shapes, index);
    StorageShape* output = borrowed != nullptr ? *borrowed : outputs().at(index);
    return output != nullptr ? &output->MutableOriginShape() : nullptr;
  }
};

class InferDataTypeContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  ge::DataType GetInputDataType(Index index) const { return vusim::host::type_of(inputs().at(index)); }
  ge::DataType GetRequiredInputDataType(Index index) const { return GetDynamicInputDataType(index, 0); }
  ge::DataType GetOptionalInputDataType(Index index) const { return GetDynamicInputDataType(index, 0); }
  ge::DataType GetDynamicInputDataType(Index index, Index instance) const {
    return vusim::host::type_of(inputs().at(index, instance));
  }
  ge::DataType GetOutputDataType(Index index) const { return vusim::host::type_of(outputs().at(index)); }
  ge::graphStatus SetOutputDataType(Index index, ge::DataType type) {
    Tensor* output = outputs().at(index);
    if (output != nullptr) output->SetDataType(type);
    return output != nullptr ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
  }
};

/// A call's shapes are all known, so only a test infers a range.
class InferShapeRangeContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  const Range<Shape>* GetInputShapeRange(Index index) const {
    return inputs().at(index) != nullptr ? vusim::host::item_or_null(inputs().shape_ranges, index) : nullptr;
  }
  auto GetDynamicInputShapeRange(Index index, Index instance) const {
    return GetInputShapeRange(inputs().index_of(index, instance));
  }
  auto GetRequiredInputShapeRange(Index index) const { return GetDynamicInputShapeRange(index, 0); }
  auto GetOptionalInputShapeRange(Index index) const { return GetDynamicInputShapeRange(index, 0); }
  const Range<Tensor>* GetInputTensorRange(Index index) const {
    return inputs().at(index) != nullptr ? vusim::host::item_or_null(inputs().tensor_ranges, index) : nullptr;
  }
  Range<Shape>* GetOutputShapeRange(Index index) {
    return vusim::host::item_or_null(outputs().shape_ranges, index);
  }
};

class TilingParseContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  const char* GetCompiledJson() const { return node_->borrowed.compiled_json; }
  template <class T>
  T* GetCompiledInfo() const {
    return static_cast<T*>(node_->compile_info);
  }
};

class TilingContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  const StorageShape* GetInputShape(Index index) const { return inputs().at(index); }
  const StorageShape* GetRequiredInputShape(Index index) const { return inputs().at(index, 0); }
  const StorageShape* GetOptionalInputShape(Index index) const { return inputs().at(index, 0); }
  const StorageShape* GetDynamicInputShape(Index index, Index instance) const {
    return inputs().at(index, instance);
  }
  const StorageShape* GetOutputShape(Index index) const { return outputs().at(index); }
  // The inputs that tiling sees are dense.
  bool InputIsView(Index /*index*/) const { return false; }
  const Stride* GetInputStride(Index /*index*/) const { return nullptr; }
  std::int32_t GetDeterministic() const { return node_->deterministic; }
  std::int32_t GetDeterministicLevel() const { return node_->deterministic_level; }
  template <class T = void>
  const T* GetCompileInfo() const {
    return static_cast<const T*>(node_->compile_info);
  }

  TilingData* GetRawTilingData() const {
    return node_->borrowed.tiling != nullptr ? node_->borrowed.tiling : &node_->tiling;
  }
  template <class T>
  T* GetTilingData() const {
    TilingData& tiling = *GetRawTilingData();
    if (sizeof(T) > tiling.GetCapacity()) return nullptr;
    tiling.SetDataSize(sizeof(T));
    return static_cast<T*>(tiling.GetData());
  }

  std::uint64_t GetTilingKey() const { return node_->tiling_key; }
  ge::graphStatus SetTilingKey(std::uint64_t key) {
    node_->tiling_key = key;
    return ge::GRAPH_SUCCESS;
  }
  std::uint32_t GetBlockDim() const { return node_->blocks; }
  ge::graphStatus SetBlockDim(std::uint32_t blocks) {
    node_->blocks = blocks;
    return ge::GRAPH_SUCCESS;
  }
  std::uint32_t GetSimdNumBlocks() const { return GetBlockDim(); }
  ge::graphStatus SetSimdNumBlocks(std::uint32_t blocks) { return SetBlockDim(blocks); }

  Index GetWorkspaceNum() const { return node_->workspace_count; }
  std::size_t* GetWorkspaceSizes(Index count) const {
    if (count > node_->workspaces.size()) return nullptr;
    node_->workspace_count = count;
    ContinuousVector* borrowed = node_->borrowed.workspaces;
    if (borrowed != nullptr && borrowed->SetSize(count) == ge::GRAPH_SUCCESS)
      return static_cast<std::size_t*>(borrowed->MutableData());
    return node_->workspaces.data();
  }

  // These concern the device's scheduler and units that are not simulated.
  ge::graphStatus SetNeedAtomic(bool /*needed*/) { return ge::GRAPH_SUCCESS; }
  ge::graphStatus SetScheduleMode(std::uint32_t /*mode*/) { return ge::GRAPH_SUCCESS; }
  ge::graphStatus SetTilingCond(std::int32_t /*condition*/) { return ge::GRAPH_SUCCESS; }
  ge::graphStatus SetAicpuBlockDim(std::uint32_t /*blocks*/) { return ge::GRAPH_SUCCESS; }
  ge::graphStatus SetLocalMemorySize(std::uint32_t /*bytes*/) { return ge::GRAPH_SUCCESS; }
  ge::graphStatus SetDynUBufSize(std::uint32_t /*bytes*/) { return ge::GRAPH_SUCCESS; }
};

}  // namespace gert
