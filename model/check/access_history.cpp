#include "model/check/access_history.h"

#include <algorithm>
#include <array>

namespace vusim {
namespace {

constexpr std::size_t longest_scan = 64;

template <class Visit>
bool any_shared(const Reach& bytes, Run run, Visit&& visit) {
  if (!bytes.hull.meets(run)) return false;
  if (bytes.pattern == nullptr) return visit(run.within(bytes.hull));
  return bytes.pattern->any_within(run.within(bytes.hull),
                                   [&](Run part, std::uint64_t, std::uint64_t) { return visit(part); });
}

bool same_bytes(const Reach& one, const Reach& other) {
  if (one.hull != other.hull || (one.pattern == nullptr) != (other.pattern == nullptr)) return false;
  return one.pattern == nullptr || one.pattern->same_walk(*other.pattern);
}

}  // namespace

void AccessHistory::add(const Reach& bytes, const Access& access, std::uint64_t last_signal) {
  const std::uint64_t begin = latest_ == 0 ? bytes.hull.address : std::min(hull_.address, bytes.hull.address);
  hull_ = {begin, std::max(hull_.end(), bytes.hull.end()) - begin};
  latest_ = access.number;

  if (!log_.empty() && bytes.pattern == nullptr) {
    Logged& last = log_.back();
    const bool same_sweep = last.access.number == access.number || access.op == Opcode::get_value ||
                            access.op == Opcode::set_value;
    if (same_sweep && last.bytes.pattern == nullptr && last.bytes.hull.end() == bytes.hull.address &&
        last.access.site == access.site && last.access.role == access.role &&
        last.access.number > last_signal) {
      last.bytes.hull.size += bytes.hull.size;
      last.access.number = access.number;
      return;
    }
  }
  log_.push_back(
      {{bytes.hull, bytes.pattern == nullptr ? nullptr : &patterns_.emplace_front(*bytes.pattern)}, access});
}

void AccessHistory::settle(std::uint64_t forgettable) {
  // A loop repeats its accesses, and only the last of each kind needs sorting.
  std::array<const Logged*, 256> later{};
  std::vector<const Logged*> kept;
  for (auto entry = log_.rbegin(); entry != log_.rend() && entry->access.number > forgettable; ++entry) {
    const Logged*& twin = later[entry->bytes.hull.address * 0x9E3779B97F4A7C15 >> 56];
    if (twin == nullptr || !same_bytes(twin->bytes, entry->bytes)) kept.push_back(twin = &*entry);
  }
  std::ranges::reverse(kept);
  for (const Logged* entry : kept) {
    any_shared(entry->bytes, entry->bytes.hull,
               [&](Run run) { return settled_.assign(run, entry->access), false; });
  }
  latest_settled_ = latest_;
  log_.clear();
  patterns_.clear();
}

bool AccessHistory::search(const Reach& bytes, std::uint64_t ordered_up_to, const Visitor& visit) {
  if (log_.size() > longest_scan && log_[log_.size() - longest_scan].access.number > ordered_up_to) settle(0);

  for (auto entry = log_.rbegin(); entry != log_.rend() && entry->access.number > ordered_up_to; ++entry) {
    const auto compare = [&](Run part) {
      return any_shared(bytes, part, [&](Run shared) { return visit(entry->access, shared); });
    };
    if (any_shared(entry->bytes, bytes.hull, compare)) return true;
  }
  return latest_settled_ > ordered_up_to && settled_.any_of(bytes.hull, [&](Run part, const Access& earlier) {
    return earlier.number > ordered_up_to &&
           any_shared(bytes, part, [&](Run shared) { return visit(earlier, shared); });
  });
}

}  // namespace vusim
