#include "model/resolution.h"

namespace vusim {
namespace {

/// All but the site and the scalar, which no rule and no address of a vector instruction depends on.
bool same_call(const Instruction& a, const Instruction& b) {
  return a.op == b.op && a.type == b.type && a.dst_type == b.dst_type && a.round == b.round &&
         a.compare == b.compare && a.order == b.order && a.dst == b.dst && a.src0 == b.src0 &&
         a.src1 == b.src1 && a.aux == b.aux && a.mask == b.mask && a.repeat == b.repeat &&
         a.argument == b.argument;
}

}  // namespace

ResolutionCache::Entry& ResolutionCache::find(const Instruction& instruction, MaskState during) {
  std::uint64_t hash = static_cast<std::uint64_t>(instruction.op) + (instruction.repeat << 8);
  for (const std::uint64_t part : {instruction.dst.address, instruction.src0.address,
                                   instruction.src1.address, static_cast<std::uint64_t>(during.bits)}) {
    hash = mix_hash(hash, part);
  }
  std::unique_ptr<Entry>& entry = entries_[(hash >> 40) % entries_.size()];
  if (entry == nullptr) {
    entry = std::make_unique<Entry>();
  } else if (entry->passed && entry->mask == during && same_call(entry->instruction, instruction)) {
    return *entry;
  }
  *entry = {.instruction = instruction, .mask = during};
  return *entry;
}

}  // namespace vusim
