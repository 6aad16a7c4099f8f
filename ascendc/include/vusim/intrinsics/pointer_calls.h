// The shapes of the calls that take pointers. Each raw intrinsic, and each call of the C API, is an object of
// one of these types: several hundred names then cost the compiler next to nothing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "ascendc/include/vusim/call.h"
#include "ascendc/include/vusim/compute/sort.h"
#include "ascendc/include/vusim/element.h"

/// The registers that each hold the addresses of eight blocks.
enum ub_addr8_t : std::uint8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

namespace vusim::ascendc {

/// A `__ubuf__` or `__gm__` pointer. What `void*` points at counts as bytes.
struct Pointer {
  template <class T>
  Pointer(T* pointer) : address(reinterpret_cast<std::uintptr_t>(pointer)) {
    if constexpr (!std::is_void_v<T>) type = element_type<T>();
  }
  Pointer(std::nullptr_t) {}

  /// Bounded by the `__ubuf__` array that holds it, or else by the UB.
  Operand in_ub() const;
  Operand in_gm() const;

  std::uint64_t address = 0;
  ElementType type = ElementType::u8;
};

/// The UB bytes of an array that a kernel declares. They are the same each time the declaration is reached.
void* place_array(const char* name, ElementType type, std::uint64_t bytes, Caller caller);

/// `vusim cc` turns `__ubuf__ T x[n];` into a reference to this.
template <class Array>
Array& ub_array(const char* name, Caller caller = {}) {
  using Element = std::remove_all_extents_t<Array>;
  constexpr ElementType type = element_type<std::conditional_t<sizeof(Element) <= 4, Element, char>>();
  return *static_cast<Array*>(place_array(name, type, sizeof(Array), caller));
}

/// A number that chooses a variant of an operation. Callers give it in enumerations of their own.
struct Mode {
  template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  constexpr Mode(Number mode) : value(static_cast<std::int64_t>(mode)) {}

  std::int64_t value;
};

enum class Dialect : std::uint8_t { raw, c_api, c_api_sync };

/// An operation with its mode, and how it is called.
class PointerCall {
 public:
  constexpr explicit PointerCall(Opcode op, RoundMode round = RoundMode::none) : op_(op), round_(round) {}
  constexpr PointerCall(Opcode op, CompareMode compare) : op_(op), compare_(compare) {}
  constexpr PointerCall(Opcode op, ReduceOrder order) : op_(op), order_(order) {}

  Dialect dialect = Dialect::raw;

 protected:
  using Int = std::int64_t;

  Instruction instruction(const Operand& dst, const Operand& src0 = {}, const Operand& src1 = {}) const;
  void issue(const Instruction& call, Caller caller) const;
  void issue(const Instruction& call, Int count, Caller caller) const;
  /// Under the mask register, which it leaves as it was.
  void issue(const Instruction& call, Int repeat, const Strides& strides, Caller caller) const;
  template <class Issue>
  void in_dialect(Caller caller, Issue issue) const;

 private:
  Opcode op_;
  RoundMode round_ = RoundMode::none;
  CompareMode compare_ = CompareMode::lt;
  ReduceOrder order_ = ReduceOrder::value_index;
};

template <class Call>
constexpr Call with_dialect(Dialect dialect, Call call) {
  call.dialect = dialect;
  return call;
}

struct UnaryCall : PointerCall {
  using PointerCall::PointerCall;
  explicit constexpr UnaryCall(const PointerCall& call) : PointerCall(call) {}
  void operator()(Pointer dst, Pointer src, Int count, Caller caller = {}) const;
  void operator()(Pointer dst, Pointer src, Int repeat, Int dst_block, Int src_block, Int dst_repeat,
                  Int src_repeat, Caller caller = {}) const;
};

/// A conversion to or from 4-bit elements, which come as `void*`.
struct NibbleCall : PointerCall {
  using PointerCall::PointerCall;
  void operator()(Pointer dst, Pointer src, Int count, Caller caller = {}) const;
  void operator()(Pointer dst, Pointer src, Int repeat, Int dst_block, Int src_block, Int dst_repeat,
                  Int src_repeat, Caller caller = {}) const;
};

struct BinaryCall : PointerCall {
  using PointerCall::PointerCall;
  void operator()(Pointer dst, Pointer src0, Pointer src1, Int count, Caller caller = {}) const;
  /// `mode` is a selection's. A sum that is converted takes `false` there.
  void operator()(Pointer dst, Pointer src0, Pointer src1, Int repeat, Int dst_block, Int src0_block,
                  Int src1_block, Int dst_repeat, Int src0_repeat, Int src1_repeat, Mode mode = 0,
                  Caller caller = {}) const;
  /// A comparison into CMPMASK.
  void operator()(Pointer src0, Pointer src1, Int repeat, Int dst_block, Int src0_block, Int src1_block,
                  Int dst_repeat, Int src0_repeat, Int src1_repeat, Caller caller = {}) const;
};

class ScalarCall : public PointerCall {
 public:
  enum class Variant : std::uint8_t { plain, negated, rounding };

