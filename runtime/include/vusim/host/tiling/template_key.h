// Tiling keys that stand for a kernel's template arguments. The host packs them and the kernel unpacks them,
// from one declaration.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "runtime/include/vusim/host/type_codes.h"

#define VUSIM_ROW(name, number, bits) C_DT_##name = (number),
enum C_DataType : int { VUSIM_DATA_TYPES(VUSIM_ROW) };
#undef VUSIM_ROW

#define VUSIM_ROW(name) C_FORMAT_##name,
enum C_Format : int { VUSIM_FORMATS(VUSIM_ROW) };
#undef VUSIM_ROW

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11

#define INVALID_TILING_KEY 0xFFFFFFFFFFFFFFFFULL

namespace vusim::template_key {

/// Some bits of a key. They hold a value itself, or its place among those that are declared.
class Field {
 public:
  constexpr Field(std::string_view parameter, unsigned width) : name(parameter), bits(width) {}

  /// `numbers` may start with how many ranges there are and both ends of each. The rest are single values.
  constexpr Field(std::string_view parameter, unsigned width, int mode,
                  std::initializer_list<std::uint64_t> numbers)
      : Field(parameter, width) {
    const std::uint64_t* next = numbers.begin();
    for (std::uint64_t ranges = mode == ASCENDC_TPL_UI_LIST ? 0 : *next++; ranges != 0; --ranges, next += 2)
      ranges_[range_count_++] = {next[0], next[1] - next[0] + 1};
    for (; next != numbers.end(); ++next) ranges_[range_count_++] = {*next, 1};
  }

  /// INVALID_TILING_KEY for a value that is not declared.
  constexpr std::uint64_t code_of(std::uint64_t value) const {
    if (range_count_ == 0) return value;
    std::uint64_t before = 0;
    for (std::size_t index = 0; index < range_count_; before += ranges_[index++].count) {
      if (value - ranges_[index].first < ranges_[index].count) return before + value - ranges_[index].first;
    }
    return INVALID_TILING_KEY;
  }

  constexpr std::uint64_t value_of(std::uint64_t code) const {
    for (std::size_t index = 0; index < range_count_; code -= ranges_[index++].count) {
      if (code < ranges_[index].count) return ranges_[index].first + code;
    }
    return range_count_ == 0 ? code : INVALID_TILING_KEY;
  }

  constexpr std::uint64_t mask() const { return bits >= 64 ? ~0ULL : (1ULL << bits) - 1; }

  std::string_view name;
  unsigned bits;

 private:
  struct Range {
    std::uint64_t first = 0;
    std::uint64_t count = 0;
  };

  Range ranges_[256]{};
  std::size_t range_count_ = 0;
};

/// The first field takes the lowest bits.
template <std::size_t count, class... Values>
constexpr std::uint64_t pack(const Field (&fields)[count], Values... values) {
  if (sizeof...(values) != count) return INVALID_TILING_KEY;
  std::uint64_t key = 0;
  unsigned shift = 0;
  const Field* field = fields;
  for (const std::uint64_t value : {static_cast<std::uint64_t>(values)...}) {
    const std::uint64_t code = field->code_of(value);
    if (code > field->mask()) return INVALID_TILING_KEY;
    key |= code << shift;
    shift += field++->bits;
  }
  return key;
}

constexpr std::uint64_t unpack(const Field* fields, std::uint64_t key, std::size_t index) {
  for (std::size_t before = 0; before < index; ++before) key >>= fields[before].bits;
  return fields[index].value_of(key & fields[index].mask());
}

/// Instantiating Declared defines declared_fields(Anywhere{}), whichever namespace the fields are in.
struct Anywhere {
  friend constexpr auto declared_fields(Anywhere);
};
template <const Field* fields>
struct Declared {
  friend constexpr auto declared_fields(Anywhere) { return fields; }
};

}  // namespace vusim::template_key

#define ASCENDC_TPL_DTYPE_DECL(name, ...) ::vusim::template_key::Field(#name, 8)
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) ::vusim::template_key::Field(#name, 8)
#define ASCENDC_TPL_FORMAT_DECL(name, ...) ::vusim::template_key::Field(#name, 8)
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) ::vusim::template_key::Field(#name, 8)
#define ASCENDC_TPL_BOOL_DECL(name, ...) ::vusim::template_key::Field(#name, 1)
#define ASCENDC_TPL_UINT_DECL(name, bits, mode, ...) \
  ::vusim::template_key::Field(#name, bits, mode, {__VA_ARGS__})

#ifdef VUSIM_OPERATOR_KERNEL
// A device build lets a kernel read the declaration twice. So its first use brings back this empty meaning.
#define ASCENDC_TPL_ARGS_DECL(...)
#pragma push_macro("ASCENDC_TPL_ARGS_DECL")
#undef ASCENDC_TPL_ARGS_DECL
#define VUSIM_PUBLISH_FIELDS                                                     \
  static_assert(sizeof(::vusim::template_key::Declared<vusim_key_fields>) != 0); \
  _Pragma("pop_macro(\"ASCENDC_TPL_ARGS_DECL\")")
#else
#define VUSIM_PUBLISH_FIELDS
#endif

#define ASCENDC_TPL_ARGS_DECL(type, ...)                                         \
  static constexpr ::vusim::template_key::Field vusim_key_fields[]{__VA_ARGS__}; \
  VUSIM_PUBLISH_FIELDS

#define GET_TPL_TILING_KEY(...) ::vusim::template_key::pack(vusim_key_fields, __VA_ARGS__)
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))
