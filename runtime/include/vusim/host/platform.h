// What a tiling function may ask about the machine.
// A host's own compiler may read this header, so it keeps to C++17.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "isa/ops/arch.h"

namespace AscendC {}  // namespace AscendC

enum class NpuArch : std::uint32_t {
  DAV_1001 = 1001,
  DAV_2002 = 2002,
  DAV_2201 = 2201,
  DAV_3002 = 3002,
  DAV_3003 = 3003,
  DAV_3004 = 3004,
  DAV_3102 = 3102,
  DAV_3113 = 3113,
  DAV_3505 = 3505,
  DAV_3510 = 3510,
  DAV_5102 = 5102,
  DAV_RESV = 0xFFFF
};

namespace platform_ascendc {

enum class SocVersion : int {
  ASCEND910,
  ASCEND910B,
  ASCEND310P,
  ASCEND310B,
  ASCEND950,
  ASCEND910_95 = ASCEND950,
  ASCEND910_55,
  AS31XM1,
  ASCEND031,
  ASCEND035,
  ASCEND310,
  ASCEND610,
  ASCEND610Lite,
  ASCEND910_93,
  BS9SX1A,
  BS9SX2A,
  HI3796CV300CS,
  HI3796CV300ES,
  MC61AM21A,
  MC62CM12A,
  SD3403,
  KIRINX90,
  KIRIN9030,
  RESERVED_VERSION = 99999
};

}  // namespace platform_ascendc

namespace vusim::host {

struct ChipFacts {
  std::string_view name;
  platform_ascendc::SocVersion version;
  NpuArch arch;
};

/// By its short name. Those of the A3 series go by the 910B's version (documented).
constexpr ChipFacts chip_named(std::string_view name) {
  using Soc = platform_ascendc::SocVersion;
  constexpr ChipFacts chips[] = {{"Ascend910B", Soc::ASCEND910B, NpuArch::DAV_2201},
                                 {"Ascend910_93", Soc::ASCEND910B, NpuArch::DAV_2201},
                                 {"Ascend310P", Soc::ASCEND310P, NpuArch::DAV_2002},
                                 {"Ascend310B", Soc::ASCEND310B, NpuArch::DAV_3002},
                                 {"Ascend910", Soc::ASCEND910, NpuArch::DAV_1001},
                                 {"Ascend950", Soc::ASCEND950, NpuArch::DAV_3510},
                                 {"Ascend910_95", Soc::ASCEND950, NpuArch::DAV_3510}};
  for (const ChipFacts& chip : chips) {
    if (chip.name == name) return chip;
  }
  return {"", Soc::RESERVED_VERSION, NpuArch::DAV_RESV};
}

/// The defaults are those of the ascend910b preset.
struct Machine {
  NpuArch arch = NpuArch::DAV_2201;
  std::uint32_t cores = 48;
  std::uint64_t ub_bytes = 192 * 1024;
  std::uint64_t l2_bytes = 192 * 1024 * 1024;
  std::optional<std::uint32_t> stated_cube_cores{};

  const ArchTraits& traits() const { return arch_numbered(static_cast<std::uint32_t>(arch)); }
  bool separate_cube() const { return traits().has_separate_cube; }
  std::uint32_t cube_cores() const {
    return stated_cube_cores.value_or(separate_cube() ? (cores + 1) / 2 : cores);
  }
  /// What tiling is told that it may use. On 2201 the system keeps back the last 256 bytes.
  std::uint64_t ub_bytes_for_tiling() const {
    const bool is_modelled = traits().number == static_cast<std::uint32_t>(arch);
    return ub_bytes - (is_modelled ? traits().ub_bytes_hidden_from_tiling : 0);
  }
  /// The start of every workspace, which is the system's.
  std::uint32_t system_workspace_bytes() const { return traits().system_workspace_bytes; }
};

/// For hosts that have no context to ask. Whoever runs them sets it first.
inline Machine ambient_machine;

}  // namespace vusim::host

namespace fe {

enum class LocalMemType : std::uint8_t { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };

class PlatFormInfos {
 public:
  PlatFormInfos() = default;
  explicit PlatFormInfos(const vusim::host::Machine& simulated) : machine(simulated) {}