  using PointerCall::PointerCall;
  constexpr ScalarCall(Opcode op, Variant variant) : PointerCall(op), variant_(variant) {}

  template <class T>
  void operator()(Pointer dst, const T* src, std::type_identity_t<T> value, Int count,
                  Caller caller = {}) const {
    issue(with(dst, src, bits(value), false), count, caller);
  }
  /// `round` is a right shift's.
  template <class T>
  void operator()(Pointer dst, const T* src, std::type_identity_t<T> value, Int repeat, Int dst_block,
                  Int src_block, Int dst_repeat, Int src_repeat, bool round = false,
                  Caller caller = {}) const {
    issue(with(dst, src, bits(value), round), repeat, {{dst_block, dst_repeat}, {src_block, src_repeat}},
          caller);
  }

 private:
  template <class T>
  std::uint64_t bits(T value) const {
    return to_bits<T>(variant_ == Variant::negated ? static_cast<T>(-value) : value);
  }
  Instruction with(Pointer dst, Pointer src, std::uint64_t scalar, bool round) const;

  Variant variant_ = Variant::plain;
};

class FillCall : public PointerCall {
 public:
  using PointerCall::PointerCall;

  template <class T>
  void operator()(T* dst, std::type_identity_t<T> value, Int count, Caller caller = {}) const {
    issue(with(dst, to_bits(value)), count, caller);
  }
  template <class T>
  void operator()(T* dst, std::type_identity_t<T> value, Int repeat, Int dst_block, Int dst_repeat,
                  Caller caller = {}) const {
    issue(with(dst, to_bits(value)), repeat, {{dst_block, dst_repeat}}, caller);
  }
  template <class T>
  void operator()(T* dst, std::type_identity_t<T> value, Int repeat, Int dst_block, Int /*src_block*/,
                  Int dst_repeat, Int /*src_repeat*/, Caller caller = {}) const {
    (*this)(dst, value, repeat, dst_block, dst_repeat, caller);
  }

 private:
  Instruction with(Pointer dst, std::uint64_t scalar) const;
};

struct ReduceCall : PointerCall {
  using PointerCall::PointerCall;
  void operator()(Pointer dst, Pointer src, Int count, Caller caller = {}) const;
  /// `mode` is the order of an extreme's results. For vcadd, it sends the sums to the accumulator.
  void operator()(Pointer dst, Pointer src, Int repeat, Int dst_repeat, Int src_block, Int src_repeat,
                  Mode mode = 0, Caller caller = {}) const;
};

struct BroadcastCall : PointerCall {
  using PointerCall::PointerCall;
  void operator()(Pointer dst, Pointer src, Int dst_block, Int dst_repeat, Int repeat,
                  Caller caller = {}) const;
};

/// The C API gives the source as a pointer, and a raw intrinsic as a UB address after the offsets.
struct GatherCall : PointerCall {
  using PointerCall::PointerCall;
  void operator()(Pointer dst, Pointer src, Pointer offsets, Int count, Caller caller = {}) const;
  void operator()(Pointer dst, Pointer src, Pointer offsets, Int dst_repeat, Int repeat,
                  Caller caller = {}) const;
  void operator()(Pointer dst, Pointer src, Pointer offsets, Int dst_repeat, Int dst_block, Int repeat,
                  Caller caller = {}) const;
  void operator()(Pointer dst, Pointer offsets, std::uint64_t src, Int dst_repeat, Int repeat,
                  Caller caller = {}) const;
  void operator()(Pointer dst, Pointer offsets, std::uint64_t src, Int dst_repeat, Int dst_block, Int repeat,
                  Caller caller = {}) const;
};

/// Keeps the lanes that a pattern names.
struct CompressCall : PointerCall {
  using PointerCall::PointerCall;
  void operator()(Pointer dst, Pointer src, Pointer pattern, Int count, Caller caller = {}) const;
  void operator()(Pointer dst, Pointer src, Pointer pattern, Int repeat, Int src_block, Mode built_in,
                  Int src_repeat, Int pattern_repeat, Caller caller = {}) const;
};

/// A transpose, a sort of groups, or a merge of lists.
class ReorderCall : public PointerCall {
 public:
  using PointerCall::PointerCall;

