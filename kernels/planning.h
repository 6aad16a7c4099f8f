// What the operators' host sides share: checking inputs, choosing a schedule, and filling in a Plan.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "kernels/operator.h"
#include "kernels/schedule.h"

namespace vusim::kernels {

Plan plan_logical_and(const Request& request);
Plan plan_logical_or(const Request& request);
Plan plan_logical_xor(const Request& request);
Plan plan_logical_not(const Request& request);
Plan plan_histogram(const Request& request);
Plan plan_padding(const Request& request);
Plan plan_add(const Request& request);
Plan plan_softmax(const Request& request);
Plan plan_layer_norm(const Request& request);
Plan plan_nd_to_nz(const Request& request);

void require_type(std::string_view input, const Tensor& tensor, std::initializer_list<ElementType> types);
/// `model` says where the type and shape come from, as "a row of x".
void require_match(std::string_view input, const Tensor& tensor, ElementType type, const Dimensions& shape,
                   std::string_view model);
std::optional<std::string_view> find_attr(const Request& request, const char* name);

/// What a kernel asks of its schedule.
struct Demand {
  std::uint64_t tile_unit_bytes;  ///< a tile is a multiple of this
  std::uint64_t useful_cores;     ///< any more would have nothing to do
  /// The UB that the kernel allocates. It must not fall as the tile grows.
  std::function<std::uint64_t(std::uint64_t tile_bytes, std::uint64_t buffers)> ub_bytes;
};

bool has_padded_copy(const MachineConfig& config);
/// The UB below the reserved scratch area.
std::uint64_t usable_ub_bytes(const MachineConfig& config);
/// Throws Refusal if the request's cores or tiling cannot work.
Schedule choose_schedule(const Request& request, const Demand& demand);

/// A plan that runs `kernel`, whose parameters are all GM pointers, with this tiling data.
template <auto kernel, typename Tiling>
Plan plan_for(const Tiling& tiling, Output output) {
  const auto bytes = std::as_bytes(std::span(&tiling, 1));
  const auto entry = [](std::span<std::uint8_t* const> arguments) {
    [&]<typename... Pointers>(void (*)(Pointers...)) {
      [&]<std::size_t... index>(std::index_sequence<index...>) {
        kernel(arguments[index]...);
      }(std::index_sequence_for<Pointers...>{});
    }(kernel);
  };
  return {.outputs = {std::move(output)},
          .cores = tiling.schedule.cores,
          .tile_bytes = tiling.schedule.tile_bytes,
          .tiling = {bytes.begin(), bytes.end()},
          .entry = entry};
}

}  // namespace vusim::kernels
