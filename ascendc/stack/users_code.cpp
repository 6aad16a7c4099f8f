#include "ascendc/stack/users_code.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <ranges>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "ascendc/stack/debug_unit.h"

namespace vusim::ascendc {
namespace {

namespace fs = std::filesystem;

struct Known {
  std::map<const link_map*, Dwarf*> images;
  std::map<const void*, DebugUnit> units;
  std::unordered_map<std::uintptr_t, UsersCode> code;
};

/// Never destroyed, since the host's own static destructors may have findings.
Known& known() {
  static auto* const known = new Known;
  return *known;
}

const link_map* image_at(const void* address) {
  Dl_info symbol{};
  void* image = nullptr;
  return dladdr1(address, &symbol, &image, RTLD_DL_LINKMAP) != 0 ? static_cast<link_map*>(image) : nullptr;
}

/// The simulator and the C and C++ libraries may have debug information too.
bool is_users(const link_map& image) {
  static const link_map* const own = image_at(reinterpret_cast<void*>(&known));
  const std::string_view name = image.l_name;
  return &image != own && !name.starts_with("/lib") && !name.starts_with("/usr/lib");
}

/// Headers put the code of others into the user's image.
bool is_users(const SourceLine& line) {
  const auto in = [&](std::string_view folder) { return line.file.find(folder) != std::string::npos; };
  return std::ranges::none_of(
             std::array{"/usr/include/", "/usr/lib/", "ascendc/include/", "runtime/include/", "<vusim>"},
             in) &&
         !line.function.starts_with("vusim::");
}

/// Null if it has none.
Dwarf* read_debug_information(const link_map& image) {
  const int file = open(*image.l_name != 0 ? image.l_name : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
  if (file < 0) return nullptr;
  Dwarf* dwarf = dwarf_begin(file, DWARF_C_READ);
  if (dwarf != nullptr) elf_cntl(dwarf_getelf(dwarf), ELF_C_FDDONE);
  close(file);
  return dwarf;
}

/// The units that claim an address. clang writes no table of them.
std::vector<const DebugUnit*> units_at(const link_map& image, Dwarf_Addr address) {
  const auto [entry, is_new] = known().images.try_emplace(&image);
  if (is_new) entry->second = read_debug_information(image);
  std::vector<const DebugUnit*> units;
  Dwarf_CU* unit = nullptr;
  Dwarf_Die die;
  while (dwarf_get_units(entry->second, unit, &unit, nullptr, nullptr, &die, nullptr) == 0) {
    const DebugEntry root(die);
    if (root.holds(address)) units.push_back(&known().units.try_emplace(root.identity(), root).first->second);
  }
  return units;
}

/// Debug information has whole paths.
std::string shortened(const fs::path& file) {
  std::error_code unknown;
  const fs::path whole = file.lexically_normal();
  const fs::path relative = whole.lexically_relative(fs::current_path(unknown));
  return relative.empty() || *relative.begin() == ".." ? whole : relative;
}

/// A scope lists its later variables too, which hold garbage as yet.
void add_variables(const DebugEntry& scope, std::uint32_t line, std::vector<DebugEntry>& variables) {
  std::vector<DebugEntry> declared = scope.children();
  std::erase_if(declared, [&](const DebugEntry& child) {
    return child.tag() != DW_TAG_formal_parameter &&
           (child.tag() != DW_TAG_variable || child.number(DW_AT_decl_line) > line);
  });
  variables.insert(variables.begin(), declared.begin(), declared.end());
}

std::vector<UsersCode::Call> calls_in(const DebugUnit& unit, std::span<const DebugEntry> scopes,
                                      Dwarf_Addr address) {
  std::vector<UsersCode::Call> calls;
  DebugUnit::Line line = unit.line_at(address);
  std::vector<DebugEntry> variables;
  for (const DebugEntry& scope : std::views::reverse(scopes)) {
    add_variables(scope, line.number, variables);
    if (scope.tag() == DW_TAG_lexical_block) continue;
    UsersCode::Call call{{shortened(line.file), line.number, unit.name_of(scope), unit.first_line_of(scope)},
                         std::exchange(variables, {})};
    if (line.number != 0 && is_users(call.line)) calls.push_back(std::move(call));
    line = unit.line_of_call(scope);
  }
  return calls;
}

UsersCode look_up(std::uintptr_t address) {
  const link_map* image = image_at(std::bit_cast<const void*>(address));
  if (image == nullptr || !is_users(*image)) return {};
  const Dwarf_Addr in_file = address - image->l_addr;
  for (const DebugUnit* unit : units_at(*image, in_file)) {
    const std::vector<DebugEntry> scopes = unit->scopes_at(in_file);
    if (!scopes.empty())
      return {calls_in(*unit, scopes, in_file), scopes.front(), unit->globals(), image->l_addr};
  }
  return {};
}

}  // namespace

std::unique_lock<std::recursive_mutex> lock_debug_information() {
  static constinit std::recursive_mutex mutex;
  return std::unique_lock(mutex);
}

const UsersCode& users_code_at(std::uintptr_t address) {
  const auto [entry, is_new] = known().code.try_emplace(address);
  if (is_new) entry->second = look_up(address);
  return entry->second;
}

}  // namespace vusim::ascendc
