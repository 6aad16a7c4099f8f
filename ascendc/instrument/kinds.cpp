#include "ascendc/instrument/kinds.h"

namespace vusim::instrument {
namespace {

bool is_in_namespace(tree declaration, std::string_view outermost) {
  std::string_view name;
  for (tree scope = declaration; scope != NULL_TREE; scope = get_containing_scope(scope)) {
    if (TREE_CODE(scope) == NAMESPACE_DECL && name_of(scope) != "::") name = name_of(scope);
    if (TREE_CODE(scope) == TRANSLATION_UNIT_DECL) break;
  }
  return name == outermost;
}

std::string_view file_of(tree declaration) {
  const char* file = DECL_SOURCE_FILE(declaration);
  return file != nullptr ? file : "";
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

/// Its TYPE_DECL, or null.
tree declaration_of(tree type) { return TYPE_STUB_DECL(TYPE_MAIN_VARIANT(type)); }

bool is_float16(tree type) {
  return TREE_CODE(type) == RECORD_TYPE && name_of(declaration_of(type)) == "Float16" &&
         author_of(declaration_of(type)) == Author::api;
}

template <class Test>
bool any_field(tree record, Test test) {
  for (tree field = TYPE_FIELDS(record); field != NULL_TREE; field = DECL_CHAIN(field)) {
    if (TREE_CODE(field) == FIELD_DECL && test(strip_array_types(TREE_TYPE(field)))) return true;
  }
  return false;
}

bool holds_handle(tree type) {
  constexpr std::array<std::string_view, 5> handles{"PlacedBytes", "GlobalPointer", "TPipe", "TQueBind",
                                                    "TBuf"};
  if (!RECORD_OR_UNION_TYPE_P(type)) return false;
  return std::ranges::count(handles, name_of(declaration_of(type))) != 0 || any_field(type, holds_handle);
}

Content content_of_record(tree type) {
  tree declaration = declaration_of(type);
  if (declaration == NULL_TREE) return Content::data;
  switch (author_of(declaration)) {
    case Author::api:
      return is_float16(type) || name_of(declaration) == "int4b_t" ||
                     contains(file_of(declaration), "kernel_tiling/")
                 ? Content::data
                 : Content::machinery;
    case Author::system:
      return TREE_ADDRESSABLE(type) || any_field(type, [](tree part) { return POINTER_TYPE_P(part); })
                 ? Content::machinery
                 : Content::data;
    case Author::user: break;
  }
  if (LAMBDA_TYPE_P(type)) return Content::machinery;
  return holds_handle(type) ? Content::handles : Content::data;
}

}  // namespace

Author author_of(tree declaration) {
  const std::string_view file = file_of(declaration);
  if (contains(file, "ascendc/include/") || contains(file, "runtime/include/")) return Author::api;
  if (file.ends_with(".h") && is_in_namespace(declaration, "vusim")) return Author::api;
  return DECL_IN_SYSTEM_HEADER(declaration) ? Author::system : Author::user;
}

Content content_of(tree type) {
  type = TYPE_MAIN_VARIANT(strip_array_types(type));
  if (POINTER_TYPE_P(type) && FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type))) return Content::machinery;
  if (!RECORD_OR_UNION_TYPE_P(type)) return Content::data;
  static std::unordered_map<unsigned, Content> known;
  const auto [entry, is_new] = known.try_emplace(TYPE_UID(type));
  if (is_new) entry->second = content_of_record(type);
  return entry->second;
}

std::optional<ElementType> element_type_of(tree type) {
  using enum ElementType;
  if (is_float16(type))
    return static_cast<ElementType>(tree_to_uhwi(TREE_VEC_ELT(CLASSTYPE_TI_ARGS(type), 0)));
  const HOST_WIDE_INT bytes = int_size_in_bytes(type);
  const bool is_number = INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type);
  if (!is_number || bytes < 1 || bytes > 8 || !pow2p_hwi(bytes)) return std::nullopt;
  if (SCALAR_FLOAT_TYPE_P(type) && bytes == 4) return f32;
  const bool is_signed_integer = INTEGRAL_TYPE_P(type) && !TYPE_UNSIGNED(type);
  return (is_signed_integer ? std::array{s8, s16, s32, s64}
                            : std::array{u8, u16, u32, u64})[exact_log2(bytes)];
}

}  // namespace vusim::instrument
