// TPipe, which lays out the UB, and the queues and scratch buffers that it fills.
//
// A halted core's stack is dropped without unwinding, so these objects own nothing: a queue is a number, and
// its state lives with the core.
#pragma once

#include <cstdint>

#include "ascendc/include/vusim/call.h"
#include "ascendc/include/vusim/local_tensor.h"
#include "ascendc/include/vusim/sync.h"

namespace vusim::ascendc {

/// Where a queue's data comes from and where it goes.
struct Route {
  AscendC::TPosition src;
  AscendC::TPosition dst;
};

constexpr Route route_through(AscendC::TPosition position) {
  using enum AscendC::TPosition;
  if (position == VECCALC) return {VECCALC, VECCALC};
  return position == VECOUT ? Route{VECOUT, GM} : Route{GM, position};
}

struct QueueCounts {
  std::int32_t free = 0;
  std::int32_t enqueued = 0;
};

struct QueueHandle {
  Operand alloc(Caller caller) const;
  /// False if that passed the queue's depth.
  bool enqueue(const Operand& tensor, Route route, Caller caller) const;
  /// Takes the `wanted` buffer if it is waiting, and else the oldest.
  Operand dequeue(BufferId wanted, Caller caller) const;
  void free(const Operand& tensor, Caller caller) const;
  void drain(Caller caller) const;
  QueueCounts counts() const;

  std::int64_t number = 0;  ///< 0 until InitBuffer
};

}  // namespace vusim::ascendc

namespace AscendC {

class TPipe;

template <TPosition src, TPosition dst, std::int32_t depth, auto mask = 0>
class TQueBind {
  using Caller = vusim::ascendc::Caller;

 public:
  template <class T>
  LocalTensor<T> AllocTensor(Caller caller = {}) {
    return LocalTensor<T>(queue_.alloc(caller));
  }
  template <class T>
  void AllocTensor(LocalTensor<T>& tensor, Caller caller = {}) {
    tensor = AllocTensor<T>(caller);
  }

  template <class T>
  bool EnQue(const LocalTensor<T>& tensor, Caller caller = {}) {
    return EnQue<src, dst>(tensor, caller);
  }
  template <TPosition srcUserPos, TPosition dstUserPos, class T>
  bool EnQue(const LocalTensor<T>& tensor, Caller caller = {}) {
    return queue_.enqueue(tensor.operand(), {srcUserPos, dstUserPos}, caller);
  }

  template <class T>
  LocalTensor<T> DeQue(Caller caller = {}) {
    return LocalTensor<T>(queue_.dequeue(vusim::no_buffer, caller));
  }
  template <class T>
  void DeQue(LocalTensor<T>& tensor, Caller caller = {}) {
    tensor = LocalTensor<T>(queue_.dequeue(tensor.operand().buffer, caller));
  }
  /// Waits for the flag that EnQue set.
  template <TPosition srcUserPos, TPosition dstUserPos, class T>
  LocalTensor<T> DeQue(Caller caller = {}) {
    return DeQue<T>(caller);
  }

  template <class T>
  void FreeTensor(const LocalTensor<T>& tensor, Caller caller = {}) {
    queue_.free(tensor.operand(), caller);
  }
  void FreeAllEvent(Caller caller = {}) { queue_.drain(caller); }

  std::int32_t GetTensorCountInQue() const { return queue_.counts().enqueued; }
  bool HasTensorInQue() const { return GetTensorCountInQue() > 0; }
  bool VacantInQue() const { return GetTensorCountInQue() < depth; }
  bool HasIdleBuffer() const { return queue_.counts().free > 0; }

 private:
  friend class TPipe;

  vusim::ascendc::QueueHandle queue_;
};

template <TPosition pos, std::int32_t depth, auto mask = 0>
class TQue : public TQueBind<vusim::ascendc::route_through(pos).src, vusim::ascendc::route_through(pos).dst,
                             depth, mask> {};

template <TPosition pos = TPosition::LCM>
class TBuf {
  using Caller = vusim::ascendc::Caller;

 public:
  template <class T>
  LocalTensor<T> Get(Caller caller = {}) const {
    return LocalTensor<T>(buffer(caller));
  }
  template <class T>
  LocalTensor<T> Get(std::int64_t len, Caller caller = {}) const {
    return GetWithOffset<T>(len, 0, caller);
  }
  /// `size` counts elements and `bufOffset` bytes.
  template <class T>
  LocalTensor<T> GetWithOffset(std::int64_t size, std::int64_t bufOffset, Caller caller = {}) const {
    LocalTensor<T> tensor(vusim::ascendc::slice(buffer(caller), bufOffset));
    tensor.SetSize(size);
    return tensor;
  }

 private:
  friend class TPipe;

  /// Before InitBuffer it is misused in the same way as a queue.
  vusim::Operand buffer(Caller caller) const {
    return buffer_.present() ? buffer_ : vusim::ascendc::QueueHandle().alloc(caller);
  }

  vusim::Operand buffer_{};
};

class TPipe {
  using Caller = vusim::ascendc::Caller;

 public:
  TPipe(Caller caller = {}) : creator_(caller) { Init(caller); }
  TPipe(const TPipe&) = delete;
  TPipe& operator=(const TPipe&) = delete;
  ~TPipe() { Destroy(creator_); }

  void Init(Caller caller = {});
  void Reset(Caller caller = {});
  void Destroy(Caller caller = {});
  void DestroyWithoutPipeAll(Caller caller = {});

  template <TPosition src, TPosition dst, std::int32_t depth, auto mask>
  bool InitBuffer(TQueBind<src, dst, depth, mask>& que, std::int64_t num, std::int64_t len,
                  Caller caller = {}) {
    que.queue_ = add_queue({src, dst}, depth, num, len, caller);
    return true;
  }
  template <TPosition pos>
  bool InitBuffer(TBuf<pos>& buf, std::int64_t len, Caller caller = {}) {
    buf.buffer_ = add_scratch(pos, len, caller);
    return true;
  }

  template <HardEvent evt>
  TEventID AllocEventID(Caller caller = {}) {
    return alloc_event(evt, caller);
  }
  template <HardEvent evt>
  void ReleaseEventID(std::int64_t id, Caller caller = {}) {
    release_event(evt, id, caller);
  }
  template <HardEvent evt>
  TEventID FetchEventID() {
    return FetchEventID(evt);
  }
  TEventID FetchEventID(HardEvent evt);

 private:
  enum class Ending : std::uint8_t { bare, barrier, barrier_and_flush };

  vusim::ascendc::QueueHandle add_queue(vusim::ascendc::Route route, std::int32_t depth, std::int64_t buffers,
                                        std::int64_t bytes, Caller caller);
  vusim::Operand add_scratch(TPosition pos, std::int64_t bytes, Caller caller);
  std::uint64_t& used(vusim::Position position) { return vusim::in_ub(position) ? ub_used_ : l1_used_; }
  void end(Ending ending, Caller caller);
  static TEventID alloc_event(HardEvent event, Caller caller);
  static void release_event(HardEvent event, std::int64_t id, Caller caller);

  Caller creator_;
  bool live_ = false;
  std::uint64_t ub_used_ = 0;
  std::uint64_t l1_used_ = 0;
};

/// This core's latest TPipe; null if that was destroyed.
TPipe* GetTPipePtr();

}  // namespace AscendC

using AscendC::GetTPipePtr;
