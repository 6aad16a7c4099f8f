#include "runtime/operators/launch.h"

#include <fmt/format.h>

#include <algorithm>

#include "ascendc/include/vusim/system/hooks.h"
#include "ascendc/include/vusim/system/state.h"
#include "ascendc/launch.h"
#include "isa/types/number.h"
#include "model/chip.h"
#include "runtime/include/vusim/host/platform.h"
#include "runtime/operators/auto_sync.h"
#include "runtime/operators/calling_convention.h"
#include "runtime/operators/input_watch.h"
#include "runtime/operators/kernel_library.h"
#include "runtime/operators/outputs.h"
#include "runtime/operators/reference.h"

namespace vusim::user {
namespace {

using Bytes = std::vector<std::byte>;
using Kind = ascendc::EntryParameter::Kind;

template <class T>
Bytes bytes_of_value(const T& value) {
  const auto bytes = std::as_bytes(std::span(&value, 1));
  return {bytes.begin(), bytes.end()};
}

std::uint64_t system_workspace_bytes(Arch arch) { return traits_of(arch).system_workspace_bytes; }

std::byte* start_of(Chip& chip, BufferId buffer) {
  return chip.memory_of(buffer)->at(chip.buffers()[buffer].address);
}

/// Turns an argument into the bytes of its parameter, and allocates any GM that it needs.
class Passing {
 public:
  Passing(Chip& chip, std::span<const PlacedTensor> tensors) : chip_(chip), tensors_(tensors) {}

  Bytes pass(const KernelArgument& argument, const ascendc::EntryParameter& parameter) {
    place_ = argument.place;
    parameter_ = parameter;
    return std::visit([&](const auto& value) { return encode(value); }, argument.value);
  }

  std::uint8_t* workspace() const { return workspace_; }

 private:
  [[noreturn]] void fail(const std::string& given) const {
    const std::string wanted =
        parameter_.kind == Kind::pointer   ? "a pointer"
        : parameter_.kind == Kind::record  ? fmt::format("a struct of {} bytes", parameter_.size)
        : parameter_.kind == Kind::float64 ? "a double"
                                           : fmt::format("a scalar of type {}", name_of(parameter_.type));
    throw InputError(place_, fmt::format("the entry takes {} here, not {}", wanted, given));
  }

  Bytes pointer(const void* address, const char* given) const {
    if (parameter_.kind != Kind::pointer) fail(given);
    return bytes_of_value(address);
  }

  /// Rounded up to a block, as kernels may copy it whole. Any `room` after that is undefined.
  const std::byte* put_in_gm(const char* name, Bytes bytes, std::uint64_t room = 0) {
    bytes.resize(
        round_up(std::max<std::size_t>(bytes.size(), 1), room == 0 ? block_bytes : alignof(std::uint64_t)));
    const BufferId buffer = chip_.allocate(name, ElementType::u8, bytes.size() + room);
    chip_.load(buffer, bytes);
    return start_of(chip_, buffer);
  }

  const PlacedTensor& tensor(const std::string& name) const {
    return *std::ranges::find(tensors_, name, &PlacedTensor::name);
  }

  Bytes encode(std::nullptr_t) const { return pointer(nullptr, "null"); }

  Bytes encode(const TensorArgument& argument) const {
    return pointer(start_of(chip_, tensor(argument.name).buffer) + argument.offset, "a tensor");
  }

  Bytes encode(const TensorListArgument& list) {
    std::vector<ListedTensor> listed;
    listed.reserve(list.names.size());
    for (const std::string& name : list.names)
      listed.push_back({tensor(name).shape, start_of(chip_, tensor(name).buffer)});
    return pointer(put_in_gm("tensor list", describe_list(listed)), "a list of tensors");
  }

  /// One with a type of its own is rounded to that first.
  Bytes encode(const ScalarArgument& scalar) const {
    std::string text = scalar.text == "true" ? "1" : scalar.text == "false" ? "0" : scalar.text;
    if (const auto bits = scalar.type ? parse_element(*scalar.type, text) : std::nullopt) {
      const bool is_exact = parameter_.kind == Kind::element && parameter_.type == *scalar.type;
      text = is_float(*scalar.type) && !is_exact ? fmt::format("{}", to_double(*scalar.type, *bits))
                                                 : format_element(*scalar.type, *bits);
    }
    if (const auto number = parse_double(text); number && parameter_.kind == Kind::float64)
      return bytes_of_value(*number);
    const auto bits = parameter_.kind == Kind::element ? parse_element(parameter_.type, text) : std::nullopt;
    if (!bits || (!is_float(parameter_.type) && !parse_integer(text))) fail(scalar.text);
    return bytes_of_value(*bits);
  }

