#include <cstring>

#include "runtime/acl/host_call.h"
#include "runtime/aclnn/handles.h"
#include "runtime/aclnn/phase_two.h"
#include "runtime/aclnn/status.h"
#include "runtime/include/vusim/opdev/platform.h"

namespace vusim::aclnn {

void note_error(const std::string& message) {
  const runtime::DeviceLock device;
  runtime::print_error("vusim: " + message);
  device->last_message += (device->last_message.empty() ? "" : "\n") + message;
}

void refuse_unsupported(const char* name) {
  runtime::DeviceLock()->report(
      Rule::op_unsupported, {}, fmt::format("not supported by vusim: {}", name),
      {"of the operators that an aclnn layer calls, vusim has the simplest, and those that have a kernel"});
  runtime::abandon_program();
}

std::int64_t bytes_spanned(const aclTensor& tensor) {
  if (op::IsPrivateFormat(tensor.stored_format))
    return ge::GetSizeInBytes(tensor.stored.GetShapeSize(), tensor.type);
  std::int64_t last = 0;
  for (std::size_t axis = 0; axis < tensor.view.GetDimNum(); ++axis)
    last += (tensor.view[axis] - 1) * tensor.strides.at(axis);
  return tensor.IsEmpty() ? 0 : ge::GetSizeInBytes(last + 1, tensor.type);
}

void note_use(aclOpExecutor& executor, const aclTensor& tensor) {
  Storage& storage = *tensor.storage;
  storage.bytes =
      std::max(storage.bytes, ge::GetSizeInBytes(tensor.offset, tensor.type) + bytes_spanned(tensor));
  executor.used.push_back(tensor.storage);
}

PhaseTwo::~PhaseTwo() {
  for (Storage* storage : placed_) storage->address = nullptr;
  for (void* memory : allocated_) {
    const runtime::Allocation& allocation = *device->allocations.find(memory);
    device->races.forget(allocation);
    device->allocations.free(allocation);
  }
}

std::byte* PhaseTwo::allocate(const std::string& name, std::span<const std::byte> contents,
                              std::uint64_t room) {
  // As a device lays out a workspace, in which a kernel may round a tensor up to a block.
  const std::uint64_t size = round_up(contents.size() + room, block_bytes) + block_bytes;
  void* const memory = device->allocations.allocate(runtime::Heap::device, size, 0, name, {},
                                                    device->handles.current_device().value_or(0));
  if (memory == nullptr)
    throw Failure(ACLNN_ERR_RUNTIME_ERROR, "there is no room for the {} bytes of {}", size, name);
  allocated_.push_back(memory);
  runtime::Allocation& allocation = *device->allocations.find(memory);
  std::ranges::copy(contents, static_cast<std::byte*>(memory));
  allocation.define(allocation.run_at(memory, contents.size()));
  return static_cast<std::byte*>(memory);
}

std::byte* PhaseTwo::address_of(const aclTensor& tensor, const std::string& name) {
  Storage& storage = *tensor.storage;
  if (storage.home == Storage::Home::callers || storage.stand_in)
    return static_cast<std::byte*>(tensor.GetData());
  if (storage.address == nullptr) {
    storage.address = allocate(name, storage.on_host, storage.on_host.empty() ? storage.bytes : 0);
    placed_.push_back(&storage);
  }
  return static_cast<std::byte*>(storage.address) + ge::GetSizeInBytes(tensor.offset, tensor.type);
}

}  // namespace vusim::aclnn

using namespace vusim::aclnn;

aclTensor* aclOpExecutor::AllocTensor(const op::Shape& stored, const op::Shape& original, op::DataType type,
                                      op::Format stored_format, op::Format original_format) {
  aclTensor* const made = keep<aclTensor>();
  made->storage->home = Storage::Home::executors;
  made->type = type;
  made->reshape(original);
  made->reformat(original_format);
  made->stored = stored;
  made->stored_format = stored_format;
  return made;
}

aclTensor* aclOpExecutor::AllocHostTensor(const op::Shape& shape, op::DataType type, op::Format format) {
  aclTensor* const made = AllocTensor(shape, type, format);
  made->storage->home = Storage::Home::host;
  made->storage->on_host.resize(std::max<std::int64_t>(bytes_spanned(*made), 0));
  return made;
}

aclTensor* aclOpExecutor::CreateView(const aclTensor* tensor, const op::Shape& shape, std::int64_t offset) {
  if (tensor == nullptr) return nullptr;
  aclTensor* const made = keep<aclTensor>(*tensor);
  made->reshape(shape);
  made->offset = offset;
  made->is_callers = false;
  return made;
}

aclTensor* aclOpExecutor::CreateView(const aclTensor* tensor, const op::Shape& shape, const op::Shape& stored,
                                     const op::Strides& strides, std::int64_t offset) {
  aclTensor* const made = CreateView(tensor, shape, offset);
  if (made == nullptr) return nullptr;
  made->stored = stored;
  made->strides = strides;
  return made;
}

const aclTensor* aclOpExecutor::ConvertToTensor(const Argument& numbers, op::DataType type) {
  Argument::Numbers all;
  if (const auto* scalar = std::get_if<const aclScalar*>(&numbers.value)) {
    all.push_back((*scalar)->number());
  } else if (const auto* list = std::get_if<const aclScalarList*>(&numbers.value)) {
    for (const aclScalar* item : (*list)->items) all.push_back(item->number());
  } else if (const auto* array = std::get_if<Argument::Numbers>(&numbers.value)) {
    all = *array;
  } else {
    return nullptr;
  }
  if (!op::IsBasicType(type)) return nullptr;
  aclTensor* const made = AllocHostTensor({static_cast<std::int64_t>(all.size())}, type);
  for (std::size_t index = 0; index < all.size(); ++index)
    store_number(type, all[index], &made->storage->on_host[index * op::TypeSize(type)]);
  return made;
}

void UniqueExecutor::ReleaseTo(aclOpExecutor** executor) {
  if (executor != nullptr) hand_out(*executor = release());
}

aclnnStatus CommonOpExecutorRun(void* workspace, std::uint64_t workspaceSize, aclOpExecutor* executor,
                                aclrtStream stream) {
  return status_of([&] {
    if (!is_held(&required(executor, "the executor")))
      throw Failure(ACLNN_ERR_PARAM_INVALID,
                    "the executor has run already; call aclSetAclOpExecutorRepeatable before its first run");
    const std::unique_ptr<aclOpExecutor> spent(!executor->is_repeatable && take_back(executor) ? executor
                                                                                               : nullptr);
    if (executor->workspace_bytes > (workspace != nullptr ? workspaceSize : 0))
      throw Failure(ACLNN_ERR_PARAM_INVALID, "the call needs a workspace of {} bytes, and has {}",
                    executor->workspace_bytes, workspace != nullptr ? workspaceSize : 0);
    if (vusim::runtime::HostCall("an operator's call").require_stream(stream) != ACL_SUCCESS)
      throw Failure(ACLNN_ERR_RUNTIME_ERROR, "the call's stream cannot be used");
    PhaseTwo run(workspace, stream);
    for (const aclOpExecutor::Task& task : executor->tasks) task(run);
  });
}

bool op::Validate(const aclTensor* tensor) {
  return bytes_spanned(*tensor) <=
         ge::GetSizeInBytes(tensor->stored.GetShapeSize() - tensor->offset, tensor->type);
}

const op::PlatformInfo& op::GetCurrentPlatformInfo() {
  static PlatformInfo info;
  const vusim::runtime::DeviceLock configured;
  info.infos.machine = vusim::host::ambient_machine;
  return info;
}
