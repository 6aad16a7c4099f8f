// Tensors in a core's own memory.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "ascendc/include/vusim/call.h"
#include "ascendc/include/vusim/element.h"
#include "ascendc/include/vusim/memory/tensor_traits.h"
#include "model/core/granted_window.h"

namespace AscendC {

using TTagType = std::int32_t;
using TBufHandle = std::uint8_t*;

/// A place that a kernel spells out, in bytes.
struct TBuffAddr {
  std::uint32_t dataLen = 0;
  std::uint32_t bufferAddr = 0;
  TBufHandle bufferHandle = nullptr;
  std::uint8_t logicPos = static_cast<std::uint8_t>(TPosition::VECCALC);

  bool operator==(const TBuffAddr&) const = default;
};

template <class T>
class LocalTensor;

}  // namespace AscendC

namespace vusim::ascendc {

/// Every position outside the UB but B1 counts as A1: all that matters is that no operation can reach it.
Position position_of(AscendC::TPosition position);
AscendC::TPosition vendor_position(Position position);

/// A tensor that the kernel places itself.
Operand place_tensor(AscendC::TPosition position, ElementType type, std::uint64_t address, std::int64_t count,
                     Caller caller);
/// The tensor with `count` elements from its address on, or as many of them as its buffer holds.
Operand resize(Operand tensor, std::int64_t count);
/// A pointer to a place in the UB: its address there or, in code whose loads and stores have no hooks, a
/// host's pointer with that address in its low 32 bits. The tensor's buffer bounds what is derived from it.
std::uint64_t pointer_to(const Operand& tensor);
/// The tensor that starts at a `__ubuf__` pointer, at a GetPhyAddr value, or at a plain UB address. The
/// pipe's buffer that holds it bounds it, or else the UB.
Operand ub_operand(std::uint64_t address, ElementType type);
inline Operand ub_operand(const volatile void* pointer, ElementType type) {
  return ub_operand(reinterpret_cast<std::uintptr_t>(pointer), type);
}
/// A handle is never dereferenced, so it holds its buffer's number, counted from 1.
inline AscendC::TBufHandle handle_of(const Operand& tensor) {
  return std::bit_cast<AscendC::TBufHandle>(std::uintptr_t{tensor.buffer + 1});
}
/// The tensor at a place that the kernel wrote into `address_`, bounded as by ub_operand.
Operand operand_at(const AscendC::TBuffAddr& address, ElementType type);
/// The bytes of the UB above every buffer and placed tensor, and below the scratch area. It may be empty.
Operand free_ub(ElementType type);

/// Prints `count` elements, a block to a line.
void print_blocks(const Operand& tensor, std::uint64_t count);

/// It belongs to the buffer, so it passes through a queue.
AscendC::TTagType& user_tag(const Operand& tensor);

/// The right-hand side of `dst = a + b`.
struct Expression {
  Opcode op;
  Operand a;
  Operand b;
  std::int64_t a_size;
  Caller caller;
  CompareMode compare = CompareMode::lt;

  void assign_to(const Operand& dst, std::int64_t dst_size) const;
};

/// An operator cannot have a default argument, so its operands bring the caller along.
template <class T>
struct Term {
  Term(const AscendC::LocalTensor<T>& from_tensor, Caller from = {})
      : tensor(from_tensor.operand()), size(from_tensor.GetSize()), caller(from) {}

  Expression with(Opcode op, const Term& other) const { return {op, tensor, other.tensor, size, caller}; }
  Expression with(CompareMode mode, const Term& other) const {
    return {Opcode::vcmpv, tensor, other.tensor, size, caller, mode};
  }

  Operand tensor;
  std::int64_t size;
  Caller caller;
};

/// The running core's, by GrantedWindow::slot_of.
extern GrantedWindow* granted_windows;

/// All of a LocalTensor that does not depend on its type. It is in the compiled library, so that a kernel
/// runs as fast without optimisation.
class PlacedBytes {
 public:
  const Operand& operand() const;

