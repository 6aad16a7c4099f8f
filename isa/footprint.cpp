#include "isa/footprint.h"

namespace vusim {

std::uint64_t Footprint::row_extent(const Row& of) const {
  if (of.bytes == 0) return 0;
  if (block_stride != 0) {
    const std::uint64_t last_block = (of.bytes - 1) / block_bytes;
    return last_block * block_stride + of.bytes - last_block * block_bytes;
  }
  // Every block lies on the first, so an earlier one may reach further into it than the last does.
  if (of.lanes == 0) return std::min(of.bytes, block_bytes);
  const std::uint64_t per_block = block_bytes / lane_bytes;
  LaneMask folded = 0;
  for (LaneMask rest = of.lanes; rest != 0; rest >>= per_block) folded |= rest & first_lanes(per_block);
  return lanes_end(folded) * lane_bytes;
}

std::uint64_t Footprint::scattered_extent() const {
  std::uint64_t end = 0;
  for (const Run run : listed) end = std::max(end, run.end() - base);
  if (rows >= 1) end = (rows - 1) * row_stride + row_extent(last);
  if (rows >= 2) end = std::max(end, (rows - 2) * row_stride + row_extent(body));
  return end;
}

std::uint64_t Footprint::bytes() const {
  const auto bytes_in = [&](const Row& of) {
    return of.lanes == 0 ? of.bytes : lane_count(of.lanes) * lane_bytes;
  };
  std::uint64_t total = rows == 0 ? 0 : (rows - 1) * bytes_in(body) + bytes_in(last);
  for (const Run run : listed) total += run.size;
  return total;
}

std::optional<Footprint::Place> Footprint::first_touch(Run run) const {
  // Rows that end below the run need no look, and there may be millions of them.
  const std::uint64_t first_end = base + std::max(row_extent(body), row_extent(last));
  const std::uint64_t first_row =
      row_stride != 0 && run.address > first_end ? (run.address - first_end) / row_stride : 0;

  std::optional<Place> found;
  for (std::uint64_t r = first_row; r < rows && !found; r = next_distinct_row(r)) {
    for_each_piece(r, [&](Run piece, std::uint64_t offset) {
      if (found || !piece.meets(run)) return;
      found = Place{r, (offset + std::max(piece.address, run.address) - piece.address) / lane_bytes};
    });
  }
  return found;
}

}  // namespace vusim
