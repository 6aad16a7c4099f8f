// Moving data between GM and the UB.
#pragma once

#include <cstdint>
#include <type_traits>

#include "ascendc/include/vusim/call.h"
#include "ascendc/include/vusim/global_tensor.h"
#include "ascendc/include/vusim/local_tensor.h"

namespace AscendC {

/// The "strides" are gaps, from the end of one burst to the start of the next, and go by either name.
struct DataCopyParams {
  constexpr DataCopyParams() = default;
  constexpr DataCopyParams(std::int64_t count, std::int64_t length, std::int64_t fromGap, std::int64_t toGap)
      : blockCount(count), blockLen(length), srcStride(fromGap), dstStride(toGap) {}

  vusim::Transfer transfer(bool bypass_l2) const {
    return {blockCount, blockLen, srcStride, dstStride, 0, 0, bypass_l2};
  }

  std::int64_t blockCount = 1;
  std::int64_t blockLen = 0;
  union {
    std::int64_t srcStride = 0;
    std::int64_t srcGap;
  };
  union {
    std::int64_t dstStride = 0;
    std::int64_t dstGap;
  };
};

struct DataCopyExtParams {
  constexpr DataCopyExtParams() = default;
  constexpr DataCopyExtParams(std::int64_t count, std::int64_t length, std::int64_t fromGap,
                              std::int64_t toGap, std::int64_t reserved)
      : blockCount(count), blockLen(length), srcStride(fromGap), dstStride(toGap), rsv(reserved) {}

  vusim::Transfer transfer(bool bypass_l2) const {
    return {blockCount, blockLen, srcStride, dstStride, 0, 0, bypass_l2};
  }

  std::int64_t blockCount = 1;
  std::int64_t blockLen = 0;
  std::int64_t srcStride = 0;
  std::int64_t dstStride = 0;
  std::int64_t rsv = 0;
};

template <class T>
struct DataCopyPadExtParams {
  constexpr DataCopyPadExtParams() = default;
  constexpr DataCopyPadExtParams(bool pad, std::int64_t left, std::int64_t right, T value)
      : isPad(pad), leftPadding(left), rightPadding(right), paddingValue(value) {}

  bool isPad = false;
  std::int64_t leftPadding = 0;
  std::int64_t rightPadding = 0;
  T paddingValue{};
};

/// Its paddingValue holds the bits of an element.
struct DataCopyPadParams : DataCopyPadExtParams<std::uint64_t> {
  using DataCopyPadExtParams::DataCopyPadExtParams;
};

}  // namespace AscendC

namespace vusim::ascendc {

void copy(const Operand& dst, const Operand& src, std::int64_t count, bool bypass_l2, Caller caller);
void copy(const Operand& dst, const Operand& src, const Transfer& transfer, Caller caller);
void copy_pad(const Operand& dst, const Operand& src, const Transfer& transfer,
              const AscendC::DataCopyPadParams& pad, Caller caller);

}  // namespace vusim::ascendc

namespace AscendC {

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, std::int64_t count,
              vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::copy(dst.operand(), src.operand(), count, src.bypasses_l2(), caller);
}
template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, std::int64_t count,
              vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::copy(dst.operand(), src.operand(), count, dst.bypasses_l2(), caller);
}
template <class T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, std::int64_t count,
              vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::copy(dst.operand(), src.operand(), count, /*bypass_l2=*/false, caller);
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params,
              vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::copy(dst.operand(), src.operand(), params.transfer(src.bypasses_l2()), caller);
}
template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params,
              vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::copy(dst.operand(), src.operand(), params.transfer(dst.bypasses_l2()), caller);
}
template <class T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params,
              vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::copy(dst.operand(), src.operand(), params.transfer(/*bypass_l2=*/false), caller);
}

template <class T>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyExtParams& params,
                 const DataCopyPadExtParams<T>& pad, vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::copy_pad(
      dst.operand(), src.operand(), params.transfer(src.bypasses_l2()),
      {pad.isPad, pad.leftPadding, pad.rightPadding, vusim::ascendc::to_bits(pad.paddingValue)}, caller);
}
template <class T>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params,
                 const DataCopyPadParams& pad, vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::copy_pad(dst.operand(), src.operand(), params.transfer(src.bypasses_l2()), pad, caller);
}
template <class T>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyExtParams& params,
                 vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::copy_pad(dst.operand(), src.operand(), params.transfer(dst.bypasses_l2()), {}, caller);
}
template <class T>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params,
                 vusim::ascendc::Caller caller = {}) {
  vusim::ascendc::copy_pad(dst.operand(), src.operand(), params.transfer(dst.bypasses_l2()), {}, caller);
}

enum class CacheLine : std::uint8_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : std::uint8_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

template <class T, CacheLine entireType, DcciDst dcciDst = DcciDst::CACHELINE_OUT>
void DataCacheCleanAndInvalid(const GlobalTensor<T>& dst, vusim::ascendc::Caller caller = {}) {
  constexpr bool entire = entireType == CacheLine::ENTIRE_DATA_CACHE;
  caller.issue({.op = vusim::Opcode::dcci, .flag = entire, .dst = entire ? vusim::Operand{} : dst.operand()});
}
/// The model caches GM only, so there is nothing to do.
template <class T, CacheLine entireType, DcciDst dcciDst>
void DataCacheCleanAndInvalid(const LocalTensor<T>& /*dst*/) {}

}  // namespace AscendC
