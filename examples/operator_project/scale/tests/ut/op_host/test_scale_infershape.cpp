#include <gtest/gtest.h>

#include "base/registry/op_impl_space_registry_v2.h"
#include "op_infer_shape_context_builder.h"

TEST(ScaleInference, KeepsTheShape) {
  gert::Tensor x({{3, 5}, {3, 5}}, {ge::FORMAT_ND, ge::FORMAT_ND, {}}, ge::DT_FLOAT16);
  const auto holder =
      gert::OpInferShapeContextBuilder().OpType("Scale").IONum(1, 1).InputTensors({&x}).Build();
  const auto registry = gert::DefaultOpImplSpaceRegistryV2::GetInstance().GetSpaceRegistry();
  ASSERT_EQ(registry->GetOpImpl("Scale")->infer_shape(holder.GetContext()), ge::GRAPH_SUCCESS);
  EXPECT_EQ(*holder.GetContext()->GetOutputShape(0), gert::Shape({3, 5}));
}
