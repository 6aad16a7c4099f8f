// What production kernels do that no tutorial does.
#include <gtest/gtest.h>

#include "ascendc/tests/verdict_test.h"

namespace {

using namespace AscendC;
using ProductionHabits = VerdictTest;

template <class T>
using ByCount = void(const LocalTensor<T>&, const LocalTensor<T>&, const LocalTensor<T>&,
                     const std::int32_t&);
template <class T>
using ByRepeats = void(const LocalTensor<T>&, const LocalTensor<T>&, const LocalTensor<T>&, std::uint64_t,
                       std::uint8_t, const BinaryRepeatParams&);
template <class T>
using WithScalar = void(const LocalTensor<T>&, const LocalTensor<T>&, const T&, const std::int32_t&);
template <class T>
using HighLevel = void(const LocalTensor<T>&, const LocalTensor<T>&, std::uint32_t);

template <ByCount<std::int32_t>* call>
void square(const LocalTensor<std::int32_t>& words, int count) {
  call(words, words, words, count);
}

TEST_F(ProductionHabits, ACallCanBePassedAsAFunction) {
  expect(1, {}, [](const Gm&) {
    const TPipe pipe;
    ByRepeats<std::int32_t>* const add = Add;
    WithScalar<std::int32_t>* const adds = Adds<std::int32_t>;
    HighLevel<float>* const floor = Floor<float, false>;
    Duplicate(ub(), 3, 64);
    square<Mul>(ub(), 64);
    add(ub(), ub(), ub(), 64, 1, {});
    adds(ub(), ub(), 1, 64);
    EXPECT_EQ(ub().GetValue(63), 19);

    const auto reals = ub(4096).ReinterpretCast<float>();
    Duplicate(reals, 2.5F, 64);
    floor(reals[64], reals, 64);
    EXPECT_EQ(reals.GetValue(127), 2);
  });
}

TEST_F(ProductionHabits, AGatherWorksInPlaceOnlyWithinBlocks) {
  const auto swap = [](std::uint32_t distance) {
    return [=](const Gm&) {
      const auto offsets = ub(4096).ReinterpretCast<std::uint32_t>();
      for (std::uint32_t lane = 0; lane < 128; ++lane) {
        ub().SetValue(lane, static_cast<std::int32_t>(lane));
        offsets.SetValue(lane, 4 * (lane ^ distance));
      }
      Gather(ub(), ub(), offsets, 0, 128);
      if (distance == 1) {
        EXPECT_EQ(ub().GetValue(100), 101);
        EXPECT_EQ(ub().GetValue(101), 100);
      }
    };
  };
  expect(1, {}, swap(1));
  expect(1, {"error operand-overlap"}, [&](const Gm& gm) { swap(1)(gm), swap(8)(gm); });
}

TEST_F(ProductionHabits, AnAssignedPipeGoesOnWhereTheOtherStopped) {
  expect(1, {}, [](const Gm&) {
    TPipe first;
    TBuf<> early;
    TBuf<> late;
    first.InitBuffer(early, 256);
    TPipe second;
    second = first;
    second.InitBuffer(late, 256);
    Duplicate(early.Get<std::int32_t>(), 1, 64);
    Duplicate(late.Get<std::int32_t>(), 2, 64);
    EXPECT_EQ(early.Get<std::int32_t>().GetValue(0), 1);
  });
}

TEST_F(ProductionHabits, TheInnerLayerIssuesTheSameInstructions) {
  expect(1, {}, [](const Gm&) {
    const auto reals = ub().ReinterpretCast<float>();
    // NOLINTNEXTLINE(performance-no-int-to-ptr): as kernels do
    auto* const first = reinterpret_cast<float*>(reals.GetPhyAddr());
    DuplicateImpl<float>(first, 1.5F, 64);
    BlockReduceSumIntrinsicsImpl(first + 64, first, 1, 1, 1, 8);
    drain();
    EXPECT_EQ(reals.GetValue(71), 12);
  });
}

}  // namespace
