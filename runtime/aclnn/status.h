// How a call fails: with a status, and a reason for aclGetRecentErrMsg.
#pragma once

#include <fmt/format.h>

#include <stdexcept>

#include "runtime/include/vusim/opdev/executor.h"

namespace vusim::aclnn {

struct Failure : std::runtime_error {
  template <class... Values>
  Failure(aclnnStatus code, fmt::format_string<Values...> reason, Values&&... values)
      : runtime_error(fmt::format(reason, std::forward<Values>(values)...)), status(code) {}

  aclnnStatus status;
};

template <class Work>
aclnnStatus status_of(Work work) {
  try {
    work();
    return ACLNN_SUCCESS;
  } catch (const Failure& failure) {
    note_error(failure.what());
    return failure.status;
  }
}

/// For a call that gives a pointer, or null.
template <class Work>
auto or_null(Work work) {
  decltype(work()) result = nullptr;
  status_of([&] { result = work(); });
  return result;
}

template <class T>
T& required(T* pointer, std::string_view what) {
  if (pointer == nullptr) throw Failure(ACLNN_ERR_PARAM_NULLPTR, "{} is null", what);
  return *pointer;
}

}  // namespace vusim::aclnn
