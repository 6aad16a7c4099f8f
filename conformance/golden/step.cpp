#include "conformance/golden/step.h"

#include <algorithm>

namespace vusim::golden {

ElementType unsigned_type(unsigned bits) {
  switch (bits) {
    case 16: return ElementType::u16;
    case 32: return ElementType::u32;
    case 64: return ElementType::u64;
    default: return ElementType::u8;
  }
}

[[gnu::flatten]] void Step::end_repeat() {
  for (const auto& [to, element, type] : pending) {
    store(ub, to, element);
    report_written(to.address, to.bytes(), to.bits < 8 ? ElementType::u8 : type);
  }
  pending.clear();
}

void Step::report_written(std::uint64_t address, std::uint64_t bytes, ElementType type) {
  if (!effect.written.empty()) {
    Written& last = effect.written.back();
    if (last.type == type && last.address <= address && address <= last.address + last.bytes) {
      last.bytes = std::max(last.bytes, address + bytes - last.address);
      return;
    }
  }
  if (bytes > 0) effect.written.push_back({address, bytes, type});
}

void Step::report_result(Element result) {
  if (result.undefined == 0) effect.result = result.value;
}

}  // namespace vusim::golden
