#include "report/chrome_trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "model/timing/estimate.h"
#include "report/profile_text.h"
#include "report/record_bytes.h"

namespace vusim {
namespace {

constexpr int format_version = 1;
constexpr std::size_t piece_bytes = 1 << 16;
// Perfetto takes process and thread ids from one range, so a core's pipes get the numbers after its own.
constexpr std::uint64_t ids_per_core = 10;
constexpr std::uint64_t streams_process = 1;
constexpr std::uint64_t first_stream = 1 << 20;  // above the ids of any machine's cores
constexpr std::array<std::string_view, pipe_count> thread_names{"scalar", "vector", "mte2", "mte3"};

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// In whole nanoseconds, which is all that Perfetto keeps.
struct Interval {
  std::uint64_t begin;
  std::uint64_t end;
};

struct Lane {
  std::uint64_t process;
  std::uint64_t thread;
};

/// Where in the trace a run goes.
struct Stage {
  double start_us;
  std::string block_name;                ///< empty if its blocks need no lane
  std::vector<std::size_t> processes{};  ///< for the cores of each wave

  std::size_t process_of(unsigned core) const { return processes[core % processes.size()]; }
};

std::uint64_t process_id(std::size_t process) { return (process + 1) * ids_per_core; }
Lane lane_of(std::size_t process, Pipe pipe) {
  return {process_id(process), process_id(process) + 1 + static_cast<unsigned>(pipe)};
}
Lane block_lane(std::size_t process) { return {process_id(process), process_id(process) + 1 + pipe_count}; }

std::string caveats_in(const ReportedCase& reported) {
  std::string caveats;
  for (const Caveat& caveat : caveats_of(reported.result.profile.value()))
    caveats += fmt::format(" ({})", caveat.label);
  return caveats;
}

std::uint64_t nanoseconds(double time_us) { return std::llround(time_us * 1000); }
double microseconds(std::uint64_t time_ns) { return static_cast<double>(time_ns) / 1000; }
double to_hundredths(double cycles) { return std::round(cycles * 100) / 100; }

class TraceWriter {
 public:
  explicit TraceWriter(const TextSink& sink) : sink_(&sink) {}

  void write(const RunReport& report) {
    append(R"({{"displayTimeUnit":"ns","metadata":{{"vusim":{},"version":{}}},"traceEvents":[)",
           format_version, json_string(report.version));
    std::vector<const ReportedCase*> launches;
    for (const ReportedCase& reported : report.cases) {
      if (reported.result.trace) reported.placement ? launches.push_back(&reported) : write_case(reported);
    }
    std::ranges::sort(launches, {}, [](const ReportedCase* launch) {
      return std::pair(launch->placement->start_us, launch);
    });
    for (const ReportedCase* launch : launches) write_launch(*launch, launch->placement.value());
    append("\n]}}\n");
    (*sink_)(text_);
  }

 private:
  /// A case has cores of its own, and starts at time 0.
  void write_case(const ReportedCase& reported) {
    const RecordedRun run = unpack_run(reported.result.trace.value());
    Stage stage{.start_us = 0, .block_name = run.record.cores.size() > run.record.at_once ? "block" : ""};
    for (unsigned core = 0; core < run.record.cores_used(); ++core) {
      stage.processes.push_back(processes_.size());
      add_core(fmt::format("{}/{}{} core {}", reported.suite, reported.name, caveats_in(reported), core),
               stage);
    }
    write_run(run, stage);
  }

  /// A program's launches share the machine's cores, and one timeline.
  void write_launch(const ReportedCase& launch, const Placement& placement) {
    const RecordedRun run = unpack_run(launch.result.trace.value());
    const Profile& profile = launch.result.profile.value();
    const double end_us = placement.start_us + profile.time_us;
    write_span(stream_lane(placement.stream), {nanoseconds(placement.start_us), nanoseconds(end_us)},
               "launch", launch.name + caveats_in(launch));
    append(R"(,"args":{{"source":{},"cycles":{},"cores":{},"blocks":{}}}}})",
           json_string(fmt::format("{}:{}", launch.place.file, launch.place.line)), profile.cycles,
           placement.cores.size(), run.record.cores.size());

    // The overhead of the launch comes first.
    Stage stage{.start_us = end_us - static_cast<double>(profile.cycles) / run.config.clock_mhz,
                .block_name = launch.name + " block"};
    for (const unsigned core : placement.cores) {
      while (processes_.size() <= core) add_core(fmt::format("core {}", processes_.size()), stage);
      stage.processes.push_back(core);
    }
    write_run(run, stage);
  }

