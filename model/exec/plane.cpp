#include "model/exec/plane.h"

namespace vusim {
namespace {

using Words = std::uint64_t __attribute__((vector_size(16), aligned(1), may_alias));

/// One block: `set` where the mask is, and `clear` elsewhere.
void merge_block(std::byte* to, const std::byte* mask, const std::byte* set, const std::byte* clear) {
  const auto* masks = reinterpret_cast<const Words*>(mask);
  const auto* ones = reinterpret_cast<const Words*>(set);
  const auto* zeros = reinterpret_cast<const Words*>(clear);
  const Words low = zeros[0] ^ ((zeros[0] ^ ones[0]) & masks[0]);
  const Words high = zeros[1] ^ ((zeros[1] ^ ones[1]) & masks[1]);
  reinterpret_cast<Words*>(to)[0] = low;
  reinterpret_cast<Words*>(to)[1] = high;
}

/// Calls `visit(block, offset)` for each block that starts within `bytes`, unrolled for a whole repeat.
template <class Visit>
void for_each_block(std::byte* block, std::uint64_t stride, std::uint64_t bytes, Visit visit) {
  if (bytes > repeat_bytes - block_bytes && bytes <= repeat_bytes) {
#pragma GCC unroll 8
    for (std::uint64_t offset = 0; offset < repeat_bytes; offset += block_bytes, block += stride)
      visit(block, offset);
  } else {
    for (std::uint64_t offset = 0; offset < bytes; offset += block_bytes, block += stride)
      visit(block, offset);
  }
}

/// By the log of a lane's bytes and the bits of the next eight lanes, the mask of the next eight bytes.
constexpr auto word_masks = [] {
  std::array<std::array<std::uint64_t, 256>, 4> masks{};
  for (unsigned log = 0; log < masks.size(); ++log) {
    for (std::uint64_t bits = 0; bits < 256; ++bits) {
      for (unsigned byte = 0; byte < 8; ++byte)
        masks[log][bits] |= (bits >> (byte >> log) & 1) * 0xFF << 8 * byte;
    }
  }
  return masks;
}();

}  // namespace

bool may_feed_back(const Step& step) {
  const Footprint& dst = step.footprints[Role::dst];
  return step.touches(Role::dst) && std::ranges::any_of(roles, [&](Role role) {
           if (!step.reads(role) || !step.reach(role).hull.meets(step.reach(Role::dst).hull)) return false;
           const Footprint& source = step.footprints[role];
           // It cannot if the first write ends below the second read, and the writes never catch up.
           return dst.base + dst.row_extent(dst.body) > source.base + source.row_stride ||
                  dst.row_stride > source.row_stride;
         });
}

const std::byte* Rows::read(Batch batch) {
  if (footprint_.rows == 0) return nullptr;
  if (plane_ == Plane::shadow) return read_shadow(batch.first);
  if (side_by_side(batch)) return memory_->at(footprint_.address_of(batch.first, 0));
  std::byte* to = staging_.data();
  for (std::uint64_t repeat = batch.first; repeat < batch.end(); ++repeat, to += width_) {
    for_each_block(
        memory_->at(footprint_.address_of(repeat, 0)), footprint_.block_stride, footprint_.row(repeat).bytes,
        [to](const std::byte* block, std::uint64_t offset) { std::memcpy(to + offset, block, block_bytes); });
    // These lanes are computed and dropped. Left as they are, they would alarm a user's memory checker.
    const std::uint64_t filled = round_up(footprint_.row(repeat).bytes, block_bytes);
    if (filled < width_) std::memset(to + filled, 0, width_ - filled);
  }
  return staging_.data();
}

const std::byte* Rows::read_filled(Batch batch, std::uint64_t filler) {
  const std::byte* rows = read(batch);
  if (all_active(batch)) return rows;
  for (std::uint64_t row = 0; row < batch.count; ++row)
    fill(batch.first + row, rows + row * width_, &staging_[row * width_], filler);
  return staging_.data();
}

const std::byte* Rows::read_shadow(std::uint64_t repeat) {
  const Row& row = footprint_.row(repeat);
  const std::uint64_t piece = footprint_.block_stride == block_bytes ? row.bytes : block_bytes;
  for (std::uint64_t offset = 0; offset < row.bytes; offset += piece)
    read_plane(*memory_, Plane::shadow, {footprint_.address_of(repeat, offset), piece}, &staging_[offset]);
  if (!all_active({repeat})) fill(repeat, staging_.data(), staging_.data(), 0);
  return staging_.data();
}

void Rows::fill(std::uint64_t repeat, const std::byte* from, std::byte* to, std::uint64_t filler) {
  const std::array<std::uint64_t, 4> fillers{filler, filler, filler, filler};
  const std::byte* mask = byte_mask(footprint_.row(repeat));
  for_each_block(to, block_bytes, width_, [&](std::byte* block, std::uint64_t offset) {
    merge_block(block, mask + offset, from + offset, reinterpret_cast<const std::byte*>(fillers.data()));
  });
}

void Rows::write(Batch batch, const std::byte* from) {
  if (plane_ == Plane::shadow) {
    footprint_.for_each_piece(batch.first, [&](Run run, std::uint64_t offset) {
      if (!all_are(std::byte{0xFF}, from + offset, run.size))
        return write_plane(*memory_, plane_, run, from + offset);
      memory_->definedness().undefine(run);
    });
  } else if (side_by_side(batch) && all_active(batch)) {
    std::memcpy(memory_->at(footprint_.address_of(batch.first, 0)), from, batch.count * width_);
  } else {
    for (std::uint64_t row = 0; row < batch.count; ++row) write_row(batch.first + row, from + row * width_);
  }
}

/// A mask with gaps would make many tiny copies, so whole blocks are merged under a byte mask instead.
void Rows::write_row(std::uint64_t repeat, const std::byte* from) {
  const Row& row = footprint_.row(repeat);
  std::byte* first = memory_->at(footprint_.address_of(repeat, 0));
  const std::uint64_t stride = footprint_.block_stride;
  if (row.lanes != 0) {
    return for_each_block(first, stride, row.bytes,
                          [from, mask = byte_mask(row)](std::byte* block, std::uint64_t offset) {
                            merge_block(block, mask + offset, from + offset, block);
                          });
  }
  const std::uint64_t whole = row.bytes / block_bytes * block_bytes;
  for_each_block(first, stride, whole, [from](std::byte* block, std::uint64_t offset) {
    std::memcpy(block, from + offset, block_bytes);
  });
  if (whole != row.bytes) std::memcpy(first + whole / block_bytes * stride, from + whole, row.bytes - whole);
}

bool Rows::all_active(Batch batch) const {
  const Row whole{0, width_};
  return footprint_.row(batch.first) == whole && footprint_.row(batch.end() - 1) == whole;
}

bool Rows::side_by_side(Batch batch) const {
  return footprint_.block_stride == block_bytes && (batch.count == 1 || footprint_.row_stride == width_);
}

const std::byte* Rows::byte_mask(const Row& row) {
  if (row == masked_row_) return byte_mask_.data();
  masked_row_ = row;
  byte_mask_.fill(std::byte{0});
  if (row.lanes == 0) return static_cast<std::byte*>(std::memset(byte_mask_.data(), 0xFF, row.bytes));
  const auto& masks = word_masks[std::countr_zero(footprint_.lane_bytes)];
  const std::uint64_t lanes_in_word = 8 / footprint_.lane_bytes;
  std::byte* to = byte_mask_.data();
  for (LaneMask rest = row.lanes; rest != 0; rest >>= lanes_in_word, to += 8)
    std::memcpy(to, &masks[static_cast<std::uint8_t>(rest)], 8);
  return byte_mask_.data();
}

}  // namespace vusim
