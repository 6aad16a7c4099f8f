// TPipe, which lays out the UB, and the queues and scratch buffers that it fills.
//
// A halted core's stack is dropped without unwinding, so these objects own nothing: a queue is a number, and
// its state lives with the core.
#pragma once

#include <cstdint>
#include <utility>

#include "ascendc/include/vusim/call.h"
#include "ascendc/include/vusim/memory/copy.h"
#include "ascendc/include/vusim/memory/local_tensor.h"
#include "ascendc/include/vusim/system/sync.h"

namespace AscendC {
enum class TBufState : std::uint8_t { FREE, OCCUPIED, ENQUE, DEQUE };
}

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

/// Which pool a queue has its buffers from. 0 is the pipe itself.
using PoolNumber = std::int32_t;
/// One of the kernel's own making, which does not say which it is.
inline constexpr PoolNumber any_pool = -1;

/// The buffer that a handle names.
Operand buffer_at(AscendC::TBufHandle handle);
AscendC::TBuffAddr address_of(const Operand& buffer);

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
  AscendC::TBufState state_of(BufferId buffer) const;
  void add_buffer(std::uint64_t address, std::int64_t bytes, Caller caller) const;

  std::int64_t number = 0;  ///< 0 until InitBuffer
};

/// A queue with no buffers yet.
QueueHandle new_queue(Route route, std::int32_t depth, PoolNumber pool);
/// The memory of a TBuf.
Operand new_scratch(AscendC::TPosition pos, std::uint64_t address, std::int64_t bytes, Caller caller);

/// `bytes` of a TBuf's memory, from `offset` on.
Operand part_of_scratch(const Operand& buffer, std::int64_t offset, std::int64_t bytes, Caller caller);

/// A stretch of memory that is handed out from its start: all of the UB, or a pool.
struct Arena {
  QueueHandle add_queue(Route route, std::int32_t depth, std::int64_t buffers, std::int64_t bytes,
                        Caller caller);
  Operand add_scratch(AscendC::TPosition pos, std::int64_t bytes, Caller caller);
  /// A pool from the next free byte on, or on top of another.
  Arena add_pool(std::int64_t bytes, Caller caller);
  Arena twin() const;
  /// Waits for the flags of its free buffers. The buffers so far stay usable, and as on a device, new ones
  /// start at address 0.
  void reset(Caller caller);

  std::uint64_t begin = 0;
  std::uint64_t next = 0;
  std::uint64_t end = 0;
  bool in_ub = true;
  PoolNumber pool = 0;

 private:
  std::uint64_t take(std::uint64_t bytes, Caller caller);
};

}  // namespace vusim::ascendc

namespace AscendC {

/// Hints to the vendor's compiler, and conversions for the cube unit. They change nothing here.
struct TQueConfig {
  bool nd2nz = false;
  bool nz2nd = false;
  bool scmBlockGroup = false;
  std::uint32_t bufferLen = 0;
  std::uint32_t bufferNumber = 0;
  std::uint32_t consumerSize = 0;
  TPosition consumer[8] = {};
  bool enableStaticEvtId = false;
  bool enableLoopQueue = false;
};

class TPipe;
template <TPosition pos, std::uint32_t bufIDSize = 4>
class TBufPool;

template <TPosition src, TPosition dst, std::int32_t depth, auto mask = 0>
class TQueBind {
  using Caller = vusim::ascendc::Caller;

