// Each of these is a new view of a tensor, and then perhaps a copy of that.
#include "runtime/include/vusim/opdev/moves.h"

#include "runtime/aclnn/built_in.h"
#include "runtime/aclnn/view_copy.h"

namespace l0op {
namespace {

using namespace vusim::aclnn;

const aclTensor* copy_of(const aclTensor& view, op::DataType type, aclOpExecutor& executor) {
  const aclTensor* const copy = executor.AllocTensor(view.view, type, view.view_format);
  queue_copy(executor, view, *copy);
  return copy;
}

const aclTensor* packed(const aclTensor& view, aclOpExecutor& executor) {
  if (!op::IsContiguous(&view)) return copy_of(view, view.type, executor);
  if (!op::IsPrivateFormat(view.stored_format)) view.reshape(view.view);
  return &view;
}

op::Shape shape_of(const aclIntArray* dims) {
  op::Shape shape;
  op::ToShape(required(dims, "a shape").items, shape);
  return shape;
}

const aclTensor* filled_like(const aclTensor* x, Number value, aclOpExecutor* executor) {
  return from_view(x, executor, [&](const aclTensor& view) {
    const aclTensor* const result = executor->AllocTensor(view.view, view.type, view.view_format);
    queue_fill(*executor, *result, value);
    return result;
  });
}

/// A device then has the kernel write to `y` itself, so what it leaves unwritten keeps its value.
bool can_stand_in(const aclTensor& y, const aclTensor& x, const aclOpExecutor& executor) {
  const auto is_ys = [&](const auto& used) { return used->first() == y.storage->first(); };
  return x.IsFromWorkspace() && !x.storage->stand_in && y.storage->home == Storage::Home::callers &&
         x.offset == 0 && x.type == y.type && x.Numel() == y.Numel() &&
         x.storage->bytes == ge::GetSizeInBytes(x.Numel(), x.type) && op::IsContiguous(&x) &&
         op::IsContiguous(&y) && std::ranges::none_of(executor.used, is_ys);
}

}  // namespace

const aclTensor* Contiguous(const aclTensor* x, aclOpExecutor* executor) {
  return from_view(x, executor, [&](const aclTensor& view) { return packed(view, *executor); });
}

const aclTensor* ViewCopy(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
  return from_view(x, executor, [&](const aclTensor& view) {
    view.storage->copies.push_back(&required(y, "the target of ViewCopy"));
    if (can_stand_in(*y, view, *executor)) {
      view.storage->stand_in = y->storage;
      view.storage->stand_in_offset = ge::GetSizeInBytes(y->offset, y->type);
    } else if (view.storage != y->storage || view.offset != y->offset || !op::IsContiguous(y) ||
               !op::IsContiguous(x)) {
      queue_copy(*executor, view, *y);
    }
    return y;
  });
}

const aclTensor* TensorMove(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
  return from_view(x, executor, [&](const aclTensor& view) {
    return queue_copy(*executor, view, required(y, "the target of TensorMove")), y;
  });
}

const aclTensor* Cast(const aclTensor* x, op::DataType type, aclOpExecutor* executor) {
  return from_view(x, executor, [&](const aclTensor& view) {
    return type == view.type ? x : copy_of(view, type, *executor);
  });
}

const aclTensor* Reshape(const aclTensor* x, const op::Shape& shape, aclOpExecutor* executor) {
  return from_view(x, executor, [&](const aclTensor& view) {
    op::Shape whole = shape;
    for (std::size_t axis = 0; axis < whole.GetDimNum(); ++axis) {
      if (whole[axis] == -1 && shape.GetShapeSize() != 0) whole[axis] = view.Numel() / -shape.GetShapeSize();
    }
    if (whole.GetShapeSize() != view.Numel())
      throw Failure(ACLNN_ERR_PARAM_INVALID, "a tensor of shape {} cannot become {}",
                    op::ToString(x).GetString(), op::ToString(shape).GetString());
    const aclTensor* const dense = packed(view, *executor);
    return executor->CreateView(dense, whole, dense->offset);
  });
}

const aclTensor* Reshape(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor) {
  return or_null([&] { return Reshape(x, shape_of(shape), executor); });
}

const aclTensor* ReFormat(const aclTensor* x, const op::Format& format, aclOpExecutor* executor) {
  const aclTensor* const result = executor != nullptr && x != nullptr ? executor->keep<aclTensor>(*x) : x;
  if (result != nullptr) result->reformat(format);
  return result;
}

const aclTensor* UnsqueezeNd(const aclTensor* x, const aclIntArray* axes, aclOpExecutor* executor) {
  return from_view(x, executor, [&](const aclTensor& view) {
    op::ShapeVector dims = op::ToShapeVector(view.view);
    std::vector<std::size_t> places;
    for (const std::int64_t axis : required(axes, "the axes").items)
      places.push_back(axis_within(dims.size() + axes->Size(), axis));
    std::ranges::sort(places);
    for (const std::size_t place : places) dims.insert(dims.begin() + std::min(place, dims.size()), 1);
    return Reshape(x, executor->AllocIntArray(dims.data(), dims.size()), executor);
  });
}

const aclTensor* SqueezeNd(const aclTensor* x, const aclIntArray* axes, aclOpExecutor* executor) {
  return from_view(x, executor, [&](const aclTensor& view) {
    op::Shape kept;
    for (std::size_t place = 0; place < view.view.GetDimNum(); ++place) {
      if (!names_axis(axes, view, place) || view.view[place] != 1) kept.AppendDim(view.view[place]);
    }
    return Reshape(x, kept, executor);
  });
}

const aclTensor* UnsqueezeNd(const aclTensor* x, std::int64_t axis, aclOpExecutor* executor) {
  const aclIntArray axes(&axis, 1);
  return UnsqueezeNd(x, &axes, executor);
}

const aclTensor* SqueezeNd(const aclTensor* x, std::int64_t axis, aclOpExecutor* executor) {
  const aclIntArray axes(&axis, 1);
  return SqueezeNd(x, &axes, executor);
}

const aclTensor* Transpose(const aclTensor* x, const aclIntArray* order, aclOpExecutor* executor) {
  return from_view(x, executor, [&](const aclTensor& view) {
    const std::size_t rank = x->view.GetDimNum();
    if (required(order, "the order of axes").Size() != rank)
      throw Failure(ACLNN_ERR_PARAM_INVALID, "Transpose is given {} of {} axes", order->Size(), rank);
    std::vector<std::size_t> axes;
    for (const std::int64_t axis : order->items) axes.push_back(axis_within(rank, axis));
    return copy_of(permuted(view, axes), view.type, *executor);
  });
}

const aclTensor* Slice(const aclTensor* x, const aclIntArray* offsets, const aclIntArray* sizes,
                       aclOpExecutor* executor) {
  return from_view(x, executor, [&](const aclTensor& view) {
    const op::Shape starts = shape_of(offsets);
    const op::Shape extents = shape_of(sizes);
    for (std::size_t axis = 0; axis < x->view.GetDimNum(); ++axis) {
      view.view[axis] = extents[axis] == -1 ? x->view[axis] - starts[axis] : extents[axis];
      view.offset += starts[axis] * view.strides[axis];
      if (starts[axis] < 0 || view.view[axis] < 0 || starts[axis] + view.view[axis] > x->view[axis])
        throw Failure(ACLNN_ERR_PARAM_INVALID, "a slice leaves axis {} of its tensor", axis);
    }
    return copy_of(view, view.type, *executor);
  });
}

const aclTensor* BroadcastTo(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor) {
  return from_view(x, executor, [&](const aclTensor& view) {
    return copy_of(broadcast(view, shape_of(shape)), view.type, *executor);
  });
}

const aclTensor* BroadcastTo(const aclTensor* x, const aclTensor* like, const aclTensor* /*dims*/,
                             aclOpExecutor* executor) {
  return from_view(x, executor, [&](const aclTensor& view) {
    return copy_of(broadcast(view, required(like, "a result").view), view.type, *executor);
  });
}

const aclTensor* Expand(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor) {
  return BroadcastTo(x, shape, executor);
}

const aclTensor* Fill(const aclTensor* /*dims*/, const aclTensor* value, const aclIntArray* shape,
                      aclOpExecutor* executor) {
  return BroadcastTo(Reshape(value, op::Shape{}, executor), shape, executor);
}

const aclTensor* ZerosLike(const aclTensor* x, aclOpExecutor* executor) {
  return filled_like(x, 0, executor);
}
const aclTensor* OnesLike(const aclTensor* x, aclOpExecutor* executor) { return filled_like(x, 1, executor); }

}  // namespace l0op
