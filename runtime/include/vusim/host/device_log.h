// The toolkit's own log, on which a collection builds its macros. Errors are printed, and so become the
// reason for a refusal; the other levels are dropped.
#pragma once

#include <cstddef>
#include <cstdio>
#include <string>
#include <type_traits>

namespace vusim::host {

template <class T>
auto as_c_value(const T& value) {
  if constexpr (std::is_same_v<T, std::string>) {
    return value.c_str();
  } else {
    return value;
  }
}

template <class... Values>
std::string formatted(const std::string& format, const Values&... values) {
  // The last argument is never read. It tells the compiler that a format which is no literal is meant.
  const int length = std::snprintf(nullptr, 0, format.c_str(), as_c_value(values)..., 0);
  std::string text(length > 0 ? static_cast<std::size_t>(length) : 0, ' ');
  std::snprintf(text.data(), text.size() + 1, format.c_str(), as_c_value(values)..., 0);
  return text;
}

/// Takes each error, as a line without its end.
inline void (*error_sink)(const std::string& line) = [](const std::string& line) { std::puts(line.c_str()); };

/// A collection's macros log an error and then report it, in the same words after some heading.
inline std::string unreported_error;

template <class... Values>
void log_error(const std::string& format, const Values&... values) {
  unreported_error = formatted(format, values...);
  error_sink(unreported_error);
}

template <class... Values>
void report_error(const std::string& format, const Values&... values) {
  const std::string text = formatted(format, values...);
  if (unreported_error.empty() || !text.ends_with(unreported_error)) error_sink(text);
  unreported_error.clear();
}

}  // namespace vusim::host

// NOLINTBEGIN(performance-enum-size): they are passed as ints
enum { DLOG_DEBUG, DLOG_INFO, DLOG_WARN, DLOG_ERROR, DLOG_NULL, DLOG_EVENT = 0x10 };
enum { DLOG_TYPE_DEBUG, DLOG_TYPE_SECURITY, DLOG_TYPE_RUN };
enum { OP = 63 };  // the module that logs; its number is assumed
enum { MSG_LENGTH = 1024 };
// NOLINTEND(performance-enum-size)

// Templates, so that a host's own function by one of these names wins.
template <class = void>
int CheckLogLevel(int /*module*/, int level) {
  return level == DLOG_ERROR ? 1 : 0;
}
/// Never, since those who ask go on to report the error without a long heading.
template <class = void>
int AlogCheckDebugLevel(int /*module*/, int /*level*/) {
  return 0;
}
template <class... Values>
int AlogRecord(int /*module*/, int /*type*/, int level, const char* format, const Values&... values) {
  if (level == DLOG_ERROR) vusim::host::log_error(format, values...);
  return 0;
}

#ifndef REPORT_INNER_ERR_MSG
#define REPORT_INNER_ERR_MSG(code, ...) ::vusim::host::report_error(__VA_ARGS__)
#endif

// A collection's build defines these for its headings.
#ifndef OPS_UTILS_LOG_SUB_MOD_NAME
#define OPS_UTILS_LOG_SUB_MOD_NAME "OP_TILING"
#endif
#ifndef OPS_UTILS_LOG_PACKAGE_TYPE
#define OPS_UTILS_LOG_PACKAGE_TYPE ""
#endif
