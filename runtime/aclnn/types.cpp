// The functions of opdev/types.h and opdev/values.h.
#include <cmath>
#include <cstring>

#include "runtime/include/vusim/opdev/values.h"

namespace vusim::aclnn {
namespace {

/// Calls `visit` with a value of the type; of a complex one, with a value of its parts'.
template <class Visit>
void with_part_of(op::DataType type, Visit visit) {
  const auto try_each = [&]<class... T>(T... value) {
    ((data_type_of<T>() == type ? static_cast<void>(visit(value)) : void()), ...);
  };
  if (type == op::DT_COMPLEX32) type = op::DT_FLOAT16;
  if (type == op::DT_COMPLEX64) type = op::DT_FLOAT;
  if (type == op::DT_COMPLEX128) type = op::DT_DOUBLE;
  try_each(float{}, op::fp16_t{}, op::bfloat16{}, std::int32_t{}, std::int64_t{}, bool{}, std::int8_t{},
           std::uint8_t{}, std::int16_t{}, std::uint16_t{}, std::uint32_t{}, std::uint64_t{}, double{});
}

template <class T>
T converted(long double value) {
  if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    return static_cast<T>(
        static_cast<__int128_t>(std::isnan(value) ? 0 : std::clamp(value, -0x1p63L, 0x1p64L - 1)));
  } else {
    return static_cast<T>(value);
  }
}

}  // namespace

Number load_number(op::DataType type, const void* element) {
  Number number;
  with_part_of(type, [&]<class T>(T) {
    std::array<T, 2> parts{};
    std::memcpy(static_cast<void*>(parts.data()), element, op::TypeSize(type));
    number = {static_cast<long double>(+parts[0]), static_cast<long double>(+parts[1])};
  });
  return number;
}

void store_number(op::DataType type, Number number, void* element) {
  with_part_of(type, [&]<class T>(T) {
    const std::array parts{converted<T>(number.real()), converted<T>(number.imag())};
    std::memcpy(element, parts.data(), op::TypeSize(type));
  });
}

}  // namespace vusim::aclnn

namespace op {
namespace {

/// A value of a lower one can be cast to a higher one.
int category_of(DataType type) {
  return IsComplexType(type) ? 3 : IsFloatingType(type) ? 2 : IsIntegralType(type) ? 1 : 0;
}

}  // namespace

bool CanCast(DataType from, DataType to) {
  return from == to || (IsBasicType(from) && IsBasicType(to) && category_of(from) <= category_of(to));
}

DataType PromoteType(DataType first, DataType second) {
  if (first == second) return first;
  const auto stands_alone = [](DataType type) {
    return !IsBasicType(type) || CheckType(type, {DT_UINT16, DT_UINT32, DT_UINT64});
  };
  if (stands_alone(first) || stands_alone(second)) return DT_UNDEFINED;
  const auto [low, high] = std::minmax(first, second, [](DataType a, DataType b) {
    return std::pair(category_of(a), TypeSize(a)) < std::pair(category_of(b), TypeSize(b));
  });
  if (category_of(low) == category_of(high) && TypeSize(low) == TypeSize(high))
    return IsFloatingType(low) ? DT_FLOAT : DT_INT16;
  if (IsComplexType(high) && low == DT_DOUBLE) return DT_COMPLEX128;
  return high == DT_COMPLEX32 && CheckType(low, {DT_FLOAT, DT_BF16}) ? DT_COMPLEX64 : high;
}

void ToContiguousStrides(const Shape& shape, Strides& strides) {
  strides.assign(shape.GetDimNum(), 1);
  for (std::size_t axis = strides.size(); axis > 1; --axis)
    strides[axis - 2] = strides[axis - 1] * shape[axis - 1];
}

bool BroadcastInferShape(const Shape& first, const Shape& second, Shape& result) {
  const auto [shorter, longer] = std::minmax(
      first, second, [](const Shape& a, const Shape& b) { return a.GetDimNum() < b.GetDimNum(); });
  Shape both = longer;
  for (std::size_t axis = 0; axis < shorter.GetDimNum(); ++axis) {
    std::int64_t& extent = both[axis + longer.GetDimNum() - shorter.GetDimNum()];
    if (extent != shorter[axis] && extent != 1 && shorter[axis] != 1) return false;
    if (extent == 1) extent = shorter[axis];
  }
  result = both;
  return true;
}

bool IsContiguous(const aclTensor* tensor) {
  if (tensor == nullptr || tensor->IsEmpty() || IsPrivateFormat(tensor->stored_format)) return true;
  Strides dense;
  ToContiguousStrides(tensor->view, dense);
  for (std::size_t axis = 0; axis < dense.size(); ++axis) {
    if (tensor->view[axis] != 1 && tensor->strides.at(axis) != dense[axis]) return false;
  }
  return true;
}

}  // namespace op