 public:
  template <class T>
  LocalTensor<T> AllocTensor(Caller caller = {}) {
    static_assert(depth != 0 || sizeof(T) == 0, "a queue of depth 0 has only the form AllocTensor(tensor)");
    return LocalTensor<T>(queue_.alloc(caller));
  }
  template <class T>
  void AllocTensor(LocalTensor<T>& tensor, Caller caller = {}) {
    tensor = LocalTensor<T>(queue_.alloc(caller));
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

  // The same calls on a buffer's handle.
  TBufHandle AllocBuffer(Caller caller = {}) { return vusim::ascendc::handle_of(queue_.alloc(caller)); }
  bool EnQue(TBufHandle buf, Caller caller = {}) {
    return queue_.enqueue(vusim::ascendc::buffer_at(buf), {src, dst}, caller);
  }
  TBufHandle DeQue(Caller caller = {}) {
    return vusim::ascendc::handle_of(queue_.dequeue(vusim::no_buffer, caller));
  }
  void FreeBuffer(TBufHandle buf, Caller caller = {}) { queue_.free(vusim::ascendc::buffer_at(buf), caller); }
  TBuffAddr GetBufferAddr(TBufHandle buf) const {
    return vusim::ascendc::address_of(vusim::ascendc::buffer_at(buf));
  }
  TBufState GetState(TBufHandle handle) const {
    return queue_.state_of(vusim::ascendc::buffer_at(handle).buffer);
  }
  template <class T>
  TBufState GetState(const LocalTensor<T>& tensor) const {
    return queue_.state_of(tensor.operand().buffer);
  }

  void FreeAllEvent(Caller caller = {}) { queue_.drain(caller); }

  std::int32_t GetTensorCountInQue() const { return queue_.counts().enqueued; }
  bool HasTensorInQue() const { return GetTensorCountInQue() > 0; }
  bool VacantInQue() const { return GetTensorCountInQue() < depth; }
  bool HasIdleBuffer() const { return queue_.counts().free > 0; }

  // With these two, a pool of the kernel's own gives the queue its buffers.
  void InitStartBufHandle(TBufHandle /*startBufhandle*/, std::uint8_t /*num*/, std::uint32_t /*len*/) {
    queue_ = vusim::ascendc::new_queue({src, dst}, depth, vusim::ascendc::any_pool);
  }
  void InitBufHandle(const void* /*bufPool*/, std::uint32_t /*index*/, TBufHandle /*bufhandle*/,
                     std::uint32_t curPoolAddr, std::uint32_t len, Caller caller = {}) {
    queue_.add_buffer(curPoolAddr, len, caller);
  }

 private:
  friend class TPipe;
  template <TPosition, std::uint32_t>
  friend class TBufPool;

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
    constexpr std::int64_t bits = vusim::bits_of(vusim::ascendc::element_type<T>());
    return LocalTensor<T>(
        vusim::ascendc::part_of_scratch(buffer(caller), bufOffset, (size * bits + 7) / 8, caller));
  }

  // The vendor's TBuf is a kind of queue, so kernels make these calls on it. They order nothing.
  template <class T>
  LocalTensor<T> AllocTensor(Caller caller = {}) const {
    return Get<T>(caller);
  }
  template <class T>
  bool EnQue(const LocalTensor<T>& /*tensor*/) const {
    return true;
  }
  template <class T>
  LocalTensor<T> DeQue(Caller caller = {}) const {
    return Get<T>(caller);
  }
  template <class T>
  void FreeTensor(const LocalTensor<T>& /*tensor*/) const {}

  void InitStartBufHandle(TBufHandle /*startBufhandle*/, std::uint8_t /*num*/, std::uint32_t /*len*/) {}
  void InitBufHandle(const void* /*bufPool*/, std::uint32_t /*index*/, TBufHandle /*bufhandle*/,
                     std::uint32_t curPoolAddr, std::uint32_t len, Caller caller = {}) {
    buffer_ = vusim::ascendc::new_scratch(pos, curPoolAddr, len, caller);
  }

 private:
  friend class TPipe;
  template <TPosition, std::uint32_t>
  friend class TBufPool;

  /// Before InitBuffer it is misused in the same way as a queue.
  vusim::Operand buffer(Caller caller) const {
    return buffer_.present() ? buffer_ : vusim::ascendc::QueueHandle().alloc(caller);
  }

  vusim::Operand buffer_{};
};

template <TPosition pos, std::uint32_t bufIDSize>
class TBufPool {
  using Caller = vusim::ascendc::Caller;