  /// Kernels read it, and some write it.
  AscendC::TBuffAddr address_{};

 protected:
  explicit PlacedBytes(ElementType type);
  PlacedBytes(const Operand& bytes, ElementType type);

  template <class Bits>
  Bits get(std::int64_t index, Caller caller) const {
    GrantedWindow& window = window_of(false, caller);
    const std::uint64_t element = index - window.first;
    return is_lent(window, element, caller) ? window.read<Bits>(element)
                                            : static_cast<Bits>(ask_to_get(index, caller));
  }
  template <class Bits>
  void set(std::int64_t index, Bits bits, Caller caller) const {
    GrantedWindow& window = window_of(true, caller);
    const std::uint64_t element = index - window.first;
    if (!is_lent(window, element, caller) || !window.write(element, bits)) ask_to_set(index, bits, caller);
  }
  /// `size_end` is where GetSize counts to.
  void place(const Operand& bytes, std::uint64_t size_end, std::uint8_t position);
  /// So many of the other's elements into it.
  void place_within(const PlacedBytes& other, std::int64_t offset);

 private:
  static std::uint64_t new_stamp();
  GrantedWindow& window_of(bool writes, Caller caller) const {
    return granted_windows[GrantedWindow::slot_of(writes, caller.site().line, operand_.buffer)];
  }
  bool is_lent(const GrantedWindow& window, std::uint64_t element, Caller caller) const {
    return __builtin_expect(static_cast<long>(window.tensor == stamp_ && element < window.count &&
                                              window.site == caller.site() && is_as_placed()),
                            1) != 0;
  }
  bool is_as_placed() const {
    return __builtin_memcmp(&address_, &placed_, 2 * sizeof(std::uint32_t)) == 0 &&
           address_.logicPos == placed_.logicPos && address_.bufferHandle == placed_.bufferHandle;
  }
  GrantedWindow* claim_window(Opcode op, std::int64_t index, Caller caller) const;
  std::uint64_t ask_to_get(std::int64_t index, Caller caller) const;
  void ask_to_set(std::int64_t index, std::uint64_t bits, Caller caller) const;

  // These follow `address_` at the first use after the kernel has written it.
  mutable AscendC::TBuffAddr placed_{};
  mutable Operand operand_;
  mutable std::uint64_t end_ = 0;
  mutable std::uint64_t stamp_ = ~0ULL;  // tensors with the same one have the same operand
};

// A compiler that optimises still inlines these.
extern template std::uint8_t PlacedBytes::get(std::int64_t, Caller) const;
extern template std::uint16_t PlacedBytes::get(std::int64_t, Caller) const;
extern template std::uint32_t PlacedBytes::get(std::int64_t, Caller) const;
extern template std::uint64_t PlacedBytes::get(std::int64_t, Caller) const;
extern template void PlacedBytes::set(std::int64_t, std::uint8_t, Caller) const;
extern template void PlacedBytes::set(std::int64_t, std::uint16_t, Caller) const;
extern template void PlacedBytes::set(std::int64_t, std::uint32_t, Caller) const;
extern template void PlacedBytes::set(std::int64_t, std::uint64_t, Caller) const;

constexpr std::uint64_t bytes_left(const Operand& tensor) {
  return tensor.address < tensor.tensor_end ? tensor.tensor_end - tensor.address : 0;
}
constexpr std::uint64_t elements_left(const Operand& tensor) {
  return bytes_left(tensor) * 8 / bits_of(tensor.type);
}

}  // namespace vusim::ascendc

namespace AscendC {

template <class T>
class LocalTensor : public vusim::ascendc::PlacedBytes {
  using Caller = vusim::ascendc::Caller;
  using Expression = vusim::ascendc::Expression;
  using Term = vusim::ascendc::Term<T>;
  static constexpr vusim::ElementType element_type = vusim::ascendc::element_type<T>();

