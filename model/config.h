// The parameters of the simulated machine. The defaults are those of the ascend910b preset.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "isa/modes.h"
#include "model/rule.h"

namespace vusim {

struct MachineConfig {
  std::string name = "ascend910b";  ///< the preset or file that it came from
  Arch arch = Arch::v2201;
  std::uint64_t cores = 48;
  double clock_mhz = 1800;
  std::uint64_t ub_size_bytes = 192 * 1024;
  std::uint64_t ub_bank_groups = 16;
  std::uint64_t ub_banks_per_group = 3;
  bool auto_sync = true;
  bool float_saturation = false;
  bool host_simd = true;
  /// By Rule, where `checks.RULE` overrides the rule's own severity.
  std::array<std::optional<Severity>, rules.size()> checks{};

  Severity severity(Rule rule) const;
  /// Where the area that some calls use as scratch starts.
  std::uint64_t scratch_begin() const { return ub_size_bytes - scratch_bytes; }
  bool operator==(const MachineConfig&) const = default;

  static constexpr std::uint64_t scratch_bytes = 8 * 1024;
};

/// One key of a configuration file, other than `checks.RULE`.
struct ConfigKey {
  std::string_view name;
  std::variant<std::uint64_t MachineConfig::*, double MachineConfig::*, bool MachineConfig::*,
               Arch MachineConfig::*>
      member;
  std::string_view meaning;
  double lowest = 0;  ///< for a number, with both ends allowed
  double highest = 0;
  std::uint64_t multiple_of = 1;
  bool timing_only = false;  ///< it changes cycles, never values or findings
};

std::span<const ConfigKey> config_keys();

}  // namespace vusim
