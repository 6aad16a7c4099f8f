#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace vusim {

enum class Severity : std::uint8_t { off, note, warning, error };
inline constexpr std::array<std::string_view, 4> severity_names{"off", "note", "warning", "error"};
constexpr std::string_view name_of(Severity severity) {
  return severity_names[static_cast<unsigned>(severity)];
}

enum class Rule : std::uint8_t {
  op_unsupported,
  dtype_unsupported,
  mask_range,
  param_range,
  operand_scope,
  operand_align,
  buffer_capacity,
  operand_bounds,
  gather_index,
  gm_bounds,
  operand_overlap,
  scratch_clobber,
  copy_truncated,
  mask_stray_bits,
  zero_work,
  shift_sign,
  gm_overread,
  uninit_read,
  use_after_free,
  double_free,
  tensor_leak,
  queue_misuse,
  resource_limit,
  mask_state,
  dead_write,
  pipe_race,
  core_race,
  cache_stale,
  flag_unpaired,
  flag_reuse,
  flag_reserved,
  deadlock,
  auto_sync,
  attr_fallback,
  not_executed,
  assertion,
  atomic_state,
  buffer_overlap,
  sync_misuse,
  input_changed,
  abnormal_end,
  acl_misuse,
  stream_race,
};

/// The least that it takes to break a rule.
enum class Culprit : std::uint8_t { program, kernel, host };

struct RuleInfo {
  Rule rule;
  std::string_view id;  ///< stable: never renamed, never reused
  Severity severity;
  Culprit culprit = Culprit::program;
};

inline constexpr std::array rules{
    RuleInfo{Rule::op_unsupported, "op-unsupported", Severity::error},
    RuleInfo{Rule::dtype_unsupported, "dtype-unsupported", Severity::error},
    RuleInfo{Rule::mask_range, "mask-range", Severity::error},
    RuleInfo{Rule::param_range, "param-range", Severity::error},
    RuleInfo{Rule::operand_scope, "operand-scope", Severity::error},
    RuleInfo{Rule::operand_align, "operand-align", Severity::error},
    RuleInfo{Rule::buffer_capacity, "buffer-capacity", Severity::error},
    RuleInfo{Rule::operand_bounds, "operand-bounds", Severity::error},
    RuleInfo{Rule::gather_index, "gather-index", Severity::error},
    RuleInfo{Rule::gm_bounds, "gm-bounds", Severity::error},
    RuleInfo{Rule::operand_overlap, "operand-overlap", Severity::error},
    RuleInfo{Rule::scratch_clobber, "scratch-clobber", Severity::error},
    RuleInfo{Rule::copy_truncated, "copy-truncated", Severity::warning},
    RuleInfo{Rule::mask_stray_bits, "mask-stray-bits", Severity::warning},
    RuleInfo{Rule::zero_work, "zero-work", Severity::note},
    RuleInfo{Rule::shift_sign, "shift-sign", Severity::warning},
    RuleInfo{Rule::gm_overread, "gm-overread", Severity::note},
    RuleInfo{Rule::uninit_read, "uninit-read", Severity::error},
    RuleInfo{Rule::use_after_free, "use-after-free", Severity::error},
    RuleInfo{Rule::double_free, "double-free", Severity::error},
    RuleInfo{Rule::tensor_leak, "tensor-leak", Severity::warning},
    RuleInfo{Rule::queue_misuse, "queue-misuse", Severity::error},
    RuleInfo{Rule::resource_limit, "resource-limit", Severity::error},
    RuleInfo{Rule::mask_state, "mask-state", Severity::warning, Culprit::kernel},
    RuleInfo{Rule::dead_write, "dead-write", Severity::note},
    RuleInfo{Rule::pipe_race, "pipe-race", Severity::error},
    RuleInfo{Rule::core_race, "core-race", Severity::error},
    RuleInfo{Rule::cache_stale, "cache-stale", Severity::warning},
    RuleInfo{Rule::flag_unpaired, "flag-unpaired", Severity::error},
    RuleInfo{Rule::flag_reuse, "flag-reuse", Severity::error},
    RuleInfo{Rule::flag_reserved, "flag-reserved", Severity::warning},
    RuleInfo{Rule::deadlock, "deadlock", Severity::error},
    RuleInfo{Rule::auto_sync, "auto-sync", Severity::note},
    RuleInfo{Rule::attr_fallback, "attr-fallback", Severity::warning, Culprit::kernel},
    RuleInfo{Rule::not_executed, "not-executed", Severity::note},
    RuleInfo{Rule::assertion, "assertion", Severity::error, Culprit::kernel},
    RuleInfo{Rule::atomic_state, "atomic-state", Severity::error, Culprit::kernel},
    RuleInfo{Rule::buffer_overlap, "buffer-overlap", Severity::error, Culprit::kernel},
    RuleInfo{Rule::sync_misuse, "sync-misuse", Severity::error, Culprit::kernel},
    RuleInfo{Rule::input_changed, "input-changed", Severity::error, Culprit::kernel},
    RuleInfo{Rule::abnormal_end, "abnormal-end", Severity::error, Culprit::kernel},
    RuleInfo{Rule::acl_misuse, "acl-misuse", Severity::error, Culprit::host},
    RuleInfo{Rule::stream_race, "stream-race", Severity::error, Culprit::host},
};

constexpr const RuleInfo& info(Rule rule) { return rules[static_cast<unsigned>(rule)]; }
constexpr std::string_view name_of(Rule rule) { return info(rule).id; }

constexpr std::optional<Rule> find_rule(std::string_view id) {
  for (const RuleInfo& entry : rules) {
    if (entry.id == id) return entry.rule;
  }
  return std::nullopt;
}

}  // namespace vusim
