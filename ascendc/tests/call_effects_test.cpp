// What calls compute, leave in registers and order, where that is not what their bare instructions do.
#include <algorithm>
#include <cmath>

#include "ascendc/tests/call_test.h"

namespace {

using namespace AscendC;
using vusim::Arch;
using vusim::first_lanes;
using vusim::Rule;

using CallEffects = CallTest;

TEST_F(CallEffects, CompareLeavesTheMaskRegisterAlone) {
  const auto x = ramp<float>("x", 128), y = local<float>("y");
  const auto bits = local<std::uint8_t>("bits");
  run([&] {
    SetMaskCount();
    SetVectorMask<float, MaskMode::COUNTER>(100);
    Compare(bits, x, y, CMPMODE::GT, 128);
    CompareScalar(bits[32], x, 3.0F, CMPMODE::LT, 7, 2, {});
    Add<float, false>(y, x, x, MASK_PLACEHOLDER, 1, {});
    EXPECT_EQ(y.GetValue(99), 198);
    EXPECT_EQ(y.GetValue(100), 0);
    EXPECT_EQ(bits.GetValue(0), 0xfe);
    EXPECT_EQ(bits.GetValue(15), 0xff);
    EXPECT_EQ(bits.GetValue(32), 0x07);
  });
}

TEST_F(CallEffects, CompareByCountHasAnyLengthAndDropsItsTail) {
  constexpr int whole = 300 * 64;
  const auto x = ramp<float>("x", whole + 8);
  const auto bits = local<std::uint8_t>("bits");
  run([&] {
    CompareScalar(bits, x, whole - 4.0F, CMPMODE::GE, whole + 8);
    EXPECT_EQ(bits.GetValue(whole / 8 - 2), 0);
    EXPECT_EQ(bits.GetValue(whole / 8 - 1), 0xf0);
    EXPECT_EQ(bits.GetValue(whole / 8), 0);
  });
  EXPECT_EQ(warnings(), Texts{"param-range"});
}

TEST_F(CallEffects, AMaskLongerThanARepeatIsClamped) {
  const auto x = local<float>("x");
  run([&] {
    Duplicate(x, 1, 128, 1, 1, 8);
    EXPECT_EQ(x.GetValue(63), 1);
    EXPECT_EQ(x.GetValue(64), 0);
  });
  EXPECT_EQ(warnings(), Texts{"mask-range"});
}

TEST_F(CallEffects, AStrideThatGoesUnusedNeedNotFit) {
  auto* const in = global<float>("in", std::vector<float>(64, 5));
  const auto x = local<float>("x"), y = local<float>("y");
  run([&] {
    DataCopy(x, at(in), DataCopyParams(1, 1, -3, 0));
    DataCopyPad(x[8], at(in), DataCopyExtParams(1, 32, 0, -1, 0), {});
    PipeBarrier<PIPE_ALL>();
    Abs(y, x, 16, 1, {1, 1, 8, 512});
    EXPECT_EQ(y.GetValue(7) + y.GetValue(15), 10);
    next_line_breaks(Rule::param_range);
    DataCopy(x, at(in), DataCopyParams(2, 1, 65536, 0));
    next_line_breaks(Rule::param_range);
    Abs(y, x, 16, 2, {1, 1, 8, 256});
  });
  EXPECT_EQ(warnings(), Texts(3, "param-range"));
}

TEST_F(CallEffects, ReluCastsSaturateTheirSumAndTurnNanIntoZero) {
  const auto most = tabulated<std::int16_t>("most", 16, [](int) { return 32767; });
  const auto least = tabulated<std::int16_t>("least", 16, [](int) { return -32768; });
  const auto nans = tabulated<float>("nans", 8, [](int) { return NAN; });
  const auto bytes = local<std::int8_t>("bytes");
  const auto halves = ramp<half>("halves", 32);
  run([&] {
    AddReluCast(bytes, most, most, 16), AddReluCast(bytes[32], least, least, 16);
    SubReluCast(bytes[64], most, least, 16), SubReluCast(bytes[96], least, most, 16);
    for (const int at : {0, 64}) EXPECT_EQ(bytes.GetValue(at), 127);
    for (const int at : {32, 96}) EXPECT_EQ(bytes.GetValue(at), 0);
    AddReluCast(halves, nans, nans, 8), SubReluCast(halves[16], nans, nans, 8);
    for (const int at : {1, 17}) EXPECT_EQ(halves.ReinterpretCast<std::uint16_t>().GetValue(at), 0);
  });
}

TEST_F(CallEffects, AnExtremeMayLandAnywhereInItsWorkTensor) {
  for (const int count : {40, 512, 5000}) {
    for (const int peak : {0, 37, count - 1}) {
      for (const int place : {0, 2, 16}) {
        use_without_auto_sync();
        const auto x = tabulated<float>("x", count, [&](int at) { return at == peak ? 900 : at % 50; });
        const auto work = local<float>("work");
        run([&] {
          ReduceMax(work[place], x, work, count, true);
          PipeBarrier<PIPE_ALL>();
          EXPECT_EQ(work.GetValue(place), 900);
          EXPECT_EQ(work.ReinterpretCast<std::int32_t>().GetValue(place + 1), peak) << count << " " << place;
        });
      }
    }
  }
}

TEST_F(CallEffects, ReduceMaxAndGatherLeaveTheMaskOfTheirLastStep) {
  const auto x = ramp<float>("x", 4096), y = local<float>("y"), work = local<float>("work");
  const auto offsets = tabulated<std::uint32_t>("offsets", 128, [](int at) { return 8 * at; });
  run([&] {
    ReduceMax(y, x, work, 40);
    EXPECT_TRUE(mask() == first_lanes(40));
    ReduceMax(y, x, work, 130, true);
    EXPECT_TRUE(mask() == 0b010101);
    ReduceMin(y, x, work, 64, 64, 8);
    EXPECT_TRUE(mask() == 0b0101);
    Gather(y, x, offsets, 4, 100);
    EXPECT_TRUE(mask() == first_lanes(36));
    EXPECT_EQ(y.GetValue(63), 127);
    EXPECT_EQ(y.GetValue(99), 199);
    EXPECT_EQ(y.GetValue(100), 0);
  });
}

TEST_F(CallEffects, GatherByCountWrapsAt256Repeats) {
  constexpr int count = 256 * 64;
  const auto x = tabulated<float>("x", 8, [](int) { return 7; });
  const auto y = local<float>("y", sizeof(float) * (count + 64));
  const auto offsets = local<std::uint32_t>("offsets", sizeof(float) * (count + 64));
  run([&] {
    next_line_breaks(Rule::param_range);
    Gather(y, x, offsets, 0, count + 64);
    EXPECT_EQ(y.GetValue(63), 7);
    EXPECT_EQ(y.GetValue(64), 0);
    Gather(y, x, offsets, 0, count - 1);
    EXPECT_EQ(y.GetValue(count - 2), 7);
  });
}

TEST_F(CallEffects, AResultThatTheScalarUnitStoresMayBeCopiedOutAtOnce) {
  use_without_auto_sync();
  auto* const out = global<float>("out", {0, 0, 0});
  const auto x = ramp<float>("x", 200), y = local<float>("y"), work = local<float>("work");
  const DataCopyExtParams one{1, 4, 0, 0, 0};
  run([&] {
    ReduceSum(y, x, work, 200);
    DataCopyPad(at(out), y, one);
    ReduceMax(y[8], x, work, 200);
    DataCopyPad(at(out + 1), y[8], one);
    ReduceMax(y[16], x, work[64], 200, true);
    next_line_breaks(Rule::pipe_race);
    DataCopyPad(at(out + 2), y[16], one);
  });
  EXPECT_EQ(out[0], 19900);
  EXPECT_EQ(out[1], 199);
}

TEST_F(CallEffects, AReductionTakesNoEventIdThatTheKernelHolds) {
  const auto x = ramp<float>("x", 200), y = local<float>("y"), work = local<float>("work");
  run([&] {
    TPipe pipe;
    const auto held = pipe.AllocEventID<HardEvent::S_MTE3>();
    SetFlag<HardEvent::V_S>(7), SetFlag<HardEvent::S_V>(7), SetFlag<HardEvent::S_MTE3>(held);
    ReduceSum(y, x, work, 200), ReduceMax(y[8], x, work, 200);
    WaitFlag<HardEvent::V_S>(7), WaitFlag<HardEvent::S_V>(7), WaitFlag<HardEvent::S_MTE3>(held);
    EXPECT_EQ(y.GetValue(0), 19900);
  });
}

TEST_F(CallEffects, WithNoPaddingTheFillerIsEachBurstsFirstElement) {
  auto* const in = global<std::int32_t>("in", {1, 2, 3, 4, 5, 6});
  const auto x = local<std::int32_t>("x");
  run([&] {
    DataCopyPad(x, at(in), DataCopyExtParams(2, 12, 0, 0, 0), {true, 0, 0, 9});
    expect_issued("copy_pad.s32 x, in, bursts=2, bytes=12, pad=first");
    EXPECT_EQ(x.GetValue(7), 1);
    EXPECT_EQ(x.GetValue(15), 4);
    DataCopyPad(x[16], at(in), DataCopyExtParams(1, 12, 0, 0, 0), {false, 0, 1, 0});
    next_line_breaks(Rule::uninit_read);
    x.GetValue(19);
  });
}

TEST_F(CallEffects, PaddingMayFillTheBlockInWhichATensorEnds) {
  auto* const in = global<std::int32_t>("in", {1, 2, 3, 4, 5, 6, 7, 8, 9});
  run([&] {
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 64);
    const LocalTensor<std::int32_t> x = buffer.Get<std::int32_t>(4);
    DataCopyPad(x, at(in), DataCopyExtParams(1, 16, 0, 0, 0), {});
    PipeBarrier<PIPE_ALL>();
    EXPECT_EQ(x.GetValue(3), 4);
    next_line_breaks(Rule::operand_bounds);
    DataCopyPad(x, at(in), DataCopyExtParams(1, 36, 0, 0, 0), {});
  });
}

