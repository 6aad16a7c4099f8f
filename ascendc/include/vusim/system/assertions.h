// A kernel's own checks, which become findings.
#pragma once

#include <cassert>
#include <utility>

#include "ascendc/include/vusim/call.h"
#include "ascendc/include/vusim/system/print.h"

namespace vusim::ascendc {

/// Halts the core. On the host it aborts, as the standard macro does.
void assertion_failed(SourceSite site, const char* condition, const char* format, PrintArguments arguments);
/// For a check that a device build erases: a warning, and the core goes on.
void erasable_assertion_failed(SourceSite site, const char* condition);

template <class... Args>
void fail_assertion(SourceSite site, const char* condition, const char* format = "", Args... args) {
  assertion_failed(site, condition, format, {PrintArgument(promoted(value_of(std::move(args))))...});
}

}  // namespace vusim::ascendc

#define ascendc_assert(condition, ...) \
  ((condition)                         \
       ? void()                        \
       : vusim::ascendc::fail_assertion({__FILE__, __LINE__}, #condition __VA_OPT__(, ) __VA_ARGS__))

#undef assert
#ifdef NDEBUG
#define assert(...) void()
#else
#define assert(...) ascendc_assert(__VA_ARGS__)
#endif

#define ASSERT(...) \
  ((__VA_ARGS__) ? void() : vusim::ascendc::erasable_assertion_failed({__FILE__, __LINE__}, #__VA_ARGS__))
#define ASCENDC_ASSERT(condition, ...) ASSERT(condition)
#define ASSERT_MSG(condition, ...) ASSERT(condition)
#define KERNEL_LOG(level, format, ...) AscendC::PRINTF(#level ": " format "\n" __VA_OPT__(, ) __VA_ARGS__)
#define ASCENDC_DEBUG_ASSERT(...) ASCENDC_ASSERT(__VA_ARGS__)

#ifdef VUSIM_ERASE_ASSERT
#include "ascendc/include/vusim/system/erased_assertions.h"
#endif
