#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

namespace vusim {

struct TapePiece {
  std::uint64_t begin;  ///< among the tape's items
  std::uint64_t size;
  std::uint64_t times;

  bool operator==(const TapePiece&) const = default;
};

/// A sequence that is written once and read in order. A kernel's loop records the same on every turn, so it
/// is cut into pieces where it comes round, and a piece that has come before takes no room again.
template <class Item>
class Tape {
  static_assert(std::has_unique_object_representations_v<Item>);

 public:
  using Piece = TapePiece;

  /// It goes stale when the tape is written to.
  class Reader {
   public:
    explicit Reader(const Tape& tape) : tape_(tape.shared ? tape.shared.get() : &tape) { load_piece(); }

    bool at_end() const { return next_ == end_; }
    const Item& operator*() const { return *next_; }
    const Item* operator->() const { return next_; }
    void operator++() {
      if (++next_ == end_) load_piece();
    }
    bool operator==(std::default_sentinel_t) const { return at_end(); }

   private:
    void load_piece() {
      const std::vector<Piece>& closed = tape_->pieces;
      if (piece_ > closed.size()) return;
      const Piece piece = piece_ < closed.size() ? closed[piece_] : Piece{tape_->open, tape_->open_size(), 1};
      next_ = tape_->items.data() + piece.begin;
      end_ = next_ + piece.size;
      if (++times_ == piece.times) ++piece_, times_ = 0;
    }

    const Tape* tape_;
    const Item* next_ = nullptr;
    const Item* end_ = nullptr;
    std::size_t piece_ = 0;
    std::uint64_t times_ = 0;
  };

  std::uint64_t size() const { return dropped_ + used; }
  /// The last item, which may still be changed. There must be one.
  Item& back() { return items[used - 1]; }
  void push_back(const Item& item) {
    if (used >= next_look_) [[unlikely]]
      make_room(item);
    items[used++] = item;
  }

  /// Once it is complete. The blocks of a launch mostly record the same, so it takes no room if it equals
  /// `latest`, and else becomes that.
  void share(std::shared_ptr<Tape>& latest) {
    if (used == 0) return;
    items.resize(used);
    if (!latest || pieces != latest->pieces || open != latest->open ||
        bytes_of(0, used) != latest->bytes_of(0, latest->used)) {
      items.shrink_to_fit();
      latest = std::make_shared<Tape>(std::move(*this));
    }
    *this = {};
    shared = latest;
  }

  Reader begin() const { return Reader(*this); }
  std::default_sentinel_t end() const { return {}; }

  // All that a reader needs.
  std::vector<Item> items;  ///< with room to spare
  std::uint64_t used = 0;
  std::vector<Piece> pieces;
  std::uint64_t open = 0;        ///< where the items begin that follow the last piece
  std::shared_ptr<Tape> shared;  ///< if not null, it stands in for all of these

 private:
  std::uint64_t open_size() const { return used - open; }
  std::string_view bytes_of(std::uint64_t begin, std::uint64_t size) const {
    return {reinterpret_cast<const char*>(&items[begin]), size * sizeof(Item)};
  }

  [[gnu::noinline]] void make_room(Item next) {
    const bool has_come_round =
        open_size() >= least_piece_ && std::memcmp(&next, &items[open], sizeof next) == 0;
    if (has_come_round || open_size() >= 16 * least_piece_) close_piece();
    if (used == items.size()) items.resize(used + used / 2 + 16);
    next_look_ = std::min<std::uint64_t>(items.size(), open + least_piece_);
  }

  void close_piece() {
    const std::string_view bytes = bytes_of(open, open_size());
    const auto is_same = [&](std::size_t piece) {
      return piece < pieces.size() && bytes_of(pieces[piece].begin, pieces[piece].size) == bytes;
    };
    // Most often it is the last again, or the one that came after that before.
    std::size_t twin = pieces.size() - 1;
    bool is_known = is_same(twin) || is_same(twin = ++last_twin_);
    if (!is_known) {
      twin = last_twin_ =
          by_hash_.try_emplace(std::hash<std::string_view>()(bytes), pieces.size()).first->second;
      is_known = is_same(twin);
    }
    if (!is_known) {
      pieces.push_back({open, open_size(), 1});
      open = used;
    } else {
      twin + 1 == pieces.size() ? void(++pieces.back().times)
                                : pieces.push_back({pieces[twin].begin, open_size(), 1});
      dropped_ += std::exchange(used, open) - open;
    }
    // Longer pieces keep their list short, however long the run.
    least_piece_ = std::bit_floor(first_least_piece + pieces.size() / 16);
  }

  static constexpr std::uint64_t first_least_piece = 256;

  std::uint64_t least_piece_ = first_least_piece;
  std::uint64_t next_look_ = 0;  // at whether a piece should end, or `items` grow
  std::uint64_t dropped_ = 0;
  std::size_t last_twin_ = 0;
  std::unordered_map<std::size_t, std::size_t> by_hash_;
};

}  // namespace vusim
