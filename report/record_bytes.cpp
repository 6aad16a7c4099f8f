#include "report/record_bytes.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <concepts>
#include <sstream>
#include <type_traits>

namespace vusim {

/// Both ends are the same program, so plain structs go as they lie in memory.
template <class Archive, class Plain>
  requires std::same_as<Plain, RecordEntry> || std::same_as<Plain, CoreRecord::LineTouch> ||
           std::same_as<Plain, VectorWork> || std::same_as<Plain, PlacedWork> || std::same_as<Plain, DmaWork>
void serialize(Archive& archive, Plain& value) {
  static_assert(std::is_trivially_copyable_v<Plain>);
  archive(cereal::binary_data(&value, sizeof value));
}

// The bindings stop compiling when a struct gains a member.

template <class Archive>
void serialize(Archive& archive, TapePiece& piece) {
  auto& [begin, size, times] = piece;
  archive(begin, size, times);
}

template <class Archive, class Item>
void serialize(Archive& archive, Tape<Item>& tape) {
  archive(tape.items, tape.used, tape.pieces, tape.open, tape.shared);
}

template <class Archive>
void serialize(Archive& archive, SourceLine& place) {
  auto& [file, line] = place;
  archive(file, line);
}

template <class Archive>
void serialize(Archive& archive, CoreRecord& core) {
  auto& [entries, copy_steps, line_touches] = core;
  archive(entries, copy_steps, line_touches);
}

template <class Archive>
void serialize(Archive& archive, RunRecord& record) {
  auto& [cores, at_once, vector_shapes, vector_work, dma_work, lines, signals, clock_read] = record;
  archive(cores, at_once, vector_shapes, vector_work, dma_work, lines, signals, clock_read);
}

template <class Archive>
void serialize(Archive& archive, MachineConfig& config) {
  for (const ConfigKey& key : config_keys())
    std::visit([&](auto member) { archive(config.*member); }, key.member);
}

std::string pack(const RunRecord& record, const MachineConfig& config) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(record, config);
  return std::move(stream).str();
}

RecordedRun unpack_run(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  RecordedRun run;
  cereal::BinaryInputArchive{stream}(run.record, run.config);
  return run;
}

}  // namespace vusim
