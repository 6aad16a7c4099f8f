#include "ascendc/raw/undefined_bytes.h"

#include <array>
#include <bit>
#include <cstring>

namespace vusim::ascendc {
namespace {

constexpr std::uint64_t word_bytes = 8;
/// As numbers of any type, these are large and negative, and so are noticed.
constexpr std::array<std::uint8_t, word_bytes> pattern{0xCD, 0xD3, 0xE9, 0xD7, 0xB1, 0xDB, 0xF5, 0xDA};

/// Calls `visit(place, its share of the pattern, size)` for the part of each word that is in the run.
template <class Visit>
void for_each_word(Run bytes, Visit visit) {
  for (std::uint64_t at = bytes.address; at < bytes.end();) {
    auto* const place = std::bit_cast<std::byte*>(at);
    // Apart, so that whole words are compiled for their size.
    if (at % word_bytes == 0 && bytes.end() - at >= word_bytes) {
      visit(place, pattern.data(), word_bytes);
      at += word_bytes;
    } else {
      const std::uint64_t size = std::min(word_bytes - at % word_bytes, bytes.end() - at);
      visit(place, &pattern[at % word_bytes], size);
      at += size;
    }
  }
}

}  // namespace

void UndefinedBytes::mark(Run bytes, const Provenance& provenance) {
  for_each_word(bytes, [](std::byte* place, const std::uint8_t* part, std::size_t size) {
    std::memcpy(place, part, size);
  });
  marks_.assign(bytes, provenance);
  const std::uint64_t begin = hull_.size == 0 ? bytes.address : std::min(hull_.address, bytes.address);
  hull_ = {begin, std::max(hull_.end(), bytes.end()) - begin};
}

void UndefinedBytes::forget_overwritten(Run bytes) {
  const std::uint64_t first = bytes.address - bytes.address % word_bytes;
  std::vector<Run> written;
  marks_.any_of({first, round_up(bytes.end(), word_bytes) - first}, [&](Run marked, const Provenance&) {
    for_each_word(marked, [&](const std::byte* place, const std::uint8_t* part, std::size_t size) {
      if (std::memcmp(place, part, size) == 0) return;
      const Run word = run_at(place, size);
      !written.empty() && written.back().end() == word.address ? void(written.back().size += size)
                                                               : written.push_back(word);
    });
    return false;
  });
  for (const Run run : written) {
    marks_.erase(run);
    // What is left of a word beside them could match the pattern by chance.
    if (marks_.at(run.end() + word_bytes - 1) == nullptr) marks_.erase({run.end(), word_bytes});
    if (marks_.at(run.address - word_bytes) == nullptr) marks_.erase({run.address - word_bytes, word_bytes});
  }
}

std::vector<UndefinedBytes::Stretch> UndefinedBytes::within(Run bytes) {
  if (marks_.empty() || bytes.size == 0) return {};
  forget_overwritten(bytes);
  std::vector<Stretch> stretches;
  marks_.any_of(bytes, [&](Run part, const Provenance& provenance) {
    stretches.push_back({part, provenance});
    return false;
  });
  return stretches;
}

void UndefinedBytes::follow_copy(Run from, std::uint64_t to, const std::vector<Stretch>& stretches) {
  forget({to, from.size});
  for (const auto& [bytes, provenance] : stretches)
    mark({bytes.address - from.address + to, bytes.size}, provenance);
}

bool cover(const std::vector<UndefinedBytes::Stretch>& stretches, std::uint64_t size) {
  for (const UndefinedBytes::Stretch& stretch : stretches) size -= stretch.bytes.size;
  return size == 0 && !stretches.empty();
}

}  // namespace vusim::ascendc
