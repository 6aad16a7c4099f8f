// The calls of acl/acl.h on contexts, streams and events. Work is done by the time it is enqueued, so a wait
// only notes what it orders.
#include "acl/acl.h"
#include "runtime/acl/host_call.h"

namespace vusim::runtime {
namespace {

using Kind = Handle::Kind;

class HandleCall : public HostCall {
 public:
  using HostCall::HostCall;

  aclError create(Kind kind, void** result) {
    if (const aclError error = require_device()) return error;
    void* const handle = device_->handles.create(kind);
    Handle& made = *device_->handles.find(handle, kind);
    if (kind == Kind::stream) made.stream = device_->streams.create(made.device, call_.site);
    return give(result, handle);
  }

  aclError destroy(Kind kind, void* handle, bool forcibly = false) {
    Handle* found = device_->handles.find(handle, kind);
    if (const std::optional<Flaw> flaw = device_->handles.flaw_of(handle, kind)) {
      const bool harmless =
          handle == nullptr || (found != nullptr && found->state == Handle::State::lost_to_reset);
      return harmless ? refuse_harmlessly(flaw->description, flaw->error) : require(flaw);
    }
    if (kind != Kind::event && !forcibly) {
      Streams& streams = device_->streams;
      device_->await(
          streams.end_of(kind == Kind::stream ? found->stream : streams.default_of(found->device, handle)));
    }
    found->state = Handle::State::destroyed;
    found->destroyed_at = call_.site;
    return ACL_SUCCESS;
  }

  aclError enter(aclrtContext context) {
    if (const aclError error = require(device_->handles.flaw_of(context, Kind::context))) return error;
    device_->handles.enter_context(context);
    return ACL_SUCCESS;
  }

  aclError await_stream(aclrtStream stream) {
    if (const aclError error = require_stream(stream)) return error;
    device_->await(device_->streams.end_of(device_->stream_of(stream)));
    return ACL_SUCCESS;
  }

  aclError await_event(aclrtEvent event) {
    if (const aclError error = require_event(event)) return error;
    device_->await(recorded_by(event));
    return ACL_SUCCESS;
  }

  aclError record(aclrtEvent event, aclrtStream stream) {
    if (const aclError error = require_both(event, stream)) return error;
    recorded_by(event) = device_->streams.end_of(device_->stream_of(stream));
    return ACL_SUCCESS;
  }

  aclError hold(aclrtStream stream, aclrtEvent event) {
    if (const aclError error = require_both(event, stream)) return error;
    device_->streams.hold(device_->stream_of(stream), recorded_by(event));
    return ACL_SUCCESS;
  }

  /// It keeps its time, which the host may still ask for.
  aclError reset(aclrtEvent event, aclrtStream stream) {
    if (const aclError error = require_both(event, stream)) return error;
    recorded_by(event).tasks.clear();
    return ACL_SUCCESS;
  }

  aclError measure(float* ms, aclrtEvent start, aclrtEvent end) {
    if (const aclError error = require_event(start)) return error;
    if (const aclError error = require_event(end)) return error;
    return give(ms, (recorded_by(end).time_us - recorded_by(start).time_us) / 1000);
  }

 private:
  aclError require_event(aclrtEvent event) { return require(device_->handles.flaw_of(event, Kind::event)); }

  aclError require_both(aclrtEvent event, aclrtStream stream) {
    const aclError error = require_event(event);
    return error != ACL_SUCCESS ? error : require_stream(stream);
  }

  Milestone& recorded_by(aclrtEvent event) { return device_->handles.find(event, Kind::event)->recorded; }
};

}  // namespace
}  // namespace vusim::runtime

using vusim::runtime::DeviceLock;
using vusim::runtime::give;
using vusim::runtime::HandleCall;
using vusim::runtime::Kind;

