// What `kernel<<<blocks, control, stream>>>(arguments)` becomes under vusim cc.
#pragma once

#include <cstdint>
#include <type_traits>

namespace vusim::runtime {

struct HostSite {
  const char* file = "";
  std::uint32_t line = 0;
};

struct Blocks {
  std::int64_t count;
  void* stream = nullptr;
};

struct Grid {
  const char* kernel;
  HostSite site;
  Blocks blocks;
  bool is_awaited = false;  ///< the host waits for it
  bool is_built_without_auto_sync = false;
};

/// Calls `body(closure)` once for each core of each block, and returns when all have finished.
void run_blocks(const Grid& grid, void (*body)(void*), void* closure);

/// Sets the machine that a program runs on unless its environment names another: a preset or a file, which
/// may be empty, and then a `key=value` on each further line.
bool choose_machine(const char* lines);
/// Makes a warning fail the program, whatever its environment says.
bool choose_strictness();

/// The errors so far, and the warnings too if those fail the program.
std::uint64_t count_failing_findings();

/// Whether this thread is on the device's side.
bool in_kernel();

template <class Count, class Control = int, class Stream = int>
Blocks blocks_of(const Count& count, const Control& /*control*/ = {}, const Stream& stream = {}) {
  Blocks blocks{static_cast<std::int64_t>(count)};
  if constexpr (std::is_convertible_v<const Stream&, void*>) blocks.stream = stream;
  return blocks;
}

template <class... Parameters>
struct Signature {};
struct UnknownSignature {};

/// Finds a kernel's parameters, unless it is overloaded or leaves template arguments to be deduced.
struct SignatureProbe {
  template <class Result, class... Parameters>
  static Signature<Parameters...> of(Result (*)(Parameters...));
};

/// Evaluates the arguments once, and calls the kernel with them for each block.
template <class Call, class Known>
struct Launcher {
  Call call;
  Grid grid;

  template <class... Arguments>
  void operator()(Arguments... arguments) {
    auto body = [&] { call(arguments...); };
    run_blocks(grid, [](void* closure) { (*static_cast<decltype(body)*>(closure))(); }, &body);
  }
};

/// With the parameters known, arguments such as NULL and `{1, 2}` convert as in any call.
template <class Call, class... Parameters>
struct Launcher<Call, Signature<Parameters...>> {
  Call call;
  Grid grid;

  void operator()(Parameters... arguments) { Launcher<Call, UnknownSignature>{call, grid}(arguments...); }

  template <class... Arguments>
    requires(sizeof...(Arguments) != sizeof...(Parameters))
  void operator()(Arguments... arguments) {
    Launcher<Call, UnknownSignature>{call, grid}(arguments...);
  }
};

template <class Call, class Probe>
auto launcher(Call call, Probe probe, const Grid& grid) {
  if constexpr (requires { probe(SignatureProbe{}); }) {
    return Launcher<Call, decltype(probe(SignatureProbe{}))>{call, grid};
  } else {
    return Launcher<Call, UnknownSignature>{call, grid};
  }
}

}  // namespace vusim::runtime
