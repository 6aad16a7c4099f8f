#pragma once

#include "aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {
/// Twice the transpose of a matrix, in the type of `out`.
ACLNN_API aclnnStatus aclnnDoubleTurnedGetWorkspaceSize(const aclTensor* self, aclTensor* out,
                                                        uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnDoubleTurned(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                        aclrtStream stream);
}
