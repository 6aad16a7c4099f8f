#include "runtime/include/vusim/runtime/launch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <set>
#include <utility>

#include "ascendc/context.h"
#include "ascendc/include/vusim/system/hooks.h"
#include "ascendc/launch.h"
#include "ascendc/raw/host_memory.h"
#include "model/check/reporter.h"
#include "model/timing/record.h"
#include "report/run_description.h"
#include "runtime/acl/tasks.h"
#include "runtime/debug/debugger.h"
#include "runtime/recording/launch_recording.h"

namespace vusim::runtime {
namespace {

constexpr std::int64_t most_blocks = 65535;
/// Timing all the instructions of an endless loop would outlast whoever waits for the program to end.
constexpr std::uint64_t most_to_time_in_haste = 200'000;

/// Up to the first comma outside brackets, since ICPU_RUN_KF can only spell out all its arguments together.
std::string kernel_name(std::string_view text) {
  int depth = 0;
  const auto end = std::ranges::find_if(text, [&](char c) {
    depth += static_cast<int>(c == '<' || c == '(') - static_cast<int>(c == '>' || c == ')');
    return c == ',' && depth == 0;
  });
  return {text.begin(), end};
}

/// Of the core that runs, but for the scratch area, whose contents no kernel may count on.
void zero_ub() {
  Core& core = ascendc::current_context().core;
  core.ub().load(0, std::vector<std::byte>(core.chip().config().scratch_begin()));
}

/// A launch, from its call to its entry in the journal.
class Launch {
 public:
  Launch(Device& device, const Grid& grid)
      : device_(device),
        site_{grid.site.file, grid.site.line},
        entry_{.name = kernel_name(grid.kernel),
               .place = {grid.site.file, grid.site.line},
               .config = device.settings.config} {
    if (grid.is_built_without_auto_sync && !device.settings.sets_auto_sync) entry_.config.auto_sync = false;
    device_.cut_launch_short = [this](const ascendc::Ending& ending) { cut_short(ending); };
  }
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch() { device_.cut_launch_short = nullptr; }

  void run(const Grid& grid, const std::function<void()>& kernel) {
    const Blocks& blocks = grid.blocks;
    if (blocks.count < 1 || blocks.count > most_blocks) {
      return refuse(Rule::param_range, ACL_ERROR_RT_PARAM_INVALID,
                    fmt::format("with {} blocks, not 1 to {}", blocks.count, most_blocks));
    }
    if (const auto flaw = device_.handles.flaw_of_stream(blocks.stream))
      return refuse(Rule::acl_misuse, flaw->error, flaw->description);

    stream_ = device_.stream_of(blocks.stream);
    Task task = device_.streams.enqueue(stream_, "the launch of " + entry_.name, site_);
    try {
      run_on(blocks.count, 1, kernel);
    } catch (const ascendc::OtherCoresNeeded& needed) {
      run_on(blocks.count, needed.per_block, kernel);
    }
    close();
    take_back_allocations();
    follow_launch(device_, std::move(task), trails_);
    if (grid.is_awaited) device_.await(device_.streams.end_of(stream_));
  }

 private:
  /// As Surroundings::allocation_at, so that a launch pays only for the allocations that it uses.
  const Buffer* lend(Allocation* allocation) {
    if (allocation == nullptr) return nullptr;
    const Buffer& buffer = allocation->buffer;
    if (lent_.insert(allocation).second && allocation->heap == Heap::shared)
      device_.shadow.follow_upload(allocation->begin(), *allocation, {buffer.address, buffer.size});
    return &buffer;
  }

  void take_back_allocations() {
    for (Allocation* allocation : lent_) {
      const Buffer& buffer = allocation->buffer;
      allocation->last_user = description_;
      const auto trails = trails_.by_region.find(allocation->memory);
      const auto writes = [](const Trail& trail) { return trail.kind.writes; };
      if (trails != trails_.by_region.end() && std::ranges::any_of(trails->second, writes))
        allocation->last_writer = allocation->last_user;
      if (allocation->heap == Heap::shared)
        device_.shadow.follow_download(*allocation, {buffer.address, buffer.size}, allocation->begin(), "");
    }
    ascendc::watch_more_of_host();
  }

  void close() {
    device_.cut_launch_short = nullptr;
    device_.journal.add(std::move(entry_), device_.settings);
  }

  void refuse(Rule rule, aclError error, std::string_view how) {
    const std::string message = fmt::format("{} is launched {}", entry_.name, how);
    close();
    device_.report(rule, site_, message);
    device_.refuse(error, message);
  }

