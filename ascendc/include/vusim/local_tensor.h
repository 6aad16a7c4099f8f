// Tensors in a core's own memory.
#pragma once

#include <cstdint>
#include <utility>

#include "ascendc/include/vusim/call.h"
#include "ascendc/include/vusim/element.h"

namespace AscendC {

enum class TPosition : std::uint8_t {
  // clang-format off
  GM, A1, A2, B1, B2, C1, C2, CO1, CO2, VECIN, VECOUT, VECCALC, LCM = VECCALC, SPM, SHM = SPM, TSCM,
  C2PIPE2GM, C2PIPE2LOCAL, MAX,
  // clang-format on
};
using QuePosition = TPosition;

enum class Hardware : std::uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

using TTagType = std::int32_t;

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
std::uint64_t host_address(const Operand& tensor);

/// The right-hand side of `dst = a + b`.
struct Expression {
  Opcode op;
  Operand a;
  Operand b;
  Caller caller;
  CompareMode compare = CompareMode::lt;

  void assign_to(const Operand& dst) const;
};

/// An operator cannot have a default argument, so its operands bring the caller along.
template <class T>
struct Term {
  Term(const AscendC::LocalTensor<T>& from_tensor, Caller from = {})
      : tensor(from_tensor.operand()), caller(from) {}

  Expression with(Opcode op, const Term& other) const { return {op, tensor, other.tensor, caller}; }
  Expression with(CompareMode mode, const Term& other) const {
    return {Opcode::vcmpv, tensor, other.tensor, caller, mode};
  }

  Operand tensor;
  Caller caller;
};

constexpr std::uint64_t elements_left(const Operand& tensor) {
  return tensor.address < tensor.tensor_end ? (tensor.tensor_end - tensor.address) * 8 / bits_of(tensor.type)
                                            : 0;
}

}  // namespace vusim::ascendc

namespace AscendC {

template <class T>
class LocalTensor {
  using Caller = vusim::ascendc::Caller;
  using Expression = vusim::ascendc::Expression;
  using Term = vusim::ascendc::Term<T>;
  static constexpr vusim::ElementType element_type = vusim::ascendc::element_type<T>();

 public:
  using PrimType = T;

  /// It holds nothing, so any use of it is out of bounds.
  LocalTensor() = default;
  LocalTensor(TPosition pos, std::uint64_t addr, std::int64_t tileSize, Caller caller = {})
      : operand_(vusim::ascendc::place_tensor(pos, element_type, addr, tileSize, caller)) {}
  explicit LocalTensor(const vusim::Operand& bytes) : operand_(bytes) { operand_.type = element_type; }

  T GetValue(std::int64_t index, Caller caller = {}) const {
    return vusim::ascendc::from_bits<T>(vusim::ascendc::get_element(operand_, index, caller));
  }
  template <class Value>
  void SetValue(std::int64_t index, Value value, Caller caller = {}) const {
    vusim::ascendc::set_element(operand_, index, vusim::ascendc::to_bits(static_cast<T>(std::move(value))),
                                caller);
  }
  vusim::ascendc::ElementReference<T> operator()(vusim::ascendc::Index index) const {
    return {operand_, index};
  }

  LocalTensor operator[](std::int64_t offset) const {
    LocalTensor rest = *this;
    rest.operand_ = vusim::ascendc::slice(operand_, offset);
    return rest;
  }
  template <class U>
  LocalTensor<U> ReinterpretCast() const {
    LocalTensor<U> same_bytes(operand_);
    same_bytes.SetUserTag(tag_);
    return same_bytes;
  }

  /// A pointer into the host memory that holds this core's UB. As on a device, it comes as an integer.
  std::uint64_t GetPhyAddr(std::int64_t offset = 0) const {
    return vusim::ascendc::host_address(vusim::ascendc::slice(operand_, offset));
  }
  std::int32_t GetPosition() const {
    return static_cast<std::int32_t>(vusim::ascendc::vendor_position(operand_.position));
  }
  std::uint32_t GetSize() const {
    return static_cast<std::uint32_t>(vusim::ascendc::elements_left(operand_));
  }
  std::uint32_t GetLength() const {
    return static_cast<std::uint32_t>(vusim::bytes_of(element_type, GetSize()));
  }
  void SetSize(std::int64_t size) { operand_ = vusim::ascendc::resize(operand_, size); }
  void SetBufferLen(std::int64_t dataLen) { SetSize(dataLen); }
  TTagType GetUserTag() const { return tag_; }
  void SetUserTag(TTagType tag) { tag_ = tag; }

  LocalTensor& operator=(const Expression& expression) {
    expression.assign_to(operand_);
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

  const vusim::Operand& operand() const { return operand_; }

 private:
  vusim::Operand operand_{vusim::Position::veccalc, element_type};
  TTagType tag_ = 0;
};

template <Hardware hard = Hardware::UB>
class LocalMemAllocator {
  using Caller = vusim::ascendc::Caller;
  static constexpr TPosition usual_position = hard == Hardware::UB ? TPosition::VECCALC : TPosition::A1;

 public:
  std::uint32_t GetCurAddr() const { return static_cast<std::uint32_t>(next_); }

  template <TPosition pos, class T>
  LocalTensor<T> Alloc(std::int64_t tileSize, Caller caller = {}) {
    const LocalTensor<T> tensor(pos, next_, tileSize, caller);
    next_ = vusim::round_up(tensor.operand().tensor_end, vusim::block_bytes);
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

 private:
  std::uint64_t next_ = 0;
};

}  // namespace AscendC