  /// A cycle can be shorter than a nanosecond. Perfetto stacks a slice of no length on its neighbour, and
  /// drops an arrow that does not point forwards, so slices are stretched and their successors give way.
  void write_run(const RecordedRun& run, const Stage& stage) {
    const auto rounded = [&](double cycles) -> std::uint64_t {
      return std::llround(stage.start_us * 1000 + cycles * 1000 / run.config.clock_mhz);
    };
    std::vector<std::string> sources(run.record.lines.size());
    std::ranges::transform(run.record.lines, sources.begin(), [](const SourceLine& place) {
      return json_string(fmt::format("{}:{}", place.file, place.line));
    });
    std::vector<Interval> blocks(run.record.cores.size(), {~0ULL, 0});
    estimate(run.record, run.config, [&](const Timeline::Slice& slice, const DrawnSet* set) {
      const std::size_t process = stage.process_of(slice.core);
      std::uint64_t& end = processes_[process][static_cast<unsigned>(slice.pipe)];
      const std::uint64_t begin = std::max(rounded(slice.begin), end);
      end = std::max({rounded(slice.end), begin + 1, set != nullptr ? set->mark + 1 : 0});
      const Lane lane = lane_of(process, slice.pipe);
      write_slice(slice, lane, {begin, end}, sources[slice.line]);
      if (set != nullptr) write_arrow(lane_of(stage.process_of(set->core), set->pipe), set->mark, lane, end);
      Interval& block = blocks[slice.core];
      block = {std::min(block.begin, rounded(slice.begin)), std::max(block.end, rounded(slice.end))};
      return end;
    });
    for (unsigned block = 0; block < blocks.size() && !stage.block_name.empty(); ++block) {
      if (blocks[block].begin >= blocks[block].end) continue;
      write_span(block_lane(stage.process_of(block)), blocks[block], "block",
                 fmt::format("{} {}", stage.block_name, block));
      append("}}");
    }
  }

  void add_core(std::string_view name, const Stage& stage) {
    const std::size_t process = processes_.size();
    processes_.emplace_back();
    write_name("process", {process_id(process), process_id(process)}, name);
    if (!stage.block_name.empty()) write_name("thread", block_lane(process), "blocks");
    for (unsigned pipe = 0; pipe < pipe_count; ++pipe)
      write_name("thread", lane_of(process, static_cast<Pipe>(pipe)), thread_names[pipe]);
  }

  Lane stream_lane(const std::string& stream) {
    if (streams_.empty()) write_name("process", {streams_process, streams_process}, "streams");
    const auto [entry, is_new] =
        streams_.try_emplace(stream, Lane{streams_process, first_stream + streams_.size()});
    if (is_new) write_name("thread", entry->second, stream);
    return entry->second;
  }

  void write_name(std::string_view kind, Lane lane, std::string_view name) {
    begin_event('M', lane);
    append(R"("name":"{}_name","args":{{"name":{}}}}})", kind, json_string(name));
    begin_event('M', lane);
    append(R"("name":"{}_sort_index","args":{{"sort_index":{}}}}})", kind, lane.thread);
  }

  /// Leaves the event open.
  void write_span(Lane lane, Interval time, std::string_view category, std::string_view name) {
    begin_event('X', lane, time.begin);
    append(R"("dur":{:.3f},"cat":"{}","name":{})", microseconds(time.end - time.begin), category,
           json_string(name));
  }

  void write_slice(const Timeline::Slice& slice, Lane lane, Interval time, std::string_view source) {
    begin_event('X', lane, time.begin);
    append(R"("dur":{:.3f},"cat":"{}","name":"{}","args":{{"source":{},"start_cycle":{},"cycles":{})",
           microseconds(time.end - time.begin), slice.stall ? "stall" : "instruction", slice.name, source,
           to_hundredths(slice.begin), to_hundredths(slice.end - slice.begin));
    if (slice.pipe == Pipe::v && !slice.stall)
      append(R"(,"conflict_cycles":{})", to_hundredths(slice.conflict_cycles));
    if (slice.bytes != 0) append(R"(,"bytes":{})", slice.bytes);
    append("}}}}");
  }

  /// Each end binds to the slice that encloses it, in its last nanosecond.
  void write_arrow(Lane set, std::uint64_t set_end, Lane wait, std::uint64_t wait_end) {
    ++arrows_;
    begin_event('s', set, set_end - 1);
    append(R"("cat":"flag","name":"flag","id":{}}})", arrows_);
    begin_event('f', wait, wait_end - 1);
    append(R"("cat":"flag","name":"flag","id":{},"bp":"e"}})", arrows_);
  }

  void begin_event(char phase, Lane lane, std::uint64_t time = 0) {
    if (text_.size() >= piece_bytes) {
      (*sink_)(text_);
      text_.clear();
    }
    text_ += std::exchange(separator_, ",\n");
    append(R"({{"ph":"{}","pid":{},"tid":{},"ts":{:.3f},)", phase, lane.process, lane.thread,
           microseconds(time));
  }

  template <class... Arguments>
  void append(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
  }

  const TextSink* sink_;
  std::string text_;
  std::string_view separator_ = "\n";
  std::vector<std::array<std::uint64_t, pipe_count>> processes_;  // of the cores: where each pipe's lane ends
  std::map<std::string, Lane> streams_;
  std::uint64_t arrows_ = 0;
};

}  // namespace

void write_chrome_trace(const RunReport& report, const TextSink& sink) { TraceWriter(sink).write(report); }

}  // namespace vusim
