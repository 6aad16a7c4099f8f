#include "model/exec/plane.h"

namespace vusim {

const std::byte* Rows::read(std::uint64_t repeat) {
  if (footprint_.rows == 0) return nullptr;
  if (plane_ == Plane::shadow) {
    staging_.fill(std::byte{0});
    footprint_.for_each_piece(
        repeat, [&](Run run, std::uint64_t offset) { read_plane(*memory_, plane_, run, &staging_[offset]); });
    return staging_.data();
  }
  const std::byte* first = memory_->at(footprint_.address_of(repeat, 0));
  if (footprint_.block_stride == block_bytes) return first;
  const std::uint64_t bytes = footprint_.row(repeat).bytes;
  for (std::uint64_t block = 0; block * block_bytes < bytes; ++block) {
    std::memcpy(&staging_[block * block_bytes], first + block * footprint_.block_stride, block_bytes);
  }
  return staging_.data();
}

void Rows::write(std::uint64_t repeat, const std::byte* from) {
  if (plane_ == Plane::values && footprint_.row(repeat).lanes != 0) return blend(repeat, from);
  footprint_.for_each_piece(
      repeat, [&](Run run, std::uint64_t offset) { write_plane(*memory_, plane_, run, from + offset); });
}

/// A mask with gaps would make many tiny copies, so whole blocks are merged under a byte mask instead.
void Rows::blend(std::uint64_t repeat, const std::byte* from) {
  using Words = std::uint64_t __attribute__((vector_size(16), aligned(1), may_alias));
  const Row& row = footprint_.row(repeat);
  if (byte_mask_lanes_ != row.lanes) {
    byte_mask_lanes_ = row.lanes;
    byte_mask_.fill(std::byte{0});
    for_each_lane_run(row.lanes, [&](unsigned first, unsigned end) {
      std::memset(&byte_mask_[first * footprint_.lane_bytes], 0xFF, (end - first) * footprint_.lane_bytes);
    });
  }
  std::byte* block = memory_->at(footprint_.address_of(repeat, 0));
  for (std::uint64_t offset = 0; offset < row.bytes;
       offset += block_bytes, block += footprint_.block_stride) {
    for (std::uint64_t part = 0; part < block_bytes; part += sizeof(Words)) {
      Words& old = *reinterpret_cast<Words*>(block + part);
      const Words mask = *reinterpret_cast<const Words*>(&byte_mask_[offset + part]);
      old ^= (old ^ *reinterpret_cast<const Words*>(from + offset + part)) & mask;
    }
  }
}

}  // namespace vusim
