#include "model/chip.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/check/run_checker.h"
#include "model/core/plan_table.h"
#include "model/core/scalar_grants.h"
#include "model/multicore/scheduler.h"
#include "model/multicore/signal_board.h"
#include "model/timing/recorder.h"

namespace vusim {
namespace {

std::string awaited(const Scheduler::Status& status, unsigned cores) {
  if (status.state == Scheduler::State::awaiting_signal) return "another core's signal";
  if (status.state == Scheduler::State::awaiting_store) return "a store to the GM that it polls";
  return status.party == cores ? "every core" : fmt::format("the first {} cores", status.party);
}

}  // namespace

Chip::Chip(MachineConfig config, unsigned cores) : Chip(std::move(config), cores, {own_gm_}) {}

Chip::Chip(MachineConfig config, unsigned cores, Surroundings surroundings)
    : config_(std::move(config)),
      surroundings_(std::move(surroundings)),
      core_count_(cores),
      at_once_(std::max<unsigned>(config_.cores / surroundings_.cores_per_block, 1) *
               surroundings_.cores_per_block),
      findings_(config_),
      plans_(std::make_unique<PlanTable>()),
      library_plans_(std::make_unique<PlanTable>()),
      recorder_(std::make_unique<Recorder>(cores, at_once_)),
      grants_(std::make_unique<ScalarGrants>(*this)),
      scheduler_(std::make_unique<Scheduler>()),
      signals_(std::make_unique<SignalBoard>()) {
  make_cores(0, surroundings_.ubs != nullptr ? end_of_wave(0) : cores);
  start_checking();
}

void Chip::make_cores(unsigned first, unsigned end) {
  earlier_instructions_ = instructions();
  cores_.clear();
  first_core_ = first;
  const std::uint64_t ub_bytes = Memory::storage_bytes(config_.ub_size_bytes);
  const std::uint64_t all_bytes = (end - first) * ub_bytes;
  UbStorage& ubs = surroundings_.ubs != nullptr ? *surroundings_.ubs : own_ubs_;
  if (ubs.size < all_bytes) ubs = {make_storage(all_bytes), all_bytes};
  for (unsigned index = first; index < end; ++index) {
    Core& core = cores_.emplace_back(*this, index, &ubs.bytes[(index - first) * ub_bytes]);
    if (config_.timing_enabled) core.recorder_ = &recorder_->of_core(index);
  }
}

void Chip::start_checking() {
  checker_ = std::make_unique<RunChecker>(config_, core_count_, surroundings_.trails != nullptr);
  begin_wave(0);
}

void Chip::begin_wave(unsigned first) {
  const unsigned end = end_of_wave(first);
  if (first < first_core_ || end > first_core_ + cores_.size()) make_cores(first, end);
  checker_->begin_wave(config_, first, end);
  for (unsigned index = first; index < end; ++index) core(index).rules_ = &checker_->of_core(index);
}

void Chip::finish_wave(unsigned first) {
  for (unsigned index = first; index < end_of_wave(first); ++index) {
    if (scheduler_->statuses()[index].state == Scheduler::State::finished) checker_->finish(core(index));
  }
  if (surroundings_.after_wave) surroundings_.after_wave();
}

Chip::~Chip() = default;

BufferId Chip::declare(Buffer buffer) {
  const auto id = static_cast<BufferId>(buffers_.size());
  if (buffer.position == Position::gm) {
    grants_->withdraw();
    gm().map({buffer.address, buffer.padded_size()});
    allocations_.push_back(id);
  }
  buffers_.push_back(std::move(buffer));
  return id;
}

BufferId Chip::allocate(std::string name, ElementType type, std::uint64_t size, SourceSite site) {
  return declare({std::move(name), Position::gm, type, gm().next_free_address(), size, site});
}

void Chip::load(BufferId buffer, std::span<const std::byte> bytes) {
  const unsigned copies = buffers_[buffer].position == Position::gm ? 1 : core_count();
  for (unsigned core = 0; core < copies; ++core) {
    if (Memory* memory = memory_of(buffer, core)) memory->load(buffers_[buffer].address, bytes);
  }
}

Memory* Chip::memory_of(BufferId buffer, unsigned core) {
  const Buffer& declared = buffers_[buffer];
  if (declared.position == Position::gm) return gm().find(declared.address);
  return in_ub(declared.position) && declared.address < config_.ub_size_bytes ? &this->core(core).ub()
                                                                              : nullptr;
}

Operand Chip::gm_operand(const void* pointer, ElementType type) {
  const auto& allocation_at = surroundings_.allocation_at;
  if (const Buffer* allocation = allocation_at ? allocation_at(pointer) : nullptr) {
    const auto address_of = [&](BufferId id) { return buffers_[id].address; };
    if (std::ranges::count(allocations_, allocation->address, address_of) == 0) declare(*allocation);
  }
  Operand operand{.position = Position::gm, .type = type};
  for (const BufferId id : allocations_) {
    const Buffer& buffer = buffers_[id];
    const std::uint64_t offset =
        reinterpret_cast<std::uintptr_t>(pointer) -
        reinterpret_cast<std::uintptr_t>(gm().find(buffer.address)->at(buffer.address));
    if (offset > buffer.padded_size()) continue;
    operand = whole_buffer(buffers_, id);
    operand.type = type;
    operand.address += offset;
    // A pointer just past one allocation may also be the start of the next.
    if (offset < buffer.padded_size()) break;
  }
  return operand;
}

void Chip::withdraw_grants() { grants_->withdraw(); }

void Chip::observe(Observer& observer) {
  grants_->withdraw();
  observers_.push_back(&observer);
  if (observer.needs_every_step()) observers_of_all_.push_back(&observer);
}

void Chip::run_block(Core& core, const std::function<void(Core&)>& body, std::vector<LeftoverModes>& modes) {
  const std::size_t place = core.index() % at_once_;
  if (place < modes.size() && runs_kernel_) {
    const LeftoverModes left = std::exchange(modes[place], {});
    core.registers().mask = left.mask;
    core.registers().counter_set_at = left.counter_set_at;
    core.registers().atomic = left.atomic;
    core.rules_->modes.inherit(left);
  }
  body(core);
  grants_->withdraw();
  if (modes.size() <= place) modes.resize(place + 1);
  modes[place] = checker_->leave(core);
}

void Chip::run(const std::function<void(Core&)>& body) {
  std::vector<LeftoverModes> within_run;
  std::vector<LeftoverModes>& modes = surroundings_.modes != nullptr ? *surroundings_.modes : within_run;
  const auto run_core = [&](unsigned index) { run_block(core(index), body, modes); };
  scheduler_->reset(core_count_);
  unsigned wave = 0;
  try {
    while (scheduler_->run_wave(wave, end_of_wave(wave), run_core) && end_of_wave(wave) != core_count_) {
      grants_->withdraw();
      finish_wave(wave);
      recorder_->close_wave(wave);
      begin_wave(wave += at_once_);
    }
  } catch (...) {
    grants_->withdraw();
    throw;
  }
  grants_->withdraw();
  const auto cores_that_are = [&](Scheduler::State state) {
    return std::ranges::count(scheduler_->statuses(), state, &Scheduler::Status::state);
  };
  cut_short_ = cores_that_are(Scheduler::State::finished) != core_count();
  checker_->finish(findings_);
  // A halted core has said why; that others wait for it merely follows.
  if (cut_short_ && cores_that_are(Scheduler::State::halted) == 0) report_deadlock();
  finish_wave(wave);
  if (surroundings_.trails != nullptr) checker_->move_trails_to(*surroundings_.trails);
  start_checking();
  signals_->clear();
}

void Chip::run(const Program& program) {
  std::vector<ProgramCursor> cursors;
  cursors.reserve(core_count());
  for (unsigned core = 0; core < core_count(); ++core) cursors.emplace_back(program, core);

  runs_kernel_ = false;
  run([&](Core& core) {
    std::uint64_t result = 0;
    while (const Instruction* instruction = cursors[core.index()].next(result)) {
      const std::uint64_t given = core.issue(*instruction);
      if (gives_result(instruction->op)) result = given;
    }
  });
  runs_kernel_ = true;
}

void Chip::report_deadlock() {
  using State = Scheduler::State;
  const std::vector<Scheduler::Status>& statuses = scheduler_->statuses();
  const auto stuck =
      std::ranges::find_if(statuses, [](const auto& status) { return status.state != State::finished; });
  Finding* finding = nullptr;
  // The witness finds the callers on the stack that it is asked on.
  scheduler_->visit(stuck - statuses.begin(), [&] { finding = findings_.add(Rule::deadlock, stuck->site); });
  if (finding == nullptr) return;

  finding->message = "no core can go on";
  finding->core = stuck - statuses.begin();
  const auto doing = [&](const Scheduler::Status& status) {
    if (status.state == State::finished) return std::string("finished");
    if (status.state == State::in_later_wave)
      return fmt::format("in a later wave, since only {} of the {} blocks can run at once",
                         at_once_ / surroundings_.cores_per_block,
                         core_count_ / surroundings_.cores_per_block);
    return fmt::format("pipe s waits for {} at {}:{}", awaited(status, core_count()), status.site.file,
                       status.site.line);
  };
  for (unsigned first = 0, end = 0; first < core_count(); first = end) {
    while (end < core_count() && doing(statuses[end]) == doing(statuses[first])) ++end;
    const std::string who =
        end - first == 1 ? fmt::format("core {}", first) : fmt::format("cores {} to {}", first, end - 1);
    finding->notes.push_back(fmt::format("{}: {}", who, doing(statuses[first])));
  }
}

std::optional<SourceSite> Chip::claim_sync_words(const Core& core, Run bytes) {
  grants_->withdraw();
  return checker_->claim_sync_words(core, *gm().find(bytes.address), bytes);
}

void Chip::note_plain_read(Run bytes) {
  if (surroundings_.trails == nullptr) return;
  std::vector<Trail>& trails = surroundings_.trails->by_region[gm().find(bytes.address)];
  if (trails.empty() || trails.back().history.hull() != bytes) trails.push_back(Trail::of({bytes}, {}));
}

void Chip::require_defined(BufferId buffer) {
  if (!cut_short_ && buffers_[buffer].position == Position::gm) check_output(*this, buffer);
}

const RunRecord& Chip::record() const { return recorder_->record(); }

std::uint64_t Chip::read_clock(unsigned core) {
  grants_->withdraw();
  return recorder_->of_core(core).read_clock(this->core(core));
}

std::uint64_t Chip::instructions() const {
  std::uint64_t total = earlier_instructions_;
  for (const Core& core : cores_) total += core.instructions();
  return total;
}

}  // namespace vusim