TEST_F(CallEffects, FillsOrderOnlyWhatADeviceDoes) {
  const auto load_after = [&](bool barrier, bool races,
                              const std::function<void(GlobalTensor<float>)>& next) {
    use(Arch::v2201);
    auto* const out = global<float>("out", std::vector<float>(100));
    run([&] {
      barrier ? Fill(at(out), 100, 1) : InitOutput(at(out), 100, 1);
      next(at(out));
    });
    EXPECT_EQ(chip->findings().has_errors(), races);
    EXPECT_EQ(out[99], 1);
    chip.reset();
    use(Arch::v2201);
  };
  const auto load = [](GlobalTensor<float> gm) {
    DataCopy(LocalTensor<float>(TPosition::VECIN, 16384, 8), gm, 8);
  };
  const auto wait_and_load = [&](GlobalTensor<float> gm) {
    SetFlag<HardEvent::MTE3_MTE2>(0), WaitFlag<HardEvent::MTE3_MTE2>(0), load(gm);
  };
  const auto fill_again = [](GlobalTensor<float> gm) { InitOutput(gm, 8, 1); };
  for (const bool barrier : {false, true}) {
    load_after(barrier, /*races=*/true, load);
    load_after(barrier, /*races=*/false, wait_and_load);
    load_after(barrier, /*races=*/!barrier, fill_again);
  }
}

