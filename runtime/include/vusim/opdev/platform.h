// What an aclnn layer may ask about the machine.
#pragma once

#include <string>

#include "acl/acl_base.h"
#include "runtime/include/vusim/host/graph_types.h"
#include "runtime/include/vusim/host/platform.h"

namespace op {

/// Layers test for ranges of these, such as from ASCEND910B to ASCEND910E.
enum class SocVersion : int {
  ASCEND910,
  ASCEND910B,
  ASCEND910_93,
  ASCEND950,
  ASCEND910_95 = ASCEND950,
  ASCEND910E,
  ASCEND310,
  ASCEND310P,
  ASCEND310B,
  ASCEND310C,
  ASCEND610LITE,
  KIRINX90,
  KIRIN9030,
  RESERVED_VERSION = 99999
};

struct PlatformInfo {
  NpuArch GetCurNpuArch() const { return infos.machine.arch; }
  SocVersion GetSocVersion() const {
    return infos.machine.separate_cube() ? SocVersion::ASCEND910B : SocVersion::ASCEND310P;
  }
  std::string GetSocLongVersion() const { return aclrtGetSocName(); }
  std::uint32_t GetVectorCoreNum() const { return infos.machine.cores; }
  std::uint32_t GetCubeCoreNum() const { return infos.machine.cube_cores(); }
  std::int64_t GetBlockSize() const { return 32; }
  std::int32_t GetDeviceId() const { return 0; }
  bool Valid() const { return true; }
  fe::PlatFormInfos* GetPlatformInfos() const { return &infos; }

  mutable fe::PlatFormInfos infos{};
};

const PlatformInfo& GetCurrentPlatformInfo();

inline ge::AscendString ToString(SocVersion version) {
  return version == SocVersion::ASCEND910B   ? "Ascend910B"
         : version == SocVersion::ASCEND310P ? "Ascend310P"
                                             : "another chip";
}

}  // namespace op
