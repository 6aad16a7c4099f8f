#include "runtime/cc/instrumentation.h"

#include <fmt/format.h>

#include <algorithm>

#include "ascendc/include/vusim/system/hooks.h"

namespace vusim::cc {
namespace {

/// A call before each store, and nothing else of that sanitizer's.
Words calls_before_stores(bool is_clang) {
  Words flags{"-fsanitize=kernel-address"};
  for (const char* setting : {"asan-instrumentation-with-call-threshold=0", "asan-instrument-reads=0",
                              "asan-stack=0", "asan-globals=0"})
    flags = flags + (is_clang ? Words{"-mllvm", std::string("-") + setting} : Words{"--param", setting});
  return flags;
}

}  // namespace

Instrumentation::Instrumentation(const HostCompiler& compiler, const Installation& installation,
                                 const Words& code)
    : installation_(installation), compiling_{"-fplugin=" + installation.plugin.string()} {
  is_whole_ = !compiler.is_clang() &&
              compiler.run(compiling_ + Words{"-fsyntax-only", "-x", "c++", "/dev/null"}).succeeded;
  if (is_whole_) return;
  const auto excludes_it = [](const std::string& flag) {
    return flag.starts_with("-fsanitize=") && flag != "-fsanitize=undefined";
  };
  compiling_ = std::ranges::any_of(code, excludes_it) ? Words{} : calls_before_stores(compiler.is_clang());
}

std::string Instrumentation::shortfall() {
  return fmt::format("vusim: note: this compiler cannot load vusim's plug-in for g++, so {}\n",
                     ascendc::what_goes_unchecked);
}

Words Instrumentation::for_text(std::string_view text) const {
  return is_whole_ && text.find("__ubuf__") != std::string_view::npos
             ? Words{"-fplugin-arg-instrument-knows_ub"}
             : Words{};
}

Words Instrumentation::announcing() const {
  return {fmt::format("-DVUSIM_HAS_HOOKS={}", is_whole_), "-include",
          installation_.root / "runtime/include/vusim/runtime/announce.h"};
}

Words Instrumentation::linking() const {
  return is_whole_ ? Words{} : Words{"-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset"};
}

}  // namespace vusim::cc
