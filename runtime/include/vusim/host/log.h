// A host's logging and checking macros. The first argument of each names the operator, which the case already
// does. Those that collections or operators define for themselves give way to theirs.
#pragma once

#include <sstream>
#include <string>
#include <type_traits>

#include "runtime/include/vusim/host/device_log.h"
#include "runtime/include/vusim/host/to_string.h"

namespace vusim::host {

/// The details are what was found, and then what is wanted or why.
template <class Name, class... Details>
void log_invalid(const char* what, const Name& name, const Details&... details) {
  std::ostringstream line;
  line << "invalid " << what << " of " << name;
  ((line << "; " << details), ...);
  error_sink(line.str());
}

}  // namespace vusim::host

namespace Ops::Base {

/// A context's operator, or the text itself.
template <class Who>
std::string GetOpInfo(const Who& who) {
  if constexpr (requires { who->GetNodeName(); }) {
    return who != nullptr ? who->GetNodeName() : "nil";
  } else if constexpr (std::is_convertible_v<Who, const char*>) {
    const char* text = who;
    return text != nullptr ? text : "nil";
  } else {
    return who;
  }
}

inline const char* GetSafeStr(const std::string& text) { return text.c_str(); }
inline const char* GetSafeStr(const char* text) { return text != nullptr ? text : "nil"; }

}  // namespace Ops::Base

#ifndef OP_LOGD
#define OP_LOGD(...) static_cast<void>(0)
#endif
#ifndef OP_LOGI
#define OP_LOGI(...) static_cast<void>(0)
#endif
#ifndef OP_LOGW
#define OP_LOGW(...) static_cast<void>(0)
#endif
#ifndef OP_EVENT
#define OP_EVENT(...) static_cast<void>(0)
#endif
#ifndef OP_LOGE
#define OP_LOGE(who, ...) ::vusim::host::log_error(__VA_ARGS__)
#endif
#ifndef OP_LOGE_WITHOUT_REPORT
#define OP_LOGE_WITHOUT_REPORT(who, ...) ::vusim::host::log_error(__VA_ARGS__)
#endif
#define D_OP_LOGD(...) static_cast<void>(0)
#define D_OP_LOGI(...) static_cast<void>(0)
#define D_OP_LOGW(...) static_cast<void>(0)
#define D_OP_LOGE(who, ...) ::vusim::host::log_error(__VA_ARGS__)
#define OpLogSub(module, level, who, ...) AlogRecord(module, DLOG_TYPE_DEBUG, level, __VA_ARGS__)
#ifndef VECTOR_INNER_ERR_REPORT_TILIING
#define VECTOR_INNER_ERR_REPORT_TILIING(who, ...) ::vusim::host::log_error(__VA_ARGS__)
#endif

#define OP_LOGE_FOR_INVALID_CONFIG_WITH_REASON(who, ...) ::vusim::host::log_invalid("setting", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE(who, ...) ::vusim::host::log_invalid("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(who, ...) ::vusim::host::log_invalid("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(who, ...) ::vusim::host::log_invalid("types", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(who, ...) ::vusim::host::log_invalid("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(who, ...) ::vusim::host::log_invalid("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(who, ...) ::vusim::host::log_invalid("formats", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(who, ...) ::vusim::host::log_invalid("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE(who, ...) ::vusim::host::log_invalid("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(who, ...) ::vusim::host::log_invalid("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(who, ...) ::vusim::host::log_invalid("shapes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(who, ...) ::vusim::host::log_invalid("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(who, ...) ::vusim::host::log_invalid("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(who, ...) ::vusim::host::log_invalid("ranks", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(who, ...) ::vusim::host::log_invalid("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(who, ...) ::vusim::host::log_invalid("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(who, ...) ::vusim::host::log_invalid("sizes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(who, ...) ::vusim::host::log_invalid("stride", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(who, ...) ::vusim::host::log_invalid("count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(who, ...) ::vusim::host::log_invalid("counts", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(who, ...) ::vusim::host::log_invalid("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(who, ...) ::vusim::host::log_invalid("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(who, ...) ::vusim::host::log_invalid("values", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR(who, ...) ::vusim::host::log_invalid("attribute", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(who, ...) ::vusim::host::log_invalid("size", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT(who, ...) ::vusim::host::log_invalid("input", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(who, ...) ::vusim::host::log_invalid("type", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(who, ...) ::vusim::host::log_invalid("format", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(who, ...) ::vusim::host::log_invalid("shape", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(who, ...) ::vusim::host::log_invalid("size", __VA_ARGS__)

#ifndef likely
#define likely(...) __builtin_expect(static_cast<bool>(__VA_ARGS__), 1)
#endif
#ifndef unlikely
#define unlikely(...) __builtin_expect(static_cast<bool>(__VA_ARGS__), 0)
#endif
#ifndef OP_CHECK_IF
#define OP_CHECK_IF(condition, log, ...) \
  do {                                   \
    if (condition) {                     \
      log;                               \
      __VA_ARGS__;                       \
    }                                    \
  } while (false)
#endif
#ifndef OP_CHECK_NULL_WITH_CONTEXT
#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer) \
  OP_CHECK_IF((pointer) == nullptr, ::vusim::host::log_error("%s is null", #pointer), return ge::GRAPH_FAILED)
#endif
#ifndef OP_LOGE_IF
#define OP_LOGE_IF(condition, result, who, ...) \
  OP_CHECK_IF(condition, ::vusim::host::log_error(__VA_ARGS__), return result)
#endif
#ifndef OP_TILING_CHECK
#define OP_TILING_CHECK OP_CHECK_IF
#endif

/// Marks what opbase exports.
#define OPBASE_API

// The older spellings.
#ifndef OPS_LOG_D
#define OPS_LOG_D OP_LOGD
#endif
#ifndef OPS_LOG_I
#define OPS_LOG_I OP_LOGI
#endif
#ifndef OPS_LOG_W
#define OPS_LOG_W OP_LOGW
#endif
#ifndef OPS_LOG_E
#define OPS_LOG_E OP_LOGE
#endif
#ifndef OPS_REPORT_VECTOR_INNER_ERR
#define OPS_REPORT_VECTOR_INNER_ERR OP_LOGE
#endif
#ifndef VECTOR_INFER_SHAPE_INNER_ERR_REPORT
#define VECTOR_INFER_SHAPE_INNER_ERR_REPORT OP_LOGE
#endif
#ifndef CUBE_INNER_ERR_REPORT
#define CUBE_INNER_ERR_REPORT OP_LOGE
#endif
#ifndef OP_CHECK
#define OP_CHECK OP_CHECK_IF
#endif
#ifndef OPS_CHECK
#define OPS_CHECK OP_CHECK_IF
#endif
#ifndef OPS_ERR_IF
#define OPS_ERR_IF OP_CHECK_IF
#endif
#ifndef OPS_CHECK_NULL_WITH_CONTEXT
#define OPS_CHECK_NULL_WITH_CONTEXT OP_CHECK_NULL_WITH_CONTEXT
#endif
#ifndef OPS_CHECK_NULL_WITH_CONTEXT_RET
#define OPS_CHECK_NULL_WITH_CONTEXT_RET(context, pointer, result) \
  OPS_LOG_E_IF_NULL(context, pointer, return result)
#endif
#ifndef OPS_LOG_E_IF_NULL
#define OPS_LOG_E_IF_NULL(context, pointer, ...) \
  OP_CHECK_IF((pointer) == nullptr, ::vusim::host::log_error("%s is null", #pointer), __VA_ARGS__)
#endif