  /// A struct may end in padding that the argument leaves out, or the other way round.
  Bytes encode(const BytesArgument& argument) {
    if (parameter_.kind == Kind::pointer)
      return bytes_of_value(
          put_in_gm("tiling", argument.bytes, argument.fields.empty() ? argument.room : tiling_room));
    Bytes bytes = argument.bytes;
    if (round_up(bytes.size(), 8) != round_up(parameter_.size, 8))
      fail(fmt::format("{} bytes", bytes.size()));
    bytes.resize(parameter_.size);
    return bytes;
  }

  Bytes encode(const WorkspaceArgument& argument) {
    const std::uint64_t size = system_workspace_bytes(chip_.config().arch) + argument.bytes;
    workspace_ =
        reinterpret_cast<std::uint8_t*>(start_of(chip_, chip_.allocate("workspace", ElementType::u8, size)));
    return pointer(workspace_, "a workspace");
  }

  Chip& chip_;
  std::span<const PlacedTensor> tensors_;
  FilePlace place_;
  ascendc::EntryParameter parameter_;
  std::uint8_t* workspace_ = nullptr;
};

void call(const ascendc::Entry& entry, std::span<const KernelArgument> arguments, const Case& test,
          Chip& chip, std::span<const PlacedTensor> tensors) {
  if (arguments.size() != entry.count) {
    throw InputError(
        test.user_kernel->place,
        fmt::format("the entry takes {} arguments, but would be given {}", entry.count, arguments.size()));
  }
  Passing passing(chip, tensors);
  std::vector<Bytes> values(entry.count);
  std::vector<void*> addresses(entry.count);
  for (std::size_t index = 0; index < entry.count; ++index) {
    values[index] = passing.pass(arguments[index], entry.parameters[index]);
    addresses[index] = values[index].data();
  }
  const auto kernel = [&] {
    AscendC::SetSysWorkspace(passing.workspace());
    entry.call(entry.function, addresses.data());
  };
  ascendc::launch(chip, kernel, test.relayout);
}

/// An optional output is passed if the case or its reference names it, or if the host will not do without.
HostPlan plan_call(const std::filesystem::path& host, const Case& test) {
  HostRequest request;
  if (asks_reference(test)) {
    const HostPlan bound = run_host(host, test, {.only_binds = true});
    if (!bound.left_out.empty()) request.wanted = names_from_reference(test, bound.attrs_json);
  }
  HostPlan plan = run_host(host, test, request);
  if (plan.refusal.empty() || plan.left_out.empty() || test.expect.rejected) return plan;
  std::ranges::copy(plan.left_out, std::back_inserter(request.wanted));
  return run_host(host, test, request);
}

/// An operator that defines no output can only work in place.
void watch_inputs(InputWatch& watch, const HostPlan& plan, const Case& test, const Chip& chip,
                  std::span<const PlacedTensor> declared, std::span<const PlacedTensor> outputs) {
  if (std::ranges::all_of(plan.slots, &Slot::is_input)) return;
  const auto bytes_of_tensor = [&](const PlacedTensor& tensor) {
    return Run{chip.buffers()[tensor.buffer].address, chip.buffers()[tensor.buffer].size};
  };
  for (std::size_t index = 0; index < declared.size(); ++index) {
    const auto shares_bytes = [&](const PlacedTensor& output) {
      return bytes_of_tensor(output).meets(bytes_of_tensor(declared[index]));
    };
    if (test.tensors[index].contents && !declared[index].scratch &&
        std::ranges::none_of(outputs, shares_bytes))
      watch.watch(declared[index].buffer, test.tensors[index].contents);
  }
}

}  // namespace

Launch::Launch(const Case& test) : test_(&test), plan_{.blocks = test.cores} {
  const UserKernel& kernel = *test.user_kernel;
  const Arch arch = test.config.arch;
  if (!kernel.operator_folder) {
    entry_ = std::make_shared<ascendc::Entry>(load_source_kernel(kernel, arch));
    return;
  }
  const OperatorFolder folder(kernel, arch);
  plan_ = plan_call(build_host(kernel, folder), test);
  if (!plan_.refusal.empty() || plan_.blocks == 0) return;
  if (plan_.blocks > most_blocks)
    throw InputError(kernel.place, fmt::format("tiling asks for {} blocks, and a case can run {}",
                                               plan_.blocks, most_blocks));
  if (!kernel.sets_auto_sync && test.config.auto_sync)
    auto_sync_off_ = find_auto_sync_off({plan_.type, plan_.chip}, folder.project_folders());
  entry_ = std::make_shared<ascendc::Entry>(load_operator_kernel(kernel, arch, folder, plan_));
  plan_.refusal = why_unselected(plan_, *entry_);
}

MachineConfig Launch::machine() const {
  MachineConfig config = test_->config;
  if (test_->user_kernel->operator_folder) config.cores = test_->cores;
  // The cores of a block start together.
  config.cores = std::max<std::uint64_t>(config.cores / cores_per_block(), 1) * cores_per_block();
  if (auto_sync_off_) config.auto_sync = false;
  return config;
}

std::vector<std::string> Launch::remarks() const {
  std::vector<std::string> remarks;
  if (auto_sync_off_) {
    remarks.push_back(fmt::format("auto-sync is off, as {}{} says", auto_sync_off_->file,
                                  auto_sync_off_->line != 0 ? fmt::format(":{}", auto_sync_off_->line) : ""));
  }
  if (const std::uint64_t at_once = machine().cores; cores() > at_once)
    remarks.push_back(fmt::format("the {} blocks run in waves, on {} cores", plan_.blocks, at_once));
  if (ascendc::has_unchecked_code())
    remarks.push_back(
        fmt::format("the compiler cannot load vusim's plug-in, so {}", ascendc::what_goes_unchecked));
  for (const std::string& name : plan_.left_out)
    remarks.push_back(
        fmt::format("the optional output '{}' is left out, since the case does not name it", name));
  return remarks;
}

bool Launch::is_stated_result(const std::string& name) const {
  return std::ranges::count(test_->expect.tensors, name, &ExpectedTensor::name) != 0 ||
         (asks_reference(*test_) &&
          std::ranges::count(names_from_reference(*test_, plan_.attrs_json), name) != 0);
}

std::vector<KernelArgument> Launch::operator_arguments(const PlacedTensor& shape_reports) const {
  std::vector<KernelArgument> arguments;
  const auto add = [&](auto value) { arguments.push_back({std::move(value), test_->user_kernel->place}); };
  for (const Slot& slot : plan_.slots) {
    if (slot.dynamic) {
      add(TensorListArgument{slot.tensors});
    } else if (slot.tensors.empty()) {
      add(nullptr);
    } else {
      add(TensorArgument{slot.tensors.front()});
    }
  }
  for (const Extra extra : extras_of(plan_, entry_->count)) {
    if (extra == Extra::shape_reports) add(TensorArgument{shape_reports.name});
    if (extra == Extra::workspace) add(WorkspaceArgument{kernels_workspace_bytes(plan_, test_->config.arch)});
    if (extra == Extra::tiling) add(BytesArgument{.bytes = plan_.tiling, .room = tiling_room});
  }
  return arguments;
}

unsigned Launch::cores_per_block() const {
  return entry_ ? ascendc::cores_per_block(*entry_, test_->config) : 1;
}

unsigned Launch::cores() const { return plan_.blocks * cores_per_block(); }

std::vector<PlacedTensor> Launch::run(Chip& chip, std::span<const PlacedTensor> declared) const {
  if (!test_->user_kernel->operator_folder) {
    call(*entry_, test_->user_kernel->arguments, *test_, chip, declared);
    return {};
  }
  chip.print(plan_.printed);
  std::vector<PlacedTensor> outputs = place_outputs(plan_, *test_, chip, declared);
  if (!entry_) return outputs;

  std::vector<PlacedTensor> tensors(declared.begin(), declared.end());
  tensors.insert(tensors.end(), outputs.begin(), outputs.end());
  const PlacedTensor& shape_reports = tensors.emplace_back(place_shape_reports(plan_, chip));
  InputWatch inputs(chip);
  watch_inputs(inputs, plan_, *test_, chip, declared, outputs);
  call(*entry_, operator_arguments(shape_reports), *test_, chip, tensors);
  inputs.report([&](const std::string& name) { return is_stated_result(name); });
  settle_outputs(plan_, chip, shape_reports, outputs);
  return outputs;
}

}  // namespace vusim::user
