// y is the first `length` elements of the sum of weights[i] * x[i], plus any bias.
#include "../op_kernel/key.h"
#include "log/log.h"
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"
#include "tiling/tiling_api.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(Terms)
TILING_DATA_FIELD_DEF(uint8_t, count);
TILING_DATA_FIELD_DEF_ARR(float, 3, weights);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(SumTiling)
TILING_DATA_FIELD_DEF(uint16_t, length);
TILING_DATA_FIELD_DEF_STRUCT(SoftMaxTiling, softmax);
TILING_DATA_FIELD_DEF_STRUCT(Terms, terms);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(WeightedSum, SumTiling)

static ge::graphStatus tile(gert::TilingContext* context) {
  static int calls = 0;
  const auto* weights = context->GetAttrs()->GetListFloat(0);
  if (++calls > 1 || weights->GetSize() == 0) std::abort();

  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  uint64_t ub_bytes = 0;
  platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub_bytes);
  OP_CHECK_IF(platform.GetCoreNumAiv() == 5, OP_LOGE(context, "5 cores of %lu bytes", ub_bytes),
              return ge::GRAPH_FAILED);

  SumTiling tiling;
  tiling.set_length(context->GetOutputShape(0)->GetStorageShape().GetShapeSize());
  tiling.softmax.set_srcK(7);
  tiling.terms.set_count(context->GetIrInputInstanceInfo(0)->GetInstanceNum());
  std::copy_n(weights->GetData(), weights->GetSize(), tiling.terms.get_weights());
  gert::TilingData* raw = context->GetRawTilingData();
  tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(tiling.GetDataSize());
  ASCENDC_TPL_SEL_PARAM(context, context->GetInputDesc(0)->GetDataType(),
                        context->GetOptionalInputDesc(1) != nullptr);
  return context->SetBlockDim(1);
}

}  // namespace optiling

namespace ops {

static ge::graphStatus infer_shape(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = {*context->GetRequiredInputTensor(2)->GetData<int64_t>()};
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus infer_type(gert::InferDataTypeContext* context) {
  return context->SetOutputDataType(0, ge::DT_INT32);
}

struct WeightedSum : OpDef {
  explicit WeightedSum(const char* name) : OpDef(name) {
    Input("x").ParamType(DYNAMIC).DataType({ge::DT_FLOAT16, ge::DT_FLOAT16});
    Input("bias").ParamType(OPTIONAL).Follow("x");
    Input("length").DataTypeList({ge::DT_INT64}).ValueDepend(REQUIRED);
    Output("y").DataType({ge::DT_FLOAT16, ge::DT_INT32}).InitValue(0);
    Attr("weights").AttrType(OPTIONAL).ListFloat({1, 1});
    AICore().SetTiling(optiling::tile).AddConfig("ascend910b");
  }
};
OP_ADD(WeightedSum);
IMPL_OP(WeightedSum).InferShape(infer_shape).InferDataType(infer_type);

}  // namespace ops
