// Broadcasting on packed bits. Vector strides move whole blocks and a row may be any length, so the scalar
// unit does it, 64 elements to a store.
#pragma once

#include <algorithm>
#include <cstdint>

#include "kernel_operator.h"
#include "kernels/logical/broadcast.h"
#include "kernels/logical/kernel.h"

namespace vusim::kernels {

/// In the UB the high window follows the low one, at this lane.
__aicore__ inline std::uint64_t high_lane(const Windows& windows) {
  return align_up(windows.low.size(), logical_unit);
}

using Words = AscendC::LocalTensor<std::uint64_t>;
inline constexpr std::uint64_t word_bits = 64;

__aicore__ inline std::uint64_t keep_low(std::uint64_t bits, std::uint64_t count) {
  return bits & ~std::uint64_t{0} >> (word_bits - count);
}

/// Reads the bits of the loaded windows by input index.
class BitReader {
 public:
  __aicore__ BitReader(const Words& words, const Windows& windows) : words_(words), windows_(windows) {}

  /// 1 to 64 bits from within one window.
  __aicore__ std::uint64_t read(std::uint64_t index, std::uint64_t count) {
    const std::uint64_t lane = index < windows_.low.end ? index - windows_.low.begin
                                                        : index - windows_.high.begin + high_lane(windows_);
    const std::uint64_t shift = lane % word_bits;
    std::uint64_t bits = word(lane / word_bits) >> shift;
    if (shift + count > word_bits) bits |= word(lane / word_bits + 1) << (word_bits - shift);
    return keep_low(bits, count);
  }

 private:
  __aicore__ std::uint64_t word(std::uint64_t index) {
    if (index != held_index_) {
      held_ = words_.GetValue(index);
      held_index_ = index;
    }
    return held_;
  }

  Words words_;
  Windows windows_;
  std::uint64_t held_ = 0;
  std::uint64_t held_index_ = ~std::uint64_t{0};
};

class BitWriter {
 public:
  __aicore__ explicit BitWriter(const Words& words) : words_(words) {}

  /// The low 1 to 64 bits.
  __aicore__ void append(std::uint64_t bits, std::uint64_t count) {
    bits = keep_low(bits, count);
    pending_ |= bits << filled_;
    filled_ += count;
    if (filled_ < word_bits) return;
    words_.SetValue(stored_++, pending_);
    filled_ -= word_bits;
    pending_ = filled_ == 0 ? 0 : bits >> (count - filled_);
  }

  __aicore__ void finish() {
    if (filled_ > 0) words_.SetValue(stored_, pending_);
  }

 private:
  Words words_;
  std::uint64_t stored_ = 0;
  std::uint64_t pending_ = 0;
  std::uint64_t filled_ = 0;
};

/// Appends `count` bits of a row that repeats without end, starting `phase` bits into it.
__aicore__ inline void repeat_row(BitWriter& writer, BitReader& reader, Range row, std::uint64_t phase,
                                  std::uint64_t count) {
  while (count > 0) {
    std::uint64_t length = std::min({count, row.size() - phase, word_bits});
    std::uint64_t bits = reader.read(row.begin + phase, length);
    if (length == row.size()) {
      // A whole row fits a word: double it while that helps, and read no more.
      for (; 2 * length <= word_bits && length < count; length *= 2) bits |= bits << length;
      for (; count > length; count -= length) writer.append(bits, length);
      length = count;
    }
    writer.append(bits, length);
    count -= length;
    phase = phase + length < row.size() ? phase + length : 0;
  }
}

/// Writes the input's bit for each of `outputs`.
__aicore__ inline void spread(const Words& target, BitReader reader, const Broadcast& broadcast,
                              Range outputs) {
  BitWriter writer(target);
  const std::uint64_t length = broadcast.row_length();
  Broadcast::Place place = broadcast.place_of(outputs.begin);
  for (std::uint64_t left = outputs.size(); left > 0; broadcast.next_row(place)) {
    const std::uint64_t phase = place[broadcast.rank - 1];
    const std::uint64_t repeats = broadcast.row_repeats() - place[broadcast.rank - 2];
    const std::uint64_t count = std::min(left, repeats * length - phase);
    const std::uint64_t start = broadcast.row_start(place);
    repeat_row(writer, reader, {start, start + length}, phase, count);
    left -= count;
  }
  writer.finish();
}

}  // namespace vusim::kernels
