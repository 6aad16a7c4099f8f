#include "model/check/history/access_history.h"

#include <bit>
#include <utility>

#include "model/memory/block_masks.h"
#include "model/memory/hash.h"

namespace vusim {
namespace {

constexpr std::size_t short_scan = 64;
/// About as many entries can be scanned in the time that it takes to sort one.
constexpr std::uint64_t scans_per_sort = 16;
constexpr std::size_t short_log = 64;

template <class Visit>
bool any_shared(const Reach& bytes, Run run, Visit&& visit) {
  if (!bytes.hull.meets(run)) return false;
  if (bytes.pattern == nullptr) return visit(run.within(bytes.hull));
  return bytes.pattern->any_within(run.within(bytes.hull),
                                   [&](Run part, std::uint64_t, std::uint64_t) { return visit(part); });
}

}  // namespace

void AccessHistory::add_element(Run bytes, Access access, std::uint64_t last_signal) {
  access.number = std::max(access.number, latest());
  if (length_ != 0) {
    Logged& last = log_[length_ - 1];
    const bool same_sweep = last.access.number == access.number || access.op == Opcode::get_value ||
                            access.op == Opcode::set_value;
    if (same_sweep && last.shape == unbroken && last.hull.end() == bytes.address &&
        last.access.site == access.site && last.access.role == access.role &&
        last.access.number > last_signal) {
      cover(bytes, access.number, last_signal);
      last.hull.size += bytes.size;
      last.access.number = access.number;
      last.access.first_number = std::min(last.access.first_number, access.first_number);
      return;
    }
  }
  add({bytes}, access, last_signal);
}

std::uint32_t AccessHistory::keep_shape(const Footprint& pattern) {
  const std::uint64_t hash =
      hash_of_words(pattern.rows + (pattern.row_stride << 16) + (pattern.block_stride << 32) +
                    (pattern.last.bytes << 48) + static_cast<std::uint64_t>(pattern.last.lanes));
  std::uint32_t& recent = recent_shapes_[(hash >> 32) % recent_shapes_.size()];
  if (recent < shapes_.size() && shapes_[recent].same_shape(pattern)) return recent;
  shapes_.push_back(pattern);
  return recent = shapes_.size() - 1;
}

Reach AccessHistory::reach_of(const Logged& entry) {
  if (entry.shape == unbroken) return {entry.hull};
  shapes_[entry.shape].base = entry.hull.address;
  return {entry.hull, &shapes_[entry.shape]};
}

void AccessHistory::make_room(std::uint64_t forgettable, std::size_t longest_log) {
  if (length_ >= short_log) drop_needless(forgettable);
  if (length_ < log_.size() / 2) return;
  length_ < longest_log ? log_.resize(std::max<std::size_t>(2 * log_.size(), 8)) : sort_by_address();
  room_ = log_.size();
}

/// A loop repeats its accesses, and only the last of each kind matters.
void AccessHistory::drop_needless(std::uint64_t forgettable) {
  const std::span<Logged> entries(log_.data(), length_);
  const auto first = std::ranges::partition_point(
      entries, [&](const Logged& entry) { return entry.access.number <= forgettable; });
  const unsigned slot_bits = std::bit_width(length_) + 1;
  std::vector<const Logged*> later(std::size_t{1} << slot_bits);
  // A pattern may be thousands of runs to sort, so no twin of one may slip through.
  const auto are_twins = [&](const Logged& one, const Logged& other) {
    return one.hull == other.hull &&
           (one.shape == other.shape || (one.shape != unbroken && other.shape != unbroken &&
                                         shapes_[one.shape].same_shape(shapes_[other.shape])));
  };
  auto kept = entries.end();
  for (auto entry = entries.end(); entry != first;) {
    const Run hull = (--entry)->hull;
    std::size_t slot = hash_of_words(hull.address + (hull.size << 32)) >> (64 - slot_bits);
    while (later[slot] != nullptr && !are_twins(*later[slot], *entry)) slot = (slot + 1) & (later.size() - 1);
    if (later[slot] == nullptr) later[slot] = &(*--kept = *entry);
  }
  length_ = entries.end() - kept;
  if (kept != entries.begin()) std::copy(kept, entries.end(), entries.begin());

  if (shapes_.size() <= length_ + short_log) return;
  const std::vector<Footprint> old_shapes = std::exchange(shapes_, {});
  for (Logged& entry : entries.first(length_)) {
    if (entry.shape != unbroken) entry.shape = keep_shape(old_shapes[entry.shape]);
  }
}

void AccessHistory::sort_by_address() {
  for (const Logged& entry : std::span(log_).first(length_))
    reach_of(entry).for_each_run([&](Run run) { sorted_.assign(run.within(entry.hull), entry.access); });
  latest_sorted_ = latest();
  length_ = 0;
  shapes_.clear();
  scanned_ = added_ = 0;
}

void AccessHistory::shrink() {
  log_.resize(room_ = length_);
  log_.shrink_to_fit();
}

Run AccessHistory::hull() const {
  Extent all = older_;
  all.add(recent_);
  return all.begin < all.end ? Run{all.begin, all.end - all.begin} : Run{};
}

void AccessHistory::for_each_run(const std::function<void(Run, const Access&)>& visit) {
  sorted_.any_of(hull(), [&](Run run, const Access& access) { return visit(run, access), false; });
  for (const Logged& entry : std::span(log_).first(length_)) {
    reach_of(entry).for_each_run([&](Run run) {
      if (run.meets(entry.hull)) visit(run.within(entry.hull), entry.access);
    });
  }
}

template <class Visit>
bool AccessHistory::search_with(const Reach& bytes, std::uint64_t ordered_up_to, const Visit& visit) {
  const std::uint64_t affordable = short_scan + scans_per_sort * added_ - scanned_;
  const Logged* const end = log_.data() + length_;
  const Logged* const farthest = end - std::min<std::uint64_t>(length_, affordable);
  const Logged* entry = end;
  bool stopped = false;
  while (!stopped && entry != farthest && entry[-1].access.number > ordered_up_to) {
    if (!(--entry)->hull.meets(bytes.hull)) continue;
    const Reach earlier = reach_of(*entry);
    if (earlier.pattern != nullptr && bytes.pattern != nullptr &&
        interleave(*earlier.pattern, *bytes.pattern))
      continue;
    stopped = any_shared(earlier, bytes.hull, [&](Run part) {
      return any_shared(bytes, part, [&](Run shared) { return visit(entry->access, shared); });
    });
  }
  scanned_ += std::max<std::uint64_t>(end - entry, short_scan) - short_scan;
  if (stopped) return true;
  if (entry != log_.data() && entry[-1].access.number > ordered_up_to) {
    drop_needless(0);
    sort_by_address();
  }
  if (latest_sorted_ <= ordered_up_to) return false;

  const auto search_sorted = [&](const Reach& within) {
    return sorted_.any_of(within.hull, [&](Run part, const Access& earlier) {
      return earlier.number > ordered_up_to &&
             any_shared(within, part, [&](Run shared) { return visit(earlier, shared); });
    });
  };
  // Between the bursts of a copy there may be any number of other accesses.
  const bool in_bursts =
      bytes.pattern != nullptr && bytes.pattern->row_stride > repeat_bytes && bytes.pattern->body.lanes == 0;
  return in_bursts ? any_shared(bytes, bytes.hull, [&](Run burst) { return search_sorted({burst}); })
                   : search_sorted(bytes);
}

bool AccessHistory::search(const Reach& bytes, std::uint64_t ordered_up_to, const Visitor& visit) {
  return search_with(bytes, ordered_up_to, visit);
}

bool AccessHistory::meets(const Reach& bytes, std::uint64_t ordered_up_to) {
  // What an instruction depends on is most often the last of all.
  if (const Logged* last = length_ != 0 ? &log_[length_ - 1] : nullptr;
      last != nullptr && last->shape == unbroken && bytes.pattern == nullptr &&
      last->access.number > ordered_up_to && last->hull.meets(bytes.hull))
    return true;
  return search_with(bytes, ordered_up_to, [](const Access&, Run) { return true; });
}

}  // namespace vusim