  bool Init() { return true; }
  std::uint32_t GetCoreNum() const { return chosen_cores_.value_or(machine.cores); }
  std::uint32_t GetCoreNumByType(const std::string& type) const {
    return type == "VectorCore" ? machine.cores : machine.cube_cores();
  }
  /// The cube unit's memories have their documented sizes, though nothing simulates them.
  void GetLocalMemSize(LocalMemType type, std::uint64_t& size) const {
    constexpr std::uint64_t kib = 1024;
    const bool newer = machine.separate_cube();
    const std::uint64_t sizes[] = {64 * kib,
                                   64 * kib,
                                   (newer ? 128 : 256) * kib,
                                   (newer ? 512 : 1024) * kib,
                                   machine.l2_bytes,
                                   machine.ub_bytes,
                                   64 * kib * kib * kib,
                                   2 * kib,
                                   kib,
                                   0};
    constexpr const char* keys[] = {"l0_a_size", "l0_b_size", "l0_c_size", "l1_size", "",
                                    "",          "",          "bt_size",   "",        ""};
    size = number("AICoreSpec", keys[static_cast<int>(type)]).value_or(sizes[static_cast<int>(type)]);
  }
  // NOLINTBEGIN(readability-container-contains): hosts read this header at C++17
  bool GetPlatformRes(const std::string& label, const std::string& key, std::string& value) const {
    std::map<std::string, std::string> section;
    const auto found = GetPlatformRes(label, section) ? section.find(key) : section.end();
    if (found == section.end()) return false;
    value = found->second;
    return true;
  }
  bool GetPlatformRes(const std::string& label, std::map<std::string, std::string>& section) const {
    const char* soc = machine.separate_cube() ? "Ascend910B" : "Ascend310P";
    if (!described_.empty()) {
      const auto found = described_.find(label);
      if (found == described_.end()) return false;
      section = found->second;
    } else if (label == "version") {
      section = {{"SoC_version", soc},
                 {"Short_SoC_version", soc},
                 {"NpuArch", std::to_string(static_cast<int>(machine.arch))}};
    } else if (label == "SoCInfo") {
      section = {{"ai_core_cnt", std::to_string(machine.cube_cores())},
                 {"cube_core_cnt", std::to_string(machine.cube_cores())},
                 {"vector_core_cnt", std::to_string(machine.cores)},
                 {"l2_size", std::to_string(machine.l2_bytes)}};
    } else if (label == "AICoreSpec") {
      section = {{"ub_size", std::to_string(machine.ub_bytes)}, {"ubblock_size", "32"}};
    } else {
      return false;
    }
    return true;
  }
  // NOLINTEND(readability-container-contains)
  template <class... Arguments>
  bool GetPlatformResWithLock(const std::string& label, Arguments&&... arguments) const {
    return GetPlatformRes(label, arguments...);
  }

  /// A test describes a machine of its own, which need not be one that vusim models.
  void SetPlatformRes(const std::string& label, const std::map<std::string, std::string>& section) {
    described_[label] = section;
    const std::uint64_t ai_cores = number("SoCInfo", "ai_core_cnt").value_or(machine.cores);
    const bool counts_apart = text("SoCInfo", "core_type_list").find("VectorCore") != std::string::npos;
    machine.cores = counts_apart ? number("SoCInfo", "vector_core_cnt").value_or(ai_cores) : ai_cores;
    machine.stated_cube_cores =
        counts_apart ? number("SoCInfo", "cube_core_cnt").value_or(ai_cores) : ai_cores;
    machine.l2_bytes = number("SoCInfo", "l2_size").value_or(machine.l2_bytes);
    machine.ub_bytes = number("AICoreSpec", "ub_size").value_or(machine.ub_bytes);
    machine.arch =
        static_cast<NpuArch>(number("version", "NpuArch").value_or(static_cast<std::uint64_t>(chip().arch)));
  }
  void SetPlatformResWithLock(const std::string& label, const std::map<std::string, std::string>& section) {
    SetPlatformRes(label, section);
  }
  void SetCoreNumByCoreType(const std::string& type) {
    chosen_cores_ = number("SoCInfo", type == "VectorCore" ? "vector_core_cnt" : "ai_core_cnt");
  }
  void SetCoreNum(std::uint32_t cores) { chosen_cores_ = cores; }