TEST_F(CallEffects, FillsInARowRaceOnlyIfTheirValuesDiffer) {
  auto* const out = global<float>("out", std::vector<float>(1000));
  run([&] {
    Fill(at(out), 100, 2), Fill(at(out + 100), 800, 2);
    next_line_breaks(Rule::pipe_race);
    Fill(at(out + 900), 100, 3);
  });
  EXPECT_EQ(std::count(out, out + 1000, 2), 900);
}

TEST_F(CallEffects, OnlyAFlushTowardsGmWritesALineBack) {
  auto* const out = global<float>("out", std::vector<float>(16));
  const auto x = local<float>("x");
  run([&] {
    DataCacheCleanAndInvalid<float, CacheLine::SINGLE_CACHE_LINE, DcciDst::CACHELINE_UB>(at(out));
    DataCacheCleanAndInvalid<float, CacheLine::ENTIRE_DATA_CACHE, DcciDst::CACHELINE_UB>(at(out));
    expect_issued({});
    DataCacheCleanAndInvalid<float, CacheLine::ENTIRE_DATA_CACHE, DcciDst::CACHELINE_OUT>(x);
    expect_issued("dcci all=true");
  });
}

TEST_F(CallEffects, SetBufferLenTakesBytes) {
  auto x = ramp<float>("x", 1024);
  run([&] {
    x.SetBufferLen(256);
    EXPECT_EQ(x.GetSize(), 64);
    EXPECT_EQ(x[8].ReinterpretCast<half>().GetSize(), 112);
    x = x + x;
    EXPECT_EQ(x.GetValue(63), 126);
    EXPECT_EQ(x.GetValue(64), 64);
  });
}