aclError aclrtCreateContext(aclrtContext* context, std::int32_t deviceId) {
  if (const aclError error = vusim::runtime::check_device(deviceId)) return error;
  return give(context, DeviceLock()->handles.create_context(deviceId));
}
aclError aclrtGetCurrentContext(aclrtContext* context) {
  const DeviceLock device;
  void* current = device->handles.current_context();
  return current != nullptr ? give(context, current)
                            : device->refuse(ACL_ERROR_RT_CONTEXT_NULL, "no device is set");
}
// The parentheses keep the macros of the same names from expanding.
aclError(aclrtDestroyContext)(aclrtContext context) {
  return HandleCall("aclrtDestroyContext").destroy(Kind::context, context);
}
aclError(aclrtSetCurrentContext)(aclrtContext context) {
  return HandleCall("aclrtSetCurrentContext").enter(context);
}

aclError(aclrtCreateStream)(aclrtStream* stream) {
  return HandleCall("aclrtCreateStream").create(Kind::stream, stream);
}
aclError(aclrtCreateStreamWithConfig)(aclrtStream* stream, std::uint32_t /*priority*/,
                                      std::uint32_t /*flag*/) {
  return HandleCall("aclrtCreateStreamWithConfig").create(Kind::stream, stream);
}
aclError(aclrtDestroyStream)(aclrtStream stream) {
  return HandleCall("aclrtDestroyStream").destroy(Kind::stream, stream);
}
aclError(aclrtDestroyStreamForce)(aclrtStream stream) {
  return HandleCall("aclrtDestroyStreamForce").destroy(Kind::stream, stream, /*forcibly=*/true);
}
aclError(aclrtSynchronizeStream)(aclrtStream stream) {
  return HandleCall("aclrtSynchronizeStream").await_stream(stream);
}
aclError(aclrtSynchronizeStreamWithTimeout)(aclrtStream stream, std::int32_t /*timeout*/) {
  return HandleCall("aclrtSynchronizeStreamWithTimeout").await_stream(stream);
}
aclError(aclrtStreamQuery)(aclrtStream stream, aclrtStreamStatus* status) {
  if (const aclError error = HandleCall("aclrtStreamQuery").await_stream(stream)) return error;
  return give(status, ACL_STREAM_STATUS_COMPLETE);
}
aclError(aclrtStreamWaitEvent)(aclrtStream stream, aclrtEvent event) {
  return HandleCall("aclrtStreamWaitEvent").hold(stream, event);
}

aclError(aclrtCreateEvent)(aclrtEvent* event) {
  return HandleCall("aclrtCreateEvent").create(Kind::event, event);
}
aclError(aclrtCreateEventWithFlag)(aclrtEvent* event, std::uint32_t /*flag*/) {
  return HandleCall("aclrtCreateEventWithFlag").create(Kind::event, event);
}
aclError(aclrtCreateEventExWithFlag)(aclrtEvent* event, std::uint32_t /*flag*/) {
  return HandleCall("aclrtCreateEventExWithFlag").create(Kind::event, event);
}
aclError(aclrtDestroyEvent)(aclrtEvent event) {
  return HandleCall("aclrtDestroyEvent").destroy(Kind::event, event);
}
aclError(aclrtRecordEvent)(aclrtEvent event, aclrtStream stream) {
  return HandleCall("aclrtRecordEvent").record(event, stream);
}
aclError(aclrtResetEvent)(aclrtEvent event, aclrtStream stream) {
  return HandleCall("aclrtResetEvent").reset(event, stream);
}
aclError(aclrtSynchronizeEvent)(aclrtEvent event) {
  return HandleCall("aclrtSynchronizeEvent").await_event(event);
}
aclError(aclrtSynchronizeEventWithTimeout)(aclrtEvent event, std::int32_t /*timeout*/) {
  return HandleCall("aclrtSynchronizeEventWithTimeout").await_event(event);
}
aclError(aclrtQueryEventStatus)(aclrtEvent event, aclrtEventRecordedStatus* status) {
  if (const aclError error = HandleCall("aclrtQueryEventStatus").await_event(event)) return error;
  return give(status, ACL_EVENT_RECORDED_STATUS_COMPLETE);
}
aclError(aclrtEventElapsedTime)(float* ms, aclrtEvent start, aclrtEvent end) {
  return HandleCall("aclrtEventElapsedTime").measure(ms, start, end);
}
