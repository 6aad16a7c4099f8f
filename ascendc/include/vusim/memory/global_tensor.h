// Tensors in the memory that all cores share.
#pragma once

#include <cstdint>
#include <optional>

#include "ascendc/include/vusim/call.h"
#include "ascendc/include/vusim/element.h"
#include "ascendc/include/vusim/memory/tensor_traits.h"

// What `vusim cc` makes of `__gm__` in a user's own declaration of a pointer.
#if __has_attribute(vusim_to_gm)
#define VUSIM_TO_GM __attribute__((vusim_to_gm))
#else
#define VUSIM_TO_GM
#endif

namespace vusim::ascendc {

/// A host pointer and the GM allocation that it came from, which it keeps however far it is moved.
class GlobalPointer {
 public:
  GlobalPointer() = default;
  explicit GlobalPointer(const void* host);

  GlobalPointer operator+(std::uint64_t bytes) const {
    GlobalPointer moved = *this;
    moved.host_ += bytes;
    moved.allocation_.address += bytes;
    return moved;
  }
  void* host() const;
  Operand operand(ElementType type) const;

 private:
  std::uintptr_t host_ = 0;  // an integer, since a faulty kernel may move it anywhere
  Operand allocation_{};
};

/// The tensor that starts at a `__gm__` pointer, bounded by its allocation.
inline Operand gm_operand(const volatile void* pointer, ElementType type) {
  return GlobalPointer(const_cast<const void*>(pointer)).operand(type);
}

/// `pointed_at` is the SetGlobalBuffer that gave no size, if there was one.
void report_missing_size(SourceSite pointed_at, Caller caller);

}  // namespace vusim::ascendc

namespace AscendC {

enum class CacheMode : std::uint8_t {
  CACHE_MODE_DISABLE = 0,
  CACHE_MODE_NORMAL = 1,
  CACHE_MODE_PERSISTENT = 4
};
enum CacheRwMode { READ = 1, WRITE = 2, RW = 3 };

template <class T>
class GlobalTensor {
  using Caller = vusim::ascendc::Caller;
  static constexpr vusim::ElementType element_type = vusim::ascendc::element_type<T>();

 public:
  using PrimType = PrimT<T>;

  /// `bufferSize` is only what GetSize answers: the allocation bounds every access.
  void SetGlobalBuffer(const PrimType* buffer, std::uint64_t bufferSize) {
    pointer_ = vusim::ascendc::GlobalPointer(buffer);
    size_ = bufferSize;
  }
  void SetGlobalBuffer(const PrimType* buffer, Caller caller = {}) {
    pointer_ = vusim::ascendc::GlobalPointer(buffer);
    size_.reset();
    pointed_at_ = caller.site();
  }

  PrimType GetValue(std::int64_t offset, Caller caller = {}) const {
    return vusim::ascendc::from_bits<PrimType>(vusim::ascendc::get_element(operand(), offset, caller));
  }
  void SetValue(std::int64_t offset, PrimType value, Caller caller = {}) const {
    vusim::ascendc::set_element(operand(), offset, vusim::ascendc::to_bits(value), caller);
  }
  vusim::ascendc::ElementReference<PrimType> operator()(vusim::ascendc::Index index) const {
    return {operand(), index};
  }

  /// A slice keeps the whole tensor's size.
  GlobalTensor operator[](std::int64_t offset) const {
    GlobalTensor rest = *this;
    rest.pointer_ = pointer_ + vusim::ascendc::byte_offset(element_type, offset);
    return rest;
  }
  template <class U>
  GlobalTensor<U> ReinterpretCast() const {
    GlobalTensor<U> same_bytes;
    same_bytes.pointer_ = pointer_;
    same_bytes.pointed_at_ = pointed_at_;
    if (size_)
      same_bytes.size_ =
          *size_ * vusim::bits_of(element_type) / vusim::bits_of(GlobalTensor<U>::element_type);
    same_bytes.cache_mode_ = cache_mode_;
    return same_bytes;
  }

  VUSIM_TO_GM const PrimType* GetPhyAddr() const { return GetPhyAddr(0); }
  VUSIM_TO_GM PrimType* GetPhyAddr(std::int64_t offset) const {
    return static_cast<PrimType*>((*this)[offset].pointer_.host());
  }
  /// On a device, a size that was never given is whatever lay in its place.
  std::uint64_t GetSize(Caller caller = {}) const {
    if (!size_) vusim::ascendc::report_missing_size(pointed_at_, caller);
    return size_.value_or(0);
  }
  ShapeInfo GetShapeInfo() const { return shape_; }
  void SetShapeInfo(const ShapeInfo& shapeInfo) { shape_ = shapeInfo; }

  /// Changes what copies cost, and no value. The vendor reserves `rwMode`.
  template <CacheRwMode rwMode = RW>
  void SetL2CacheHint(CacheMode mode) {
    cache_mode_ = mode;
  }

  vusim::Operand operand() const { return pointer_.operand(element_type); }
  bool bypasses_l2() const { return cache_mode_ == CacheMode::CACHE_MODE_DISABLE; }

 private:
  template <class U>
  friend class GlobalTensor;

  vusim::ascendc::GlobalPointer pointer_;
  std::optional<std::uint64_t> size_;
  vusim::SourceSite pointed_at_{};
  CacheMode cache_mode_ = CacheMode::CACHE_MODE_NORMAL;
  ShapeInfo shape_{};
};

}  // namespace AscendC
