// The shapes and tensors that an operator's inference and tiling functions are given.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/include/vusim/host/graph_types.h"

namespace gert {

class Shape {
 public:
  static constexpr std::size_t kMaxDimNum = 25;
  static constexpr std::int64_t kInvalidDimValue = std::numeric_limits<std::int64_t>::min();

  Shape() = default;
  Shape(const std::initializer_list<std::int64_t>& dims) {
    for (const std::int64_t dim : dims) AppendDim(dim);
  }

  std::size_t GetDimNum() const { return rank_; }
  void SetDimNum(std::size_t rank) { rank_ = std::min(rank, kMaxDimNum); }
  bool IsScalar() const { return rank_ == 0; }
  void SetScalar() { rank_ = 0; }

  std::int64_t GetDim(std::size_t index) const {
    return index < kMaxDimNum ? dims_[index] : kInvalidDimValue;
  }
  /// Also raises the rank, if it must.
  void SetDim(std::size_t index, std::int64_t dim) {
    if (index >= kMaxDimNum) return;
    dims_[index] = dim;
    rank_ = std::max(rank_, index + 1);
  }
  Shape& AppendDim(std::int64_t dim) {
    SetDim(rank_, dim);
    return *this;
  }
  const std::int64_t& operator[](std::size_t index) const { return dims_.at(index); }
  std::int64_t& operator[](std::size_t index) { return dims_.at(index); }

  std::int64_t GetShapeSize() const {
    std::int64_t size = 1;
    for (std::size_t index = 0; index < rank_; ++index) {
      if (__builtin_mul_overflow(size, dims_[index], &size)) return kInvalidDimValue;
    }
    return size;
  }

  bool operator==(const Shape& other) const {
    return rank_ == other.rank_ && std::equal(dims_.begin(), dims_.begin() + rank_, other.dims_.begin());
  }

 private:
  std::size_t rank_ = 0;
  std::array<std::int64_t, kMaxDimNum> dims_{};
};

struct Stride : Shape {
  using Shape::Shape;
  std::int64_t GetStride(std::size_t index) const { return GetDim(index); }
};

class StorageShape {
 public:
  StorageShape() = default;
  StorageShape(const std::initializer_list<std::int64_t>& origin,
               const std::initializer_list<std::int64_t>& storage)
      : origin_(origin), storage_(storage) {}

  const Shape& GetShape() const { return origin_; }
  const Shape& GetOriginShape() const { return origin_; }
  const Shape& GetStorageShape() const { return storage_; }
  Shape& MutableShape() { return origin_; }
  Shape& MutableOriginShape() { return origin_; }
  Shape& MutableStorageShape() { return storage_; }
  bool operator==(const StorageShape&) const = default;

 private:
  Shape origin_;
  Shape storage_;
};

struct ExpandDimsType {};

class StorageFormat {
 public:
  StorageFormat() = default;
  StorageFormat(ge::Format origin, ge::Format storage, const ExpandDimsType& /*added_axes*/)
      : origin_(origin), storage_(storage) {}

  /// vusim converts no layout, so the two are one unless a test says otherwise.
  ge::Format GetOriginFormat() const { return origin_.value_or(storage_); }
  ge::Format GetStorageFormat() const { return storage_; }
  void SetOriginFormat(ge::Format format) { origin_ = format; }
  void SetStorageFormat(ge::Format format) { storage_ = format; }

 private:
  std::optional<ge::Format> origin_;
  ge::Format storage_ = ge::FORMAT_ND;
};

class CompileTimeTensorDesc {
 public:
  ge::DataType GetDataType() const { return type_; }
  void SetDataType(ge::DataType type) { type_ = type; }
  const StorageFormat& GetFormat() const { return format_; }
  StorageFormat& MutableFormat() { return format_; }
  ge::Format GetOriginFormat() const { return format_.GetOriginFormat(); }
  ge::Format GetStorageFormat() const { return format_.GetStorageFormat(); }
  void SetOriginFormat(ge::Format format) { format_.SetOriginFormat(format); }
  void SetStorageFormat(ge::Format format) { format_.SetStorageFormat(format); }

