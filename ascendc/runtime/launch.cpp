#include "ascendc/include/vusim/runtime/launch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>

#include "ascendc/debug/debugger.h"
#include "ascendc/launch.h"
#include "ascendc/recording/launch_recording.h"
#include "ascendc/runtime/device.h"
#include "formats/run_description.h"
#include "model/timing/estimate.h"
#include "model/timing/record.h"

namespace vusim::runtime {
namespace {

constexpr std::int64_t most_blocks = 65535;

/// Up to the first comma outside brackets, since ICPU_RUN_KF can only spell out all its arguments together.
std::string kernel_name(std::string_view text) {
  int depth = 0;
  const auto end = std::ranges::find_if(text, [&](char c) {
    depth += static_cast<int>(c == '<' || c == '(') - static_cast<int>(c == '>' || c == ')');
    return c == ',' && depth == 0;
  });
  return {text.begin(), end};
}

/// A barrier joins the blocks of a launch, and those of a later wave cannot reach it.
class BarrierWatch : public Observer {
 public:
  bool needs_every_step() const override { return false; }
  void retired(Core& core, const Step& step) override {
    Chip& chip = core.chip();
    if (step.instruction.op != Opcode::sync_all) return;
    if (Finding* finding = chip.findings().add(Rule::deadlock, step.instruction.site)) {
      finding->message = fmt::format("a barrier in a launch of {} blocks, of which only {} can run at once",
                                     chip.launch_blocks(), chip.config().cores);
    }
  }
};

/// A later wave starts when the one before it has ended.
void append_wave(Profile& launch, const Profile& wave, const MachineConfig& config) {
  const auto add = [](auto& sums, const auto& more) {
    std::ranges::transform(sums, more, sums.begin(), std::plus{});
  };
  launch.cycles += wave.cycles;
  launch.time_us += static_cast<double>(wave.cycles) / config.clock_mhz;
  add(launch.busy_cycles, wave.busy_cycles);
  add(launch.conflict_cycles, wave.conflict_cycles);
  for (unsigned pipe = 0; pipe < pipe_count; ++pipe) add(launch.stall_cycles[pipe], wave.stall_cycles[pipe]);
  for (const auto bytes : {&BytesMoved::gm_to_ub, &BytesMoved::ub_to_gm, &BytesMoved::hbm_read,
                           &BytesMoved::hbm_written, &BytesMoved::vector_read, &BytesMoved::vector_written})
    launch.bytes.*bytes += wave.bytes.*bytes;
}

void add_timing(const Chip& chip, const Settings& settings, CaseResult& result) {
  if (result.profile)
    return append_wave(*result.profile, estimate(chip.record(), chip.config()), chip.config());
  describe_run(chip, settings.trace.has_value(),
               settings.html ? std::optional(bars_per_case(8)) : std::nullopt, result);
}

void run_wave(Device& device, unsigned cores, const Wave& wave, const std::function<void()>& kernel,
              CaseResult& result) {
  Chip chip(device.settings.config, cores, wave);
  device.allocations.declare_to(chip);
  const std::size_t from_the_host = chip.buffers().size();
  chip.print_to([](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); });

  // Every observer of a launch is attached here.
  UndefinedStoreWatch undefined_stores(device.allocations);
  chip.observe(undefined_stores);
  BarrierWatch barriers;
  if (wave.launch_blocks > cores) chip.observe(barriers);

  std::optional<ascendc::LaunchRecording> recording;
  if (device.settings.recordings) recording.emplace(chip);
  debug::Debugger debugger(chip, device.settings.debug, print_error);

  ascendc::launch(chip, kernel);

  debugger.finish();
  if (recording)
    recording->save(*device.settings.recordings, fmt::format("launch{:04}", ++device.recordings));
  undefined_stores.detach_origins();
  result.instructions += chip.instructions();
  for (const Finding& finding : chip.findings().all()) fold_into(result.findings, finding);
  if (chip.config().timing_enabled) add_timing(chip, device.settings, result);
  // The kernel's constants lie where the host's next allocation will.
  for (const Buffer& buffer : chip.buffers().subspan(from_the_host)) {
    if (buffer.position == Position::gm) wave.gm.unmap(buffer.address);
  }
}

}  // namespace

void run_blocks(const Grid& grid, void (*body)(void*), void* closure) {
  const DeviceLock device;
  const MachineConfig& config = device->settings.config;
  ReportedCase launch{
      .name = kernel_name(grid.kernel), .place = {grid.site.file, grid.site.line}, .config = config};
  if (grid.blocks < 1 || grid.blocks > most_blocks) {
    const std::string message =
        fmt::format("{} is launched with {} blocks, not 1 to {}", launch.name, grid.blocks, most_blocks);
    device->journal.add(std::move(launch), device->settings);
    device->report(Rule::param_range, {grid.site.file, grid.site.line}, message);
    device->refuse(ACL_ERROR_RT_PARAM_INVALID, message);
    return;
  }

  device->allocations.adopt_host_writes();
  const auto blocks = static_cast<unsigned>(grid.blocks);
  try {
    for (unsigned first = 0; first < blocks; first += config.cores) {
      run_wave(
          *device, std::min<unsigned>(blocks - first, config.cores),
          {device->allocations.gm(), first, blocks}, [&] { body(closure); }, launch.result);
    }
  } catch (const debug::Stopped& stop) {
    print_error(stop.what());
    launch.result.failures.push_back({FailureKind::stopped, stop.what()});
    device->journal.add(std::move(launch), device->settings);
    std::exit(1);
  } catch (const InputError& error) {
    print_error(error.what());
    std::exit(2);
  }
  device->journal.add(std::move(launch), device->settings);
}

}  // namespace vusim::runtime