 public:
  using PrimType = PrimT<T>;

  /// It holds nothing, so any use of it is out of bounds.
  LocalTensor() : PlacedBytes(element_type) {}
  LocalTensor(TPosition pos, std::uint64_t addr, std::int64_t tileSize, Caller caller = {})
      : LocalTensor(vusim::ascendc::place_tensor(pos, element_type, addr, tileSize, caller)) {}
  /// For a TensorTrait whose layout is known at compile time.
  explicit LocalTensor(std::uint32_t addr, Caller caller = {})
    requires is_tensorTrait<T>::value
      : LocalTensor(T::tPos, addr, typename T::LiteLayoutType().span(), caller) {}
  explicit LocalTensor(const vusim::Operand& bytes) : PlacedBytes(bytes, element_type) {}

  [[gnu::always_inline]] PrimType GetValue(std::int64_t index, Caller caller = {}) const {
    return vusim::ascendc::from_bits<PrimType>(get<vusim::ascendc::BitsOf<PrimType>>(index, caller));
  }
  template <class Value>
  [[gnu::always_inline]] void SetValue(std::int64_t index, Value value, Caller caller = {}) const {
    const std::uint64_t bits = vusim::ascendc::to_bits(static_cast<PrimType>(static_cast<Value&&>(value)));
    set(index, static_cast<vusim::ascendc::BitsOf<PrimType>>(bits), caller);
  }
  vusim::ascendc::ElementReference<PrimType> operator()(vusim::ascendc::Index index) const {
    return {operand(), index};
  }

  LocalTensor operator[](std::int64_t offset) const {
    LocalTensor rest = *this;
    rest.place_within(*this, offset);
    return rest;
  }
  template <class U>
  LocalTensor<U> ReinterpretCast() const {
    LocalTensor<U> same_bytes;
    same_bytes.place_within(*this, 0);
    return same_bytes;
  }
  template <class U>
  void SetAddrWithOffset(const LocalTensor<U>& src, std::int64_t offset) {
    *this = src[offset].template ReinterpretCast<T>();
  }
  void SetAddr(const TBuffAddr& address, Caller caller = {}) {
    *this = LocalTensor(static_cast<TPosition>(address.logicPos), address.bufferAddr,
                        std::int64_t{address.dataLen} * 8 / vusim::bits_of(element_type), caller);
  }
  /// Places `bufferSize` elements at a byte address, in the position that the tensor has.
  void InitBuffer(std::uint64_t bufferOffset, std::int64_t bufferSize, Caller caller = {}) {
    *this = LocalTensor(static_cast<TPosition>(GetPosition()), bufferOffset, bufferSize, caller);
  }

  /// As on a device, the pointer comes as an integer.
  std::uint64_t GetPhyAddr(std::int64_t offset = 0) const {
    return vusim::ascendc::pointer_to(vusim::ascendc::slice(operand(), offset));
  }
  TBufHandle GetBufferHandle() const { return vusim::ascendc::handle_of(operand()); }
  std::int32_t GetPosition() const { return address_.logicPos; }
  std::uint32_t GetSize() const {
    return static_cast<std::uint32_t>(std::uint64_t{address_.dataLen} * 8 / vusim::bits_of(element_type));
  }
  std::uint32_t GetLength() const {
    return static_cast<std::uint32_t>(vusim::bytes_of(element_type, GetSize()));
  }
  void SetSize(std::int64_t size) {
    const vusim::Operand resized = vusim::ascendc::resize(operand(), size);
    place(resized, resized.tensor_end, address_.logicPos);
  }
  /// In bytes. Kernels that work on a device pass elements too, so that many may still be touched.
  void SetBufferLen(std::int64_t dataLen) {
    const vusim::Operand wide =
        vusim::ascendc::resize(operand(), element_type == vusim::ElementType::s4 ? 2 * dataLen : dataLen);
    place(wide, std::min(wide.address + dataLen, wide.tensor_end), address_.logicPos);
  }
  TTagType GetUserTag() const { return vusim::ascendc::user_tag(operand()); }
  void SetUserTag(TTagType tag) const { vusim::ascendc::user_tag(operand()) = tag; }
  ShapeInfo GetShapeInfo() const { return shape_; }
  void SetShapeInfo(const ShapeInfo& shapeInfo) { shape_ = shapeInfo; }

