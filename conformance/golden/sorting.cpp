// Records: a score and an index on 2201, and the eight elements of a region proposal on 2002.
#include <cmath>
#include <deque>
#include <utility>
#include <vector>

#include "conformance/golden/families.h"

namespace vusim::golden {
namespace {

struct Record {
  Element score;
  std::vector<Element> words;  ///< of 32 bits
};

bool has_proposals(const Step& step) { return traits_of(step.registers.arch).sorts_proposals; }
std::uint64_t words_per_record(const Step& step) { return has_proposals(step) ? step.bits / 4 : 2; }

Record read_record(const Step& step, std::uint64_t index) {
  const std::uint64_t start = step.instruction.src0.address + 4 * words_per_record(step) * index;
  Record record{step.read(packed(start, step.bits, has_proposals(step) ? 4 : 0)),
                std::vector<Element>(words_per_record(step))};
  for (std::uint64_t word = 0; word < record.words.size(); ++word)
    record.words[word] = step.read(packed(start, 32, word));
  return record;
}

Record make_record(const Step& step, std::uint64_t index) {
  const Element score = step.read(packed(step.instruction.src0.address, step.bits, index));
  return {score, {score, step.read(packed(step.instruction.aux.address, 32, index))}};
}

bool goes_before(const Step& step, const Record& challenger, const Record& holder) {
  const double a = float_value(step.instruction.type, challenger.score.value);
  const double b = float_value(step.instruction.type, holder.score.value);
  const auto end_of = [&](double value, const Record& record) {
    const bool is_negative = record.score.value >> (bits_of(step.instruction.type) - 1) != 0;
    return !std::isnan(value) ? 0 : is_negative ? -1 : 1;
  };
  return a > b || end_of(a, challenger) > end_of(b, holder);
}

using Queues = std::vector<std::deque<Record>>;

struct Merged {
  std::vector<std::uint64_t> taken;
  bool in_doubt = false;  ///< an undefined score has been at the front of a list
};

/// Moves the best front record, the earliest among equals, to dst until none is left.
Merged merge(Step& step, Queues lists, std::uint64_t first_record, bool suspends) {
  Merged merged{std::vector<std::uint64_t>(lists.size())};
  for (std::uint64_t word = first_record * words_per_record(step);;) {
    std::deque<Record>* best = nullptr;
    for (std::deque<Record>& list : lists) {
      if (list.empty()) continue;
      merged.in_doubt = merged.in_doubt || list.front().score.undefined != 0;
      if (best == nullptr || goes_before(step, list.front(), best->front())) best = &list;
    }
    if (best == nullptr) break;
    for (const Element element : best->front().words)
      step.write_bits(packed(step.instruction.dst.address, 32, word++),
                      merged.in_doubt ? Element{element.value} : element);
    best->pop_front();
    ++merged.taken[best - lists.data()];
    if (suspends && best->empty()) break;
  }
  step.end_repeat();
  return merged;
}

}  // namespace

/// A sort is a merge of lists of one record each.
void run_sort(Step& step) {
  const std::uint64_t size = has_proposals(step) ? 16 : 32;
  for (std::uint64_t r = 0; r < amount(step.instruction.repeat); ++r) {
    Queues lists(size);
    for (std::uint64_t i = 0; i < size; ++i)
      lists[i] = {has_proposals(step) ? read_record(step, r * size + i) : make_record(step, r * size + i)};
    merge(step, std::move(lists), r * size, false);
  }
}

void run_merge(Step& step) {
  const Instruction& in = step.instruction;
  const std::uint64_t valid_lists = in.vector.valid_lists == 3 ? 2 : in.vector.valid_lists == 7 ? 3 : 4;
  std::uint64_t done = 0;
  for (std::uint64_t r = 0; r < amount(in.repeat); ++r) {
    Queues lists(valid_lists);
    for (std::uint64_t list = 0; list < valid_lists; ++list) {
      for (std::uint64_t i = 0; i < in.lists.lengths[list]; ++i)
        lists[list].push_back(read_record(step, done + in.lists.starts[list] + i));
    }
    const Merged merged = merge(step, std::move(lists), done, in.vector.suspend);
    std::uint64_t counts = 0;
    for (std::uint64_t list = 0; list < valid_lists; ++list) {
      counts |= merged.taken[list] << 16 * list;
      done += merged.taken[list];
    }
    step.registers.vms4_sr = Element::computed(counts, in.vector.suspend && merged.in_doubt ? 1 : 0);
  }
}

void run_proposal_field(Step& step) {
  const Instruction& in = step.instruction;
  const bool concatenates = in.op == Opcode::vconcat;
  step.for_each_active_lane({amount(in.repeat), 16}, [&](Lane lane) {
    const std::uint64_t field = 8 * lane.serial + in.vector.field;
    step.write_bits(packed(in.dst.address, step.bits, concatenates ? field : lane.serial),
                    step.read(packed(in.src0.address, step.bits, concatenates ? lane.serial : field)));
  });
}

}  // namespace vusim::golden
