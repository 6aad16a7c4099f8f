#include "runtime/acl/handles.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <string_view>

#include "model/check/reporter.h"

namespace vusim::runtime {
namespace {

/// Handles count from here, far from any pointer or small number that a host might pass by mistake.
constexpr std::uintptr_t first_handle = 0xAC1ULL << 48;
constexpr std::array<std::string_view, 3> kind_names{"a context", "a stream", "an event"};

}  // namespace

void Handles::set_device(std::int32_t id) {
  DeviceUse& use = devices_[id];
  if (use.users++ == 0) use.default_context = create(Handle::Kind::context, id);
  use.is_reset = false;
  choose({id, use.default_context});
}

bool Handles::reset_device(std::int32_t id, bool forcibly) {
  DeviceUse& use = devices_[id];
  use.users = forcibly || use.users == 0 ? 0 : use.users - 1;
  if (use.users != 0) return false;
  use.is_reset = true;
  for (Handle& handle : handles_) {
    if (handle.device == id && handle.state == Handle::State::live)
      handle.state = Handle::State::lost_to_reset;
  }
  return true;
}

std::optional<std::int32_t> Handles::current_device() const {
  const std::optional<Choice> chosen = choice();
  return chosen && !devices_.at(chosen->device).is_reset ? std::optional(chosen->device) : std::nullopt;
}

void* Handles::create_context(std::int32_t device) {
  devices_[device].is_reset = false;
  choose({device, create(Handle::Kind::context, device)});
  return latest_choice_->context;
}

void* Handles::current_context() { return current_device() ? choice()->context : nullptr; }

void* Handles::created_context() {
  void* const context = current_context();
  return context != nullptr && context != devices_.at(choice()->device).default_context ? context : nullptr;
}

void Handles::enter_context(void* context) {
  choose({find(context, Handle::Kind::context)->device, context});
}

void* Handles::create(Handle::Kind kind) { return create(kind, current_device().value_or(0)); }

void* Handles::create(Handle::Kind kind, std::int32_t device) {
  handles_.push_back({kind, device});
  return std::bit_cast<void*>(first_handle + handles_.size() - 1);
}

Handle* Handles::find(const void* handle, Handle::Kind kind) {
  const std::uintptr_t index = reinterpret_cast<std::uintptr_t>(handle) - first_handle;
  return index < handles_.size() && handles_[index].kind == kind ? &handles_[index] : nullptr;
}

std::optional<Flaw> Handles::flaw_of_device() const {
  if (!choice() || current_device()) return std::nullopt;
  return Flaw{ACL_ERROR_RT_CONTEXT_NULL, fmt::format("after device {} was reset", choice()->device)};
}

std::optional<Flaw> Handles::flaw_of(const void* handle, Handle::Kind kind) {
  const std::string_view name = kind_names[static_cast<unsigned>(kind)];
  const Handle* found = find(handle, kind);
  if (found == nullptr) {
    return Flaw{ACL_ERROR_INVALID_PARAM,
                fmt::format("with {} that {}", name, handle == nullptr ? "is null" : "was never created")};
  }
  if (found->state == Handle::State::live) return std::nullopt;
  if (found->state == Handle::State::lost_to_reset)
    return Flaw{ACL_ERROR_RT_CONTEXT_NULL,
                fmt::format("with {} that was lost when its device was reset", name)};
  const SourceSite site = found->destroyed_at;
  return Flaw{
      kind == Handle::Kind::stream ? ACL_ERROR_RT_STREAM_CONTEXT : ACL_ERROR_INVALID_PARAM,
      fmt::format("with {} that was destroyed{}", name, site.line == 0 ? "" : " at " + place_of(site))};
}

std::optional<Flaw> Handles::flaw_of_stream(const void* stream) {
  return stream == nullptr ? flaw_of_device() : flaw_of(stream, Handle::Kind::stream);
}

void Handles::choose(Choice choice) { latest_choice_ = choices_[std::this_thread::get_id()] = choice; }

std::optional<Handles::Choice> Handles::choice() const {
  const auto own = choices_.find(std::this_thread::get_id());
  return own != choices_.end() ? own->second : latest_choice_;
}

}  // namespace vusim::runtime
