#include "ascendc/listed_operand.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace vusim::ascendc {
namespace {

bool is_faulty(const ListedPart& part, std::uint64_t unit) {
  const Operand& tensor = part.tensor;
  return !in_ub(tensor.position) || tensor.address % unit != 0 || tensor.address < tensor.tensor_begin ||
         tensor.address + part.bytes > tensor.tensor_end;
}

}  // namespace

ListedOperand span_parts(std::span<const ListedPart> parts, std::uint64_t unit) {
  const auto first_used = std::ranges::find_if(parts, [](const ListedPart& part) { return part.bytes != 0; });
  ListedOperand listed{(first_used == parts.end() ? parts.front() : *first_used).tensor};
  Operand& whole = listed.operand;
  for (const ListedPart& part : parts) {
    if (part.bytes == 0) continue;
    if (is_faulty(part, unit)) return {part.tensor};
    if (part.tensor.buffer != whole.buffer) whole.buffer = no_buffer;
    whole.address = std::min(whole.address, part.tensor.address);
    whole.tensor_begin = std::min(whole.tensor_begin, part.tensor.tensor_begin);
    whole.tensor_end = std::max(whole.tensor_end, part.tensor.tensor_end);
  }
  for (std::size_t nth = 0; nth < parts.size(); ++nth) {
    const std::uint64_t offset =
        parts[nth].bytes == 0 ? 0 : (parts[nth].tensor.address - whole.address) / unit;
    if (!std::in_range<std::uint16_t>(offset))
      throw std::invalid_argument(
          "not supported by vusim: lists that lie more than 65535 blocks or records apart");
    listed.offsets[nth] = offset;
  }
  return listed;
}

}  // namespace vusim::ascendc
