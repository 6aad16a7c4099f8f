// What a host that has no context may ask about the machine, and what a test may tell it first.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "runtime/include/vusim/host/graph_types.h"
#include "runtime/include/vusim/host/platform.h"

namespace fe {

struct PlatformInfo {
  struct {
    std::string short_soc_version;
  } str_info{};
  struct {
    std::uint32_t ai_core_cnt = 0;
    std::uint32_t vector_core_cnt = 0;
    std::uint64_t l2_size = 0;
  } soc_info{};
  struct {
    std::uint64_t ub_size = 0;
  } ai_core_spec{};
  std::map<std::string, std::vector<std::string>> ai_core_intrinsic_dtype_map{};
};

struct OptionalInfo {
  std::string soc_version{};
};

struct OptionalInfos : OptionalInfo {
  bool Init() { return true; }
  std::string GetSocVersion() const { return soc_version; }
  void SetSocVersion(const std::string& version) { soc_version = version; }
};

class PlatformInfoManager {
 public:
  static PlatformInfoManager& Instance() {
    static PlatformInfoManager manager;
    return manager;
  }
  static PlatformInfoManager& GeInstance() { return Instance(); }

  std::uint32_t InitializePlatformInfo() { return ge::GRAPH_SUCCESS; }
  void SetOptionalCompilationInfo(const OptionalInfo& chosen) { chosen_ = chosen; }

  /// The simulated machine, unless a test has described another and chosen it.
  std::uint32_t GetPlatformInfoWithOutSocVersion(PlatformInfo& info, OptionalInfo& chosen) const {
    const PlatFormInfos simulated;
    const vusim::host::Machine& machine = simulated.machine;
    const auto described = platform_info_map_.find(chosen_.soc_version);
    info = described != platform_info_map_.end()
               ? described->second
               : PlatformInfo{{std::string(simulated.chip().name)},
                              {machine.cube_cores(), machine.cores, machine.l2_bytes},
                              {machine.ub_bytes}};
    chosen.soc_version = info.str_info.short_soc_version;
    return ge::GRAPH_SUCCESS;
  }
  std::uint32_t GetPlatformInfoWithOutSocVersion(PlatFormInfos& infos, OptionalInfos& chosen) const {
    infos = PlatFormInfos();
    chosen.soc_version = infos.chip().name;
    return ge::GRAPH_SUCCESS;
  }
  /// Fails for any chip but the simulated one.
  std::uint32_t GetPlatformInfos(const std::string& soc, PlatFormInfos& infos, OptionalInfos& chosen) const {
    if (!soc.starts_with(PlatFormInfos().chip().name)) return ge::GRAPH_FAILED;
    return GetPlatformInfoWithOutSocVersion(infos, chosen);
  }

  std::map<std::string, PlatformInfo> platform_info_map_;  ///< tests write here

 private:
  OptionalInfo chosen_;
};

}  // namespace fe
