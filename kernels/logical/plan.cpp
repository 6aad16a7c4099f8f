#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "kernels/logical/kernel.h"
#include "kernels/planning.h"

namespace vusim::kernels {
namespace {

constexpr std::array<std::string_view, 2> input_names{"x", "y"};
// Two small inputs can ask for any amount of memory.
constexpr std::uint64_t max_outputs = std::uint64_t{1} << 31;

/// Counts axes from the innermost; a shape is 1 beyond its rank.
std::uint64_t extent_from_end(const Dimensions& shape, std::size_t axis) {
  return axis < shape.size() ? shape[shape.size() - 1 - axis] : 1;
}

Dimensions broadcast_shape(const Dimensions& x, const Dimensions& y) {
  Dimensions shape(std::max(x.size(), y.size()));
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const std::uint64_t a = extent_from_end(x, axis);
    const std::uint64_t b = extent_from_end(y, axis);
    if (a != b && a != 1 && b != 1) {
      throw Refusal(fmt::format("the shapes of x {} and y {} do not broadcast: {} meets {}, and neither is 1",
                                format_shape(x), format_shape(y), a, b));
    }
    shape[shape.size() - 1 - axis] = a == 1 ? b : a;
  }
  return shape;
}

std::uint64_t output_count(const Dimensions& shape) {
  if (std::ranges::find(shape, 0) != shape.end()) return 0;
  std::uint64_t count = 1;
  for (const std::uint64_t extent : shape) {
    if (extent > max_outputs / count) {
      throw Refusal(fmt::format("the inputs broadcast to {}, which is more than {} elements",
                                format_shape(shape), max_outputs));
    }
    count *= extent;
  }
  return count;
}

Broadcast merge_axes(const Dimensions& input, const Dimensions& output) {
  // Innermost first, kept axes at the even positions.
  std::vector<Broadcast::Axis> axes{{.stride = 1}};
  std::uint64_t stride = 1;
  for (std::size_t axis = 0; axis < output.size(); ++axis) {
    const std::uint64_t extent = extent_from_end(output, axis);
    if (extent == 1) continue;
    const bool kept = extent_from_end(input, axis) != 1;
    if (kept != (axes.size() % 2 == 1)) axes.push_back({.stride = kept ? stride : 0});
    axes.back().extent *= extent;
    if (kept) stride *= extent;
  }
  if (axes.size() == 1) axes.emplace_back();

  Broadcast broadcast{.rank = axes.size()};
  std::ranges::reverse_copy(axes, broadcast.axes.begin());
  return broadcast;
}

Encoding encoding_of(ElementType type) {
  switch (type) {
    case ElementType::f16: return Encoding::f16;
    case ElementType::f32: return Encoding::f32;
    case ElementType::s32: return Encoding::s32;
    default: return Encoding::byte;
  }
}

LogicalLayout layout_of(std::span<const LogicalInput> inputs, std::uint64_t lanes) {
  // A broadcast input may come as two windows, each rounded up.
  const std::uint64_t loaded = lanes + logical_unit;
  const bool casts_to_f32 = std::ranges::count(inputs, Encoding::s32, &LogicalInput::encoding) > 0;
  LogicalLayout layout;
  for (std::size_t index = 0; index < inputs.size(); ++index)
    layout.inputs[index] = loaded * inputs[index].element_bytes;
  layout.output = lanes;
  layout.floats = bytes_of(casts_to_f32 ? ElementType::f32 : ElementType::f16, loaded);
  layout.bits = align_up(loaded / 8, block_bytes);
  return layout;
}

Dimensions infer_shape(std::span<const Tensor> inputs) {
  using enum ElementType;
  Dimensions shape;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const Tensor& input = inputs[index];
    require_type(input_names[index], input, {boolean, s8, u8, f16, f32, s32});
    if (input.shape.size() > max_rank) {
      throw Refusal(fmt::format("{} has rank {}; broadcasting goes up to rank {}", input_names[index],
                                input.shape.size(), max_rank));
    }
    shape = broadcast_shape(shape, input.shape);
  }
  return shape;
}

template <auto kernel>
Plan plan_logical(const Request& request, Connective connective) {
  const Dimensions shape = infer_shape(request.inputs);
  LogicalTiling tiling{.count = output_count(shape), .connective = connective};
  const auto inputs = std::span(tiling.inputs).first(request.inputs.size());
  std::ranges::transform(request.inputs, inputs.begin(), [&](const Tensor& input) {
    return LogicalInput{encoding_of(input.type), static_cast<std::uint32_t>(bytes_of(input.type)),
                        merge_axes(input.shape, shape)};
  });

  const std::uint64_t widest = std::ranges::max(inputs, {}, &LogicalInput::element_bytes).element_bytes;
  tiling.schedule =
      choose_schedule(request, {.tile_unit_bytes = logical_unit * widest,
                                .useful_cores = ceil_div(tiling.count, logical_unit),
                                .ub_bytes = [&](std::uint64_t tile_bytes, std::uint64_t buffers) {
                                  return layout_of(inputs, tile_bytes / widest).total(buffers);
                                }});
  tiling.layout = layout_of(inputs, tiling.schedule.tile_bytes / widest);
  return plan_for<kernel>(tiling, {ElementType::boolean, shape});
}

}  // namespace

Plan plan_logical_and(const Request& request) {
  return plan_logical<logical_binary_kernel>(request, Connective::conjunction);
}
Plan plan_logical_or(const Request& request) {
  return plan_logical<logical_binary_kernel>(request, Connective::disjunction);
}
Plan plan_logical_xor(const Request& request) {
  return plan_logical<logical_binary_kernel>(request, Connective::exclusion);
}
Plan plan_logical_not(const Request& request) {
  return plan_logical<logical_not_kernel>(request, Connective::negation);
}

}  // namespace vusim::kernels
