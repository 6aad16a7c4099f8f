// The builders on which the collections' fakers rest, in both generations: the older one describes the
// operator through MutableOpInfo.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "runtime/include/vusim/host/operator_host.h"
#include "runtime/include/vusim/host/testing/call_description.h"
#include "runtime/include/vusim/host/testing/context_holder.h"

using ge::AscendString;  // the older fakers count on it

namespace gert {

template <class Builder>
class OpContextBuilderBase {  // NOLINT(bugprone-crtp-constructor-accessibility): builders are aggregates
 public:
  Builder& OpType(const ge::AscendString& type) { return with(call_.node.type, type.GetString()); }
  /// A node goes by its type.
  Builder& OpName(const ge::AscendString& /*name*/) { return self(); }
  Builder& IONum(std::size_t inputs, std::size_t outputs) {
    return IOInstanceNum(std::vector<std::uint32_t>(inputs, 1), std::vector<std::uint32_t>(outputs, 1));
  }
  Builder& IOInstanceNum(const std::vector<std::uint32_t>& inputs,
                         const std::vector<std::uint32_t>& outputs) {
    call_.inputs.instance_counts = inputs;
    return with(call_.outputs.instance_counts, outputs);
  }
  template <class T>
  Builder& AppendAttr(const T& value) {
    call_.node.attrs.attributes.push_back(vusim::host::attribute_of(vusim::host::as_kept(value)));
    return self();
  }

  Builder& InputTensors(const std::vector<Tensor*>& tensors) { return given(call_.inputs, tensors); }
  Builder& OutputTensors(const std::vector<Tensor*>& tensors) { return given(call_.outputs, tensors); }
  Builder& InputTensorDesc(std::size_t index, ge::DataType type, ge::Format origin, ge::Format storage,
                           const ExpandDimsType& /*added_axes*/ = {}) {
    call_.inputs.describe(index, type, origin, storage);
    return self();
  }
  Builder& OutputTensorDesc(std::size_t index, ge::DataType type, ge::Format origin, ge::Format storage,
                            const ExpandDimsType& /*added_axes*/ = {}) {
    call_.outputs.describe(index, type, origin, storage);
    return self();
  }
  Builder& PlatformInfo(const void* platform) {
    return with(call_.node.borrowed.platform, static_cast<fe::PlatFormInfos*>(const_cast<void*>(platform)));
  }

  OpContextBuilderBase& MutableOpInfo() { return with(is_older_, true); }
  template <class T>
  Builder& Attr(const ge::AscendString& /*name*/, const T& value) {
    return AppendAttr(value);
  }
  Builder& SetInputTd(std::size_t index, ge::DataType type, ge::Format origin, ge::Format storage,
                      const StorageShape& /*in_the_graph*/ = {}) {
    return InputTensorDesc(index, type, origin, storage);
  }
  Builder& SetOutputTd(std::size_t index, ge::DataType type, ge::Format origin, ge::Format storage,
                       const StorageShape& /*in_the_graph*/ = {}) {
    return OutputTensorDesc(index, type, origin, storage);
  }

 protected:
  Builder& self() { return static_cast<Builder&>(*this); }
  template <class Field, class Value>
  Builder& with(Field& field, const Value& value) {
    field = value;
    return self();
  }
  template <class Context>
  ContextHolder<Context> built() const {
    return {std::make_unique<vusim::host::BuiltCall>(call_.made())};
  }

  vusim::host::CallDescription call_;

 private:
  /// The older generation adds them to those that it has, and the newer one replaces those.
  Builder& given(vusim::host::SideDescription& side, const std::vector<Tensor*>& tensors) {
    if (!is_older_) side.tensors.clear();
    side.tensors.insert(side.tensors.end(), tensors.begin(), tensors.end());
    return self();
  }

