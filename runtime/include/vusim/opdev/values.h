// What the handles of aclnn/acl_meta.h are, for those who write an aclnn layer.
#pragma once

#include <complex>
#include <limits>
#include <memory>
#include <optional>

#include "aclnn/aclnn_base.h"
#include "runtime/include/vusim/opdev/types.h"

namespace vusim::aclnn {

/// Holds an element of any type exactly.
using Number = std::complex<long double>;
Number load_number(op::DataType type, const void* element);
/// Floats round to nearest; integers are cut towards zero.
void store_number(op::DataType type, Number number, void* element);

template <class T>
constexpr op::DataType data_type_of() {
  using enum ge::DataType;
  if (std::is_same_v<T, op::fp16_t>) return DT_FLOAT16;
  if (std::is_same_v<T, op::bfloat16>) return DT_BF16;
  if (std::is_same_v<T, bool>) return DT_BOOL;
  if (std::is_floating_point_v<T>) return sizeof(T) == sizeof(float) ? DT_FLOAT : DT_DOUBLE;
  if (std::is_class_v<T>) return sizeof(T) == sizeof(std::complex<float>) ? DT_COMPLEX64 : DT_COMPLEX128;
  const std::size_t width = std::countr_zero(sizeof(T));
  return (std::is_signed_v<T> ? std::array{DT_INT8, DT_INT16, DT_INT32, DT_INT64}
                              : std::array{DT_UINT8, DT_UINT16, DT_UINT32, DT_UINT64})[width];
}

template <class T>
struct Array {
  Array(const T* first, std::uint64_t count) : items(first, first + count) {}

  std::uint64_t Size() const { return items.size(); }
  const T* GetData() const { return items.data(); }
  T& operator[](std::uint64_t index) const { return items[index]; }

  mutable op::FVector<T> items;
};

/// The memory that the views of a tensor share.
struct Storage {
  enum class Home : std::uint8_t { callers, executors, host };

  std::byte* first() {
    return stand_in             ? stand_in->first() + stand_in_offset
           : home == Home::host ? on_host.data()
                                : static_cast<std::byte*>(address);
  }

  Home home = Home::callers;
  void* address = nullptr;  ///< the executor's has one only during phase two
  std::vector<std::byte> on_host{};
  std::int64_t bytes = 0;  ///< of the executor's, as many as its tasks use
  /// A result that would only be copied to the caller's tensor is put there at once.
  std::shared_ptr<Storage> stand_in{};
  std::int64_t stand_in_offset = 0;
  std::vector<const aclTensor*> copies{};  ///< which take any shape that a kernel reports for it
};

}  // namespace vusim::aclnn

// clang-format off
struct aclIntArray : vusim::aclnn::Array<std::int64_t> { using Array::Array; };
struct aclFloatArray : vusim::aclnn::Array<float> { using Array::Array; };
struct aclBoolArray : vusim::aclnn::Array<bool> { using Array::Array; };
struct aclTensorList : vusim::aclnn::Array<aclTensor*> { using Array::Array; };
struct aclScalarList : vusim::aclnn::Array<aclScalar*> { using Array::Array; };
// clang-format on

struct aclScalar {
  aclScalar(const void* data, op::DataType of) : type(of) { store(vusim::aclnn::load_number(of, data)); }

  op::DataType GetDataType() const { return type; }
  const void* GetData() const { return bytes.data(); }
  std::uint64_t Size() const { return op::TypeSize(type); }
  vusim::aclnn::Number number() const { return vusim::aclnn::load_number(type, bytes.data()); }

  template <class T>
  T To() const {
    T value{};
    vusim::aclnn::store_number(vusim::aclnn::data_type_of<T>(), number(), &value);
    return value;
  }
  bool ToBool() const { return To<bool>(); }
  float ToFloat() const { return To<float>(); }
  double ToDouble() const { return To<double>(); }
  op::fp16_t ToFp16() const { return To<op::fp16_t>(); }
  op::bfloat16 ToBf16() const { return To<op::bfloat16>(); }
  std::int8_t ToInt8() const { return To<std::int8_t>(); }
  std::int16_t ToInt16() const { return To<std::int16_t>(); }
  std::int32_t ToInt32() const { return To<std::int32_t>(); }
  std::int64_t ToInt64() const { return To<std::int64_t>(); }
  std::uint8_t ToUint8() const { return To<std::uint8_t>(); }
  std::uint16_t ToUint16() const { return To<std::uint16_t>(); }
  std::uint32_t ToUint32() const { return To<std::uint32_t>(); }
  std::uint64_t ToUint64() const { return To<std::uint64_t>(); }
  std::complex<float> ToComplex64() const { return To<std::complex<float>>(); }
  std::complex<double> ToComplex128() const { return To<std::complex<double>>(); }