 public:
  static constexpr TPosition poolPos = pos;

  template <TPosition src, TPosition dst, std::int32_t depth, auto mask>
  bool InitBuffer(TQueBind<src, dst, depth, mask>& que, std::int64_t num, std::int64_t len,
                  Caller caller = {}) {
    que.queue_ = arena.add_queue({src, dst}, depth, num, len, caller);
    return true;
  }
  template <TPosition bufPos>
  bool InitBuffer(TBuf<bufPos>& buf, std::int64_t len, Caller caller = {}) {
    buf.buffer_ = arena.add_scratch(bufPos, len, caller);
    return true;
  }
  template <class Pool>
  bool InitBufPool(Pool& bufPool, std::int64_t len, Caller caller = {}) {
    bufPool.arena = arena.add_pool(len, caller);
    return true;
  }
  template <class Pool, class Shared>
  static bool InitBufPool(Pool& bufPool, std::int64_t /*len*/, const Shared& shareBuf) {
    bufPool.arena = shareBuf.arena.twin();
    return true;
  }
  void Reset(Caller caller = {}) { arena.reset(caller); }

  vusim::ascendc::Arena arena;
};

/// The members of a pool that hands out its memory in the kernel's own way.
#define EXTERN_IMPL_BUFPOOL(EXT_BUFPOOL, POSITION, BUFID_SIZE)                        \
 public:                                                                              \
  static constexpr AscendC::TPosition poolPos = POSITION;                             \
  void Init() {                                                                       \
    arena.next = arena.begin;                                                         \
    buffers_given = 0;                                                                \
  }                                                                                   \
  void Reset(vusim::ascendc::Caller caller = {}) {                                    \
    arena.reset(caller);                                                              \
    Init();                                                                           \
  }                                                                                   \
  AscendC::TBufHandle GetBufHandle(std::uint8_t offset) { return handles + offset; }  \
  void SetCurAddr(std::uint32_t curAddr) { arena.next = curAddr; }                    \
  std::uint32_t GetCurAddr() const { return static_cast<std::uint32_t>(arena.next); } \
  void SetCurBufSize(std::uint8_t curBufSize) { buffers_given = curBufSize; }         \
  std::uint8_t GetCurBufSize() const { return buffers_given; }                        \
  vusim::ascendc::Arena arena;                                                        \
  std::uint8_t buffers_given = 0;                                                     \
  std::uint8_t handles[BUFID_SIZE]{};

class TPipe {
  using Caller = vusim::ascendc::Caller;

 public:
  TPipe(Caller caller = {}) : creator_(caller) { Init(caller); }
  TPipe(const TPipe&) = delete;
  /// Kernels hand a pipe on in this way, and go on allocating from the copy.
  TPipe& operator=(const TPipe&) = default;
  ~TPipe() { Destroy(creator_); }

  void Init(Caller caller = {});
  void Reset(Caller caller = {});
  void Destroy(Caller caller = {});
  void DestroyWithoutPipeAll(Caller caller = {});

  template <TPosition src, TPosition dst, std::int32_t depth, auto mask>
  bool InitBuffer(TQueBind<src, dst, depth, mask>& que, std::int64_t num, std::int64_t len,
                  Caller caller = {}) {
    que.queue_ = memory_at(src == TPosition::GM ? dst : src).add_queue({src, dst}, depth, num, len, caller);
    return true;
  }
  template <TPosition pos>
  bool InitBuffer(TBuf<pos>& buf, std::int64_t len, Caller caller = {}) {
    buf.buffer_ = memory_at(pos).add_scratch(pos, len, caller);
    return true;
  }
  /// Each of `places` is a tuple of an address and a length.
  template <TPosition src, TPosition dst, std::int32_t depth, auto mask, class... Places>
    requires(sizeof...(Places) > 0 && (requires { std::tuple_size<Places>::value; } && ...))
  bool InitBuffer(TQueBind<src, dst, depth, mask>& que, const Places&... places) {
    que.queue_ = vusim::ascendc::new_queue({src, dst}, depth, /*pool=*/0);
    const auto add = [&](const auto& place) {
      const auto& [address, length] = place;
      que.queue_.add_buffer(address, length, creator_);
    };
    (add(places), ...);
    return true;
  }

