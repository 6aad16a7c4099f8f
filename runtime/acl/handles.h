// The devices that a host has set, and the contexts, streams and events that it has made on them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "acl/acl_base.h"
#include "runtime/acl/streams.h"

namespace vusim::runtime {

struct Handle {
  enum class Kind : std::uint8_t { context, stream, event };
  enum class State : std::uint8_t { live, destroyed, lost_to_reset };

  Kind kind;
  std::int32_t device;
  State state = State::live;
  SourceSite destroyed_at{};
  StreamId stream = 0;
  Milestone recorded{};  ///< of an event
};

/// Why a call cannot go ahead.
struct Flaw {
  aclError error;
  std::string description;  ///< goes after the call's name
};

class Handles {
 public:
  /// Every number names the same chip, so that a host written for card 3 of a server runs as it is.
  void set_device(std::int32_t id);
  /// Says whether that was the last of the device's users, which ends all that was made on it.
  bool reset_device(std::int32_t id, bool forcibly);
  /// This thread's, or else the one that any thread chose last.
  std::optional<std::int32_t> current_device() const;

  /// Makes it current too.
  void* create_context(std::int32_t device);
  void* current_context();
  /// The current one, or null if that came with its device.
  void* created_context();
  void enter_context(void* context);

  /// No value is given twice, so a stale one is never taken for a new one.
  void* create(Handle::Kind kind);
  /// Null unless it was made as one of this kind.
  Handle* find(const void* handle, Handle::Kind kind);

  /// A host that never sets a device is taken to mean the first.
  std::optional<Flaw> flaw_of_device() const;
  std::optional<Flaw> flaw_of(const void* handle, Handle::Kind kind);
  /// Null is the device's own stream.
  std::optional<Flaw> flaw_of_stream(const void* stream);

 private:
  struct DeviceUse {
    unsigned users = 0;
    bool is_reset = false;
    void* default_context = nullptr;
  };
  struct Choice {
    std::int32_t device;
    void* context;
  };

  void* create(Handle::Kind kind, std::int32_t device);
  void choose(Choice choice);
  std::optional<Choice> choice() const;

  std::vector<Handle> handles_;
  std::map<std::int32_t, DeviceUse> devices_;
  std::map<std::thread::id, Choice> choices_;
  std::optional<Choice> latest_choice_;
};

}  // namespace vusim::runtime
