// Two operators that between them take every kind of argument.
#include "../op_kernel/mix_tiling.h"
#include "log/log.h"
#include "register/op_def_registry.h"

namespace ops {

ge::graphStatus TileMix(gert::TilingContext* context) {
  const gert::RuntimeAttrs& attrs = *context->GetAttrs();
  OP_CHECK_IF(std::string(attrs.GetStr(1)) != "plain", OP_LOGE(context, "no such mode: %s", attrs.GetStr(1)),
              return ge::GRAPH_FAILED);
  OP_CHECK_IF(context->GetInputDesc(0)->GetStorageFormat() != ge::FORMAT_ND, OP_LOGE(context, "x is not ND"),
              return ge::GRAPH_FAILED);
  const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
  const gert::Tensor& steps = *context->GetRequiredInputTensor(3);
  float added = *attrs.GetFloat(0) + *attrs.GetInt(3);
  for (int64_t nth = 0; nth < steps.GetShapeSize(); ++nth) added += steps.GetData<int64_t>()[nth];
  for (size_t nth = 0; nth < attrs.GetListInt(2)->GetSize(); ++nth)
    added += attrs.GetListInt(2)->GetData()[nth];
  *context->GetTilingData<MixTiling>() = {shape.GetShapeSize(), added};
  context->GetWorkspaceSizes(1)[0] = 64;
  return context->SetBlockDim(1);
}

ge::graphStatus TileKeep(gert::TilingContext* context) {
  *context->GetTilingData<MixTiling>() = {context->GetInputShape(0)->GetStorageShape().GetShapeSize(), 0};
  return context->SetBlockDim(1);
}

/// y = weight * x + bias + all the terms + the sum of the steps and the attributes.
struct Mix : OpDef {
  explicit Mix(const char* name) : OpDef(name) {
    const std::vector types{ge::DT_FLOAT, ge::DT_INT32};
    Input("x").ParamType(REQUIRED).DataType(types).AutoContiguous();
    Input("weight").ParamType(REQUIRED).DataType(types).Scalar().To("x");
    Input("bias").ParamType(OPTIONAL).DataType(types);
    Input("steps").ParamType(REQUIRED).DataTypeList({ge::DT_INT64}).ValueDepend(REQUIRED);
    Input("terms").ParamType(DYNAMIC).DataType(types);
    Output("y").ParamType(REQUIRED).DataType(types);
    Output("cleared").ParamType(OPTIONAL).DataType(types).InitValue(0);
    Attr("offset").Float();
    Attr("mode").AttrType(OPTIONAL).String("plain");
    Attr("more").AttrType(OPTIONAL).ListInt({});
    Attr("newer").AttrType(OPTIONAL).Int(0).Version(2);
    SetInferShape([](gert::InferShapeContext* context) {
      *context->GetOutputShape(0) = *context->GetInputShape(0);
      return ge::GRAPH_SUCCESS;
    });
    AICore().SetTiling(TileMix).AddConfig("ascend910b");
  }
};
OP_ADD(Mix);

/// Moves the positive elements of x to `kept`, leaving zeros.
struct KeepPositive : OpDef {
  explicit KeepPositive(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT});
    Output("x").DataType({ge::DT_FLOAT});
    Output("kept").DataType({ge::DT_FLOAT}).OutputShapeDependOnCompute();
    AICore().SetTiling(TileKeep).AddConfig("ascend910b");
  }
};
OP_ADD(KeepPositive);

}  // namespace ops