  void Print(std::uint64_t len) const { vusim::ascendc::print_blocks(operand(), len); }
  void Print() const { Print(GetSize()); }

  LocalTensor& operator=(const Expression& expression) {
    expression.assign_to(operand(), GetSize());
    return *this;
  }
  friend Expression operator+(Term a, Term b) { return a.with(vusim::Opcode::vadd, b); }
  friend Expression operator-(Term a, Term b) { return a.with(vusim::Opcode::vsub, b); }
  friend Expression operator*(Term a, Term b) { return a.with(vusim::Opcode::vmul, b); }
  friend Expression operator/(Term a, Term b) { return a.with(vusim::Opcode::vdiv, b); }
  friend Expression operator&(Term a, Term b) { return a.with(vusim::Opcode::vand, b); }
  friend Expression operator|(Term a, Term b) { return a.with(vusim::Opcode::vor, b); }
  friend Expression operator<(Term a, Term b) { return a.with(vusim::CompareMode::lt, b); }
  friend Expression operator>(Term a, Term b) { return a.with(vusim::CompareMode::gt, b); }
  friend Expression operator==(Term a, Term b) { return a.with(vusim::CompareMode::eq, b); }
  friend Expression operator<=(Term a, Term b) { return a.with(vusim::CompareMode::le, b); }
  friend Expression operator>=(Term a, Term b) { return a.with(vusim::CompareMode::ge, b); }
  friend Expression operator!=(Term a, Term b) { return a.with(vusim::CompareMode::ne, b); }

 private:
  template <class U>
  friend class LocalTensor;

  ShapeInfo shape_{};
};

/// Gives all of the UB that is free. It reserves nothing, so a high-level call may use the same bytes.
template <class T, TPosition pos>
bool PopStackBuffer(LocalTensor<T>& popLocal) {
  popLocal = LocalTensor<T>(vusim::ascendc::free_ub(vusim::ascendc::element_type<T>()));
  return popLocal.GetSize() != 0;
}

template <Hardware hard = Hardware::UB>
class LocalMemAllocator {
  using Caller = vusim::ascendc::Caller;
  static constexpr TPosition usual_position = hard == Hardware::UB ? TPosition::VECCALC : TPosition::A1;

 public:
  std::uint32_t GetCurAddr() const { return static_cast<std::uint32_t>(next_); }

  template <TPosition pos, class T>
  LocalTensor<T> Alloc(std::int64_t tileSize, Caller caller = {}) {
    const LocalTensor<T> tensor(pos, next_, tileSize, caller);
    next_ += tensor.GetLength();
    return tensor;
  }
  template <class T>
  LocalTensor<T> Alloc(std::int64_t tileSize, Caller caller = {}) {
    return Alloc<usual_position, T>(tileSize, caller);
  }
  template <TPosition pos, class T, std::uint32_t tileSize>
  LocalTensor<T> Alloc(Caller caller = {}) {
    return Alloc<pos, T>(tileSize, caller);
  }
  template <class T, std::uint32_t tileSize>
  LocalTensor<T> Alloc(Caller caller = {}) {
    return Alloc<usual_position, T>(tileSize, caller);
  }
  template <class Trait>
    requires is_tensorTrait<Trait>::value
  LocalTensor<Trait> Alloc(Caller caller = {}) {
    return Alloc<Trait::tPos, Trait>(typename Trait::LiteLayoutType().span(), caller);
  }

 private:
  std::uint64_t next_ = 0;
};

}  // namespace AscendC
