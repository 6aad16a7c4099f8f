#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "ascendc/raw/site.h"
#include "model/chip.h"

namespace vusim::ascendc {

/// The global variables that a launch's code has named. The process has one of each, where a device has one
/// for each core. So each core's values are swapped in while it runs, and the host's come back at the end. A
/// `__gm__` variable is copied into GM instead, and back for the next launch.
class Globals {
 public:
  explicit Globals(Chip& chip) : chip_(chip) {}
  Globals(const Globals&) = delete;
  Globals& operator=(const Globals&) = delete;
  ~Globals();

  void enlist(std::span<std::byte> variable, const char* name, const char* file, AccessSite site);
  void switch_to(unsigned core);
  /// The running core has ended.
  void drop_values();
  /// For a pointer into a `__gm__` variable: the same place in its copy.
  std::optional<const void*> moved_into_gm(const void* pointer) const;

 private:
  using Bytes = std::vector<std::byte>;

  struct Own {
    std::span<std::byte> variable;
    Bytes first;
    std::map<unsigned, Bytes> by_core{};  ///< of those that wait, where they differ
  };
  struct InGm {
    std::span<std::byte> variable;
    const std::byte* copy;
    bool is_constant;
  };

  Chip& chip_;
  std::optional<unsigned> core_;
  std::map<const void*, Own> own_;
  std::map<const void*, InGm> in_gm_;
};

}  // namespace vusim::ascendc
