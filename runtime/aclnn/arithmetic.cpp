// The built-in operators that compute. Each result is exact until it is rounded to its type.
#include <numeric>

#include "runtime/aclnn/built_in.h"
#include "runtime/aclnn/view_copy.h"

namespace l0op {
namespace {

using namespace vusim::aclnn;

template <class Function>
const aclTensor* element_wise(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor,
                              Function function) {
  return from_view(x, executor, [&](const aclTensor& first) {
    const aclTensor second = required(y, "a built-in operator's input");
    op::Shape shape = first.view;
    op::BroadcastInferShape(first.view, second.view, shape);
    const aclTensor* const result = executor->AllocTensor(shape, op::PromoteType(first.type, second.type));
    queue_computation(*executor, {broadcast(first, shape), broadcast(second, shape)}, {*result}, 1,
                      [=](const Rows& rows) { return Rows{{function(rows[0][0], rows[1][0])}}; });
    return result;
  });
}

/// The same elements, with those axes last.
aclTensor with_last(const aclTensor& tensor, const std::vector<std::size_t>& last) {
  std::vector<std::size_t> order(tensor.view.GetDimNum());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t axis) { return std::pair(std::ranges::count(last, axis), axis); });
  return permuted(tensor, order);
}

/// With no axes, it takes them all.
template <class Function>
const aclTensor* reduce(const aclTensor* x, const aclIntArray* axes, bool keeps_axes, aclOpExecutor* executor,
                        Function function) {
  return from_view(x, executor, [&](const aclTensor& view) {
    std::vector<std::size_t> reduced;
    op::Shape shape;
    for (std::size_t axis = 0; axis < view.view.GetDimNum(); ++axis) {
      const bool is_reduced = names_axis(axes, view, axis);
      if (is_reduced) reduced.push_back(axis);
      if (!is_reduced || keeps_axes) shape.AppendDim(is_reduced ? 1 : view.view[axis]);
    }
    const aclTensor* const result = executor->AllocTensor(shape, view.type);
    queue_computation(*executor, {with_last(view, reduced)}, {*result},
                      view.Numel() / std::max<std::int64_t>(result->Numel(), 1),
                      [=](const Rows& rows) { return Rows{{function(rows[0])}}; });
    return result;
  });
}

Number sum_of(const Row& row) { return std::accumulate(row.begin(), row.end(), Number{}); }

/// A NaN counts as the largest.
bool is_less(Number first, Number second) {
  return std::isnan(second.real()) ? !std::isnan(first.real()) : first.real() < second.real();
}
Number larger(Number first, Number second) { return is_less(first, second) ? second : first; }
Number smaller(Number first, Number second) { return -larger(-first, -second); }

/// As real numbers where they are, since complex infinities turn into NaNs.
template <class Operation>
Number plainly(Number first, Number second) {
  return first.imag() == 0 && second.imag() == 0 ? Operation{}(first.real(), second.real())
                                                 : Operation{}(first, second);
}

}  // namespace

const aclTensor* Add(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
  return element_wise(x, y, executor, std::plus{});
}
const aclTensor* Sub(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
  return element_wise(x, y, executor, std::minus{});
}
const aclTensor* Mul(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
  return element_wise(x, y, executor, plainly<std::multiplies<>>);
}
const aclTensor* Div(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
  return element_wise(x, y, executor, plainly<std::divides<>>);
}
const aclTensor* RealDiv(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
  return Div(x, y, executor);
}
const aclTensor* Maximum(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
  return element_wise(x, y, executor, larger);
}
const aclTensor* Minimum(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
  return element_wise(x, y, executor, smaller);
}

const aclTensor* ReduceSumOp(const aclTensor* x, const aclIntArray* axes, bool keeps_axes,
                             aclOpExecutor* executor) {
  return reduce(x, axes, keeps_axes, executor, sum_of);
}

const aclTensor* ReduceMean(const aclTensor* x, const aclIntArray* axes, bool keeps_axes,
                            aclOpExecutor* executor) {
  return reduce(x, axes, keeps_axes, executor,
                [](const Row& row) { return sum_of(row) / static_cast<long double>(row.size()); });
}

std::tuple<aclTensor*, aclTensor*> Sort(const aclTensor* x, std::int64_t axis, bool descends,
                                        bool /*is_stable*/, op::DataType index_type,
                                        aclOpExecutor* executor) {
  std::tuple<aclTensor*, aclTensor*> results{};
  from_view(x, executor, [&](const aclTensor& view) {
    const std::size_t along = axis_within(view.view.GetDimNum(), axis);
    const auto& [values, indices] =
        results = {executor->AllocTensor(view.view, view.type), executor->AllocTensor(view.view, index_type)};
    const auto sort = [descends](const Rows& rows) {
      const Row& row = rows[0];
      std::vector<std::size_t> order(row.size());
      std::iota(order.begin(), order.end(), 0);
      const auto comes_first = [&](std::size_t a, std::size_t b) {
        return descends ? is_less(row[b], row[a]) : is_less(row[a], row[b]);
      };
      std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
        return comes_first(a, b) || (a < b && !comes_first(b, a));
      });
      Rows sorted{{}, {order.begin(), order.end()}};
      for (const std::size_t index : order) sorted[0].push_back(row[index]);
      return sorted;
    };
    queue_computation(*executor, {with_last(view, {along})},
                      {with_last(*values, {along}), with_last(*indices, {along})}, view.view[along], sort);
    return values;
  });
  return results;
}

std::tuple<aclTensor*, aclTensor*> Sort(const aclTensor* x, std::int64_t axis, bool descends, bool is_stable,
                                        aclOpExecutor* executor) {
  return Sort(x, axis, descends, is_stable, op::DT_INT32, executor);
}

}  // namespace l0op
