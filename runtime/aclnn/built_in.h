// What the built-in operators share. Those that can fail throw Failure.
#pragma once

#include "runtime/aclnn/status.h"

namespace vusim::aclnn {

/// Calls `make(a view of x that is its own to change)`, and gives the result, or null.
template <class Make>
const aclTensor* from_view(const aclTensor* x, aclOpExecutor* executor, Make make) {
  return or_null([&]() -> const aclTensor* {
    aclTensor& view =
        *required(executor, "the executor").keep<aclTensor>(required(x, "a built-in operator's input"));
    view.is_callers = false;
    return make(view);
  });
}

/// Negative ones count from the end.
inline std::size_t axis_within(std::size_t rank, std::int64_t axis) {
  const std::size_t index = axis < 0 ? axis + rank : axis;
  if (index >= rank) throw Failure(ACLNN_ERR_PARAM_INVALID, "a tensor of rank {} has no axis {}", rank, axis);
  return index;
}

/// An empty list names them all.
inline bool names_axis(const aclIntArray* axes, const aclTensor& tensor, std::size_t axis) {
  const auto is_it = [&](std::int64_t each) { return axis_within(tensor.view.GetDimNum(), each) == axis; };
  return required(axes, "the list of axes").Size() == 0 || std::ranges::any_of(axes->items, is_it);
}

inline aclTensor permuted(const aclTensor& tensor, const std::vector<std::size_t>& order) {
  aclTensor view = tensor;
  for (std::size_t place = 0; place < order.size(); ++place) {
    view.view[place] = tensor.view[order[place]];
    view.strides[place] = tensor.strides[order[place]];
  }
  return view;
}

inline aclTensor broadcast(const aclTensor& tensor, const op::Shape& shape) {
  aclTensor view = tensor;
  if (!op::BroadcastInferShape(tensor.view, shape, view.view) || view.view != shape) {
    throw Failure(ACLNN_ERR_PARAM_INVALID, "a tensor of shape {} cannot be broadcast to {}",
                  op::ToString(&tensor).GetString(), op::ToString(shape).GetString());
  }
  for (std::size_t axis = 0; axis < tensor.view.GetDimNum(); ++axis)
    view.strides[axis] *= tensor.view[axis] != 1 ? 1 : 0;
  view.strides.insert(view.strides.begin(), shape.GetDimNum() - view.strides.size(), 0);
  return view;
}

}  // namespace vusim::aclnn
