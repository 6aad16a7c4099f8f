#include "aclnn_double_turned.h"

#include "aclnn_kernels/cast.h"
#include "aclnn_kernels/common/op_error_check.h"
#include "aclnn_kernels/contiguous.h"
#include "aclnn_kernels/transdata.h"
#include "opdev/make_op_executor.h"

namespace l0op {

OP_TYPE_REGISTER(Mix);
// These are built in on a device. vusim lacks the first.
const aclTensor* Erf(const aclTensor* x, aclOpExecutor* executor);
const aclTensor* Sub(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor);
const aclTensor* ReduceSumOp(const aclTensor* x, const aclIntArray* axes, bool keep, aclOpExecutor* executor);
std::tuple<aclTensor*, aclTensor*> Sort(const aclTensor* x, int64_t axis, bool descends, bool stable,
                                        aclOpExecutor* executor);

/// For each column, its sum less each of its elements, from the largest on.
const aclTensor* Others(const aclTensor* x, aclOpExecutor* executor) {
  const int64_t down = 0;
  const aclTensor* sums = ReduceSumOp(x, executor->AllocIntArray(&down, 1), true, executor);
  return Sub(sums, std::get<0>(Sort(x, down, true, true, executor)), executor);
}

const aclTensor* Double(const aclTensor* x, aclOpExecutor* executor) {
  L0_DFX(Double, x);
  x = ReFormat(x, op::Format::FORMAT_ND, executor);
  const aclTensor* weight = executor->ConvertToTensor(executor->AllocScalar(2), x->GetDataType());
  const op::FVector<int64_t> none{0};
  const aclTensor* steps = executor->ConvertToTensor(none.data(), none.size(), op::DataType::DT_INT64);
  const aclTensorList* terms = executor->AllocTensorList(nullptr, 0);
  const aclTensor* y = executor->AllocTensor(x->GetDataType(), op::Format::FORMAT_ND, op::Format::FORMAT_ND);
  INFER_SHAPE(Mix, OP_INPUT(x, weight, nullptr, steps, terms), OP_OUTPUT(y), OP_ATTR(0.0F));
  const auto status = ADD_TO_LAUNCHER_LIST_AICORE(Mix, OP_INPUT(x, weight, nullptr, steps, terms),
                                                  OP_OUTPUT(y), OP_ATTR(0.0F));
  return status == ACLNN_SUCCESS ? y : nullptr;
}

}  // namespace l0op

aclnnStatus aclnnDoubleTurnedGetWorkspaceSize(const aclTensor* self, aclTensor* out, uint64_t* workspaceSize,
                                              aclOpExecutor** executor) {
  OP_CHECK_NULL(self, return ACLNN_ERR_PARAM_NULLPTR);
  OP_CHECK_WRONG_DIMENSION(self, 2, return ACLNN_ERR_PARAM_INVALID);
  auto own = CREATE_EXECUTOR();
  const int64_t order[] = {1, 0};
  const aclTensor* x =
      l0op::Transpose(l0op::Contiguous(self, own.get()), own->AllocIntArray(order, 2), own.get());
  if (self->GetDataType() == op::DataType::DT_INT16) x = l0op::Others(x, own.get());
  x = l0op::Reshape(l0op::Cast(x, op::DataType::DT_FLOAT, own.get()), {-1}, own.get());
  x = self->GetDataType() == op::DataType::DT_UINT32 ? l0op::Erf(x, own.get()) : l0op::Double(x, own.get());
  x = l0op::Cast(l0op::Reshape(x, out->GetViewShape(), own.get()), out->GetDataType(), own.get());
  CHECK_RET(l0op::ViewCopy(x, out, own.get()) != nullptr, ACLNN_ERR_INNER_NULLPTR);
  *workspaceSize = own->GetWorkspaceSize();
  own.ReleaseTo(executor);
  return ACLNN_SUCCESS;
}

aclnnStatus aclnnDoubleTurned(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                              aclrtStream stream) {
  return CommonOpExecutorRun(workspace, workspaceSize, executor, stream);
}