  void run_on(unsigned blocks, unsigned cores_per_block, const std::function<void()>& kernel) {
    const Settings& settings = device_.settings;
    GlobalMemory& gm = device_.allocations.gm();
    std::optional<ascendc::LaunchRecording> recording;
    const auto save_recording = [&] {
      if (!recording) return;
      recording->save(*settings.recordings, fmt::format("launch{:04}", ++device_.recordings));
      recording->begin_next_wave();
    };
    Chip chip(entry_.config, blocks * cores_per_block,
              {.gm = gm,
               .modes = &device_.modes,
               .allocation_at =
                   [&](const void* pointer) { return lend(device_.allocations.find_for_kernel(pointer)); },
               .ubs = &device_.ubs,
               .cores_per_block = cores_per_block,
               .trails = settings.config.severity(Rule::stream_race) != Severity::off ? &trails_ : nullptr,
               .after_wave = save_recording});
    // A probe may name any allocation.
    if (!settings.debug.watches.empty() || !settings.debug.dumps.empty()) {
      for (Allocation* allocation : device_.allocations.all_in_gm()) chip.declare(*lend(allocation));
    }
    chip.print_to([](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); });

    // Every observer of a launch is attached here.
    UndefinedStoreWatch undefined_stores(device_.allocations, description_);
    chip.observe(undefined_stores);
    if (settings.recordings) recording.emplace(chip);
    debug::Debugger debugger(chip, settings.debug, print_error);

    running_ = &chip;
    run_kernel([&] {
      if (settings.zeroed_memory) zero_ub();
      ascendc::offer_cores(cores_per_block, kernel);
    });
    take_findings();

    debugger.finish();
    undefined_stores.detach_origins();
    add_timing(chip);
    // The kernel's constants lie where the host's next allocation will.
    for (const Buffer& buffer : chip.buffers()) {
      const Memory* memory = buffer.position == Position::gm ? gm.find(buffer.address) : nullptr;
      if (memory == nullptr || device_.allocations.find(memory->at(buffer.address)) != nullptr) continue;
      trails_.by_region.erase(memory);
      gm.unmap(buffer.address);
    }
  }

  /// Times the run, and gives it its place among the device's other launches.
  void add_timing(const Chip& chip) {
    const Settings& settings = device_.settings;
    if (!chip.config().timing_enabled) return;
    describe_run(chip, settings.trace.has_value(),
                 settings.html ? std::optional(bars_per_case(8)) : std::nullopt, entry_.result);
    const double length_us = entry_.result.profile.value().time_us;
    auto [start_us, cores] = device_.calendar.book(chip.record().cores_used(), chip.config().cores,
                                                   device_.streams.ready_us(stream_), length_us);
    device_.streams.occupy_until(stream_, start_us + length_us);
    entry_.placement = {device_.streams.name_of(stream_), start_us, std::move(cores)};
  }

  /// A device passes no exception to its host, which might catch it and go on.
  void run_kernel(const std::function<void()>& kernel) {
    try {
      ascendc::launch(*running_, kernel);
    } catch (const ascendc::OtherCoresNeeded&) {
      running_ = nullptr;
      throw;
    } catch (const debug::Stopped& stop) {
      print_error(stop.what());
      entry_.result.failures.push_back({FailureKind::stopped, stop.what()});
      take_findings();
      close();
      std::exit(1);
    } catch (const InputError&) {
      throw;
    } catch (...) {
      cut_short(ascendc::ending_by_exception());
      abandon_program();
    }
  }

  void take_findings() {
    Chip& chip = *std::exchange(running_, nullptr);
    entry_.result.instructions = chip.instructions();
    for (const Finding& finding : chip.findings().all()) fold_into(entry_.result.findings, finding);
  }

  void cut_short(const ascendc::Ending& ending) {
    CaseResult& result = entry_.result;
    const Chip* chip = running_;
    if (chip != nullptr) take_findings();
    if (auto finding = ending.finding(entry_.config, {site_.file, site_.line}))
      result.findings.push_back(std::move(*finding));
    result.failures.push_back({FailureKind::crash, "the launch did not finish"});
    // These first, since a kernel that ran wild may have left the heap unfit for the rest.
    for (const Finding& finding : result.findings) device_.journal.tell(finding, device_.settings);
    if (chip != nullptr && chip->instructions() <= most_to_time_in_haste) add_timing(*chip);
    close();
  }

  Device& device_;
  SourceSite site_;
  ReportedCase entry_;
  std::string description_ =
      "the launch of " + entry_.name + (site_.line != 0 ? " at " + place_of(site_) : "");
  StreamId stream_ = 0;
  GmTrails trails_;
  std::set<Allocation*> lent_;
  Chip* running_ = nullptr;  ///< until its findings are in the entry
};

}  // namespace

std::uint64_t count_failing_findings() { return DeviceLock()->journal.failing_findings(); }

void run_blocks(const Grid& grid, void (*body)(void*), void* closure) {
  const DeviceLock device;
  if (static bool is_told = false; ascendc::has_unchecked_code() && !std::exchange(is_told, true))
    print_error(fmt::format("vusim: note: some kernels were built without vusim's plug-in for g++, so {}",
                            ascendc::what_goes_unchecked));
  try {
    Launch(*device, grid).run(grid, [&] { body(closure); });
  } catch (const InputError& error) {
    print_error(error.what());
    std::exit(2);
  }
}

}  // namespace vusim::runtime
