#include "model/config.h"

namespace vusim {

Severity MachineConfig::severity(Rule rule) const {
  // Only 2201 documents that empty work does nothing.
  const Severity usual =
      rule == Rule::zero_work && arch == Arch::v2002 ? Severity::warning : info(rule).severity;
  return checks[static_cast<unsigned>(rule)].value_or(usual);
}

std::span<const ConfigKey> config_keys() {
  using C = MachineConfig;
  static constexpr ConfigKey keys[]{
      {"arch", &C::arch, "the instruction set: 2201 or 2002"},
      {"cores", &C::cores, "the most vector cores that a launch can use", 1, 1024},
      {"clock_mhz", &C::clock_mhz, "the core clock", 1, 100'000, 1, true},
      {"ub.size_bytes", &C::ub_size_bytes, "each core's unified buffer; its top 8 KiB is scratch",
       C::scratch_bytes + block_bytes, 64 << 20, block_bytes},
      {"ub.bank_groups", &C::ub_bank_groups, "groups of banks; a block's group is its number modulo this", 1,
       1024, 1, true},
      {"ub.banks_per_group", &C::ub_banks_per_group, "equal address ranges that pick the bank within a group",
       1, 64, 1, true},
      {"auto_sync", &C::auto_sync,
       "whether the compiler orders vector after vector, and scalar with the rest"},
      {"float_saturation", &C::float_saturation,
       "whether f16 and bf16 results saturate at the start; on 2002 they always do"},
      {"host_simd", &C::host_simd,
       "whether to compute with the host's AVX2 where it has it; results are the same"},
  };
  return keys;
}

}  // namespace vusim
