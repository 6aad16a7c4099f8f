#include "model/byte_set.h"

#include <bit>
#include <cstring>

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

ByteSet::ByteSet(Run range, bool full)
    : origin_(range.address),
      words_(range.size / 64 + 1, full ? all_ones : 0),
      summary_(words_.size() / 64 + 1, words_[0]) {}

std::optional<std::uint64_t> ByteSet::first(Run run) const {
  if (run.size == 0) return std::nullopt;
  const std::uint64_t begin = run.address - origin_;
  const std::uint64_t end = begin + run.size;
  const std::uint64_t words_end = (end + 63) / 64;
  for (std::uint64_t word = begin / 64; (word = find_bit(summary_, word, words_end, 0)) < words_end; ++word) {
    const std::uint64_t found = words_[word] & bits_within(word, begin, end);
    if (found != 0) return origin_ + word * 64 + std::countr_zero(found);
  }
  return std::nullopt;
}

std::optional<std::uint64_t> ByteSet::first(const Reach& bytes) const {
  std::optional<std::uint64_t> found = first(bytes.hull);
  if (!found || bytes.pattern == nullptr) return found;
  found.reset();
  bytes.pattern->for_each_run([&](Run run) {
    if (!found) found = first(run);
  });
  return found;
}

std::optional<std::uint64_t> ByteSet::first_missing(Run run) const {
  const std::uint64_t end = run.end() - origin_;
  const std::uint64_t found = find_bit(words_, run.address - origin_, end, all_ones);
  return found < end ? std::optional(origin_ + found) : std::nullopt;
}

std::uint64_t ByteSet::count(Run run) const {
  const std::uint64_t begin = run.address - origin_;
  const std::uint64_t end = begin + run.size;
  std::uint64_t members = 0;
  for (std::uint64_t word = begin / 64; begin < end && word * 64 < end; ++word) {
    members += std::popcount(words_[word] & bits_within(word, begin, end));
  }
  return members;
}

void ByteSet::assign(Run run, bool member) {
  if (run.size == 0) return;
  const std::uint64_t begin = run.address - origin_;
  const std::uint64_t end = begin + run.size;
  fill_bits(words_, begin, end, member);
  fill_bits(summary_, begin / 64, (end + 63) / 64, member);
  for (const std::uint64_t word : {begin / 64, (end - 1) / 64}) {
    if (words_[word] != 0) summary_[word / 64] |= 1ULL << word % 64;
  }
}

}  // namespace vusim