  /// Whether it is too large for that type.
  template <class T>
  bool CheckOverflows() const {
    const long double value = number().real();
    if constexpr (std::is_same_v<T, bool> || !std::numeric_limits<T>::is_specialized) {
      return false;
    } else {
      if (!std::isfinite(value)) return std::is_integral_v<T>;
      return value < +std::numeric_limits<T>::lowest() || value > +std::numeric_limits<T>::max();
    }
  }

  op::DataType type;
  alignas(double) std::array<std::byte, sizeof(std::complex<double>)> bytes{};

 private:
  void store(vusim::aclnn::Number value) { vusim::aclnn::store_number(type, value, bytes.data()); }
};

/// Layers change tensors that they hold as const, so nothing here is.
struct aclTensor {
  using Storage = vusim::aclnn::Storage;

  const op::Shape& GetViewShape() const { return view; }
  const op::Shape& GetStorageShape() const { return stored; }
  const op::Shape& GetOriginalShape() const { return original; }
  const op::Strides& GetViewStrides() const { return strides; }
  std::int64_t GetViewOffset() const { return offset; }
  std::int64_t GetStorageOffset() const { return 0; }
  op::DataType GetDataType() const { return type; }
  op::Format GetViewFormat() const { return view_format; }
  op::Format GetStorageFormat() const { return stored_format; }
  op::Format GetOriginalFormat() const { return original_format; }
  std::int64_t Numel() const { return view.GetShapeSize(); }
  std::int64_t Size() const { return Numel(); }
  ge::AscendString ToString() const { return op::ToString(view); }
  bool IsEmpty() const { return Numel() == 0; }
  bool IsFromWorkspace() const { return storage->home == Storage::Home::executors; }
  op::TensorPlacement GetPlacement() const {
    return storage->home == Storage::Home::host ? gert::kOnHost : gert::kOnDeviceHbm;
  }
  void* GetStorageAddr() const { return storage->first(); }
  /// Its first element.
  void* GetData() const {
    return storage->first() != nullptr ? storage->first() + ge::GetSizeInBytes(offset, type) : nullptr;
  }

  void SetViewShape(const op::Shape& shape) const { op::ToContiguousStrides(view = shape, strides); }
  void SetStorageShape(const op::Shape& shape) const { stored = shape; }
  void SetOriginalShape(const op::Shape& shape) const { original = shape; }
  void SetViewStrides(const op::Strides& given) const { strides = given; }
  void SetViewOffset(std::int64_t given) const { offset = given; }
  void SetDataType(op::DataType given) const { type = given; }
  void SetViewFormat(op::Format format) const { view_format = format; }
  void SetStorageFormat(op::Format format) const { stored_format = format; }
  void SetOriginalFormat(op::Format format) const { original_format = format; }
  void SetStorageAddr(void* address) const { storage->address = address; }
  void SetFromWorkspace(bool is) const {
    storage->home = is ? Storage::Home::executors : Storage::Home::callers;
  }

  /// For a tensor on the host.
  template <class T>
  void SetData(std::int64_t index, T value, op::DataType as) const {
    using namespace vusim::aclnn;
    store_number(as, load_number(data_type_of<T>(), &value), &storage->on_host.at(index * op::TypeSize(as)));
  }
  template <class T>
  void SetData(const T* values, std::uint64_t count, op::DataType as) const {
    for (std::uint64_t index = 0; index < count; ++index) SetData(index, values[index], as);
  }

  void reshape(const op::Shape& shape) const { SetViewShape(stored = original = shape); }
  void reformat(op::Format format) const { view_format = stored_format = original_format = format; }

  std::shared_ptr<Storage> storage = std::make_shared<Storage>();
  mutable op::DataType type = op::DT_UNDEFINED;
  mutable op::Shape view{}, stored{}, original{};
  mutable op::Strides strides{};
  mutable std::int64_t offset = 0;
  mutable op::Format view_format = op::FORMAT_ND, stored_format = op::FORMAT_ND,
                     original_format = op::FORMAT_ND;
  bool is_callers = false;  ///< so its storage shape may say no more than how much memory there is
};

namespace op {

bool IsContiguous(const aclTensor* tensor);
/// Whether its view lies within its storage.
bool Validate(const aclTensor* tensor);
inline ge::AscendString ToString(const aclIntArray* array) { return ToString(array->items); }
inline ge::AscendString ToString(const aclTensor* tensor) { return ToString(tensor->view); }

}  // namespace op
