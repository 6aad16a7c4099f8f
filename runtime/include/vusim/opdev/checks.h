// The checks of an aclnn layer whose collection has none of its own. Each ends with what to do if it fails.
#pragma once

#include "runtime/include/vusim/opdev/layer.h"

// NOLINTBEGIN(bugprone-macro-parentheses): some arguments are statements
#define VUSIM_REQUIRE(condition, subject, complaint, ...) \
  OP_CHECK(condition, OP_LOGE(0, "%s %s", #subject, complaint), __VA_ARGS__)
#define VUSIM_RANK(tensor) static_cast<std::int64_t>((tensor)->GetViewShape().GetDimNum())

#define OP_CHECK_NULL(value, ...) VUSIM_REQUIRE((value) != nullptr, value, "is null", __VA_ARGS__)
#define OP_CHECK_DTYPE_NOT_SUPPORT(tensor, types, ...)                           \
  VUSIM_REQUIRE(std::ranges::count(types, (tensor)->GetDataType()) != 0, tensor, \
                "has a type that is not supported", __VA_ARGS__)
#define OP_CHECK_DTYPE_NOT_MATCH(tensor, type, ...) \
  VUSIM_REQUIRE((tensor)->GetDataType() == (type), tensor, "has the wrong type", __VA_ARGS__)
#define OP_CHECK_DTYPE_NOT_SAME(tensor, other, ...) \
  OP_CHECK_DTYPE_NOT_MATCH(tensor, (other)->GetDataType(), __VA_ARGS__)
#define OP_CHECK_RESULT_DTYPE_CAST_FAILED(from, to, ...) \
  VUSIM_REQUIRE(::op::CanCast(from, to), from, "cannot be cast to " #to, __VA_ARGS__)
#define OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(tensor, shape, ...) \
  VUSIM_REQUIRE((tensor)->GetViewShape() == (shape), tensor, "has the wrong shape", __VA_ARGS__)
#define OP_CHECK_SHAPE_NOT_EQUAL(tensor, other, ...) \
  OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(tensor, (other)->GetViewShape(), __VA_ARGS__)
#define OP_CHECK_BROADCAST_WITH_SHAPE(tensor, shape, ...)                                                  \
  VUSIM_REQUIRE(::op::CheckBroadcastShape((tensor)->GetViewShape(), shape), tensor, "cannot be broadcast", \
                __VA_ARGS__)
#define OP_CHECK_BROADCAST(tensor, other, ...) \
  OP_CHECK_BROADCAST_WITH_SHAPE(tensor, (other)->GetViewShape(), __VA_ARGS__)
#define OP_CHECK_BROADCAST_AND_INFER_SHAPE(tensor, other, result, ...)                                \
  VUSIM_REQUIRE(::op::BroadcastInferShape((tensor)->GetViewShape(), (other)->GetViewShape(), result), \
                tensor, "cannot be broadcast", __VA_ARGS__)
#define OP_CHECK_WRONG_DIMENSION(tensor, rank, ...) \
  VUSIM_REQUIRE(VUSIM_RANK(tensor) == std::int64_t(rank), tensor, "has the wrong rank", __VA_ARGS__)
#define OP_CHECK_MAX_DIM(tensor, rank, ...) \
  VUSIM_REQUIRE(VUSIM_RANK(tensor) <= std::int64_t(rank), tensor, "has too many dimensions", __VA_ARGS__)
#define OP_CHECK_MIN_DIM(tensor, rank, ...) \
  VUSIM_REQUIRE(VUSIM_RANK(tensor) >= std::int64_t(rank), tensor, "has too few dimensions", __VA_ARGS__)
#define OP_CHECK_TENSORLIST_SIZE_EQUAL(list, other, ...) \
  VUSIM_REQUIRE((list)->Size() == (other)->Size(), list, "is not as long as " #other, __VA_ARGS__)
#define OP_CHECK_COMM_INPUT(size, executor) CHECK_NOT_NULL(size, executor)
#define OP_CHECK_ADD_TO_LAUNCHER_LIST_AICORE(failed, then, ...) \
  OP_CHECK_IF(failed, OP_LOGE(0, __VA_ARGS__), then)
#define OP_CHECK_INFERSHAPE OP_CHECK_ADD_TO_LAUNCHER_LIST_AICORE
// NOLINTEND(bugprone-macro-parentheses)

/// Dimensions of one element do not count.
inline bool CheckReduceOutShape(const aclTensor* inferred, const aclTensor* given) {
  const auto extents_of = [](const aclTensor* tensor) {
    auto extents = op::ToShapeVector(tensor->GetViewShape());
    extents.erase(std::remove(extents.begin(), extents.end(), 1), extents.end());
    return extents;
  };
  VUSIM_REQUIRE(extents_of(inferred) == extents_of(given), given, "has the wrong shape", return false);
  return true;
}
