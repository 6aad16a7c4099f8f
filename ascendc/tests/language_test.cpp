// What the vendor's compiler builds in: macros, scalar calls, printing, assertions and the pointer calls.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdio>

#include "ascendc/include/vusim/intrinsics/c_api.h"
#include "ascendc/include/vusim/unsupported_libraries.h"
#include "ascendc/tests/kernel_test.h"

using namespace AscendC;
using testing::ElementsAre;
using vusim::Rule;
using vusim::ascendc::to_bits;
using vusim::ascendc::ub_array;

// A kernel's own functions win over those of the same name, however loosely their parameters fit.
constexpr int AlignUp(long /*a*/, long /*b*/) { return -1; }
constexpr int LoadData(long /*tile*/) { return -2; }
template <class A, class B>
constexpr int max(A* /*a*/, B /*b*/) {
  return -3;
}
static_assert(AlignUp(1U, 32U) == -1 && LoadData(1) == -2 && max("", 1) == -3);
static_assert(AscendC::AlignUp(33, 32) == 64 && DivCeil(~0U, 2) == 1U << 31 && Ceil(9, 4) == 3);
static_assert(CeilDivision(9, 4) == 3 && CeilDivision(9, 0) == 0);

// A name that is out of scope may be mentioned where it is never instantiated.
template <class T>
void multiply(const LocalTensor<float>& c, const LocalTensor<half>& a, const GlobalTensor<float>& out) {
  MmadParams params;
  params.m = 16;
  Mmad(c, a, a, params);
  AscendC::LoadData(a, a, {0, 1, 1, 0, 0, false, 0});
  Fixpipe<float, float, CFG_ROW_MAJOR>(out, c, FixpipeParamsV220(16, 16, 16, 16, false));
  using Matrix = matmul::MatmulType<TPosition::GM, CubeFormat::ND, T>;
  matmul::Matmul<Matrix, Matrix, Matrix> product;
  product.IterateAll(out);
}

static_assert(min(1, 2.5) == 1.0 && max(3U, 2) == 3U && abs(7U) == 7U && Std::max(1, 2) == 2);
static_assert(std::is_same_v<decltype(min(half(1), half(2))), half>);
static_assert(IsSameType<Conditional<false, int, half>::type, half>::value &&
              !SupportType<int, half, float>());
static_assert(Std::get<1>(Std::make_tuple(1, 'b')) == 'b' && Std::is_tuple_v<Std::tuple<int>>);

static_assert(GetBitCount<0>(0xf0) == 60 && ScalarGetCountOfValue<1>(0xf0) == 4);
static_assert(GetSFFValue<1>(0xff00) == 8 && GetSFFValue<1>(0) == -1 && ScalarGetSFFValue<0>(0xff) == 8);
static_assert(CountLeadingZero(0) == 64 && ScalarCountLeadingZero(0xffff) == 48);
static_assert(CountBitsCntSameAsSignBit(1) == 62 && CountBitsCntSameAsSignBit(-1) == -1 &&
              CountBitsCntSameAsSignBit(INT64_MIN) == 0);

static_assert(std::is_trivial_v<half>);
static_assert(std::numeric_limits<half>::max() == 65504 && std::numeric_limits<half>::epsilon() == 0x1p-10F &&
              std::numeric_limits<half>::min() == 0x1p-14F);
static_assert(std::numeric_limits<bfloat16_t>::lowest() == -0x1.fep127F &&
              std::numeric_limits<bfloat16_t>::epsilon() == 0x1p-7F);

namespace {

TEST(Scalar, CastsRoundAsTheirModeSays) {
  EXPECT_EQ((Cast<float, int, RoundMode::CAST_RINT>(2.5F)), 2);
  EXPECT_EQ((Cast<float, int, RoundMode::CAST_ROUND>(-2.5F)), -3);
  EXPECT_EQ((Cast<float, int, RoundMode::CAST_CEIL>(2.1F)), 3);
  EXPECT_EQ((ScalarCast<float, int, RoundMode::CAST_FLOOR>(-2.1F)), -3);
  EXPECT_EQ((Cast<float, int, RoundMode::CAST_RINT>(1e30F)), INT32_MAX);
  EXPECT_EQ(to_bits(Cast<float, half, RoundMode::CAST_ODD>(3.14159F)), 0x4249);
  EXPECT_EQ(Cast(Cast(257.0F)), 256.0F);
  EXPECT_EQ(GetScalarBitcodeValue(half(1)), 0x3c00);
}

TEST(Scalar, AHalfCountsAndMayBeVolatile) {
  half count = 1;
  EXPECT_EQ(count++, 1);
  volatile half shared = count;
  shared = half(shared + 1);
  const half copy = shared;
  EXPECT_EQ(copy, 3);
}

class Language : public KernelTest {
 protected:
  Language() {
    chip->print_to([this](std::string_view more) { text += more; });
  }

