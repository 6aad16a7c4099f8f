// What one of a design's memories will hold once it has played the script so far. Whatever else changes the
// model's memory, be it a mirrored instruction or a store that had no hook, shows as a difference from this.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <vector>

#include "model/memory/memory.h"
#include "rtl_bridge/lockstep/axi.h"

namespace vusim::rtl {

/// Adds the model's bytes, to the last block if they lie in it.
void append_blocks(std::vector<Block>& blocks, const Memory& model, Run bytes);

class HeldBytes {
 public:
  /// The design is about to read these bytes. Those that it lacks go to `untouched` if nothing has used them
  /// yet, so that they can be loaded ahead of time, and else to `late`. If they decide addresses, `steers`
  /// asks for the model's very bytes even where they are undefined.
  void require(const Memory& model, Run bytes, bool steers, std::vector<Block>& untouched,
               std::vector<Block>& late);
  /// The design writes them as the model just has.
  void follow(const Memory& model, Run bytes);
  /// The model alone has written them.
  void fall_behind(Run bytes);

  /// Ascending, with the bytes enabled whose value is certain.
  void for_each_block(const std::function<void(const Block&)>& visit) const;

 private:
  /// A `loose` byte agrees with the model in the bits that were defined when it was written.
  enum class State : std::uint8_t { untouched, behind, loose, exact };
  static constexpr std::uint64_t page_bytes = 1024;
  struct Page {
    std::array<std::byte, page_bytes> bytes{};
    std::array<State, page_bytes> states{};
  };

  /// Calls `visit(part, its bytes, their states)` for the part of the run in each page.
  template <class Visit>
  void for_each_part(Run bytes, Visit visit);

  std::map<std::uint64_t, Page> pages_;
};

}  // namespace vusim::rtl