  void operator()(Pointer dst, Pointer src, Caller caller = {}) const;
  void operator()(Pointer dst, Pointer scores, Pointer indices, Int repeat, Caller caller = {}) const;
  template <class T>
  void operator()(Pointer dst, T* const* lists, std::uint16_t repeat, std::uint16_t length0,
                  std::uint16_t length1, std::uint16_t length2, std::uint16_t length3, bool suspends,
                  std::uint16_t valid, Caller caller = {}) const {
    const std::uint16_t lengths[] = {length0, length1, length2, length3};
    merge(dst, lists, {lengths, suspends, valid, repeat}, caller);
  }
  /// The raw form, with those numbers packed into two words.
  template <class T>
  void operator()(Pointer dst, T* const* lists, std::uint64_t lengths, std::uint64_t config,
                  Caller caller = {}) const {
    merge(dst, lists, unpack(lengths, config), caller);
  }

 private:
  static AscendC::MrgSort4Info unpack(std::uint64_t lengths, std::uint64_t config);

  /// The array may end with the last valid list.
  template <class T>
  void merge(Pointer dst, T* const* lists, const AscendC::MrgSort4Info& params, Caller caller) const {
    const auto list = [&](unsigned nth) { return lists[(params.validBit >> nth & 1) != 0 ? nth : 0]; };
    merge(dst, {list(0), list(1), list(2), list(3)}, params, caller);
  }
  void merge(Pointer dst, const std::array<Pointer, 4>& lists, const AscendC::MrgSort4Info& params,
             Caller caller) const;
};

/// A transpose of the blocks that address registers list. Each register stands for itself and the next.
class ListTransposeCall : public PointerCall {
 public:
  constexpr ListTransposeCall(Opcode op, ElementType type) : PointerCall(op), type_(type) {}

  void operator()(ub_addr8_t dst, ub_addr8_t src, Int repeat, Int dst_repeat, Int src_repeat,
                  bool dst_high = false, bool src_high = false, Caller caller = {}) const;

 private:
  ElementType type_;
};

using BlockAddresses = std::array<std::uint32_t, 8>;
void set_address_register(ub_addr8_t name, const BlockAddresses& blocks, Caller caller);

class CopyCall : public PointerCall {
 public:
  enum class Route : std::uint8_t { gm_to_ub, ub_to_gm, ub_to_ub };

  /// `element_bytes` is what padding is counted in; if 0, the pointers say.
  constexpr CopyCall(Opcode op, Route route, unsigned element_bytes = 0)
      : PointerCall(op), route_(route), element_bytes_(element_bytes) {}

  // The C API's forms.
  void operator()(Pointer dst, Pointer src, Int bytes, Caller caller = {}) const;
  void operator()(Pointer dst, Pointer src, Int bursts, Int length, Int src_gap, Int dst_gap,
                  Caller caller = {}) const;
  void operator()(Pointer dst, Pointer src, Int bursts, Int length, Int left, Int right, Int src_gap,
                  Int dst_gap, Caller caller = {}) const;
  // The raw forms start with a stream id, which has no effect.
  void operator()(Pointer dst, Pointer src, Int sid, Int bursts, Int length, Int src_gap, Int dst_gap,
                  Caller caller = {}) const;
  void operator()(Pointer dst, Pointer src, Int sid, Int bursts, Int length, Int left, Int right, Int src_gap,
                  Int dst_gap, Caller caller = {}) const;

 private:
  Instruction between(Pointer dst, Pointer src) const;

  Route route_;
  unsigned element_bytes_;
};

}  // namespace vusim::ascendc