  template <class Pool>
  bool InitBufPool(Pool& bufPool, std::int64_t len, Caller caller = {}) {
    bufPool.arena = memory_at(Pool::poolPos).add_pool(len, caller);
    return true;
  }
  template <class Pool, class Shared>
  bool InitBufPool(Pool& bufPool, std::int64_t len, const Shared& shareBuf) {
    return TBufPool<Pool::poolPos>::InitBufPool(bufPool, len, shareBuf);
  }

  std::uint8_t* GetBaseAddr(std::int8_t logicPos);
  /// `len` counts bytes, and `size` elements.
  template <TPosition pos>
  TBuffAddr GetAbsAddr(std::int32_t offset, std::int32_t len) const {
    return {static_cast<std::uint32_t>(len), static_cast<std::uint32_t>(offset), nullptr,
            static_cast<std::uint8_t>(pos)};
  }
  template <TPosition pos, class T>
  LocalTensor<T> GetAbsAddr(std::int32_t offset, std::int32_t size, Caller caller = {}) const {
    return LocalTensor<T>(pos, offset, size, caller);
  }

  // A place in GM to which tensors spill. Offsets count bytes.
  template <class T>
  void InitSpmBuffer(const GlobalTensor<T>& workspace, std::int32_t /*bufferSize*/) {
    spill_ = workspace.template ReinterpretCast<std::uint8_t>();
  }
  template <class T>
  void WriteSpmBuffer(const LocalTensor<T>& writeBuffer, const DataCopyParams& copyParams,
                      std::int32_t writeOffset = 0, Caller caller = {}) {
    spill(spill_[writeOffset].ReinterpretCast<T>().operand(), writeBuffer.operand(), copyParams, caller);
  }
  template <class T>
  void WriteSpmBuffer(const LocalTensor<T>& writeBuffer, std::int32_t writeSize, std::int32_t writeOffset = 0,
                      Caller caller = {}) {
    WriteSpmBuffer(writeBuffer, one_burst<T>(writeSize), writeOffset, caller);
  }
  template <class T>
  void ReadSpmBuffer(const LocalTensor<T>& readBuffer, const DataCopyParams& copyParams,
                     std::int32_t readOffset = 0, Caller caller = {}) {
    spill(readBuffer.operand(), spill_[readOffset].ReinterpretCast<T>().operand(), copyParams, caller);
  }
  template <class T>
  void ReadSpmBuffer(const LocalTensor<T>& readBuffer, std::int32_t readSize, std::int32_t readOffset = 0,
                     Caller caller = {}) {
    ReadSpmBuffer(readBuffer, one_burst<T>(readSize), readOffset, caller);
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

  template <class T>
  static DataCopyParams one_burst(std::int64_t count) {
    return {1, count * static_cast<std::int64_t>(sizeof(T)) / static_cast<std::int64_t>(vusim::block_bytes),
            0, 0};
  }
  static void spill(const vusim::Operand& dst, const vusim::Operand& src, const DataCopyParams& shape,
                    Caller caller);
  vusim::ascendc::Arena& memory_at(TPosition pos) {
    return vusim::in_ub(vusim::ascendc::position_of(pos)) ? ub_ : l1_;
  }
  void end(Ending ending, Caller caller);
  static TEventID alloc_event(HardEvent event, Caller caller);
  static void release_event(HardEvent event, std::int64_t id, Caller caller);

  Caller creator_;
  bool live_ = false;
  vusim::ascendc::Arena ub_;
  vusim::ascendc::Arena l1_;
  GlobalTensor<std::uint8_t> spill_;
};

/// This core's latest TPipe; null if that was destroyed.
TPipe* GetTPipePtr();

}  // namespace AscendC

using AscendC::GetTPipePtr;
