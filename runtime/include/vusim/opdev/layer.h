// What every source of a hand-written aclnn layer starts with.
#pragma once

#include <bitset>
#include <cfloat>
#include <climits>
#include <map>
#include <numeric>
#include <set>
#include <sstream>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "acl/acl.h"
#include "runtime/include/vusim/host/log.h"
#include "runtime/include/vusim/host/secure_c.h"
#include "runtime/include/vusim/opdev/executor.h"
#include "runtime/include/vusim/opdev/platform.h"

using std::string;  // layers take it for granted

// Here the condition is what must hold. In a tiling function's macro of this name, it is what must not.
#undef OP_CHECK
#define OP_CHECK(condition, log, ...) OP_CHECK_IF(!(condition), log, __VA_ARGS__)
#define OP_CHECK_NO_RETURN(condition, log) OP_CHECK(condition, log, )
#define CHECK_COND(condition, result, ...) OP_CHECK(condition, OP_LOGE(result, __VA_ARGS__), return result)
#define CHECK_RET(condition, ...)                                                                 \
  OP_CHECK(condition, OP_LOGE(0, "%s:%d: %s does not hold", __FILE_NAME__, __LINE__, #condition), \
           return __VA_ARGS__)
#define CHECK_NOT_NULL(...) \
  CHECK_RET([](auto... each) { return (... && (each != nullptr)); }(__VA_ARGS__), ACLNN_ERR_PARAM_NULLPTR)