  std::string text;
};

TEST_F(Language, OnlyTheVectorBranchRuns) {
  run([] {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    if ASCEND_IS_AIC {
      Mmad();
    }
    if ASCEND_IS_AIV {
      if (likely(g_coreType == AIV)) PRINTF("vector");
    }
  });
  EXPECT_EQ(text, "vector");
}

TEST_F(Language, AnElementOfAnyTypeConvertsToAHalf) {
  const auto x = local<int>("x");
  run([&] {
    x(0) = 3;
    EXPECT_EQ(static_cast<half>(x(0)) * half(min(x(0), 2)), 6);
  });
}

TEST_F(Language, PrintfGoesByTheArgumentsTypes) {
  const auto x = local<half>("x");
  run([&] {
    printf("%d %u %x|%5.2f %f|%s %c %%|%-*d|", 1LL << 40, -1, -1, half(1.5), x(0), "two", 'c', 3, 7);
    printf("%d %f %p %llu|%d %", 0.5, 2, nullptr, TPosition::A1);
  });
  EXPECT_EQ(text,
            "1099511627776 4294967295 ffffffff| 1.50 0.000000|two c %|7  |0.500000 2.000000 0x0 1|%d %");
}

TEST_F(Language, PrintfOnTheHostIsTheCLibrarys) {
  testing::internal::CaptureStdout();
  EXPECT_EQ(printf("%d %.1f", 0xffffffffU, half(2)), 6);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "-1 2.0");
}

