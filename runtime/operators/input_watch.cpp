#include "runtime/operators/input_watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <string_view>

namespace vusim::user {
namespace {

std::size_t hash_of(std::span<const std::byte> bytes) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace

InputWatch::InputWatch(Chip& chip) : chip_(chip) { chip.observe(*this); }

std::span<const std::byte> InputWatch::held_in(Run bytes) const {
  return {chip_.gm().find(bytes.address)->at(bytes.address), bytes.size};
}

void InputWatch::watch(BufferId buffer, Contents contents) {
  const Run bytes{chip_.buffers()[buffer].address, chip_.buffers()[buffer].size};
  inputs_.push_back({buffer, bytes, hash_of(held_in(bytes)), std::move(contents)});
}

void InputWatch::issued(Core& /*core*/, const Step& step) {
  if (step.instruction.dst.position != Position::gm || !step.touches(Role::dst)) return;
  for (const Input& input : inputs_) {
    if (!step.reach(Role::dst).hull.meets(input.bytes)) continue;
    step.reach(Role::dst).for_each_run([&](Run run) {
      if (!run.meets(input.bytes)) return;
      const Run part = run.within(input.bytes);
      const std::span<const std::byte> before = held_in(part);
      overwritten_.push_back({part.address, {before.begin(), before.end()}});
    });
  }
}

void InputWatch::retired(Core& core, const Step& step) {
  for (const auto& [address, before] : overwritten_) {
    const std::span<const std::byte> after = held_in({address, before.size()});
    const std::uint64_t first = std::ranges::mismatch(before, after).in1 - before.begin();
    const std::uint64_t end =
        before.rend() - std::mismatch(before.rbegin(), before.rend(), after.rbegin()).first;
    if (first < end)
      changes_.assign({address + first, end - first},
                      {step.instruction.site, core.index(), step.number, step.pipe});
  }
  overwritten_.clear();
}

void InputWatch::report(const std::function<bool(const std::string& name)>& is_result) const {
  for (const Input& input : inputs_) {
    if (hash_of(held_in(input.bytes)) != input.first_hash && !is_result(chip_.buffers()[input.buffer].name))
      report(input);
  }
}

void InputWatch::report(const Input& input) const {
  const Buffer& buffer = chip_.buffers()[input.buffer];
  const std::vector<std::byte> before = input.contents();
  const std::span<const std::byte> after = held_in(input.bytes);
  const std::uint64_t first = std::ranges::mismatch(before, after).in1 - before.begin();
  const Store* store = changes_.at(buffer.address + first);
  Finding* finding = chip_.findings().add(Rule::input_changed, store != nullptr ? store->site : buffer.site);
  if (finding == nullptr) return;

  const std::uint64_t changed = std::inner_product(before.begin(), before.end(), after.begin(),
                                                   std::uint64_t{0}, std::plus{}, std::not_equal_to{});
  finding->message =
      fmt::format("'{}' is only an input, but the kernel changed {} of its {} bytes, from element {}",
                  buffer.name, changed, buffer.size, first * 8 / bits_of(buffer.type));
  if (store != nullptr) {
    finding->core = store->core;
    finding->pipe = name_of(store->pipe);
    finding->instruction = store->number;
  } else {
    finding->notes.emplace_back("the store went unseen, so its line is not known");
  }
  finding->notes.push_back(
      fmt::format("an operator that works in place defines an output named '{}' too; or give the new values "
                  "under `expect`",
                  buffer.name));
}

}  // namespace vusim::user
