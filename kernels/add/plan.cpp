#include "kernels/add/kernel.h"
#include "kernels/planning.h"

namespace vusim::kernels {

Plan plan_add(const Request& request) {
  using enum ElementType;
  const Tensor& x = request.inputs[0];
  require_type("x", x, {f16, f32, s16, s32});
  require_match("y", request.inputs[1], x.type, x.shape, "x");

  AddTiling tiling{.bytes = bytes_of(x.type, element_count(x.shape)),
                   .type = static_cast<std::uint64_t>(x.type)};
  tiling.schedule = choose_schedule(
      request,
      {.tile_unit_bytes = cache_line_bytes,
       .useful_cores = ceil_div(tiling.bytes, cache_line_bytes),
       .ub_bytes = [](std::uint64_t tile_bytes, std::uint64_t buffers) { return 3 * buffers * tile_bytes; }});
  return plan_for<add_kernel>(tiling, {x.type, x.shape});
}

}  // namespace vusim::kernels