TEST_F(Language, DumpsShowWhatIsUndefinedAndIssueNothing) {
  int* host = global<int>("g", {1, 2, 3, 4, 5});
  run([&] {
    const LocalTensor<float> x(TPosition::VECCALC, 64, 10);
    Duplicate(x, 2.5F, 2);
    forget();
    GlobalTensor<int> g;
    g.SetGlobalBuffer(host);
    const std::uint32_t shape[] = {2, 2};
    DumpTensor(x, 7, 3);
    DumpTensor(g, 8, 3, ShapeInfo(2, shape));
    DumpAccChkPoint(g, 9, 3, 4);
    x.ReinterpretCast<std::int64_t>().Print();
    expect_issued({});
  });
  EXPECT_THAT(text, testing::MatchesRegex(
                        R"(DumpTensor: desc=7, addr=0x40, data_type=float32, position=UB, dump_size=3
\[2.500000, 2.500000, undefined\]
DumpTensor: desc=8, addr=0x[0-9a-f]+, data_type=int32, position=GM, dump_size=3
\[\[1, 2\],
\[3, -\]\]
DumpTensor: desc=9, [^[]*
\[4, 5\]
2 more lie outside the tensor
0000: 4620693218757967872 undefined undefined undefined
0004: undefined
)"));
}

TEST_F(Language, AnErasableAssertionWarnsAndAnyOtherHalts) {
  run([&] {
    ASSERT(GetBlockNum() == 1);
    ASSERT(GetBlockNum() == 2 && "two cores");
    next_line_breaks(Rule::assertion);
    ascendc_assert(GetBlockIdx() == 1, "this is core %d\n", GetBlockIdx());
    PRINTF("not reached");
  });
  const std::vector<vusim::Finding>& found = chip->findings().all();
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[0].severity, vusim::Severity::warning);
  EXPECT_EQ(found[0].message, "`GetBlockNum() == 2 && \"two cores\"` is false");
  EXPECT_THAT(found[1].notes, ElementsAre("this is core 0"));
  EXPECT_EQ(text, "");
}

TEST_F(Language, RawIntrinsicsIssueTheCallsInstructions) {
  half* g = global<half>("g", std::vector<half>(256, 1));
  run([&] {
    auto& a = ub_array<half[256]>("a");
    auto& b = ub_array<half[256]>("b");
    auto& f = ub_array<float[128]>("f");
    copy_gm_to_ubuf(a, g, 0, 2, 8, 0, 0);
    set_flag(PIPE_MTE2, PIPE_V, EVENT_ID1);
    wait_flag(PIPE_MTE2, PIPE_V, EVENT_ID1);
    expect_issued({"copy.f16 a, g, bursts=2, blocks=8", "set_flag mte2, v, 1", "wait_flag mte2, v, 1"});
    set_vector_mask(-1, -1);
    forget();
    vector_dup(b, 2, 2, 1, 0, 8, 0);
    expect_issued("vector_dup.f16 b, 2, repeat=2");
    vadd(b, a, b, 2, 1, 1, 1, 8, 0, 8);
    expect_issued("vadd.f16 b, a{rep=0}, b, repeat=2");
    vmuls(b, a, 3, 1, 1, 2, 8, 8);
    expect_issued("vmuls.f16 b, a{blk=2}, 3");
    vconv_f162f32(f, b, 2, 1, 1, 8, 4);
    expect_issued("vconv.f16.f32 f, b, repeat=2");
    vcmp_lt(a, b, 1, 1, 1, 1, 8, 8, 8);
    expect_issued("vcmp.f16 a, b, cmp=lt");
    vcmax(b, a, 2, 1, 1, 8, ONLY_VALUE);
    expect_issued("vcmax.f16 b, a, order=value, repeat=2");
    vcadd(nullptr, f, 2, 1, 1, 8, true);
    EXPECT_EQ(get_acc_val(), to_bits(384.0F));
    pipe_barrier(PIPE_M);
    expect_issued({"vcadd_acc.f32 f, repeat=2", "get_acc_val"});
  });
}

TEST_F(Language, RawIntrinsicsKeepTheMask) {
  run([&] {
    auto& a = ub_array<std::uint32_t[64]>("a");
    auto& b = ub_array<std::uint32_t[64]>("b");
    set_mask_count();
    set_vector_mask(0, 20);
    vector_dup(a, 1, 1, 1, 1, 8, 8);
    vbrcb(b, a, 1, 8, 1);
    vreducev2(b, a, nullptr, 1, 1, 1, 8, 0);
    EXPECT_EQ(get_rsvd_cnt(), 10);
  });
  EXPECT_TRUE(chip->core(0).registers().mask.counter);
  EXPECT_TRUE(chip->core(0).registers().mask.bits == 20);
}

TEST_F(Language, AnAtomicsTypeMayComeBeforeItsOperation) {
  int* total = global<int>("total", std::vector<int>(8, 5));
  run([&] {
    auto& a = ub_array<int[8]>("a");
    asc_duplicate_sync(a, 2, 8);
    set_atomic_s32();
    set_atomic_add();
    copy_ubuf_to_gm(total, a, 0, 1, 1, 0, 0);
    set_atomic_none();
  });
  EXPECT_EQ(total[7], 7);
}

TEST_F(Language, AStoreThroughAPointerDefinesTheUb) {
  int* y = global<int>("y", std::vector<int>(8));
  run([&] {
    auto& a = ub_array<int[8]>("a");
    std::fill_n(a, 7, 3);
    PipeBarrier<PIPE_ALL>();
    asc_copy_ub2gm(y, a, 32);
  });
  const vusim::Buffer& stored = chip->buffers()[0];
  EXPECT_EQ(chip->memory_of(0)->definedness().first_undefined({stored.address, 32}), stored.address + 28);
}

TEST_F(Language, TheCApiComputes) {
  float* x = global<float>("x", {1.5, 2.5, -3.5, 4, 5});
  int* y = global<int>("y", std::vector<int>(5));
  run([&] {
    asc_init();
    auto& a = ub_array<float[8]>("a");
    auto& b = ub_array<int[8]>("b");
    asc_copy_gm2ub_align(a, x, 20);
    asc_sync_mte2(0);
    asc_sub_scalar_sync(a, a, 1, 5);
    asc_float2int32_rna_sync(b, a, 5);
    asc_copy_ub2gm_align_sync(y, b, 20);
  });
  EXPECT_THAT(std::span(y, 5), ElementsAre(1, 2, -5, 3, 4));
}

TEST_F(Language, TheCApiGetsNoAutoSyncAndKnowsItsArrays) {
  run([&] {
    const auto declare = []() -> auto& { return ub_array<float[64]>("a"); };
    auto& a = declare();
    EXPECT_EQ(a, declare());
    asc_duplicate(a, 1, 64);
    next_line_breaks(Rule::pipe_race);
    asc_abs_sync(a, a, 64);
    next_line_breaks(Rule::operand_bounds);
    asc_duplicate(a + 8, 1, 64);
  });
}

}  // namespace
