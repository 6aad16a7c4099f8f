#include "model/multicore/scheduler.h"

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <utility>

#include "model/multicore/core_stack.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace vusim {
namespace {

namespace context = boost::context;

struct StackBounds {
  const void* bottom = nullptr;
  std::size_t size = 0;
};

// AddressSanitizer must be told of every change of stack.
#ifdef __SANITIZE_ADDRESS__
void leave_for(StackBounds next) { __sanitizer_start_switch_fiber(nullptr, next.bottom, next.size); }
StackBounds arrive() {
  StackBounds previous;
  __sanitizer_finish_switch_fiber(nullptr, &previous.bottom, &previous.size);
  return previous;
}
void forget(StackBounds stack) { __asan_unpoison_memory_region(stack.bottom, stack.size); }
#else
void leave_for(StackBounds) {}
StackBounds arrive() { return {}; }
void forget(StackBounds) {}
#endif

/// The Coroutine frees the stack itself, finished or not.
struct BorrowedStack {
  void deallocate(context::stack_context&) const noexcept {}
};

}  // namespace

class Scheduler::Coroutine {
 public:
  explicit Coroutine(std::function<void()> body)
      : body_(std::move(body)),
        stack_(allocator_.allocate()),
        fiber_(std::allocator_arg, context::preallocated(stack_.sp, stack_.size, stack_), BorrowedStack{},
               [this](context::fiber&& caller) {
                 caller_ = std::move(caller);
                 caller_stack_ = arrive();
                 body_();
                 leave_for(caller_stack_);
                 return std::move(caller_);
               }) {}
  Coroutine(const Coroutine&) = delete;
  Coroutine& operator=(const Coroutine&) = delete;

  // fiber_ is not destroyed. That would unwind a stuck kernel by an exception, through destructors that issue
  // instructions and functions that may not throw.
  ~Coroutine() {
    forget(bounds());
    allocator_.deallocate(stack_);
  }

  void resume() {
    leave_for(bounds());
    fiber_ = std::move(fiber_).resume();
    arrive();
  }

  void suspend() {
    do {
      if (errand_ != nullptr) (*std::exchange(errand_, nullptr))();
      leave_for(caller_stack_);
      caller_ = std::move(caller_).resume();
      caller_stack_ = arrive();
    } while (errand_ != nullptr);
  }

  /// It stays suspended.
  void lend_stack(const std::function<void()>& errand) {
    errand_ = &errand;
    resume();
  }

 private:
  StackBounds bounds() const { return {static_cast<char*>(stack_.sp) - stack_.size, stack_.size}; }

  std::function<void()> body_;
  const std::function<void()>* errand_ = nullptr;
  context::protected_fixedsize_stack allocator_{core_stack_bytes};
  context::stack_context stack_;
  context::fiber caller_;
  StackBounds caller_stack_;
  union {
    context::fiber fiber_;
  };
};

Scheduler::Scheduler() = default;
Scheduler::~Scheduler() = default;

bool Scheduler::run_wave(unsigned first, unsigned end, const std::function<void(unsigned)>& body) {
  wave_ = std::span(statuses_).subspan(first, end - first);
  coroutines_.clear();
  for (unsigned core = first; core < end; ++core) {
    statuses_[core] = {};
    coroutines_.push_back(std::make_unique<Coroutine>([&, core] {
      try {
        body(core);
      } catch (...) {
        failure_ = std::current_exception();
      }
      statuses_[core].state = State::finished;
    }));
  }
  while (resume_each_ready()) open_barriers();
  return std::ranges::all_of(wave_, [](const Status& status) {
    return status.state == State::finished || status.state == State::halted;
  });
}

void Scheduler::open_barriers() {
  for (const Status first : wave_) {
    const auto with_first = [&](const Status& status) {
      return status.state == State::at_barrier && status.party == first.party;
    };
    if (with_first(first) && std::ranges::count_if(wave_, with_first) == first.party)
      std::ranges::replace_if(wave_, with_first, Status{});
  }
}

bool Scheduler::resume_each_ready() {
  bool any = false;
  for (current_core_ = 0; current_core_ < coroutines_.size(); ++current_core_) {
    if (wave_[current_core_].state != State::ready) continue;
    any = true;
    current_ = coroutines_[current_core_].get();
    current_->resume();
    current_ = nullptr;
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }
  return any;
}

void Scheduler::wait(Status status) {
  if (!running()) return;
  wave_[current_core_] = status;
  any_awaits_store_ |= status.state == State::awaiting_store;
  current_->suspend();
}

void Scheduler::visit(unsigned core, const std::function<void()>& errand) {
  coroutines_[&statuses_[core] - wave_.data()]->lend_stack(errand);
}

void Scheduler::signalled() {
  for (Status& status : wave_) {
    if (status.state == State::awaiting_signal) status = {};
  }
}

void Scheduler::stored() {
  if (!std::exchange(any_awaits_store_, false)) return;
  for (Status& status : wave_) {
    if (status.state == State::awaiting_store) status = {};
  }
}

}  // namespace vusim
