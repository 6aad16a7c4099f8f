#include "model/core/scalar_grants.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "isa/types/number.h"
#include "model/check/run_checker.h"
#include "model/timing/recorder.h"

namespace vusim {
namespace {

// Asking the race rules costs more for a wider window, so a line has to earn one by walking out of the last.
constexpr std::uint64_t first_radius = 512;
constexpr std::uint64_t growth = 8;
constexpr std::uint64_t largest_radius = 1 << 18;
/// Of two lines that want one slot, or of a line that moves among the bytes of other pipes.
constexpr unsigned turns_between_tries = 32;
/// Lending so many elements, and taking them back, costs about as much as issuing one access.
constexpr std::uint64_t elements_per_access = 4096;

Role role_of(Opcode op) { return op == Opcode::set_value ? Role::dst : Role::src0; }

bool in_gm(const ScalarGrants::Grant& grant) { return grant.tensor.position == Position::gm; }

/// Reads come first.
template <class Visit>
void for_each_slot(std::uint32_t slots, Visit visit) {
  for (; slots != 0; slots &= slots - 1) visit(static_cast<unsigned>(std::countr_zero(slots)));
}

}  // namespace

GrantedWindow* ScalarGrants::window_for(const Core& core, Opcode op, const Operand& tensor, SourceSite site) {
  const std::size_t slot = slot_of(op, site, tensor);
  const Grant& grant = grants_[slot];
  if (lent_[slot].count == 0 || !grant.is_for(core, site, tensor)) return nullptr;
  const Elements& elements = in_gm(grant) ? grant.line : grant.window.elements();
  const auto distance = static_cast<std::int64_t>(elements.address - tensor.address);
  if (distance % (1 << elements.shift) != 0) return nullptr;
  lent_[slot].tensor = 0;
  lent_[slot].first = distance >> elements.shift;
  return &lent_[slot];
}

GrantedWindow* ScalarGrants::window_in_gm(Core& core, Opcode op, const Operand& element, SourceSite site) {
  const std::size_t slot = slot_of(op, site, element);
  const Grant& grant = grants_[slot];
  const Elements& elements = grant.window.elements();
  if (elements.index_at(element.address) >= elements.count || !grant.is_for(core, site, element) ||
      !chip_.observers_of_all_.empty())
    return nullptr;
  if (grant.line.index_at(element.address) >= grant.line.count && !lend_line(slot, element.address))
    return nullptr;
  // A core that reads the same bytes again may be waiting for another.
  const bool is_plain = op == Opcode::get_value ? core.polls_.read_afresh(element.address, chip_.gm_stores_)
                                                : lent_[slot].serves(grant.line.index_at(element.address));
  return is_plain ? window_for(core, op, element, site) : nullptr;
}

bool ScalarGrants::lend_line(unsigned slot, std::uint64_t address) {
  constexpr std::uint64_t line_bytes = CacheRules::line_bytes;
  take_line_back(slot);
  Grant& grant = grants_[slot];
  const Run whole{address - address % line_bytes, line_bytes};
  const Run bytes = grant.window.elements().bytes().within(whole);
  const Definedness& definedness = grant.memory->definedness();
  RunChecker& checker = *chip_.checker_;
  const bool writes = grant.op == Opcode::set_value;
  bool serves_once = true;
  if (writes) {
    const Buffer& buffer = chip_.buffers()[grant.tensor.buffer];
    if (bytes != whole || whole.end() > buffer.address + buffer.size ||
        std::ranges::any_of(chip_.observers_, &Observer::needs_every_store))
      return false;
    // A store that could be a flag is kept for those who poll. The first to bytes that held nothing is none.
    serves_once = checker.keeps_stores(*core_, grant.site);
    if (serves_once && definedness.undefined().first_missing(whole)) return false;
  } else if (!definedness.all_defined(bytes)) {
    return false;
  }
  if (!checker.enter_line(core_->index(), address, writes)) return false;

  if (CoreRecorder* const recorder = core_->recorder_) {
    recorder->touch_cached(address);
    for_each_slot(with_line_, [&](unsigned other) {
      if (!recorder->has_just_touched(grants_[other].line.address)) take_line_back(other);
    });
  }
  if (writes) core_->note_gm_store();
  grant.line = Elements::within(bytes, grant.window.elements().shift);
  lent_[slot] = {.site = grant.site,
                 .count = grant.line.count,
                 .values = grant.memory->at(grant.line.address),
                 .touched = grant.window.marks_of(grant.line),
                 .unread = unread_in_gm_.data(),
                 .instructions = &core_->instructions_,
                 .serves_once = serves_once,
                 .counts_dead_writes = true};
  with_line_ |= 1U << slot;
  return true;
}

void ScalarGrants::take_line_back(unsigned slot) {
  if ((with_line_ >> slot & 1) == 0) return;
  with_line_ &= ~(1U << slot);
  Grant& grant = grants_[slot];
  GrantedWindow& lent = lent_[slot];
  const Elements line = std::exchange(grant.line, {});
  lent.count = 0;
  if (lent.last_number == 0) return;
  grant.last_number = lent.last_number;
  if (grant.op == Opcode::get_value) return;
  for (std::uint64_t first = 0, end = 0; first < line.count; first = end + 1) {
    end = std::find(lent.touched + first, lent.touched + line.count, 0) - lent.touched;
    if (end == first) continue;
    const Run bytes{line.address + (first << line.shift), (end - first) << line.shift};
    grant.memory->definedness().define(bytes);
    chip_.checker_->follow_lent_stores(core_->index(), bytes, grant.last_number, grant.site);
  }
}

void ScalarGrants::take_lines_back() {
  for_each_slot(with_line_, [&](unsigned slot) { take_line_back(slot); });
}

ScalarGrants::Grant* ScalarGrants::use(const Core& core, const Instruction& access) {
  // One that bypasses the cache may poll, or be polled.
  if (core_ != &core || access.cache.bypass) withdraw();
  if (core_ != nullptr) record_unissued();
  last_issued_ = core.instructions() + 1;
  if (core_ == nullptr) return nullptr;

  const Operand& tensor = access.operand(role_of(access.op));
  take_lines_back();
  if (tensor.position != Position::gm) take_windows_back();
  Grant& grant = grants_[slot_of(access.op, access.site, tensor)];
  const Elements& elements = grant.window.elements();
  const std::uint64_t index = elements.index_at(tensor.address);
  if (index >= elements.count || !grant.is_for(core, access.site, tensor) || access.type != tensor.type) {
    for_each_slot(with_window_ & ~on_loan_, [&](unsigned slot) { tell_rules(grants_[slot]); });
    return nullptr;
  }
  grant.window.mark(index);
  grant.last_number = core.instructions() + 1;
  if (access.op == Opcode::set_value && in_gm(grant)) {
    // A core that polls this store is ordered after the accesses up to it, and after no later one.
    for_each_slot(with_window_, [&](unsigned slot) {
      if (in_gm(grants_[slot])) tell_rules(grants_[slot]);
    });
  }
  return &grant;
}

void ScalarGrants::renew(Core& core, const Step& step, Grant* used) {
  if (used == nullptr) apply_for_window(core, step);
  if (with_window_ == 0 || !chip_.observers_of_all_.empty()) return;
  if (on_loan_ == 0 && core.instructions() >= next_loan_) lend_windows();
}

void ScalarGrants::apply_for_window(Core& core, const Step& step) {
  const Instruction& access = step.instruction;
  if (access.cache.bypass || access.type == ElementType::s4) return;
  core_ = &core;
  const Operand& tensor = access.operand(role_of(access.op));
  const std::size_t slot = slot_of(access.op, access.site, tensor);
  // An access to GM has left them out, and its slot may be among them.
  if ((on_loan_ >> slot & 1) != 0) return;
  Grant& grant = grants_[slot];
  const bool is_back = grant.is_for(core, access.site, tensor);
  if (!is_back && grant.core != nullptr && grant.turns_to_skip == 0)
    grant.turns_to_skip = turns_between_tries;
  if (grant.turns_to_skip != 0) --grant.turns_to_skip;
  if (grant.turns_to_skip != 0) return;
  if (is_back) {
    with_window_ |= 1U << slot;
    return open_window(core, step, grant);
  }

  taken_ |= 1U << slot;
  grant.core = &core;
  grant.site = access.site;
  grant.op = access.op;
  grant.tensor = tensor;
  grant.radius = first_radius;
  grant.window.move_to({});
}

void ScalarGrants::open_window(Core& core, const Step& step, Grant& grant) {
  const Role role = role_of(grant.op);
  const Run element = step.reach(role).hull;
  // With rules turned off, neither the element nor its tensor need be within bounds.
  const Operand& tensor = grant.tensor;
  if (element.address < tensor.tensor_begin || element.end() > tensor.tensor_end) return;
  const std::uint64_t radius = grant.radius * element.size;
  const std::uint64_t begin = element.address - std::min(radius, element.address - tensor.tensor_begin);
  const Run wanted{
      begin, std::min({element.end() + radius, tensor.tensor_end, step.memory(role).range().end()}) - begin};
  const Run clear = chip_.checker_->clear_around(Reporter(core, step), role, wanted);
  grant.window.move_to(Elements::within(clear, std::countr_zero(element.size)));
  grant.memory = &step.memory(role);
  grant.first_number = step.number + 1;
  grant.radius = clear == wanted ? std::min(grant.radius * growth, largest_radius) : first_radius;
  grant.turns_to_skip = grant.window.elements().count < turns_between_tries ? turns_between_tries : 0;
}

/// What is unread is kept by element, so lines that share bytes must agree on their size.
bool ScalarGrants::may_lend(const Grant& grant) const {
  const Elements& own = grant.window.elements();
  bool agrees = own.count != 0 && !in_gm(grant);
  for_each_slot(with_window_, [&](unsigned slot) {
    const Elements& other = grants_[slot].window.elements();
    agrees =
        agrees && (other.shift == own.shift || in_gm(grants_[slot]) || !other.bytes().meets(own.bytes()));
  });
  return agrees;
}

void ScalarGrants::lend_windows() {
  Memory& ub = core_->ub();
  const DeadWriteRule& dead_writes = core_->rules_->dead_writes;
  std::uint64_t elements_lent = 0;
  for_each_slot(with_window_, [&](unsigned slot) {
    Grant& grant = grants_[slot];
    if (!may_lend(grant)) return;
    const Elements& elements = grant.window.elements();
    // A read gets the elements up to the first that is undefined.
    const std::optional<std::uint64_t> undefined = ub.definedness().first_undefined(elements.bytes());
    const bool writes = grant.op == Opcode::set_value;
    const std::uint64_t count =
        writes || !undefined ? elements.count : (*undefined - elements.address) >> elements.shift;
    if (count == 0) return;
    // Marks from before would pass for the loan's, whose effects have yet to be followed.
    tell_rules(grant);
    unread_.resize(ub.range().size);
    if (writes) dead_writes.spell_out(elements.bytes(), 1ULL << elements.shift, &unread_[elements.address]);
    const bool counts = !chip_.findings().enabled(Rule::dead_write) ||
                        (!undefined && chip_.findings().has_just_had(Rule::dead_write, grant.site));
    lent_[slot] = {.site = grant.site,
                   .count = count,
                   .values = ub.at(elements.address),
                   .touched = grant.window.marks_of(elements),
                   .unread = &unread_[elements.address],
                   .instructions = &core_->instructions_,
                   .counts_dead_writes = counts};
    on_loan_ |= 1U << slot;
    elements_lent += elements.count;
  });
  next_loan_ = core_->instructions() + elements_lent / elements_per_access;
}

void ScalarGrants::take_windows_back() {
  DeadWriteRule& dead_writes = core_->rules_->dead_writes;
  for_each_slot(std::exchange(on_loan_, 0), [&](unsigned slot) {
    Grant& grant = grants_[slot];
    GrantedWindow& lent = lent_[slot];
    lent.count = 0;
    if (lent.last_number == 0) return grant.window.clear_marks();
    grant.last_number = lent.last_number;
    grant.window.for_each_marked([&](Run bytes) {
      if (grant.op == Opcode::get_value) return dead_writes.follow_reads(bytes);
      dead_writes.follow_writes(bytes, 1ULL << grant.window.elements().shift, &unread_[bytes.address]);
      core_->ub().definedness().define(bytes);
    });
    if (lent.dead_writes != 0 && chip_.findings().enabled(Rule::dead_write))
      chip_.findings().add_repeats(Rule::dead_write, grant.site, lent.dead_writes);
  });
}

void ScalarGrants::record_unissued() {
  if (core_->instructions() <= last_issued_) return;
  if (core_->recorder_ != nullptr) core_->recorder_->add_accesses(core_->instructions() - last_issued_);
  for_each_slot(on_loan_, [&](unsigned slot) {
    if (grants_[slot].op == Opcode::set_value && lent_[slot].last_number > last_issued_)
      core_->polls_.worked();
  });
}

void ScalarGrants::tell_rules(Grant& grant) {
  grant.window.for_each_marked([&](Run bytes) {
    chip_.checker_->follow_granted(
        *core_, *grant.memory, bytes,
        {grant.last_number, grant.first_number, grant.site, grant.op, role_of(grant.op)});
  });
  grant.window.clear_marks();
  grant.first_number = core_->instructions() + 1;
}

void ScalarGrants::withdraw_all() {
  record_unissued();
  take_lines_back();
  take_windows_back();
  for_each_slot(std::exchange(with_window_, 0), [&](unsigned slot) {
    tell_rules(grants_[slot]);
    grants_[slot].window.move_to({});
  });
  for_each_slot(std::exchange(taken_, 0), [&](unsigned slot) {
    grants_[slot].core = nullptr;
    grants_[slot].turns_to_skip = 0;
  });
  core_ = nullptr;
  next_loan_ = 0;
}

}  // namespace vusim
