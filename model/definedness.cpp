#include "model/definedness.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "model/memory.h"

namespace vusim {
namespace {

constexpr std::uint64_t all_ones = ~0ULL;

/// The bits of word `word` that lie in [begin, end), which must reach into it.
std::uint64_t bits_within(std::uint64_t word, std::uint64_t begin, std::uint64_t end) {
  const std::uint64_t from_begin = word == begin / 64 ? all_ones << begin % 64 : all_ones;
  return word == (end - 1) / 64 ? from_begin & all_ones >> (63 - (end - 1) % 64) : from_begin;
}

/// The first bit in [begin, end) that is set once `flip` is applied, or `end`.
std::uint64_t find_bit(const std::vector<std::uint64_t>& words, std::uint64_t begin, std::uint64_t end,
                       std::uint64_t flip) {
  for (std::uint64_t word = begin / 64; begin < end && word * 64 < end; ++word) {
    if ((words[word] ^ flip) == 0) continue;
    const std::uint64_t found = (words[word] ^ flip) & bits_within(word, begin, end);
    if (found != 0) return word * 64 + std::countr_zero(found);
  }
  return end;
}

void fill_bits(std::vector<std::uint64_t>& words, std::uint64_t begin, std::uint64_t end, bool value) {
  const std::uint64_t first = begin / 64;
  const std::uint64_t last = (end - 1) / 64;
  for (const std::uint64_t word : {first, last}) {
    const std::uint64_t bits = bits_within(word, begin, end);
    words[word] = value ? words[word] | bits : words[word] & ~bits;
  }
  if (last > first + 1)
    std::memset(&words[first + 1], value ? 0xFF : 0, (last - first - 1) * sizeof(std::uint64_t));
}

}  // namespace

Definedness::Definedness(Run range)
    : origin_(range.address),
      undefined_((range.size + Memory::slack_bytes) / 64 + 1, all_ones),
      summary_(undefined_.size() / 64 + 1, all_ones) {}

std::optional<std::uint64_t> Definedness::first_undefined(Run run) const {
  if (run.size == 0) return std::nullopt;
  const std::uint64_t begin = run.address - origin_;
  const std::uint64_t end = begin + run.size;
  const std::uint64_t words_end = (end + 63) / 64;
  for (std::uint64_t word = begin / 64; (word = find_bit(summary_, word, words_end, 0)) < words_end; ++word) {
    const std::uint64_t found = undefined_[word] & bits_within(word, begin, end);
    if (found != 0) return origin_ + word * 64 + std::countr_zero(found);
  }
  return std::nullopt;
}

std::optional<std::uint64_t> Definedness::first_undefined(const Footprint& footprint) const {
  std::optional<std::uint64_t> found = first_undefined(footprint.hull());
  if (!found || footprint.contiguous()) return found;
  found.reset();
  footprint.for_each_run([&](Run run) {
    if (!found) found = first_undefined(run);
  });
  return found;
}

std::optional<std::uint64_t> Definedness::first_defined(Run run) const {
  const std::uint64_t end = run.end() - origin_;
  const std::uint64_t found = find_bit(undefined_, run.address - origin_, end, all_ones);
  return found < end ? std::optional(origin_ + found) : std::nullopt;
}

std::uint64_t Definedness::count_undefined(Run run) const {
  const std::uint64_t begin = run.address - origin_;
  const std::uint64_t end = begin + run.size;
  std::uint64_t count = 0;
  for (std::uint64_t word = begin / 64; begin < end && word * 64 < end; ++word) {
    count += std::popcount(undefined_[word] & bits_within(word, begin, end));
  }
  return count;
}

void Definedness::define(Run run) {
  if (!all_defined(run)) assign(run, false);
}

void Definedness::define(const Footprint& footprint) {
  if (!all_defined(footprint.hull())) footprint.for_each_run([&](Run run) { assign(run, false); });
}

void Definedness::undefine(Run run) { assign(run, true); }

void Definedness::assign(Run run, bool undefined) {
  if (run.size == 0) return;
  const std::uint64_t begin = run.address - origin_;
  const std::uint64_t end = begin + run.size;
  fill_bits(undefined_, begin, end, undefined);
  fill_bits(summary_, begin / 64, (end + 63) / 64, undefined);
  for (const std::uint64_t word : {begin / 64, (end - 1) / 64}) {
    if (undefined_[word] != 0) summary_[word / 64] |= 1ULL << word % 64;
  }
  if (!partial_.empty()) partial_.erase(partial_.lower_bound(run.address), partial_.lower_bound(run.end()));
}

void Definedness::read_shadow(Run run, std::byte* shadow) const {
  std::memset(shadow, 0, run.size);
  for (Run rest = run; const auto first = first_undefined(rest);) {
    const std::uint64_t end = first_defined({*first, run.end() - *first}).value_or(run.end());
    std::memset(shadow + (*first - run.address), 0xFF, end - *first);
    rest = {end, run.end() - end};
  }
  for (auto entry = partial_.lower_bound(run.address); entry != partial_.end() && entry->first < run.end();
       ++entry) {
    shadow[entry->first - run.address] = entry->second;
  }
}

void Definedness::write_shadow(Run run, const std::byte* shadow) {
  for (std::uint64_t begin = 0, end = 0; begin < run.size; begin = end) {
    const std::byte bits = shadow[begin];
    const bool whole = bits == std::byte{0} || bits == std::byte{0xFF};
    for (end = begin + 1; whole && end < run.size && shadow[end] == bits;) ++end;
    assign({run.address + begin, end - begin}, bits != std::byte{0});
    if (!whole) partial_[run.address + begin] = bits;
  }
}

}  // namespace vusim
