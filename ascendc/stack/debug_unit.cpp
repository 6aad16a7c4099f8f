#include "ascendc/stack/debug_unit.h"

#include <algorithm>
#include <array>

namespace vusim::ascendc {
namespace {

constexpr std::array enclosing_tags{DW_TAG_namespace,  DW_TAG_class_type, DW_TAG_structure_type,
                                    DW_TAG_union_type, DW_TAG_subprogram, DW_TAG_lexical_block};

constexpr std::size_t longest_template_arguments = 48;

std::string abridged(std::string_view name) {
  const std::size_t arguments = name.find('<');
  if (arguments == std::string_view::npos || name.size() - arguments <= longest_template_arguments)
    return std::string(name);
  return std::string(name.substr(0, arguments)) + "<...>";
}

}  // namespace

DebugUnit::DebugUnit(DebugEntry root) : root_(root) { index(root_); }

void DebugUnit::index(const DebugEntry& parent) {
  const bool holds_globals = parent.tag() == DW_TAG_compile_unit || parent.tag() == DW_TAG_namespace;
  for (const DebugEntry& child : parent.children()) {
    const int tag = child.tag();
    if (tag == DW_TAG_variable && holds_globals && child.has_own(DW_AT_location)) globals_.push_back(child);
    if (tag == DW_TAG_subprogram) add_function(child);
    if (std::ranges::count(enclosing_tags, tag) == 0) continue;
    if (parent.tag() != DW_TAG_compile_unit) parents_.emplace(child.identity(), parent);
    index(child);
  }
}

void DebugUnit::add_function(const DebugEntry& function) {
  Dwarf_Addr base = 0;
  Dwarf_Addr begin = 0;
  Dwarf_Addr end = 0;
  for (std::ptrdiff_t next = 0; (next = dwarf_ranges(function.die(), next, &base, &begin, &end)) > 0;) {
    // What the linker has dropped is left at address 0.
    if (begin != 0) functions_.push_back({begin, end, function});
  }
}

std::vector<DebugEntry> DebugUnit::scopes_at(Dwarf_Addr address) const {
  const auto function = std::ranges::find_if(
      functions_, [&](const Function& each) { return each.begin <= address && address < each.end; });
  if (function == functions_.end()) return {};
  std::vector<DebugEntry> scopes{function->entry};
  while (true) {
    const std::vector<DebugEntry> children = scopes.back().children();
    const auto inner = std::ranges::find_if(children, [&](const DebugEntry& child) {
      return (child.tag() == DW_TAG_lexical_block || child.tag() == DW_TAG_inlined_subroutine) &&
             child.holds(address);
    });
    if (inner == children.end()) return scopes;
    scopes.push_back(*inner);
  }
}

DebugUnit::Line DebugUnit::line_at(Dwarf_Addr address) const {
  Dwarf_Line* row = dwarf_getsrc_die(root_.die(), address);
  int number = 0;
  Dwarf_Addr start = 0;
  if (dwarf_lineno(row, &number) != 0 || dwarf_lineaddr(row, &start) != 0) return {};
  // clang gives no line to the code that it adds, which belongs with what came before.
  return number == 0 ? line_at(start - 1) : line_in(dwarf_linesrc(row, nullptr, nullptr), number);
}

DebugUnit::Line DebugUnit::line_of_call(const DebugEntry& inlined) const {
  const std::optional<std::uint64_t> file = inlined.number(DW_AT_call_file);
  Dwarf_Files* files = nullptr;
  if (!file || dwarf_getsrcfiles(root_.die(), &files, nullptr) != 0) return {};
  return line_in(dwarf_filesrc(files, *file, nullptr, nullptr), inlined.number(DW_AT_call_line).value_or(0));
}

DebugUnit::Line DebugUnit::line_in(const char* file, std::uint64_t number) const {
  if (file == nullptr) return {};
  Dwarf_Attribute found;
  const char* folder = dwarf_formstring(dwarf_attr(root_.die(), DW_AT_comp_dir, &found));
  return {std::filesystem::path(folder != nullptr ? folder : "") / file, static_cast<std::uint32_t>(number)};
}

const DebugEntry* DebugUnit::parent_of(const DebugEntry& entry) const {
  const auto found = parents_.find(entry.declaration().identity());
  return found != parents_.end() ? &found->second : nullptr;
}

std::uint32_t DebugUnit::first_line_of(const DebugEntry& entry) const {
  if (const std::optional<std::uint64_t> line = entry.number(DW_AT_decl_line)) return *line;
  const DebugEntry* parent = parent_of(entry);
  return parent != nullptr ? first_line_of(*parent) : 0;
}

std::string DebugUnit::name_of(const DebugEntry& entry) const {
  const DebugEntry* parent = parent_of(entry);
  const std::string_view name = entry.name();
  if (parent == nullptr) return abridged(name);
  std::string outer = name_of(*parent);
  const bool is_lambda = name.starts_with("operator()") && parent->name().empty();
  if (name.empty() || is_lambda) return outer;
  return outer.empty() ? abridged(name) : outer + "::" + abridged(name);
}

}  // namespace vusim::ascendc
