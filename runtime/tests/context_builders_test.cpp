#include "runtime/include/vusim/host/testing/context_builders.h"

#include <gtest/gtest.h>

#include "runtime/include/vusim/host/graph_prototype.h"
#include "runtime/include/vusim/host/platform_manager.h"

namespace ge {
REG_OP(Blend)
    .INPUT(x, TensorType({DT_FLOAT, DT_FLOAT16}))
    .OPTIONAL_INPUT(bias, TensorType::ALL())
    .OUTPUT(y, "T")
    .ATTR(axes, ListInt, {0, 1})
    .REQUIRED_ATTR(ratio, Float)
    .OP_END_FACTORY_REG(Blend)
}  // namespace ge

namespace {

using platform_ascendc::PlatformAscendC;

gert::Tensor tensor_of(std::int64_t length, void* contents = nullptr) {
  return {{{length}, {length}}, {ge::FORMAT_NCHW, ge::FORMAT_ND, {}}, gert::kOnHost, ge::DT_INT32, contents};
}

std::uint64_t ub_of(const fe::PlatFormInfos& platform) {
  std::uint64_t bytes = 0;
  PlatformAscendC(&platform).GetCoreMemSize(platform_ascendc::CoreMemType::UB, bytes);
  return bytes;
}

TEST(ContextBuilders, CountDeclaredInputsApartFromTensors) {
  std::int32_t value = 7;
  gert::Tensor first = tensor_of(4);
  gert::Tensor second = tensor_of(1, &value);
  const auto holder =
      gert::OpTilingContextBuilder().IOInstanceNum({0, 2}, {1}).InputTensors({&first, &second}).Build();
  const gert::TilingContext& context = *holder.GetContext();
  EXPECT_EQ(context.GetOptionalInputShape(0), nullptr);
  EXPECT_EQ(*context.GetDynamicInputTensor(1, 1)->GetData<std::int32_t>(), 7);
  EXPECT_EQ(context.GetInputDesc(0)->GetOriginFormat(), ge::FORMAT_NCHW);
  EXPECT_EQ(context.GetPlatformInfo(), nullptr);
}

TEST(ContextBuilders, WriteIntoTheTestsOwnWorkspaceSizes) {
  const auto room = gert::ContinuousVector::Create<std::size_t>(4);
  const auto* sizes = reinterpret_cast<gert::ContinuousVector*>(room.get());
  gert::OpTilingContextBuilder().Workspace(sizes).Build().GetContext()->GetWorkspaceSizes(2)[1] = 96;
  ASSERT_EQ(sizes->GetSize(), 2);
  EXPECT_EQ(static_cast<const std::size_t*>(sizes->GetData())[1], 96);
}

TEST(ContextBuilders, OfTheOlderKindDescribeAnInputThatHasNoTensor) {
  gert::OpTilingContextBuilder builder;
  builder.MutableOpInfo().IONum(1, 0).SetInputTd(0, ge::DT_BF16, ge::FORMAT_ND, ge::FORMAT_ND);
  builder.MutableOpInfo()
      .Attr("mode", ge::AscendString("sum"))
      .Attr("pads", std::vector<std::vector<int>>{{1}, {2, 3}});
  const auto holder = builder.InputTensors({nullptr}).Build();
  const gert::TilingContext& context = *holder.GetContext();
  EXPECT_EQ(context.GetInputShape(0), nullptr);
  EXPECT_EQ(context.GetInputDesc(0)->GetDataType(), ge::DT_BF16);
  EXPECT_STREQ(context.GetAttrs()->GetStr(0), "sum");
  EXPECT_EQ(static_cast<const std::int64_t*>(context.GetAttrs()->GetListListInt(1)->Get(1)->GetData())[1], 3);
}

TEST(ContextBuilders, OfTheOlderKindTakeMereShapesOneByOne) {
  std::vector<gert::StorageShape> shapes{{{3}, {3}}, {{5}, {5}}, {}};
  gert::OpInferShapeContextBuilder builder;
  builder.MutableOpInfo().IONum(2, 1);
  for (const int input : {0, 1}) builder.InputTensors({reinterpret_cast<gert::Tensor*>(&shapes[input])});
  const auto holder = builder.OutputShapes({&shapes[2]}).Build();
  *holder.GetContext()->GetOutputShape(0) = {7};
  EXPECT_EQ(shapes[2].GetOriginShape(), gert::Shape({7}));
  EXPECT_EQ(*holder.GetContext()->GetInputShape(0), gert::Shape({3}));
  EXPECT_EQ(*holder.GetContext()->GetInputShape(1), gert::Shape({5}));
}

TEST(ContextBuilders, LetATestWithholdAnInputAfterwards) {
  gert::Tensor x = tensor_of(4);
  const auto holder = gert::OpInferShapeContextBuilder().IONum(2, 1).InputTensors({&x, &x}).Build();
  reinterpret_cast<KernelRunContext*>(holder.GetContext())->values[1]->data.pointer = nullptr;
  EXPECT_NE(holder.GetContext()->GetInputShape(0), nullptr);
  EXPECT_EQ(holder.GetContext()->GetInputShape(1), nullptr);
}

TEST(ContextBuilders, GiveRangesTheirBounds) {
  gert::Tensor least = tensor_of(2);
  gert::Tensor most = tensor_of(9);
  gert::Range<gert::Tensor> range(&least, &most);
  const auto holder = gert::OpInferShapeRangeContextBuilder().IONum(1, 1).InputTensorsRange({&range}).Build();
  EXPECT_EQ(*holder.GetContext()->GetInputShapeRange(0)->GetMin(), gert::Shape({2}));
  EXPECT_EQ(*holder.GetContext()->GetInputShapeRange(0)->GetMax(), gert::Shape({9}));
  const gert::Range<gert::Shape>& output = *holder.GetContext()->GetOutputShapeRange(0);
  EXPECT_NE(output.GetMin(), output.GetMax());
}

TEST(DescribedPlatform, IsWhatTilingIsToldOf) {
  fe::PlatFormInfos platform;
  platform.SetPlatformRes("SoCInfo", {{"ai_core_cnt", "20"}, {"vector_core_cnt", "40"}});
  platform.SetPlatformRes("AICoreSpec", {{"ub_size", "4096"}});
  EXPECT_EQ(PlatformAscendC(&platform).GetCoreNumAiv(), 20);
  EXPECT_EQ(PlatformAscendC(&platform).GetSocVersion(), platform_ascendc::SocVersion::RESERVED_VERSION);
  EXPECT_EQ(ub_of(platform), 4096);

  platform.SetPlatformRes("version", {{"Short_SoC_version", "Ascend910B"}});
  platform.SetPlatformRes(
      "SoCInfo",
      {{"ai_core_cnt", "20"}, {"vector_core_cnt", "40"}, {"core_type_list", "CubeCore,VectorCore"}});
  EXPECT_EQ(PlatformAscendC(&platform).GetCoreNumAiv(), 40);
  EXPECT_EQ(PlatformAscendC(&platform).GetCoreNumAic(), 20);
  EXPECT_EQ(ub_of(platform), 4096 - 256);
}

TEST(Prototype, MakesAClassThatDescribesTheOperator) {
  ge::op::Blend blend;
  EXPECT_EQ(blend.GetOpType(), "Blend");
  EXPECT_EQ(blend.GetInputsSize(), 1);
  blend.update_input_desc_bias(ge::TensorDesc(ge::Shape({8})));
  EXPECT_EQ(blend.GetInputsSize(), 2);
  EXPECT_EQ(blend.GetInputDesc(1).GetShape().GetDim(0), 8);

  std::vector<std::int64_t> axes;
  EXPECT_EQ(blend.GetAttr("axes", axes), ge::GRAPH_SUCCESS);
  EXPECT_EQ(axes, std::vector<std::int64_t>({0, 1}));
  EXPECT_EQ(blend.VerifyAllAttr(), ge::GRAPH_FAILED);
  blend.SetAttr("ratio", 0.5);
  EXPECT_EQ(blend.VerifyAllAttr(), ge::GRAPH_SUCCESS);
  EXPECT_EQ(blend.GetAllAttrNamesAndTypes().at("ratio"), "VT_FLOAT");
}

}  // namespace