 private:
  ge::DataType type_ = ge::DT_UNDEFINED;
  StorageFormat format_;
};

/// Tests cast a mere shape to a tensor, and then ask for its placement. Whatever lies behind that shape is
/// unlikely to be one of these numbers.
enum TensorPlacement : std::uint32_t { kOnDeviceHbm = 0x9d3c5a70, kOnHost, kFollowing, kTensorPlacementEnd };

/// Contents that someone else owns.
class TensorData {
 public:
  explicit TensorData(void* address = nullptr, std::nullptr_t /*manager*/ = nullptr, std::size_t size = 0,
                      TensorPlacement placement = kOnHost)
      : address_(address), size_(size), placement_(placement) {}

  void* GetAddr() const { return address_; }
  std::size_t GetSize() const { return size_; }
  void SetSize(std::size_t size) { size_ = size; }
  TensorPlacement GetPlacement() const { return placement_; }

 private:
  void* address_;
  std::size_t size_;
  TensorPlacement placement_;
};

class Tensor : public StorageShape, public CompileTimeTensorDesc {
 public:
  Tensor() = default;
  Tensor(const StorageShape& shape, const StorageFormat& format, ge::DataType type)
      : Tensor(shape, format, kOnHost, type, nullptr) {}
  Tensor(const StorageShape& shape, const StorageFormat& format, TensorPlacement placement, ge::DataType type,
         void* address)
      : StorageShape(shape), data_(address, nullptr, ge::GetSizeInBytes(GetShapeSize(), type), placement) {
    MutableFormat() = format;
    SetDataType(type);
  }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): as in the documented interface
  const StorageShape& GetShape() const { return *this; }
  StorageShape& GetShape() { return *this; }  // NOLINT(bugprone-derived-method-shadowing-base-method)
  std::int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
  std::size_t GetSize() const { return ge::GetSizeInBytes(GetShapeSize(), GetDataType()); }
  void SetSize(std::size_t size) { data_.SetSize(size); }
  TensorPlacement GetPlacement() const { return data_.GetPlacement(); }
  const TensorData& GetTensorData() const { return data_; }
  void SetData(const TensorData& data) { data_ = data; }

  /// Null if the tensor has no contents.
  const void* GetAddr() const {
    if (GetPlacement() == kFollowing) return this + 1;
    if (contents) bytes_ = std::exchange(contents, nullptr)();
    return bytes_.empty() ? data_.GetAddr() : bytes_.data();
  }
  void* GetAddr() { return const_cast<void*>(std::as_const(*this).GetAddr()); }
  template <class T>
  T* GetData() {
    return static_cast<T*>(GetAddr());
  }
  template <class T>
  const T* GetData() const {
    return static_cast<const T*>(GetAddr());
  }

  /// Called when the bytes are first asked for, as few hosts do.
  mutable std::function<std::vector<std::byte>()> contents{};

 private:
  TensorData data_;
  mutable std::vector<std::byte> bytes_;
};

struct TensorV2 : Tensor {
  using Tensor::Tensor;
};

template <class T>
class Range {
 public:
  Range() = default;
  explicit Range(T* both) : Range(both, both) {}
  Range(T* lowest, T* highest) : lowest_(lowest), highest_(highest) {}

  T* GetMin() const { return lowest_; }
  T* GetMax() const { return highest_; }
  void SetMin(T* lowest) { lowest_ = lowest; }
  void SetMax(T* highest) { highest_ = highest; }
  bool operator==(const Range& other) const {
    return *lowest_ == *other.lowest_ && *highest_ == *other.highest_;
  }

 private:
  T* lowest_ = nullptr;
  T* highest_ = nullptr;
};

}  // namespace gert
