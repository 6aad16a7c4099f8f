#include "runtime/operators/calling_convention.h"

namespace vusim::user {

std::vector<Extra> extras_of(const HostPlan& plan, std::size_t parameters) {
  using enum Extra;
  if (parameters == plan.slots.size() + 1) return {tiling};
  return parameters == plan.slots.size() + 3 ? std::vector{shape_reports, workspace, tiling}
                                             : std::vector{workspace, tiling};
}

std::uint64_t kernels_workspace_bytes(const HostPlan& plan, Arch arch) {
  const std::uint64_t system = traits_of(arch).system_workspace_bytes;
  return plan.workspace_bytes - (plan.workspace_bytes >= system ? system : 0);
}

/// Where the addresses start; each tensor's rank, index and dimensions; the addresses.
std::vector<std::byte> describe_list(std::span<const ListedTensor> tensors) {
  std::vector<std::uint64_t> words{0};
  for (std::uint64_t index = 0; index < tensors.size(); ++index) {
    const Dimensions& shape = tensors[index].shape;
    words.push_back(index << 32 | shape.size());
    words.insert(words.end(), shape.begin(), shape.end());
    if (shape.empty()) words.push_back(0xFFFFFFFF);  // a description has at least two words
  }
  words[0] = words.size() * sizeof words[0];
  for (const ListedTensor& tensor : tensors)
    words.push_back(reinterpret_cast<std::uintptr_t>(tensor.address));
  const auto bytes = std::as_bytes(std::span(words));
  return {bytes.begin(), bytes.end()};
}

std::optional<Dimensions> shape_in(const ShapeReport& report) {
  const std::uint64_t rank = report[0] & 0x7FFFFFFF;  // the bit above says that the words have 64 bits
  if (rank == 0 || rank >= report.size()) return std::nullopt;
  return Dimensions(report.begin() + 1, report.begin() + 1 + rank);
}

}  // namespace vusim::user
