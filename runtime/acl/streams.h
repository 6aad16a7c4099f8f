// Which of the device's tasks come before which, and when. A task runs during its call, so this is all that
// there is of a stream.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "isa/instruction.h"

namespace vusim::runtime {

using StreamId = std::size_t;

/// A launch, a copy or a fill, or the host's own use of memory.
struct Task {
  std::string name;
  SourceSite site;
  std::optional<StreamId> stream{};  ///< none for what the host does at once
  std::uint64_t number = 0;          ///< on its stream, from 1
};

/// A point in the device's work, such as an event stands for.
struct Milestone {
  /// By stream, how many tasks are complete by then. Those that the host has waited for may be left out.
  std::map<StreamId, std::uint64_t> tasks{};
  double time_us = 0;
};

class Streams {
 public:
  StreamId create(std::int32_t device, SourceSite site);
  /// Each context has one. `context` is null for the device's own.
  StreamId default_of(std::int32_t device, const void* context);
  const std::string& name_of(StreamId stream) const { return streams_[stream].name; }
  /// With the line that created it.
  std::string describe(StreamId stream) const;

  Task enqueue(StreamId stream, std::string name, SourceSite site);
  /// When a task that is enqueued now can start.
  double ready_us(StreamId stream) const;
  void occupy_until(StreamId stream, double time_us) { streams_[stream].end.time_us = time_us; }
  /// Of all that has been enqueued so far.
  Milestone end_of(StreamId stream) const;
  Milestone end_of_device(std::int32_t device) const;

  /// Holds back the stream's later tasks.
  void hold(StreamId stream, const Milestone& until);
  /// Holds back the host, and with it every later task.
  void hold_host(const Milestone& until);

  /// How many tasks of `other` are complete before a task starts, which is the latest.
  std::uint64_t complete_before(const Task& task, StreamId other) const;
  /// How many the host has waited for.
  std::uint64_t awaited(StreamId stream) const { return streams_[stream].awaited; }
  double host_us() const { return host_us_; }

 private:
  struct Stream {
    std::string name;
    std::int32_t device;
    SourceSite site{};
    Milestone end{};
    std::uint64_t enqueued = 0;
    std::uint64_t awaited = 0;
  };

  void advance(Milestone& own, const Milestone& other) const;

  std::vector<Stream> streams_;
  std::map<std::pair<std::int32_t, const void*>, StreamId> defaults_;
  std::set<StreamId> busy_;  // those that may end later than the host has got to
  double host_us_ = 0;
};

}  // namespace vusim::runtime
