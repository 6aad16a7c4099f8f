#include "runtime/aclnn/view_copy.h"

#include <cstring>

#include "acl/acl.h"
#include "runtime/acl/tasks.h"
#include "runtime/aclnn/phase_two.h"
#include "runtime/aclnn/status.h"

namespace vusim::aclnn {
namespace {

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
  Number number() const { return load_number(tensor_.type, at_); }
  bool is_defined() const {
    return allocation_->memory->definedness().all_defined(allocation_->run_at(at_, width_));
  }
  void set(Number value) const { store_number(tensor_.type, value, at_); }
  void set_defined(bool is) const {
    Definedness& definedness = allocation_->memory->definedness();
    is ? definedness.define(allocation_->run_at(at_, width_))
       : definedness.undefine(allocation_->run_at(at_, width_));
  }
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

void follow(PhaseTwo& run, const runtime::Rows& written, const runtime::Rows& read) {
  runtime::follow_transfer(*run.device,
                           {"a built-in operator", {}, run.device->stream_of(run.stream), written, read});
}

void compute_all(PhaseTwo& run, const std::vector<aclTensor>& inputs, const std::vector<aclTensor>& outputs,
                 std::size_t length, const std::function<Rows(const Rows&)>& compute) {
  std::vector<Walk> sources;
  std::vector<Walk> targets;
  for (const aclTensor& input : inputs) follow(run, {}, sources.emplace_back(run, input).span());
  for (const aclTensor& output : outputs) follow(run, targets.emplace_back(run, output).span(), {});
  for (std::int64_t left = outputs.front().Numel(); left > 0;) {
    Rows rows(sources.size());
    bool is_defined = true;
    for (std::size_t nth = 0; nth < sources.size(); ++nth) {
      for (Walk& source = sources[nth]; rows[nth].size() < length; source.advance()) {
        rows[nth].push_back(source.number());
        is_defined = is_defined && source.is_defined();
      }
    }
    rows = compute(rows);
    for (std::size_t nth = 0; nth < targets.size(); ++nth) {
      for (const Number number : rows[nth]) {
        targets[nth].set(number);
        targets[nth].set_defined(is_defined);
        targets[nth].advance();
      }
    }
    left -= rows.front().size();
  }
}

void copy(PhaseTwo& run, const aclTensor& from, const aclTensor& to) {
  Walk source(run, from);
  Walk target(run, to);
  follow(run, target.span(), source.span());
  if (from.type == to.type && op::IsContiguous(&from) && op::IsContiguous(&to)) {
    const std::uint64_t size = source.span().width;
    std::memmove(target.element(), source.element(), size);
    return target.allocation().take_definedness(target.allocation().run_at(target.element(), size),
                                                source.allocation(),
                                                source.allocation().run_at(source.element(), size));
  }
  for (std::int64_t left = from.Numel(); left > 0; --left, source.advance(), target.advance()) {
    from.type == to.type ? void(std::memmove(target.element(), source.element(), op::TypeSize(to.type)))
                         : target.set(source.number());
    target.set_defined(source.is_defined());
  }
}

}  // namespace

void queue_copy(aclOpExecutor& executor, const aclTensor& from, const aclTensor& to) {
  if (from.Numel() != to.Numel())
    throw Failure(ACLNN_ERR_PARAM_INVALID, "a tensor of shape {} is copied to one of {}",
                  op::ToString(&from).GetString(), op::ToString(&to).GetString());
  const bool is_dense = op::IsContiguous(&from) && op::IsContiguous(&to);
  const bool converts = op::IsBasicType(from.type) && op::IsBasicType(to.type);
  if (!converts && (from.type != to.type || !is_dense))
    refuse_unsupported(fmt::format("a copy of elements from {} to {}", op::ToString(from.type).GetString(),
                                   op::ToString(to.type).GetString())
                           .c_str());
  if (from.IsEmpty()) return;
  note_use(executor, from);
  note_use(executor, to);
  executor.tasks.emplace_back([from, to](PhaseTwo& run) { copy(run, from, to); });
}

void queue_computation(aclOpExecutor& executor, const std::vector<aclTensor>& inputs,
                       const std::vector<aclTensor>& outputs, std::size_t length,
                       const std::function<Rows(const Rows&)>& compute) {
  for (const auto* side : {&inputs, &outputs}) {
    for (const aclTensor& tensor : *side) {
      if (!op::IsBasicType(tensor.type))
        throw Failure(ACLNN_ERR_PARAM_INVALID, "a built-in operator cannot compute in {}",
                      op::ToString(tensor.type).GetString());
      note_use(executor, tensor);
    }
  }
  executor.tasks.emplace_back([=](PhaseTwo& run) { compute_all(run, inputs, outputs, length, compute); });
}

void queue_fill(aclOpExecutor& executor, const aclTensor& to, Number value) {
  const aclTensor* const one = executor.AllocHostTensor({1}, to.type);
  store_number(to.type, value, one->GetData());
  queue_copy(executor, *executor.CreateView(one, {to.Numel()}, {1}, {0}, 0), to);
}

}  // namespace vusim::aclnn
