#include "ascendc/stack/fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_map>
#include <utility>
#include <vector>

namespace vusim::ascendc {
namespace {

using Fields = std::vector<Field>;

/// A kernel can have no more buffers than this.
constexpr std::uint64_t most_elements = 64;
constexpr std::size_t most_fields = 1024;

/// By name, since clang describes a class only where it compiles one of its constructors.
std::optional<Handle> handle_at_start_of(std::string_view type) {
  const std::array<std::pair<std::string_view, Handle>, 5> classes{{{"TQue<", QueueHandle{}},
                                                                    {"TQueBind<", QueueHandle{}},
                                                                    {"TBuf<", Operand{}},
                                                                    {"LocalTensor<", AscendC::TBuffAddr{}},
                                                                    {"GlobalTensor<", GlobalPointer{}}}};
  for (const auto& [name, handle] : classes) {
    if (type.starts_with(name)) return handle;
  }
  return std::nullopt;
}

bool is_class(const DebugEntry& type) {
  return type.tag() == DW_TAG_class_type || type.tag() == DW_TAG_structure_type ||
         type.tag() == DW_TAG_union_type;
}

void add_part(Fields& whole, std::span<const Field> part, const std::string& path, std::uint64_t offset) {
  for (const Field& field : part.first(std::min(part.size(), most_fields - whole.size()))) {
    Field& added = whole.emplace_back(field);
    added.path.insert(0, path);
    added.offset += offset;
  }
}

/// Nothing for the standard library's own members, but for the elements of a std::array.
std::optional<std::string> path_to(const DebugEntry& member) {
  const std::string_view name = member.name();
  if (name.empty() || name == "_M_elems") return "";
  if (name.starts_with("_M_") || name.starts_with("__")) return std::nullopt;
  return fmt::format(".{}", name);
}

Fields fields_of_class(const DebugEntry& type) {
  if (const auto handle = handle_at_start_of(type.name())) return {{"", 0, *handle}};
  Fields fields;
  for (const DebugEntry& member : type.children()) {
    if (member.tag() != DW_TAG_member && member.tag() != DW_TAG_inheritance) continue;
    // Static members and virtual bases have no offset, and those of a union need none.
    const std::optional<std::uint64_t> offset = member.number(DW_AT_data_member_location);
    if (!offset && type.tag() != DW_TAG_union_type) continue;
    const std::optional<DebugEntry> part = member.type();
    if (const auto path = path_to(member); path && part)
      add_part(fields, fields_of(*part), *path, offset.value_or(0));
  }
  return fields;
}

Fields fields_of_array(const DebugEntry& type) {
  const std::optional<DebugEntry> element = type.type();
  Dwarf_Word stride = 0;
  if (!element || dwarf_aggregate_size(element->die(), &stride) != 0) return {};
  Fields fields;
  add_part(fields, fields_of(*element), "", 0);
  const std::vector<DebugEntry> extents = type.children();
  for (const DebugEntry& extent : std::views::reverse(extents)) {
    const std::optional<std::uint64_t> last = extent.number(DW_AT_upper_bound);
    const std::uint64_t count = last ? *last + 1 : extent.number(DW_AT_count).value_or(0);
    const Fields row = std::exchange(fields, {});
    for (std::uint64_t index = 0; index < std::min(count, most_elements); ++index)
      add_part(fields, row, fmt::format("[{}]", index), index * stride);
    stride *= count;
  }
  return fields;
}

Fields find_fields(const DebugEntry& type) {
  const void* const pointer = nullptr;
  switch (type.tag()) {
    case DW_TAG_pointer_type: {
      const std::optional<DebugEntry> target = type.type();
      return {{"", 0, pointer, target && is_class(*target) ? target : std::nullopt}};
    }
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type: return {{"", 0, pointer, type.type(), /*is_reference=*/true}};
    case DW_TAG_array_type: return fields_of_array(type);
    default: return is_class(type) ? fields_of_class(type) : Fields{};
  }
}

}  // namespace

std::span<const Field> fields_of(const DebugEntry& type) {
  static auto& known = *new std::unordered_map<const void*, Fields>;
  const auto [entry, is_new] = known.try_emplace(type.identity());
  Fields& fields = entry->second;
  if (is_new) fields = find_fields(type);
  return fields;
}

}  // namespace vusim::ascendc
