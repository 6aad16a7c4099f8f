// ASCENDC_TPL_SEL lists the instances of a kernel's template that the device's build makes. vusim builds the
// one that a tiling key stands for, which then says whether it is among them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "runtime/include/vusim/host/at_load.h"
#include "runtime/include/vusim/host/tiling/template_key.h"

namespace vusim::template_key {

/// Stands for whichever type or format a tensor of the call has.
inline constexpr std::uint64_t of_a_tensor = 1ULL << 32;

/// The values of one parameter in a combination. One with no name is about something that the key lacks.
struct Choice {
  std::string_view name{};
  int mode = ASCENDC_TPL_UI_LIST;
  std::initializer_list<std::uint64_t> numbers{};

  bool allows(std::uint64_t value) const {
    const Field values(name, 64, mode, numbers);
    return values.code_of(value) != INVALID_TILING_KEY || values.code_of(of_a_tensor) != INVALID_TILING_KEY;
  }
};

using Combination = std::initializer_list<Choice>;

inline bool allows(Combination combination, std::span<const Field> fields, std::uint64_t key) {
  return std::ranges::all_of(combination, [&](const Choice& choice) {
    const std::size_t index = std::ranges::find(fields, choice.name, &Field::name) - fields.begin();
    return index == fields.size() || choice.allows(unpack(fields.data(), key, index));
  });
}

/// What the key stands for, if the selection lacks it.
inline std::string unselected;

inline bool select(std::span<const Field> fields, std::uint64_t key,
                   std::initializer_list<Combination> selection) {
  unsigned bits = 0;
  bool declared = true;
  std::string arguments;
  for (std::size_t index = 0; index < fields.size(); bits += fields[index++].bits) {
    const std::uint64_t value = unpack(fields.data(), key, index);
    declared &= value != INVALID_TILING_KEY;
    arguments.append(index == 0 ? "" : ", ")
        .append(fields[index].name)
        .append(" = ")
        .append(std::to_string(value));
  }
  if (!declared || (bits < 64 && key >> bits != 0)) {
    unselected = "no declared arguments";
  } else {
    const auto allows_key = [&](Combination combination) { return allows(combination, fields, key); };
    unselected = std::ranges::any_of(selection, allows_key) ? "" : arguments;
  }
  return unselected.empty();
}

}  // namespace vusim::template_key

// Only the kernel's side reads the selection, which may depend on the macros of its types.
#ifdef VUSIM_OPERATOR_KERNEL
#define ASCENDC_TPL_SEL(...) \
  VUSIM_AT_LOAD = ::vusim::template_key::select(vusim_key_fields, TILING_KEY_VAR, {__VA_ARGS__});
#else
#define ASCENDC_TPL_SEL(...)
#endif

#define ASCENDC_TPL_INPUT(index) ::vusim::template_key::of_a_tensor
#define ASCENDC_TPL_OUTPUT(index) ::vusim::template_key::of_a_tensor

#define ASCENDC_TPL_ARGS_SEL(...) {__VA_ARGS__}
#define ASCENDC_TPL_UINT_SEL(name, mode, ...) \
  {                                           \
    #name, mode, { __VA_ARGS__ }              \
  }
#define ASCENDC_TPL_DTYPE_SEL(name, ...)        \
  {                                             \
    #name, ASCENDC_TPL_UI_LIST, { __VA_ARGS__ } \
  }
#define ASCENDC_TPL_DATATYPE_SEL(name, ...)     \
  {                                             \
    #name, ASCENDC_TPL_UI_LIST, { __VA_ARGS__ } \
  }
#define ASCENDC_TPL_FORMAT_SEL(name, ...)       \
  {                                             \
    #name, ASCENDC_TPL_UI_LIST, { __VA_ARGS__ } \
  }
#define ASCENDC_TPL_BOOL_SEL(name, ...)         \
  {                                             \
    #name, ASCENDC_TPL_UI_LIST, { __VA_ARGS__ } \
  }
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL(name, ...) \
  {                                                   \
    #name, ASCENDC_TPL_UI_LIST, { __VA_ARGS__ }       \
  }
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...) \
  {                                      \
  }
#define ASCENDC_TPL_DETERMINISTIC_SEL(...) \
  {                                        \
  }
#define ASCENDC_TPL_TILING_STRUCT_SEL(...) \
  {                                        \
  }
