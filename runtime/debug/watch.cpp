// Every write to one element.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "model/findings/names.h"
#include "model/findings/witness.h"
#include "report/profile_text.h"
#include "runtime/debug/probe.h"

namespace vusim::debug {
namespace {

bool has_word(std::string_view line, std::string_view word) {
  const auto joins = [&](std::size_t at) {
    return at < line.size() && (std::isalnum(static_cast<unsigned char>(line[at])) != 0 || line[at] == '_');
  };
  for (std::size_t at = line.find(word); at != std::string_view::npos; at = line.find(word, at + 1)) {
    if (!joins(at - 1) && !joins(at + word.size())) return true;
  }
  return false;
}

class Watch final : public Probe {
 public:
  Watch(Chip& chip, WatchedElement element, Say say)
      : chip_(chip), element_(std::move(element)), say_(std::move(say)) {}

  void retired(Core& core, const Step& step) override {
    if (!step.executed || !step.touches(Role::dst)) return;
    find_new_buffers();
    const Operand& dst = step.instruction.dst;
    find_by_variable(dst);
    // Every core declares the same buffers, and a write is news only once.
    std::set<std::uint64_t> reported;
    for (const BufferId id : buffers_) {
      const Buffer& buffer = chip_.buffers()[id];
      if ((buffer.position == Position::gm) != (dst.position == Position::gm)) continue;
      const ElementType type = type_in(buffer, dst);
      const Run bytes{buffer.address + element_.index * bits_of(type) / 8, bytes_of(type)};
      if (bytes.end() > buffer.address + buffer.size) continue;
      const auto place = step.footprints[Role::dst].first_touch(bytes);
      if (!place || !reported.insert(bytes.address).second) continue;
      written_ = true;
      say_(fmt::format("{}[{}] = {} at {}{}", element_.tensor, element_.index,
                       element_text(step.memory(Role::dst), type, buffer.address, element_.index),
                       place_of(core, step), detail(step, bytes, *place)));
    }
  }

  void finish() override {
    find_new_buffers();
    if (written_) return;
    if (!buffers_.empty()) return say_(fmt::format("nothing wrote {}[{}]", element_.tensor, element_.index));
    std::set<std::string_view> names;
    for (const Buffer& buffer : chip_.buffers()) names.insert(buffer.name);
    say_(fmt::format("there is no tensor '{}' to watch; there are: {}", element_.tensor,
                     fmt::join(names, ", ")));
  }

 private:
  /// Findings call a buffer of the UB by its variable, which holds it by the time of its first write.
  void find_by_variable(const Operand& dst) {
    Witness* witness = chip_.findings().witness();
    if (witness == nullptr || !in_ub(dst.position) || !looked_for_.insert(dst.buffer).second) return;
    witness->look();
    if (name_in_source(chip_, dst.buffer) == element_.tensor) buffers_.insert(dst.buffer);
  }

  /// By its own name, or by a word on the line that declares it.
  void find_new_buffers() {
    for (; seen_ < chip_.buffers().size(); ++seen_) {
      const Buffer& buffer = chip_.buffers()[seen_];
      const auto is_twin = [&](BufferId id) {
        const Buffer& other = chip_.buffers()[id];
        return other.position == buffer.position && other.address == buffer.address &&
               other.size == buffer.size && other.type == buffer.type;
      };
      if (std::ranges::any_of(buffers_, is_twin)) continue;
      if (buffer.name == element_.tensor ||
          (chip_.runs_kernel() &&
           has_word(sources_.line(buffer.site.file, buffer.site.line), element_.tensor)))
        buffers_.insert(seen_);
    }
  }

  /// The lane; or for a copy, the element to watch next.
  std::string detail(const Step& step, Run bytes, Footprint::Place place) const {
    const Family family = step.operation.family();
    if (has_lanes(family)) return fmt::format(", repeat {}, lane {}", place.repeat, place.lane);
    const Operand& source = step.instruction.src0;
    if (family != Family::copy && family != Family::copy_pad) return {};
    if (!step.touches(Role::src0) || source.buffer == no_buffer || step.instruction.transfer.left != 0)
      return {};
    const Footprint& from = step.footprints[Role::src0];
    const std::uint64_t offset = bytes.address - step.footprints[Role::dst].address_of(place.repeat, 0);
    if (place.repeat >= from.rows || offset >= from.row(place.repeat).bytes) return {};
    const Buffer& buffer = chip_.buffers()[source.buffer];
    return fmt::format(
        " from {}[{}]", buffer.name,
        (from.address_of(place.repeat, offset) - buffer.address) * 8 / bits_of(type_in(buffer, source)));
  }

  Chip& chip_;
  WatchedElement element_;
  Say say_;
  SourceFiles sources_;
  std::set<BufferId> buffers_;
  std::set<BufferId> looked_for_{no_buffer};
  BufferId seen_ = 0;
  bool written_ = false;
};

}  // namespace

std::unique_ptr<Probe> watch(Chip& chip, const WatchedElement& element, const Say& say) {
  return std::make_unique<Watch>(chip, element, say);
}

}  // namespace vusim::debug
