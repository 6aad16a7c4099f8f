// `AscendC::Std`, which is a part of the standard library under another name, and the older traits.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include "ascendc/include/vusim/standard_library.h"

namespace AscendC::Std {

using std::is_same, std::is_same_v, std::is_void, std::is_void_v, std::is_integral, std::is_integral_v,
    std::is_floating_point, std::is_floating_point_v, std::is_arithmetic, std::is_arithmetic_v,
    std::is_signed, std::is_signed_v, std::is_unsigned, std::is_unsigned_v, std::is_enum, std::is_enum_v,
    std::is_class, std::is_class_v, std::is_array, std::is_array_v, std::is_pointer, std::is_pointer_v,
    std::is_reference, std::is_reference_v, std::is_lvalue_reference, std::is_lvalue_reference_v,
    std::is_rvalue_reference, std::is_rvalue_reference_v, std::is_const, std::is_const_v, std::is_volatile,
    std::is_volatile_v, std::is_base_of, std::is_base_of_v, std::is_convertible, std::is_convertible_v,
    std::is_constructible, std::is_constructible_v;

using std::add_const, std::add_const_t, std::add_volatile, std::add_volatile_t, std::add_cv, std::add_cv_t,
    std::add_pointer, std::add_pointer_t, std::add_lvalue_reference, std::add_lvalue_reference_t,
    std::add_rvalue_reference, std::add_rvalue_reference_t, std::remove_const, std::remove_const_t,
    std::remove_volatile, std::remove_volatile_t, std::remove_cv, std::remove_cv_t, std::remove_cvref,
    std::remove_cvref_t, std::remove_pointer, std::remove_pointer_t, std::remove_reference,
    std::remove_reference_t, std::decay, std::decay_t, std::conditional, std::conditional_t, std::enable_if,
    std::enable_if_t, std::common_type, std::common_type_t;

using std::integral_constant, std::bool_constant, std::true_type, std::false_type, std::void_t,
    std::conjunction, std::conjunction_v, std::disjunction, std::disjunction_v, std::negation,
    std::negation_v, std::declval, std::forward, std::move;

using std::tuple, std::make_tuple, std::tie, std::forward_as_tuple, std::get, std::tuple_size,
    std::tuple_size_v, std::tuple_element, std::tuple_element_t, std::integer_sequence, std::index_sequence,
    std::make_integer_sequence, std::make_index_sequence;

using std::abs, std::sqrt;

template <std::size_t value>
using Int = std::integral_constant<std::size_t, value>;

template <class T, class... Choices>
struct is_one_of : std::disjunction<std::is_same<T, Choices>...> {};
template <class T, class... Choices>
inline constexpr bool is_one_of_v = is_one_of<T, Choices...>::value;

template <class T>
struct is_tuple : std::false_type {};
template <class... Members>
struct is_tuple<std::tuple<Members...>> : std::true_type {};
template <class T>
inline constexpr bool is_tuple_v = is_tuple<T>::value;

template <class T, class U>
constexpr auto min(T src0, U src1) {
  return vusim::ascendc::extreme(/*larger=*/false, vusim::ascendc::value_of(std::move(src0)),
                                 vusim::ascendc::value_of(std::move(src1)));
}
template <class T, class U>
constexpr auto max(T src0, U src1) {
  return vusim::ascendc::extreme(/*larger=*/true, vusim::ascendc::value_of(std::move(src0)),
                                 vusim::ascendc::value_of(std::move(src1)));
}

}  // namespace AscendC::Std

namespace AscendC {

template <class T, class U>
struct IsSameType : std::is_same<T, U> {};

template <bool condition, class IfTrue, class IfFalse>
struct Conditional : std::conditional<condition, IfTrue, IfFalse> {};

template <class T, class... Choices>
constexpr bool SupportType() {
  return Std::is_one_of_v<T, Choices...>;
}

}  // namespace AscendC