TEST_F(CallEffects, AKernelReadsAndWritesTheAddressOfATensor) {
  run([&] {
    const LocalTensor<float> x(TPosition::VECIN, 64, 32);
    x.SetValue(8, 5);
    EXPECT_EQ(x[8].address_.bufferAddr, 96);
    EXPECT_EQ(x[8].address_.dataLen, 96);
    LocalTensor<float> alias;
    alias.address_ = x.address_;
    alias.address_.bufferAddr += 32;
    EXPECT_EQ(alias.GetValue(0), 5);
    EXPECT_EQ(alias[8].GetSize(), 24);
    alias.address_.logicPos = static_cast<std::uint8_t>(TPosition::A1);
    next_line_breaks(Rule::operand_scope);
    Abs(alias, x, 8);
  });
}

TEST_F(CallEffects, TheAllocatorDoesNotRoundUp) {
  run([&] {
    LocalMemAllocator<> allocator;
    allocator.Alloc<float>(3);
    EXPECT_EQ(allocator.GetCurAddr(), 12);
    next_line_breaks(Rule::operand_align);
    Duplicate(allocator.Alloc<float>(8), 0, 8);
  });
}

TEST_F(CallEffects, ASizeThatWasNeverGivenIsUndefined) {
  auto* const in = global<float>("in", {1, 2});
  std::uint32_t pointed_at = 0;
  run([&] {
    GlobalTensor<float> tensor;
    tensor.SetGlobalBuffer(in, 0);
    EXPECT_EQ(tensor.GetSize(), 0);
    tensor.SetGlobalBuffer(in), pointed_at = __LINE__;
    next_line_breaks(Rule::uninit_read);
    EXPECT_EQ(tensor[1].ReinterpretCast<half>().GetSize(), 0);
  });
  EXPECT_NE(chip->findings().all().front().notes.front().find(":" + std::to_string(pointed_at)),
            std::string::npos);
}

TEST_F(CallEffects, TheExtremeAlsoComesAsBits) {
  const auto x = ramp<half>("x", 256), y = local<half>("y");
  run([&] {
    WholeReduceMax(y, x, 128, 2, 1, 1, 8);
    std::uint32_t value = 0, index = 0;
    GetReduceMaxMinCount<half>(value, index);
    EXPECT_EQ(value, vusim::ascendc::to_bits(half(255)));
    EXPECT_EQ(index, 255);
  });
}

TEST_F(CallEffects, AGuardedRangeStopsTheChosenKindOfAccess) {
  const auto x = local<float>("x");
  bool finished = false;
  run([&] {
    CheckLocalMemoryIAParam guard{.startAddr = static_cast<std::uint32_t>(x.GetPhyAddr() / 32),
                                  .endAddr = 2,
                                  .isVectorWrite = true,
                                  .isEnable = true};
    CheckLocalMemoryIA(guard);
    Duplicate(x, 1, 8), Abs(x[24], x[8], 8), x.SetValue(8, 1);
    guard.isEnable = false;
    CheckLocalMemoryIA(guard);
    Duplicate(x, 1, 64);
    guard.isEnable = true;
    CheckLocalMemoryIA(guard);
    next_line_breaks(Rule::assertion);
    Duplicate(x[16], 1, 1);
    finished = true;
  });
  EXPECT_FALSE(finished);
}

TEST(ParameterStructs, HaveTheVendorsFields) {
  const DataCopyParams copy(1, 70, 0, 0);
  EXPECT_EQ(std::min(copy.blockLen, std::uint16_t{9}), 9);
  EXPECT_EQ(std::min(DataCopyExtParams(1, 70000, 0, 0, 0).blockLen, 80000U), 70000);
  EXPECT_EQ(std::max(BinaryRepeatParams().dstRepStride, std::uint8_t{4}), 8);
  EXPECT_EQ(CopyRepeatParams().dstStride + CopyRepeatParams().srcStride, 0);
  EXPECT_EQ(SliceInfo().burstLen, 32);
  static_assert(ConstCeil(9, 4) == 3 && std::bit_cast<float>(F32_NEG_INF) == -INFINITY);
}

TEST(ParameterStructs, RememberWhatAConstructorCutShortUntilTheFieldIsAssigned) {
  UnaryRepeatParams params(1, 1, 264, 8);
  EXPECT_EQ(params.dstRepStride, 8);
  EXPECT_EQ(params.strides().dst.repeat, 264);
  params.dstRepStride = 16;
  EXPECT_EQ(params.strides().dst.repeat, 16);
}

}  // namespace
