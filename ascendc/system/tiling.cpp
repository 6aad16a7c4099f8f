#include "ascendc/include/vusim/system/tiling.h"

#include <algorithm>
#include <cstring>

#include "ascendc/context.h"
#include "model/chip.h"

namespace vusim::ascendc {

void read_tiling(void* to, const void* from, std::size_t size) {
  std::memset(to, 0, size);
  if (from == nullptr) return;
  Chip& chip = current_context().core.chip();
  const Operand source = chip.gm_operand(from, ElementType::u8);
  // A test on the host may pass the address of a struct of its own.
  const bool in_gm = source.tensor_end != source.tensor_begin;
  if (in_gm) {
    size = std::min<std::uint64_t>(size, source.tensor_end - source.address);
    chip.note_plain_read({source.address, size});
  }
  std::memcpy(to, from, size);
}

}  // namespace vusim::ascendc
