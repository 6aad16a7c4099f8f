#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "isa/footprint.h"

namespace vusim {

/// Which bytes of a memory hold a value that can be relied on: a bit per byte, under a summary that lets a
/// defined range be confirmed without reading them. The few bytes that are defined only in part, as a
/// comparison of garbage tail lanes leaves them, are listed apart and count as undefined.
class Definedness {
 public:
  /// Everything starts undefined.
  explicit Definedness(Run range);

  bool all_defined(Run run) const { return !first_undefined(run).has_value(); }
  bool all_defined(const Footprint& footprint) const { return !first_undefined(footprint).has_value(); }
  std::optional<std::uint64_t> first_undefined(Run run) const;
  std::optional<std::uint64_t> first_undefined(const Footprint& footprint) const;
  std::optional<std::uint64_t> first_defined(Run run) const;
  std::uint64_t count_undefined(Run run) const;
  void define(Run run);
  void define(const Footprint& footprint);
  void undefine(Run run);

  /// The shadow of a byte has a 1 for each of its undefined bits.
  void read_shadow(Run run, std::byte* shadow) const;
  void write_shadow(Run run, const std::byte* shadow);

 private:
  void assign(Run run, bool undefined);

  std::uint64_t origin_;
  std::vector<std::uint64_t> undefined_;
  std::vector<std::uint64_t> summary_;  // a bit per word of undefined_, set if that word is not 0
  std::map<std::uint64_t, std::byte> partial_;
};

}  // namespace vusim
