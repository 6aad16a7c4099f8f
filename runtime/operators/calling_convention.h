// How a device passes an operator's kernel what it needs.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/operators/host_plan.h"

namespace vusim::user {

/// After tiling data. Kernels fetch a larger struct than was filled, and must not use the rest.
inline constexpr std::uint64_t tiling_room = 256 * 1024;

/// What follows the tensors among a kernel's parameters.
enum class Extra : std::uint8_t { shape_reports, workspace, tiling };
std::vector<Extra> extras_of(const HostPlan& plan, std::size_t parameters);

/// Without the system's part, which some hosts count and some do not.
std::uint64_t kernels_workspace_bytes(const HostPlan& plan, Arch arch);

struct ListedTensor {
  Dimensions shape;
  const void* address;
};
/// As ListTensorDesc reads it.
std::vector<std::byte> describe_list(std::span<const ListedTensor> tensors);

/// A rank and up to eight dimensions, which a kernel writes for an output whose shape depends on the data.
using ShapeReport = std::array<std::uint64_t, 9>;
/// Nothing if it wrote none.
std::optional<Dimensions> shape_in(const ShapeReport& report);

}  // namespace vusim::user
