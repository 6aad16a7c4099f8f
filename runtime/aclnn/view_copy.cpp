#include "runtime/aclnn/view_copy.h"

#include <cstring>

#include "acl/acl.h"
#include "runtime/acl/tasks.h"
#include "runtime/aclnn/phase_two.h"
#include "runtime/aclnn/status.h"

namespace vusim::aclnn {
namespace {

constexpr const char* copy_name = "an aclnn layer's copy";

/// Steps through the elements of a view in GM, in the order of their indices.
class Walk {
 public:
  Walk(PhaseTwo& run, const aclTensor& tensor)
      : tensor_(tensor),
        first_(run.address_of(tensor, "a tensor of the aclnn layer")),
        at_(first_),
        allocation_(run.device->allocations.find(first_)),
        index_(tensor.view.GetDimNum()) {
    const std::uint64_t size = bytes_spanned(tensor);
    if (allocation_ != nullptr && allocation_->memory != nullptr &&
        size <= allocation_->buffer.padded_size() - allocation_->offset_of(first_))
      return;
    const std::string reason = allocation_ == nullptr || allocation_->memory == nullptr
                                   ? "a tensor's data is in no allocation of the device"
                                   : fmt::format("a tensor spans {} bytes from byte {} of {}", size,
                                                 allocation_->offset_of(first_), describe(*allocation_));
    run.device->report(Rule::gm_bounds, {}, reason);
    throw Failure(ACLNN_ERR_RUNTIME_ERROR, "{}", reason);
  }

  std::byte* element() const { return at_; }
  Run bytes() const { return allocation_->run_at(at_, width_); }
  runtime::Allocation& allocation() const { return *allocation_; }
  runtime::Rows span() const { return {first_, static_cast<std::uint64_t>(bytes_spanned(tensor_))}; }

  void advance() {
    for (std::size_t axis = index_.size(); axis-- > 0;) {
      const std::int64_t step = tensor_.strides[axis] * static_cast<std::int64_t>(width_);
      if (++index_[axis] < tensor_.view[axis]) return void(at_ += step);
      at_ -= step * (std::exchange(index_[axis], 0) - 1);
    }
  }

 private:
  const aclTensor& tensor_;
  std::size_t width_ = op::TypeSize(tensor_.type);
  std::byte* first_;
  std::byte* at_;
  runtime::Allocation* allocation_;
  std::vector<std::int64_t> index_;
};

void copy(PhaseTwo& run, const aclTensor& from, const aclTensor& to) {
  Walk source(run, from);
  Walk target(run, to);
  runtime::follow_transfer(*run.device,
                           {copy_name, {}, run.device->stream_of(run.stream), target.span(), source.span()});
  if (from.type == to.type && op::IsContiguous(&from) && op::IsContiguous(&to)) {
    const std::uint64_t size = source.span().width;
    std::memmove(target.element(), source.element(), size);
    return target.allocation().take_definedness(target.allocation().run_at(target.element(), size),
                                                source.allocation(),
                                                source.allocation().run_at(source.element(), size));
  }
  for (std::int64_t left = from.Numel(); left > 0; --left, source.advance(), target.advance()) {
    from.type == to.type ? void(std::memmove(target.element(), source.element(), op::TypeSize(to.type)))
                         : store_number(to.type, load_number(from.type, source.element()), target.element());
    Definedness& written = target.allocation().memory->definedness();
    source.allocation().memory->definedness().all_defined(source.bytes()) ? written.define(target.bytes())
                                                                          : written.undefine(target.bytes());
  }
}

}  // namespace

void queue_copy(aclOpExecutor& executor, const aclTensor& from, const aclTensor& to) {
  if (from.Numel() != to.Numel())
    throw Failure(ACLNN_ERR_PARAM_INVALID, "a tensor of shape {} is copied to one of {}",
                  op::ToString(&from).GetString(), op::ToString(&to).GetString());
  const bool is_dense = op::IsContiguous(&from) && op::IsContiguous(&to);
  if (!(op::IsBasicType(from.type) && op::IsBasicType(to.type)) && !(from.type == to.type && is_dense))
    refuse_unsupported(fmt::format("a copy of elements from {} to {}", op::ToString(from.type).GetString(),
                                   op::ToString(to.type).GetString())
                           .c_str());
  if (from.IsEmpty()) return;
  note_use(executor, from);
  note_use(executor, to);
  executor.tasks.emplace_back([from, to](PhaseTwo& run) { copy(run, from, to); });
}

void queue_fill(aclOpExecutor& executor, const aclTensor& to, Number value) {
  const aclTensor* const one = executor.AllocHostTensor({1}, to.type);
  store_number(to.type, value, one->GetData());
  queue_copy(executor, *executor.CreateView(one, {to.Numel()}, {1}, {0}, 0), to);
}

}  // namespace vusim::aclnn
