#include "ascendc/include/vusim/system/tiling.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "ascendc/raw/locate.h"
#include "ascendc/verdict.h"
#include "model/chip.h"

namespace vusim::ascendc {
namespace {

/// `part` counts from the start of the copy.
void undefine(RawCore& core, void* copy, Run part, std::string_view why, SourceSite site) {
  std::vector<std::string> lines{
      fmt::format("origin: bytes {} to {} of the tiling data that {}:{} fetched, {}", part.address,
                  part.end() - 1, site.file, site.line, why)};
  core.undefined.mark(run_at(static_cast<std::byte*>(copy) + part.address, part.size),
                      std::make_shared<std::vector<std::string>>(std::move(lines)));
  use_hooks_of(&core);
}

}  // namespace

void read_tiling(void* to, const void* from, std::size_t size, Caller caller) {
  Context& context = current_context();
  const SourceSite site = caller.site();
  context.raw.undefined.forget(run_at(to, size));
  // A kernel that has no use for its tiling data may be given none.
  if (from == nullptr) return undefine(context.raw, to, {0, size}, "from a null pointer", site);
  const auto address = reinterpret_cast<std::uintptr_t>(from);
  const std::optional<Located> place = locate(context, {address, address, true}, {});
  if (!place) return void(std::memcpy(to, from, size));

  const Operand& source = place->operand;
  if (source.buffer == no_buffer || source.position != Position::gm) {
    report(Rule::gm_bounds, site, "the tiling data is in no allocation of GM")
        .note("copy it to memory from aclrtMalloc, and pass that pointer");
    context.core.halt();
  }
  Chip& chip = context.core.chip();
  const Buffer& buffer = chip.buffers()[source.buffer];
  const Run bytes{source.address, std::min<std::uint64_t>(size, source.tensor_end - source.address)};
  if (bytes.size < size) {
    report(Rule::gm_bounds, site, "tiling data of {} bytes is read from byte {} of '{}', which has only {}",
           size, source.address - buffer.address, buffer.name, buffer.size)
        .note("the host must send the whole of the struct that the kernel fetches");
    context.core.halt();
  }
  const Memory& memory = *chip.memory_of(source.buffer);
  chip.withdraw_grants();
  chip.note_plain_read(bytes);
  std::memcpy(to, memory.at(bytes.address), size);
  memory.definedness().undefined().for_each_stretch(bytes, [&](Run part) {
    undefine(context.raw, to, {part.address - bytes.address, part.size}, "which the host did not fill", site);
  });
}

}  // namespace vusim::ascendc
