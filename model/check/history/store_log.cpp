#include "model/check/history/store_log.h"

#include <algorithm>
#include <utility>

#include "isa/types/number.h"
#include "model/check/history/unchanged_bytes.h"
#include "model/exec/atomic_update.h"

namespace vusim {
namespace {

/// Most short stores are results that no other core looks at, so each line of each core gets only so much.
constexpr std::uint64_t room_per_line = 64 * 1024;

bool touches(const Reach& reach, Run bytes) {
  if (!reach.hull.meets(bytes)) return false;
  return reach.pattern == nullptr ||
         reach.pattern->any_within(bytes, [](Run, std::uint64_t, std::uint64_t) { return true; });
}

bool knows(unsigned core, const PipeOrder& order, const StoreLog::Store& store) {
  return store.core == core || store.number <= order.known_of_core(store.core, store.pipe);
}

}  // namespace

bool StoreLog::Line::is_full() const { return kept_bytes >= room_per_line && !stores_flags; }

StoreLog::Line& StoreLog::Writer::line_at(SourceSite site) {
  const auto found = std::ranges::find(lines, site, &Line::site);
  return found != lines.end() ? *found : lines.emplace_back(Line{site});
}

bool StoreLog::add(const Reporter& report, PipeOrder& order) {
  const Step& step = report.step;
  const unsigned core = report.core.index();
  Writer& writer = writers_[core];
  // Copies of one pipe may overtake each other.
  const bool follows_its_pipe = step.pipe == Pipe::s || std::exchange(writer.last_copy, step.number) <=
                                                            order.known(step.pipe, step.pipe);

  const Run bytes = step.reach(Role::dst).hull;
  const Memory& gm = step.memory(Role::dst);
  if (bytes.size > longest_store) return false;
  Line& line = writer.line_at(report.instruction.site);
  // No core can wait for a change in a word that held nothing.
  if (line.is_full() || !gm.definedness().all_defined({bytes.address, 1})) return false;
  line.kept_bytes += sizeof(Store) + bytes.size;
  // A pause would change the order, and so the rounding, of a sum that cores share.
  const std::optional<AtomicMode> atomic =
      step.pipe == Pipe::mte3 ? report.core.registers().atomic : std::nullopt;
  wants_pause_ = line.is_full() && !(atomic && is_float(atomic->type));

  if (!writer.others_work || !writer.others_work->is_copy_of(order.other_cores()))
    writer.others_work = std::make_shared<const ChipKnowledge>(order.other_cores());
  Clock own_work = order.signal(step.pipe, step.number);
  order.signal(Pipe::s, step.number);
  own_work[static_cast<unsigned>(Pipe::s)] = step.number;
  if (!follows_its_pipe) own_work[static_cast<unsigned>(step.pipe)] = order.known(step.pipe, step.pipe);
  const std::span<const std::byte> operand =
      atomic ? new_contents(step, bytes) : std::span<const std::byte>{};
  longest_ = std::max(longest_, bytes.size);
  lowest_ = std::min(lowest_, bytes.address);
  end_ = std::max(end_, bytes.end());
  stretches_[{bytes.address, bytes.size}].stores.push_back(
      {.bytes = bytes,
       .replaced = {gm.at(bytes.address), gm.at(bytes.end())},
       .atomic = atomic,
       .operand = {operand.begin(), operand.end()},
       .sequence = ++sequence_,
       .core = core,
       .pipe = step.pipe,
       .number = step.number,
       .site = line.site,
       .own_work = own_work,
       .others_work = writer.others_work});
  return true;
}

std::vector<const StoreLog::Store*> StoreLog::unknown_to(unsigned core, const PipeOrder& order,
                                                         const Reach& bytes) {
  const auto is_known = [&](const Store& store) { return knows(core, order, store); };
  std::vector<const Store*> unknown;
  if (bytes.hull.address >= end_ || bytes.hull.end() <= lowest_) return unknown;
  const std::uint64_t lowest = bytes.hull.address - std::min(bytes.hull.address, longest_);
  for (auto entry = stretches_.lower_bound({lowest, 0});
       entry != stretches_.end() && entry->first.first < bytes.hull.end(); ++entry) {
    auto& [stores, known] = entry->second;
    if (!touches(bytes, stores.front().bytes)) continue;
    const auto asked = known.find(core);
    const auto first =
        std::find_if_not(stores.begin() + (asked == known.end() ? 0 : asked->second), stores.end(), is_known);
    if (first == stores.end() && known.empty()) continue;
    known[core] = first - stores.begin();
    if (first == stores.end()) continue;
    writers_[first->core].line_at(first->site).stores_flags = true;
    unknown.push_back(&*first);
  }
  std::ranges::sort(unknown, {}, &Store::sequence);
  return unknown;
}

std::vector<std::byte> StoreLog::bytes_without(const Store& store, unsigned core,
                                               const PipeOrder& order) const {
  std::vector<std::byte> bytes = store.replaced;
  if (!store.atomic) return bytes;
  const std::vector<Store>& stores = stretches_.at({store.bytes.address, store.bytes.size}).stores;
  for (const Store& later : std::span(stores).subspan(&store - stores.data() + 1)) {
    if (!later.atomic || !knows(core, order, later)) continue;
    const ElementType type = later.atomic->type;
    for (std::uint64_t index = 0; index < later.operand.size() / bytes_of(type); ++index) {
      store_element(type, bytes.data(), index,
                    atomic_update(*later.atomic, {}, load_element(type, bytes.data(), index),
                                  load_element(type, later.operand.data(), index)));
    }
  }
  return bytes;
}

void StoreLog::tell(unsigned core, const Store& store) {
  ++stretches_.at({store.bytes.address, store.bytes.size}).known[core];
}

void StoreLog::clear() {
  stretches_.clear();
  for (Writer& writer : writers_) {
    for (Line& line : writer.lines) line.kept_bytes = 0;
  }
}

}  // namespace vusim
