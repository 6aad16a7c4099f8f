#include <gtest/gtest.h>

#include <cstring>

#include "scale_tiling.h"
#include "tiling_case.h"

TEST(ScaleTiling, FollowsTheChip) {
  const gert::Tensor x({{8, 1000}, {8, 1000}}, {ge::FORMAT_ND, ge::FORMAT_ND, {}}, ge::DT_FLOAT);
  const Tiled tiled = RunTiling("Scale", x, 2.5F, {.cores = 3, .ubBytes = 64 * 1024});
  ASSERT_EQ(tiled.status, ge::GRAPH_SUCCESS);
  EXPECT_EQ(tiled.blocks, 3);

  optiling::ScaleTiling tiling;
  ASSERT_EQ(tiled.data.size(), sizeof tiling);
  std::memcpy(&tiling, tiled.data.data(), sizeof tiling);
  EXPECT_EQ(tiling.get_count(), 8000);
  EXPECT_EQ(tiling.get_tile(), 1920);
  EXPECT_EQ(tiling.get_factor(), 2.5F);
}
