#include "formats/tensor.h"

#include <fmt/format.h>

#include <functional>
#include <numeric>

namespace vusim {

std::uint64_t element_count(const Dimensions& shape) {
  return std::accumulate(shape.begin(), shape.end(), std::uint64_t{1}, std::multiplies{});
}

std::string format_shape(const Dimensions& shape) { return fmt::format("[{}]", fmt::join(shape, ", ")); }

}  // namespace vusim
