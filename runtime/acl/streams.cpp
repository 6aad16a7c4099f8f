#include "runtime/acl/streams.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/check/reporter.h"

namespace vusim::runtime {

StreamId Streams::create(std::int32_t device, SourceSite site) {
  streams_.push_back({fmt::format("stream {}", streams_.size() - defaults_.size() + 1), device, site});
  return streams_.size() - 1;
}

StreamId Streams::default_of(std::int32_t device, const void* context) {
  const auto [entry, is_new] = defaults_.try_emplace({device, context}, streams_.size());
  if (is_new) {
    streams_.push_back(
        {defaults_.size() == 1 ? "the default stream" : fmt::format("default stream {}", defaults_.size()),
         device});
  }
  return entry->second;
}

std::string Streams::describe(StreamId stream) const {
  const Stream& own = streams_[stream];
  return own.site.line == 0 ? own.name : fmt::format("{} (from {})", own.name, place_of(own.site));
}

Task Streams::enqueue(StreamId stream, std::string name, SourceSite site) {
  Stream& own = streams_[stream];
  own.end.tasks[stream] = ++own.enqueued;
  busy_.insert(stream);
  return {std::move(name), site, stream, own.enqueued};
}

double Streams::ready_us(StreamId stream) const { return std::max(streams_[stream].end.time_us, host_us_); }

Milestone Streams::end_of(StreamId stream) const { return {streams_[stream].end.tasks, ready_us(stream)}; }

Milestone Streams::end_of_device(std::int32_t device) const {
  Milestone end;
  for (const StreamId stream : busy_) {
    if (streams_[stream].device == device) advance(end, streams_[stream].end);
  }
  return end;
}

void Streams::advance(Milestone& own, const Milestone& other) const {
  for (const auto& [stream, tasks] : other.tasks) {
    if (tasks > awaited(stream)) own.tasks[stream] = std::max(own.tasks[stream], tasks);
  }
  own.time_us = std::max(own.time_us, other.time_us);
}

void Streams::hold(StreamId stream, const Milestone& until) {
  advance(streams_[stream].end, until);
  busy_.insert(stream);
}

void Streams::hold_host(const Milestone& until) {
  for (const auto& [stream, tasks] : until.tasks) streams_[stream].awaited = std::max(awaited(stream), tasks);
  host_us_ = std::max(host_us_, until.time_us);
  for (auto stream = busy_.begin(); stream != busy_.end();) {
    auto& tasks = streams_[*stream].end.tasks;
    std::erase_if(tasks, [&](const auto& entry) { return entry.second <= awaited(entry.first); });
    stream = tasks.empty() ? busy_.erase(stream) : std::next(stream);
  }
}

std::uint64_t Streams::complete_before(const Task& task, StreamId other) const {
  if (!task.stream) return awaited(other);
  const auto& tasks = streams_[*task.stream].end.tasks;
  const auto known = tasks.find(other);
  return known != tasks.end() ? known->second : awaited(other);
}

}  // namespace vusim::runtime