  vusim::host::ChipFacts chip() const {
    return vusim::host::chip_named(text("version", "Short_SoC_version"));
  }

  vusim::host::Machine machine = vusim::host::ambient_machine;

 private:
  std::string text(const std::string& label, const std::string& key) const {
    std::string value;
    GetPlatformRes(label, key, value);
    return value;
  }
  std::optional<std::uint64_t> number(const std::string& label, const std::string& key) const {
    const std::string value = text(label, key);
    return value.empty() ? std::nullopt
                         : std::optional<std::uint64_t>(std::strtoull(value.c_str(), nullptr, 10));
  }

  std::map<std::string, std::map<std::string, std::string>> described_;
  std::optional<std::uint32_t> chosen_cores_;
};

}  // namespace fe

namespace platform_ascendc {

using CoreMemType = fe::LocalMemType;

enum class ReservedSize : std::uint8_t { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };

class PlatformAscendC {
 public:
  explicit PlatformAscendC(const fe::PlatFormInfos* infos)
      : infos_(infos != nullptr ? *infos : fe::PlatFormInfos()) {}

  std::uint32_t GetCoreNum() const { return machine().cores; }
  std::uint32_t GetCoreNumAiv() const { return machine().cores; }
  std::uint32_t GetCoreNumAic() const { return machine().cube_cores(); }
  /// Those that 2002 has besides its AI cores are not simulated.
  std::uint32_t GetCoreNumVector() const { return 0; }
  std::uint32_t GetVecRegLen() const { return 256; }
  NpuArch GetCurNpuArch() const { return machine().arch; }
  SocVersion GetSocVersion() const { return infos_.chip().version; }

  void GetCoreMemSize(const CoreMemType& type, std::uint64_t& size) const {
    infos_.GetLocalMemSize(type, size);
    if (type == CoreMemType::UB) size = machine().ub_bytes_for_tiling() - reserved_bytes_;
  }
  /// In bytes a cycle, for one core. Assumed.
  void GetCoreMemBw(const CoreMemType& type, std::uint64_t& bandwidth) const {
    bandwidth = type == CoreMemType::L2 ? 110 : type == CoreMemType::HBM ? 32 : 0;
  }
  void ReserveLocalMemory(ReservedSize size) { reserved_bytes_ = 8U * 1024 << static_cast<int>(size); }

  std::uint32_t GetLibApiWorkSpaceSize() const { return machine().system_workspace_bytes(); }
  std::uint32_t GetResGroupBarrierWorkSpaceSize() const { return 1024 * 1024; }
  std::uint32_t GetResCubeGroupWorkSpaceSize() const { return 1024 * 1024; }

  std::uint32_t CalcTschNumBlocks(std::uint32_t slices, std::uint32_t cube_cores,
                                  std::uint32_t vector_cores) const {
    if (cube_cores == 0 || cube_cores > vector_cores) return slices;
    const std::uint32_t ratio = vector_cores / cube_cores;
    return (slices + ratio - 1) / ratio;
  }
  std::uint32_t CalcTschBlockDim(std::uint32_t slices, std::uint32_t cube_cores,
                                 std::uint32_t vector_cores) const {
    return CalcTschNumBlocks(slices, cube_cores, vector_cores);
  }

 private:
  const vusim::host::Machine& machine() const { return infos_.machine; }

  fe::PlatFormInfos infos_;
  std::uint32_t reserved_bytes_ = 0;
};

struct PlatformAscendCManager {
  /// The machine is the simulated one, whichever is named.
  static PlatformAscendC* GetInstance(const char* /*soc_version*/ = nullptr) {
    static PlatformAscendC platform(nullptr);
    platform = PlatformAscendC(nullptr);
    return &platform;
  }
};

}  // namespace platform_ascendc