  bool is_older_ = false;
};

class OpTilingContextBuilder : public OpContextBuilderBase<OpTilingContextBuilder> {
 public:
  auto& CompileInfo(const void* info) { return with(call_.node.compile_info, const_cast<void*>(info)); }
  auto& Deterministic(std::int32_t wanted) { return with(call_.node.deterministic, wanted); }
  auto& DeterministicLevel(std::int32_t level) { return with(call_.node.deterministic_level, level); }
  auto& TilingData(const gert::TilingData* data) {
    return with(call_.node.borrowed.tiling, const_cast<gert::TilingData*>(data));
  }
  auto& Workspace(const ContinuousVector* sizes) {
    return with(call_.node.borrowed.workspaces, const_cast<ContinuousVector*>(sizes));
  }
  ContextHolder<TilingContext> Build() const { return built<TilingContext>(); }
};

class OpTilingParseContextBuilder : public OpContextBuilderBase<OpTilingParseContextBuilder> {
 public:
  auto& CompiledJson(const char* json) { return with(call_.node.borrowed.compiled_json, json); }
  auto& CompiledInfo(const void* info) { return with(call_.node.compile_info, const_cast<void*>(info)); }
  ContextHolder<TilingParseContext> Build() const { return built<TilingParseContext>(); }
};

class OpInferShapeContextBuilder : public OpContextBuilderBase<OpInferShapeContextBuilder> {
 public:
  auto& OutputShapes(const std::vector<StorageShape*>& shapes) {
    return with(call_.node.borrowed.output_shapes, shapes);
  }
  ContextHolder<InferShapeContext> Build() const { return built<InferShapeContext>(); }
};

class OpInferDataTypeContextBuilder : public OpContextBuilderBase<OpInferDataTypeContextBuilder> {
 public:
  using OpContextBuilderBase::OutputTensorDesc;
  auto& OutputTensorDesc(std::size_t index, ge::Format origin, ge::Format storage,
                         const ExpandDimsType& /*added_axes*/ = {}) {
    return OutputTensorDesc(index, ge::DT_UNDEFINED, origin, storage);
  }
  auto& Inputs(const std::vector<ge::DataType*>& types) { return typed(call_.inputs, types); }
  auto& Outputs(const std::vector<ge::DataType*>& types) { return typed(call_.outputs, types); }
  ContextHolder<InferDataTypeContext> Build() const { return built<InferDataTypeContext>(); }

 private:
  OpInferDataTypeContextBuilder& typed(vusim::host::SideDescription& side,
                                       const std::vector<ge::DataType*>& types) {
    for (std::size_t index = 0; index < types.size(); ++index)
      side.descriptions[index].SetDataType(types[index] != nullptr ? *types[index] : ge::DT_UNDEFINED);
    return *this;
  }
};

class OpInferShapeRangeContextBuilder : public OpContextBuilderBase<OpInferShapeRangeContextBuilder> {
 public:
  auto& InputTensorsRange(const std::vector<Range<Tensor>*>& ranges) {
    call_.inputs.tensors.clear();
    for (const Range<Tensor>* range : ranges)
      call_.inputs.tensors.push_back(range != nullptr ? range->GetMax() : nullptr);
    return with(input_ranges_, ranges);
  }
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the older generation's name
  auto& InputTensors(const std::vector<Range<Tensor>*>& ranges) { return InputTensorsRange(ranges); }
  auto& OutputShapes(const std::vector<Range<Shape>*>& ranges) { return with(output_ranges_, ranges); }

  ContextHolder<InferShapeRangeContext> Build() const {
    auto holder = built<InferShapeRangeContext>();
    vusim::host::Node& node = holder.call->node;
    const auto bound = [&](const Tensor* given) {
      return &holder.call->bounds.emplace_back(
          given != nullptr ? vusim::host::SideDescription::copy_of(*given) : Tensor());
    };
    for (const Range<Tensor>* given : input_ranges_) {
      const Range<Tensor> range = given != nullptr ? *given : Range<Tensor>();
      const auto& kept = node.inputs.tensor_ranges.emplace_back(bound(range.GetMin()), bound(range.GetMax()));
      node.inputs.shape_ranges.emplace_back(&kept.GetMin()->MutableOriginShape(),
                                            &kept.GetMax()->MutableOriginShape());
    }
    for (std::size_t index = 0; index < node.outputs.present.size(); ++index) {
      const bool is_given = index < output_ranges_.size() && output_ranges_[index] != nullptr;
      node.outputs.shape_ranges.push_back(
          is_given ? *output_ranges_[index]
                   : Range(&bound(nullptr)->MutableOriginShape(), &bound(nullptr)->MutableOriginShape()));
    }
    return holder;
  }

 private:
  std::vector<Range<Tensor>*> input_ranges_;
  std::vector<Range<Shape>*> output_ranges_;
};

}  // namespace gert
