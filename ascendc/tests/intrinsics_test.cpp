// The values of the raw intrinsics, and the habits of the libraries that are built on them.
#include <gmock/gmock.h>

#include <array>
#include <bit>
#include <vector>

#include "ascendc/include/vusim/intrinsics/c_api.h"
#include "ascendc/tests/call_test.h"

namespace {

using AscendC::LocalTensor;
using testing::Each;
using testing::ElementsAre;
using vusim::Rule;

class Intrinsics : public CallTest {
 protected:
  template <class T>
  static T* start(const LocalTensor<T>& tensor) {
    return std::bit_cast<T*>(tensor.operand().address);
  }

  template <class T>
  static std::vector<double> values(const LocalTensor<T>& tensor, int count, int step = 1) {
    std::vector<double> found;
    found.reserve(count);
    for (std::int64_t nth = 0; nth < count; ++nth) found.push_back(tensor.GetValue(nth * step));
    return found;
  }

  /// Gives a register and the next 16 blocks that lie side by side.
  template <class T>
  static void list_blocks(ub_addr8_t first, const LocalTensor<T>& tensor) {
    std::array<std::uint64_t, 16> blocks{};
    for (std::size_t nth = 0; nth < blocks.size(); ++nth) blocks[nth] = tensor.operand().address + 32 * nth;
    set_va_reg_sb(first, blocks.data());
    set_va_reg_sb(static_cast<ub_addr8_t>(first + 1), &blocks[8]);
  }
};

TEST_F(Intrinsics, ListedBlocksAreTransposedInEachWidth) {
  const auto bytes =
      tabulated<std::uint8_t>("bytes", 512, [](int nth) { return nth / 32 * 10 + nth % 32 / 16; });
  const auto halves = ramp<std::int16_t>("halves", 256);
  const auto words = ramp<std::int32_t>("words", 128);
  const auto out = local<std::uint8_t>("out");
  run([&] {
    list_blocks(VA0, out);
    list_blocks(VA2, halves);
    scatter_vnchwconv_b16(VA0, VA2, 1, 0, 0);
    EXPECT_THAT(values(out.ReinterpretCast<std::int16_t>()[15], 3), ElementsAre(240, 1, 17));
    list_blocks(VA4, words);
    asc_transto5hd_b32_sync(VA0, VA4, 1, 0, 0);
    EXPECT_THAT(values(out.ReinterpretCast<std::int32_t>()[15], 3), ElementsAre(120, 1, 9));
    list_blocks(VA6, bytes);
    scatter_vnchwconv_b8(VA0, VA6, 1, 0, 0, true, false);
    EXPECT_THAT(values(out[16], 3), ElementsAre(0, 10, 20));
    scatter_vnchwconv_b8(VA0, VA6, 1, 0, 0, false, true);
    EXPECT_THAT(values(out, 3), ElementsAre(1, 11, 21));
  });
}

TEST_F(Intrinsics, ATransposeNeedsBothRegistersOfEachPair) {
  const auto a = local<half>("a");
  run([&] {
    list_blocks(VA0, a);
    next_line_breaks(Rule::uninit_read);
    scatter_vnchwconv_b16(VA0, VA1, 1, 0, 0);
    next_line_breaks(Rule::param_range);
    scatter_vnchwconv_b16(VA7, VA0, 1, 0, 0);
  });
}

TEST_F(Intrinsics, AMergeTakesItsListsFromPackedWords) {
  const auto odd = tabulated<float>("odd", 8, [](int nth) { return 9 - nth; });
  const auto even = tabulated<float>("even", 8, [](int nth) { return 8 - nth; });
  const auto out = local<float>("out");
  run([&] {
    const std::array lists{start(odd), start(even)};
    vmrgsort4(start(out), lists.data(), 4 | 2 << 16, 1 | 0b11 << 8);
    EXPECT_THAT(values(out, 6, 2), ElementsAre(9, 8, 7, 6, 5, 3));
    vmrgsort4(start(out), lists.data(), 4 | 2 << 16, 1 | 0b11 << 8 | 1 << 12);
    EXPECT_EQ(get_vms4_sr(), 2 | 2 << 16);
  });
}

TEST_F(Intrinsics, SumsAndDifferencesAreRectifiedAndConverted) {
  const auto singles = ramp<float>("singles", 128);
  const auto halves = ramp<half>("halves", 256);
  const auto shorts = ramp<std::int16_t>("shorts", 256);
  const auto wide = local<half>("wide");
  const auto narrow = local<std::int8_t>("narrow");
  run([&] {
    const auto results = [](const auto& call, const auto& dst, const auto& src, int first, int second) {
      call(start(dst), start(src[first]), start(src[second]), 1, 1, 1, 1, 4, 8, 8, false);
      return values(dst, 2, 60);
    };
    EXPECT_THAT(results(vaddreluconv_f322f16, wide, singles, 0, 16), ElementsAre(16, 136));
    EXPECT_THAT(results(vaddreluconv_f162s8, narrow, halves, 0, 16), ElementsAre(16, 127));
    EXPECT_THAT(results(vaddreluconv_s162s8, narrow, shorts, 0, 32), ElementsAre(32, 127));
    EXPECT_THAT(results(vsubreluconv_f322f16, wide, singles, 0, 16), Each(0));
    EXPECT_THAT(results(vsubreluconv_f162s8, narrow, halves, 16, 0), Each(16));
    EXPECT_THAT(results(vsubreluconv_s162s8, narrow, shorts, 32, 0), Each(32));
    next_line_breaks(Rule::op_unsupported);
    vaddreluconv_f162s8(start(narrow), start(halves), start(halves), 1, 1, 1, 1, 4, 8, 8, true);
  });
}

TEST_F(Intrinsics, AModeMayBeAnEnumeratorOfTheCallers) {
  enum class Selection : std::uint8_t { by_address = 2 };
  const auto a = ramp<float>("a", 128);
  const auto bits = tabulated<std::uint8_t>("bits", 32, [](int /*nth*/) { return 0b0101; });
  const auto address = local<std::uint32_t>("address");
  const auto out = local<float>("out");
  run([&] {
    address.SetValue(0, bits.operand().address);
    set_cmpmask(start(address));
    vsel(start(out), start(a), start(a[64]), 1, 1, 1, 1, 8, 8, 8, Selection::by_address);
    EXPECT_THAT(values(out, 4), ElementsAre(0, 65, 2, 67));
  });
}

TEST_F(Intrinsics, TheControlRegisterHoldsTheModes) {
  const auto words = tabulated<std::int32_t>("words", 64, [](int /*nth*/) { return 0x12345; });
  const auto out = local<std::int16_t>("out");
  run([&] {
    const std::int64_t usual = get_ctrl();
    EXPECT_EQ(usual, 1LL << 48);
    set_ctrl(usual | 1LL << 59 | 1LL << 60);
    expect_issued("set_saturation cast, off");
    EXPECT_EQ(get_ctrl(), usual | 3LL << 59);
    vconv_s322s16(start(out), start(words), 1, 1, 1, 4, 8);
    EXPECT_EQ(out.GetValue(0), 0x2345);
    set_ctrl(1LL << 53 | 1LL << 56);
    const vusim::Registers& registers = chip->core(0).registers();
    EXPECT_TRUE(registers.saturation.half && registers.saturation.integers && registers.saturation.casts);
    EXPECT_TRUE(registers.mask.counter);
    set_mask_norm();
    EXPECT_EQ(get_ctrl(), 1LL << 53);
  });
}

TEST_F(Intrinsics, ALeftShiftMovesTheSignBit) {
  const auto a = tabulated<std::int16_t>("a", 128, [](int nth) { return nth == 0 ? 0x4001 : -0x7fff; });
  run([&] {
    vshl(start(a), start(a), 1, 1, 1, 1, 8, 8);
    EXPECT_THAT(values(a, 2), ElementsAre(-0x7ffe, 2));
  });
  EXPECT_EQ(warnings(), Texts{});
}

TEST_F(Intrinsics, CoresHandOverByFlagsAndUncachedAccesses) {
  use(vusim::Arch::v2201, 2);
  int* words = global<int>("words", std::vector<int>(4));
  run([&] {
    const std::int64_t core = get_block_idx();
    st_dev(static_cast<int>(7 + core), words, 4 * core);
    ffts_cross_core_sync(PIPE_MTE3, 1 | 5 << 8);
    wait_flag_dev(5);
    EXPECT_EQ(ld_dev(words, 4 * (1 - core)), 8 - core);
  });
}

TEST_F(Intrinsics, AFlagForACubeCoreIsRefused) {
  run([&] {
    next_line_breaks(Rule::op_unsupported);
    ffts_cross_core_sync(PIPE_MTE3, 1 | 2 << 4);
  });
}

TEST_F(Intrinsics, AtomicStoresCountCoresAndChangeNothingElse) {
  use(vusim::Arch::v2201, 3);
  int* counter = global<int>("counter", {10, 0});
  run([&] {
    const LocalTensor<int> last(AscendC::TPosition::VECCALC, AscendC::TOTAL_UB_SIZE - 32, 8);
    if (get_block_idx() == 0) last.SetValue(0, 99);
    set_st_atomic_cfg(ATOMIC_S32, ATOMIC_SUM);
    st_atomic<int>(2, counter);
    while (ld_dev(counter, 0) != 16) {
    }
    if (get_block_idx() == 0) {
      EXPECT_EQ(last.GetValue(0), 99);
    }
  });
  EXPECT_EQ(counter[1], 0);
  EXPECT_EQ(warnings(), Texts{});
}

TEST_F(Intrinsics, AnAtomicStoreNeedsItsType) {
  int* counter = global<int>("counter", {10});
  run([&] {
    next_line_breaks(Rule::atomic_state);
    st_atomic<int>(2, counter);
  });
}

TEST_F(Intrinsics, ARepeatMayOverwriteWhatItHasFetched) {
  const auto spread = ramp<std::uint32_t>("spread", 64);
  const auto pairs = ramp<float>("pairs", 256);
  const auto widened = ramp<half>("widened", 128);
  const auto offsets = tabulated<std::uint32_t>("offsets", 64, [](int nth) { return 4 * (63 - nth); });
  run([&] {
    vbrcb(start(spread), start(spread), 1, 8, 1);
    EXPECT_THAT(values(spread, 4, 16), ElementsAre(0, 2, 4, 6));
    vgather(start(offsets), start(offsets), spread.operand().address, 8, 1);
    EXPECT_THAT(values(offsets, 4, 16), ElementsAre(7, 5, 3, 1));
    vadd(start(pairs), start(pairs), start(pairs[8]), 2, 1, 2, 2, 8, 16, 16);
    EXPECT_THAT(values(pairs, 4, 32), ElementsAre(8, 136, 264, 392));
    vcmpvs_lt(start(pairs[32].ReinterpretCast<std::uint8_t>()), start(pairs), 137, 1, 1, 1, 8, 8);
    EXPECT_THAT(values(pairs[32].ReinterpretCast<std::uint8_t>(), 3, 2), ElementsAre(255, 255, 1));
    const auto singles = widened.ReinterpretCast<float>();
    vconv_f162f32(start(singles), start(widened), 1, 1, 2, 8, 8);
    EXPECT_THAT(values(singles, 4, 16), ElementsAre(0, 32, 64, 96));
  });
}

TEST_F(Intrinsics, ARepeatMayNotRunAheadOfItsSource) {
  const auto a = local<std::uint32_t>("a");
  const auto f = local<float>("f");
  run([&] {
    next_line_breaks(Rule::operand_overlap);
    vbrcb(start(a), start(a), 1, 8, 2);
    next_line_breaks(Rule::operand_overlap);
    vabs(start(f[16]), start(f), 1, 1, 2, 8, 16);
    next_line_breaks(Rule::operand_overlap);
    vconv_f162f32(start(f), start(f.ReinterpretCast<half>()), 1, 1, 1, 8, 4);
  });
}

TEST_F(Intrinsics, OnlyIntegersAreClearedBySubtraction) {
  run([&] {
    const LocalTensor<int> words(AscendC::TPosition::VECCALC, 0, 64);
    const LocalTensor<float> singles(AscendC::TPosition::VECCALC, 256, 64);
    vsub(start(words), start(words), start(words), 1, 1, 1, 1, 8, 8, 8);
    EXPECT_THAT(values(words, 64), Each(0));
    vsub(start(singles), start(singles), start(singles), 1, 1, 1, 1, 8, 8, 8);
    next_line_breaks(Rule::uninit_read);
    singles.GetValue(0);
  });
}

}  // namespace
