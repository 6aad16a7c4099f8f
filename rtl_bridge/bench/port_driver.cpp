#include "rtl_bridge/bench/port_driver.h"

#include <fmt/format.h>

#include <bit>
#include <utility>

#include "rtl_bridge/bench/clock.h"

namespace vusim::rtl {
namespace {

constexpr std::uint64_t reset_cycles = 4;
constexpr std::uint64_t cycles_run_out = 32;

bool wants_waveform(const PortDriver::Options& options) {
  return options.waveform != nullptr && options.waveform->core == options.core;
}

}  // namespace

PortDriver::PortDriver(const DesignFactory& factory, const Options& options)
    : factory_(factory),
      options_(options),
      design_(factory.instantiate(wants_waveform(options) ? Variant::traceable : factory.usual_variant())),
      scoreboard_(factory.abilities()),
      random_(options.stimulus.seed + (std::uint64_t{options.core} << 32)) {
  inputs_.rst_n = false;
  run("reset", [&] { return cycle_ == reset_cycles; });
  inputs_.rst_n = true;
}

template <class Done>
void PortDriver::run(std::string_view waiting_for, Done done) {
  if (diverged()) return;
  last_sign_of_life_ = cycle_;
  run_clock([&] {
    tick();
    if (done() || diverged()) return false;
    if (cycle_ - last_sign_of_life_ <= factory_.abilities().hang_cycles) return true;
    // An instruction that is never taken is to blame if nothing is ahead of it.
    if (offered_ && scoreboard_.in_flight() == 0) scoreboard_.issue(cycle_, inputs_.instr_id, offered_);
    scoreboard_.fail(Divergence::Kind::hang, last_sign_of_life_,
                     fmt::format("the design did nothing for {} cycles while the bench waited for {}",
                                 factory_.abilities().hang_cycles, waiting_for));
    return false;
  });
}

void PortDriver::tick() {
  if (wants_waveform(options_) && cycle_ == options_.waveform->first_cycle)
    design_->start_waveform(options_.waveform->file);
  // The standard distributions differ between libraries, and a seed must mean the same everywhere.
  inputs_.stall = options_.stimulus.back_pressure > 0 &&
                  static_cast<double>(random_() >> 11) * 0x1p-53 < options_.stimulus.back_pressure;
  if (vector_work_ != 0) ++busy_cycles_;
  try {
    design_->cycle(inputs_, outputs_);
    if (inputs_.rst_n) observe();
  } catch (const DesignAborted& abort) {
    aborted_ = true;
    scoreboard_.fail(Divergence::Kind::abort, cycle_, abort.what());
  }
  ++cycle_;
}

void PortDriver::observe() {
  PortListener* listener = options_.listener;
  if (inputs_.instr_valid && outputs_.instr_ready) {
    if (listener != nullptr) listener->issued(options_.core, cycle_, inputs_.instr_id, inputs_.instr);
    scoreboard_.issue(cycle_, inputs_.instr_id, std::exchange(offered_, nullptr));
    inputs_.instr_valid = false;
  }
  for (unsigned slots = outputs_.write_valid; slots != 0; slots &= slots - 1) {
    const unsigned slot = std::countr_zero(slots);
    const WriteEvent event{cycle_, outputs_.write_id, outputs_.write_addr[slot], outputs_.write_be[slot],
                           outputs_.write_data[slot]};
    if (listener != nullptr) listener->wrote(options_.core, event);
    scoreboard_.write(event);
    if (event.byte_enables != 0) last_sign_of_life_ = cycle_;
  }
  if (!outputs_.retire_valid) return;
  RetireEvent event{cycle_, outputs_.retire_id, outputs_.retire_error};
  if (factory_.reports_mask())
    event.mask = {std::bit_cast<LaneMask>(outputs_.retire_mask), outputs_.retire_counter};
  if (listener != nullptr) listener->retired(options_.core, event);
  scoreboard_.retire(event);
  if (std::exchange(is_vector_work_[event.id], false)) --vector_work_;
  last_sign_of_life_ = cycle_;
}

void PortDriver::issue(const std::shared_ptr<Expectation>& expectation) {
  ++inputs_.instr_id;
  if (scoreboard_.in_flight(inputs_.instr_id))
    run("a retirement", [&] { return !scoreboard_.in_flight(inputs_.instr_id); });
  offered_ = expectation;
  inputs_.instr = expectation->word;
  inputs_.instr_valid = true;
  is_vector_work_[inputs_.instr_id] = has_lanes(operation(expectation->instruction.op).family());
  if (is_vector_work_[inputs_.instr_id]) ++vector_work_;
  run("it to take an instruction", [&] { return !inputs_.instr_valid; });
}

void PortDriver::drain() {
  if (scoreboard_.in_flight() != 0) run("a retirement", [&] { return scoreboard_.in_flight() == 0; });
}

void PortDriver::access(std::span<BlockAccess> blocks) {
  if (blocks.empty()) return;
  drain();
  std::size_t requested = 0;
  std::size_t answered = 0;
  const auto request_next = [&] {
    inputs_.ub_req = requested < blocks.size();
    if (!inputs_.ub_req) return;
    const BlockAccess& next = blocks[requested];
    inputs_.ub_we = next.byte_enables != 0;
    inputs_.ub_addr = next.address;
    inputs_.ub_be = next.byte_enables;
    inputs_.ub_wdata = next.data;
  };
  const auto pass_writes = [&] {
    while (answered < requested && blocks[answered].byte_enables != 0) ++answered;
  };
  request_next();
  run("the second UB port", [&] {
    if (outputs_.ub_rvalid && answered < requested) {
      blocks[answered++].data = outputs_.ub_rdata;
      last_sign_of_life_ = cycle_;
    }
    if (inputs_.ub_req && outputs_.ub_gnt) {
      if (options_.listener != nullptr && inputs_.ub_we)
        options_.listener->loaded(options_.core, cycle_, inputs_.ub_addr, inputs_.ub_be, inputs_.ub_wdata);
      ++requested;
      last_sign_of_life_ = cycle_;
      request_next();
    }
    pass_writes();
    return answered == blocks.size();
  });
}

void PortDriver::run_out() {
  const std::uint64_t end = cycle_ + cycles_run_out;
  if (!aborted_) run_clock([&] { return tick(), cycle_ < end && !aborted_; });
}

}  // namespace vusim::rtl
