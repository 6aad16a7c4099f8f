#include "checks.h"
#include "infershape_elewise_util.h"
#include "register/op_impl_registry.h"
#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(UnaryTiling)
TILING_DATA_FIELD_DEF(int32_t, length);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Magnitude, UnaryTiling)

static ge::graphStatus Tile(gert::TilingContext* context) {
  const int64_t length = context->GetInputTensor(0)->GetShapeSize();
  OP_CHECK_IF(unlikely(!FillsBlocks(length)), OP_LOGE(context, "%ld elements fill no whole blocks", length),
              return ge::GRAPH_FAILED);
  UnaryTiling tiling;
  tiling.SetDataPtr(context->GetRawTilingData()->GetData());
  tiling.set_length(length);
  context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
  return context->SetBlockDim(1);
}

IMPL_OP(Magnitude).Tiling(Tile).InferShape(Ops::Base::InferShape4Elewise);

}  // namespace optiling
