#include "runtime/acl/device.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <utility>

#include "ascendc/ending/end_watch.h"
#include "runtime/acl/host_access.h"
#include "runtime/include/vusim/host/platform.h"
#include "runtime/include/vusim/runtime/launch.h"

namespace vusim::runtime {
namespace {

constexpr int failed = 1;
constexpr int bad_input = 2;

constinit std::recursive_mutex mutex;
// Never destroyed, since the host's own static destructors may still free memory.
constinit Device* the_device = nullptr;
constinit ascendc::EndWatch* end_watch = nullptr;
constinit bool built_strict = false;

[[noreturn]] void end_program(int status) {
  std::cout.flush();
  std::fflush(nullptr);
  exit_unannounced(status);
}

void configure(Device& device, std::string_view built_for) {
  or_end_program([&] { device.settings = read_settings(built_for); });
  device.settings.strict |= built_strict;
  const MachineConfig& config = device.settings.config;
  host::ambient_machine = {static_cast<NpuArch>(traits_of(config.arch).number),
                           static_cast<std::uint32_t>(config.cores), config.ub_size_bytes,
                           config.l2_size_bytes};
}

void write_reports() {
  or_end_program([] { the_device->journal.write(the_device->settings); });
}

int last_words(const ascendc::Ending& ending) {
  const DeviceLock device;
  if (device->cut_launch_short) {
    device->cut_launch_short(ending);
  } else if (ending.signal != 0) {
    if (auto finding = ending.finding(device->settings.config))
      device->journal.add(std::move(*finding), device->settings);
  }
  write_reports();
  return ending.in_kernel || device->journal.has_failed() ? failed : ending.status;
}

void explain_status(int status, void* /*argument*/) {
  if (status != 0) the_device->journal.explain_failure();
}

// This runs after the program's own destructors and exit handlers.
[[gnu::destructor]] void finish() {
  if (the_device == nullptr) return;
  // By way of code that vusim cc did not link, so the status is not known.
  if (in_kernel()) end_program(ascendc::announce_exit("exit"));
  delete std::exchange(end_watch, nullptr);
  write_reports();
  if (the_device->journal.has_failed()) end_program(failed);
}

}  // namespace

DeviceLock::DeviceLock() : lock_(mutex) {
  if (the_device != nullptr) return;
  the_device = new Device;
  configure(*the_device, "");
  end_watch = new ascendc::EndWatch(last_words);
  on_exit(explain_status, nullptr);
  watch_host_code();
}

Device& DeviceLock::operator*() const { return *the_device; }

bool choose_machine(const char* lines) {
  const DeviceLock device;
  if (*lines != 0) configure(*device, lines);
  return true;
}

bool choose_strictness() { return DeviceLock()->settings.strict = built_strict = true; }

void or_end_program(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    print_error(fmt::format("vusim: {}", error.what()));
    end_program(bad_input);
  }
}

bool in_kernel() { return ascendc::RunningKernel::on_this_thread(); }

void abandon_program() {
  delete std::exchange(end_watch, nullptr);
  write_reports();
  end_program(failed);
}

StreamId Device::stream_of(const void* handle) {
  if (handle != nullptr) return handles.find(handle, Handle::Kind::stream)->stream;
  return streams.default_of(handles.current_device().value_or(0), handles.created_context());
}

void Device::await(const Milestone& milestone) {
  streams.hold_host(milestone);
  races.forget_awaited();
}

aclError Device::refuse(aclError error, std::string message) {
  last_message = std::move(message);
  return last_error = error;
}

SourceSite Device::users_line(SourceSite otherwise) {
  std::vector<ascendc::SourceLine> lines;
  ascendc::trace_users_calls(lines);
  return lines.empty() ? otherwise
                       : SourceSite{files.insert(lines.front().file).first->c_str(), lines.front().line};
}

void Device::report(Rule rule, SourceSite site, std::string message, std::vector<std::string> notes,
                    Severity ceiling) {
  if (site.line == 0) site = users_line(site);
  FindingLog log(settings.config);
  Finding* finding = log.add(rule, site, ceiling);
  if (finding == nullptr) return;
  finding->message = std::move(message);
  finding->notes = std::move(notes);
  ascendc::add_callers(*finding);
  journal.add(*finding, settings);
}

}  // namespace vusim::runtime
