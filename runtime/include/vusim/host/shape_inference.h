// Inference that many operators share, and helpers for shapes and for inputs whose values are read.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/include/vusim/host/log.h"

namespace vusim::host {

/// `keep` leaves a 1 for each reduced axis.
template <class Axis>
ge::graphStatus reduce_axes(gert::Shape input, const Axis* axes, std::int32_t count, bool keep,
                            gert::Shape& output) {
  const auto rank = static_cast<std::int64_t>(input.GetDimNum());
  std::vector<bool> reduced(std::max<std::int64_t>(rank, 1));
  const auto limit = static_cast<std::int64_t>(reduced.size());
  for (std::int32_t index = 0; index < count; ++index) {
    const std::int64_t axis = axes[index];
    if (axis < -limit || axis >= limit) {
      log_error("there is no axis %ld", axis);
      return ge::GRAPH_FAILED;
    }
    reduced[(axis + limit) % limit] = true;
  }
  output.SetScalar();
  for (std::int64_t axis = 0; axis < rank; ++axis) {
    if (keep || !reduced[axis]) output.AppendDim(reduced[axis] ? 1 : input[axis]);
  }
  return ge::GRAPH_SUCCESS;
}

/// Empty unless the tensor holds integers of 32 or 64 bits.
inline std::vector<std::int64_t> integers_of(const gert::Tensor* tensor) {
  if (tensor == nullptr || tensor->GetAddr() == nullptr) return {};
  const auto widen = [&](const auto* first) {
    return std::vector<std::int64_t>(first, first + tensor->GetShapeSize());
  };
  switch (tensor->GetDataType()) {
    case ge::DT_INT32: return widen(tensor->GetData<std::int32_t>());
    case ge::DT_UINT32: return widen(tensor->GetData<std::uint32_t>());
    case ge::DT_INT64:
    case ge::DT_UINT64: return widen(tensor->GetData<std::int64_t>());
    default: return {};
  }
}

}  // namespace vusim::host

namespace Ops::Base {

inline bool IsUnknownRank(const gert::Shape& shape) { return shape == gert::Shape{ge::UNKNOWN_DIM_NUM}; }
inline void SetUnknownRank(gert::Shape& shape) { shape = {ge::UNKNOWN_DIM_NUM}; }

inline bool IsUnknownShape(const gert::Shape& shape) {
  return std::count(&shape[0], &shape[0] + shape.GetDimNum(), ge::UNKNOWN_DIM) != 0;
}
inline void SetUnknownShape(std::int64_t rank, gert::Shape& shape) {
  shape.SetScalar();
  for (std::int64_t axis = 0; axis < rank; ++axis) shape.AppendDim(ge::UNKNOWN_DIM);
}

template <class T>
void GetValueToShape(const gert::Tensor* tensor, gert::Shape& shape) {
  shape.SetScalar();
  for (std::int64_t index = 0; index < tensor->GetShapeSize(); ++index)
    shape.AppendDim(tensor->GetData<T>()[index]);
}

template <class Context>
bool GetConstIntToShape(Context* context, std::size_t input, gert::Shape& shape) {
  shape.SetScalar();
  for (const std::int64_t dim : vusim::host::integers_of(context->GetInputTensor(input)))
    shape.AppendDim(dim);
  return !shape.IsScalar();
}

template <class Context, class T>
bool GetConstInt(Context* context, std::size_t input, T& value) {
  const std::vector<std::int64_t> values = vusim::host::integers_of(context->GetInputTensor(input));
  if (!values.empty()) value = static_cast<T>(values.front());
  return !values.empty();
}

inline bool BroadcastShape(const gert::Shape* first, const gert::Shape* second, gert::Shape* output) {
  const bool first_longer = first->GetDimNum() >= second->GetDimNum();
  gert::Shape result = first_longer ? *first : *second;
  const gert::Shape& shorter = first_longer ? *second : *first;
  for (std::size_t axis = 0; axis < shorter.GetDimNum(); ++axis) {
    std::int64_t& dim = result[axis + result.GetDimNum() - shorter.GetDimNum()];
    if (dim == 1) dim = shorter[axis];
    if (shorter[axis] != 1 && shorter[axis] != dim) {
      vusim::host::log_error("the shapes %s and %s do not broadcast", ToString(*first), ToString(*second));
      return false;
    }
  }
  *output = result;
  return true;
}

inline bool BroadcastShape(const std::vector<const gert::Shape*>& shapes, gert::Shape* output) {
  output->SetScalar();
  return std::all_of(shapes.begin(), shapes.end(),
                     [&](const gert::Shape* shape) { return BroadcastShape(output, shape, output); });
}

inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, std::size_t inputs) {
  std::vector<const gert::Shape*> shapes(inputs);
  for (std::size_t index = 0; index < inputs; ++index) {
    shapes[index] = context->GetInputShape(index);
    if (shapes[index] == nullptr) {
      vusim::host::log_error("there is no input %zu", index);
      return ge::GRAPH_FAILED;
    }
  }
  return BroadcastShape(shapes, context->GetOutputShape(0)) ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}
inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context) {
  return InferShape4Broadcast(context, 2);
}

inline ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context) {
  for (std::size_t index = 0; index < context->GetComputeNodeOutputNum(); ++index)
    *context->GetOutputShape(index) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

template <class Axis>
ge::graphStatus ReduceDimsWithKeepDims(const gert::Shape* input, const Axis* axes, std::int32_t count,
                                       gert::Shape* output) {
  return vusim::host::reduce_axes(*input, axes, count, true, *output);
}
template <class Axis>
ge::graphStatus ReduceDimsWithoutKeepDims(const gert::Shape* input, const Axis* axes, std::int32_t count,
                                          gert::Shape* output) {
  return vusim::host::reduce_axes(*input, axes, count, false, *output);
}

/// The second input holds the axes, and the first attribute is keep_dims.
inline ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context) {
  const std::vector<std::int64_t> axes = vusim::host::integers_of(context->GetInputTensor(1));
  const bool* keep = context->GetAttrs()->GetBool(0);
  return vusim::host::reduce_axes(*context->GetInputShape(0), axes.data(),
                                  static_cast<std::int32_t>(axes.size()), keep != nullptr && *keep,
                                  *context->GetOutputShape(0));
}

}  // namespace Ops::Base
