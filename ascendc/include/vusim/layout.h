// Shapes and strides as tuples, which may nest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

namespace vusim::ascendc {

template <class T>
concept Nested = requires { std::tuple_size<T>::value; };

template <class Shape>
constexpr std::int64_t points_in(const Shape& shape) {
  if constexpr (Nested<Shape>) {
    return std::apply([](const auto&... part) { return (std::int64_t{1} * ... * points_in(part)); }, shape);
  } else {
    return static_cast<std::int64_t>(shape);
  }
}

/// One number for several axes is spread over them, the first running fastest.
template <class Coord, class Shape, class Steps>
constexpr std::int64_t offset_of(const Coord& coord, const Shape& shape, const Steps& steps) {
  if constexpr (Nested<Shape>) {
    return [&]<std::size_t... axis>(std::index_sequence<axis...>) {
      if constexpr (Nested<Coord>) {
        return (std::int64_t{0} + ... +
                offset_of(std::get<axis>(coord), std::get<axis>(shape), std::get<axis>(steps)));
      } else {
        auto rest = static_cast<std::int64_t>(coord);
        std::int64_t offset = 0;
        const auto step = [&](const auto& part, const auto& part_steps, bool last) {
          offset += offset_of(last ? rest : rest % points_in(part), part, part_steps);
          rest /= points_in(part);
        };
        (step(std::get<axis>(shape), std::get<axis>(steps), axis + 1 == sizeof...(axis)), ...);
        return offset;
      }
    }(std::make_index_sequence<std::tuple_size_v<Shape>>());
  } else {
    return static_cast<std::int64_t>(coord) * static_cast<std::int64_t>(steps);
  }
}

}  // namespace vusim::ascendc

namespace AscendC {

template <class... Shapes>
using Shape = std::tuple<Shapes...>;
template <class... Strides>
using Stride = std::tuple<Strides...>;
template <class... Coords>
using Coord = std::tuple<Coords...>;

template <class... Ts>
constexpr Shape<Ts...> MakeShape(const Ts&... t) {
  return {t...};
}
template <class... Ts>
constexpr Stride<Ts...> MakeStride(const Ts&... t) {
  return {t...};
}
template <class... Ts>
constexpr Coord<Ts...> MakeCoord(const Ts&... t) {
  return {t...};
}

template <class ShapeType, class StrideType>
class Layout {
 public:
  constexpr Layout(const ShapeType& shape = {}, const StrideType& stride = {})
      : shape_(shape), stride_(stride) {}

  constexpr Layout& layout() { return *this; }
  constexpr const Layout& layout() const { return *this; }
  constexpr ShapeType& GetShape() { return shape_; }
  constexpr const ShapeType& GetShape() const { return shape_; }
  constexpr StrideType& GetStride() { return stride_; }
  constexpr const StrideType& GetStride() const { return stride_; }

  template <class CoordType>
  constexpr std::int64_t operator()(const CoordType& coord) const {
    return vusim::ascendc::offset_of(coord, shape_, stride_);
  }
  /// The elements from the first to the last.
  constexpr std::int64_t span() const { return (*this)(vusim::ascendc::points_in(shape_) - 1) + 1; }

 private:
  ShapeType shape_;
  StrideType stride_;
};

template <class ShapeType, class StrideType>
constexpr auto MakeLayout(const ShapeType& shape, const StrideType& stride) {
  return Layout<ShapeType, StrideType>(shape, stride);
}

template <class T>
struct is_layout : std::false_type {};
template <class ShapeType, class StrideType>
struct is_layout<Layout<ShapeType, StrideType>> : std::true_type {};

template <class CoordType, class ShapeType, class StrideType>
constexpr std::int64_t Crd2Idx(const CoordType& coord, const Layout<ShapeType, StrideType>& layout) {
  return layout(coord);
}
template <class CoordType, class ShapeType, class StrideType>
constexpr std::int64_t Crd2Idx(const CoordType& coord, const ShapeType& shape, const StrideType& stride) {
  return vusim::ascendc::offset_of(coord, shape, stride);
}

}  // namespace AscendC
