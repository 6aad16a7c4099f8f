#include "ascendc/stack/variables.h"

#include <algorithm>
#include <bit>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "ascendc/stack/fields.h"
#include "ascendc/stack/location.h"

namespace vusim::ascendc {
namespace {

/// A pointer may lead into a long list, or anywhere at all.
constexpr unsigned most_hops = 2;
constexpr std::size_t most_reads = 8192;

std::vector<Activation> users_activations() {
  std::vector<Activation> activations;
  bool callee_is_users = false;
  for_each_frame([&](const Frame& frame) {
    if (callee_is_users) activations.back().callers_stack_pointer = frame.stack_pointer;
    const UsersCode& code = users_code_at(frame.address);
    callee_is_users = !code.calls.empty();
    if (callee_is_users) activations.push_back({frame, &code});
  });
  std::ranges::reverse(activations);
  return activations;
}

bool is_made_up(std::string_view name) {
  return name.empty() || name.starts_with("__") || name.starts_with("vusim_");
}

std::optional<Handle> read(const Field& field, Location object) {
  if (object.is_value) {
    if (field.offset != 0 || !std::holds_alternative<const void*>(field.blank)) return std::nullopt;
    return std::bit_cast<const void*>(object.word);
  }
  Handle handle = field.blank;
  const auto fill = [&](auto& value) {
    return peek(object.word + field.offset, static_cast<void*>(&value), sizeof value);
  };
  return std::visit(fill, handle) ? std::optional(handle) : std::nullopt;
}

class Search {
 public:
  void add(std::span<const DebugEntry> variables, const Activation& activation, unsigned depth) {
    for (const DebugEntry& variable : variables) {
      const std::optional<DebugEntry> type = variable.type();
      if (!type || is_made_up(variable.name()) || fields_of(*type).empty()) continue;
      if (const std::optional<Location> location = locate(variable, activation)) {
        const UsersVariable::Rank rank{variable.tag() == DW_TAG_formal_parameter, depth};
        add({std::string(variable.name()), *type, *location, rank});
      }
    }
  }

  std::vector<UsersVariable> ranked() && {
    std::multimap<UsersVariable::Rank, UsersVariable> in_order;  // which keeps that of equals
    for (UsersVariable& variable : std::exchange(found_, {}))
      in_order.emplace(UsersVariable::Rank(variable.rank), std::move(variable));
    std::ranges::move(std::views::values(in_order), std::back_inserter(found_));
    return std::move(found_);
  }

 private:
  struct Object {
    std::string name;
    DebugEntry type;
    Location location;
    UsersVariable::Rank rank;
    unsigned hops = 0;
    bool name_is_of_pointer = false;

    std::string name_of(const Field& field) const {
      if (!name_is_of_pointer || field.path.empty()) return name + field.path;
      return (name == "this" ? "" : name + "->") + field.path.substr(1);
    }
  };

  void add(const Object& object) {
    if (!seen_.emplace(object.location.word, object.type.identity()).second) return;
    for (const Field& field : fields_of(object.type)) {
      const std::optional<Handle> handle =
          ++reads_ <= most_reads ? read(field, object.location) : std::nullopt;
      if (!handle) continue;
      const auto* pointer = std::get_if<const void*>(&*handle);
      const UsersVariable::Rank rank{object.rank.is_borrowed || pointer != nullptr, object.rank.depth};
      if (!field.is_reference) found_.push_back({object.name_of(field), *handle, rank});
      if (field.target && *pointer != nullptr && object.hops < most_hops) {
        add({object.name_of(field),
             *field.target,
             {std::bit_cast<std::uintptr_t>(*pointer)},
             rank,
             object.hops + 1,
             !field.is_reference});
      }
    }
  }

  std::vector<UsersVariable> found_;
  std::set<std::pair<std::uintptr_t, const void*>> seen_;  // by address and type
  std::size_t reads_ = 0;
};

}  // namespace

const void* UsersVariable::pointer() const {
  if (const auto* tensor = std::get_if<GlobalPointer>(&handle)) return tensor->host();
  const auto* plain = std::get_if<const void*>(&handle);
  return plain != nullptr ? *plain : nullptr;
}

std::vector<UsersVariable> users_variables() {
  const auto lock = lock_debug_information();
  const std::vector<Activation> activations = users_activations();
  Search search;
  std::set<const DebugEntry*> units;
  for (const Activation& activation : activations) {
    if (units.insert(activation.code->globals.data()).second)
      search.add(activation.code->globals, activation, 0);
  }
  unsigned depth = 0;
  for (const Activation& activation : activations) {
    for (const UsersCode::Call& call : std::views::reverse(activation.code->calls))
      search.add(call.variables, activation, ++depth);
  }
  return std::move(search).ranked();
}

std::optional<std::string> variable_pointing_at(const void* address) {
  const std::vector<UsersVariable> variables = users_variables();
  const auto found = std::ranges::find(variables, address, &UsersVariable::pointer);
  return found != variables.end() ? std::optional(found->name) : std::nullopt;
}

}  // namespace vusim::ascendc
