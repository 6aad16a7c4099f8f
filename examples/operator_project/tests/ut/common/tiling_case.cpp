#include "tiling_case.h"

#include <string>

#include "base/registry/op_impl_space_registry_v2.h"
#include "platform/platform_infos_def.h"

Tiled RunTiling(const char* type, gert::Tensor tensor, float attribute, Chip chip) {
  fe::PlatFormInfos platform;
  const auto room = gert::TilingData::CreateCap(256);
  auto* data = reinterpret_cast<gert::TilingData*>(room.get());
  const auto holder = gert::OpTilingContextBuilder()
                          .OpType(type)
                          .IONum(1, 1)
                          .InputTensors({&tensor})
                          .OutputTensors({&tensor})
                          .AppendAttr(attribute)
                          .PlatformInfo(&platform)
                          .TilingData(data)
                          .Build();
  platform.SetPlatformRes("version", {{"Short_SoC_version", "Ascend910B"}});
  platform.SetPlatformRes("SoCInfo", {{"ai_core_cnt", std::to_string(chip.cores)}});
  platform.SetPlatformRes("AICoreSpec", {{"ub_size", std::to_string(chip.ubBytes)}});

  const auto registry = gert::DefaultOpImplSpaceRegistryV2::GetInstance().GetSpaceRegistry();
  const ge::graphStatus status = registry->GetOpImpl(type)->tiling(holder.GetContext());
  const auto* bytes = static_cast<const uint8_t*>(data->GetData());
  return {status, holder.GetContext()->GetBlockDim(), {bytes, bytes + data->GetDataSize()}};
}
