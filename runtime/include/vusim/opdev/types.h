// Types, formats and shapes, as an operator's hand-written aclnn layer asks about them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "acl/acl_base.h"
#include "runtime/include/vusim/host/float_types.h"
#include "runtime/include/vusim/host/to_string.h"

namespace op {

using ge::DataType;
using ge::Format;
using gert::Shape;
using gert::TensorPlacement;
using Ops::Base::bfloat16;
using Ops::Base::fp16_t;
using enum ge::DataType;
using enum ge::Format;

inline constexpr std::size_t MAX_DIM_NUM = Shape::kMaxDimNum;
inline constexpr std::uint16_t DIM_0 = 0, DIM_1 = 1, DIM_2 = 2, DIM_3 = 3, DIM_4 = 4, DIM_5 = 5, DIM_6 = 6,
                               DIM_7 = 7, DIM_8 = 8;

/// A vector whose `bool`s have addresses too. `inline_room` is only a hint.
template <class T, std::size_t inline_room = 8>
struct FVector : std::conditional_t<std::is_same_v<T, bool>, std::basic_string<bool>, std::vector<T>> {
  using Base = std::conditional_t<std::is_same_v<T, bool>, std::basic_string<bool>, std::vector<T>>;
  using Base::Base;
};
using Strides = FVector<std::int64_t>;
using ShapeVector = FVector<std::int64_t, MAX_DIM_NUM>;

constexpr DataType ToOpDataType(aclDataType type) {
  return type < 0 ? DT_UNDEFINED : static_cast<DataType>(type);
}
constexpr aclDataType ToAclDataType(DataType type) {
  return type == DT_UNDEFINED ? ACL_DT_UNDEFINED : static_cast<aclDataType>(type);
}
constexpr Format ToOpFormat(aclFormat format) {
  return format < 0 ? FORMAT_RESERVED : static_cast<Format>(format);
}
constexpr aclFormat ToAclFormat(Format format) { return static_cast<aclFormat>(format); }

constexpr bool CheckType(DataType type, const std::initializer_list<DataType>& allowed) {
  return std::ranges::count(allowed, type) != 0;
}
constexpr bool IsComplexType(DataType type) {
  return CheckType(type, {DT_COMPLEX32, DT_COMPLEX64, DT_COMPLEX128});
}
constexpr bool IsFloatingType(DataType type) {
  return CheckType(type, {DT_FLOAT16, DT_BF16, DT_FLOAT, DT_DOUBLE});
}
constexpr bool IsIntegralType(DataType type, bool bool_counts = false) {
  return CheckType(type,
                   {DT_INT8, DT_UINT8, DT_INT16, DT_UINT16, DT_INT32, DT_UINT32, DT_INT64, DT_UINT64}) ||
         (bool_counts && type == DT_BOOL);
}
constexpr bool IsRealNumberType(DataType type) { return IsFloatingType(type) || IsIntegralType(type); }
constexpr bool IsNumberType(DataType type) { return IsRealNumberType(type) || IsComplexType(type); }
constexpr bool IsBasicType(DataType type) { return IsNumberType(type) || type == DT_BOOL; }
constexpr std::size_t TypeSize(DataType type) { return ge::GetSizeByDataType(type); }

/// These two follow PyTorch, as the vendor's tables do. The first gives DT_UNDEFINED if no type holds both.
DataType PromoteType(DataType first, DataType second);
bool CanCast(DataType from, DataType to);

constexpr Format GetPrimaryFormat(Format format) { return static_cast<Format>(ge::GetPrimaryFormat(format)); }
using ge::GetPrimaryFormat;
/// One that lays the elements out otherwise than the shape says.
constexpr bool IsPrivateFormat(Format format) {
  return std::ranges::count(std::array{FORMAT_NC1HWC0, FORMAT_FRACTAL_Z, FORMAT_NDC1HWC0, FORMAT_FRACTAL_Z_3D,
                                       FORMAT_FRACTAL_NZ, FORMAT_NC1HWC0_C04, FORMAT_FRACTAL_Z_C04},
                            GetPrimaryFormat(format)) != 0;
}

inline ShapeVector ToShapeVector(const Shape& shape) {
  return ShapeVector(&shape[0], &shape[0] + shape.GetDimNum());
}
inline void ToShape(const std::int64_t* dims, std::uint64_t count, Shape& shape) {
  shape = {};
  for (std::uint64_t axis = 0; axis < count; ++axis) shape.AppendDim(dims[axis]);
}
inline void ToShape(const std::vector<std::int64_t>& dims, Shape& shape) {
  ToShape(dims.data(), dims.size(), shape);
}
void ToContiguousStrides(const Shape& shape, Strides& strides);
bool BroadcastInferShape(const Shape& first, const Shape& second, Shape& result);
inline bool CheckBroadcastShape(const Shape& first, const Shape& second) {
  Shape unused;
  return BroadcastInferShape(first, second, unused);
}

template <class Described>
  requires requires(Described value) { Ops::Base::ToString(value); }
ge::AscendString ToString(const Described& value) {
  return Ops::Base::ToString(value).c_str();
}
inline ge::AscendString ToString(const std::vector<std::int64_t>& numbers) {
  Shape shape;
  ToShape(numbers, shape);
  return ToString(shape);
}
inline ge::AscendString ToString(aclDataType type) { return ToString(ToOpDataType(type)); }
inline ge::AscendString ToString(const std::initializer_list<DataType>& types) {
  std::string text;
  for (const DataType type : types) text += (text.empty() ? "" : ", ") + Ops::Base::ToString(type);
  return ("[" + text + "]").c_str();
}

}  // namespace op
