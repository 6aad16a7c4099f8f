// BEGIN_TILING_DATA_DEF and its kin. The class that they define is laid out as the kernel's struct is, and
// can write that struct's source.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "runtime/include/vusim/host/at_load.h"
#include "runtime/include/vusim/host/secure_c.h"

namespace vusim::host {

struct KernelStruct {
  std::string name;
  std::string members{};  ///< their declarations
};

/// Each comes after those that it holds.
using KernelStructs = std::vector<KernelStruct>;

/// C++ cannot list a class's members, so each one's initialiser reports it while a description is being made.
struct Description {
  KernelStructs* finished = nullptr;
  std::string members{};
};
inline Description* description = nullptr;

template <class T>
void describe(const std::string& name, KernelStructs& finished) {
  Description own{&finished};
  Description* const outer = std::exchange(description, &own);
  [[maybe_unused]] const T instance;
  description = outer;
  finished.push_back({name, own.members});
}

/// The host's own name for a type may mean nothing to the kernel.
template <class T>
std::string portable_name() {
  if constexpr (std::is_enum_v<T>) {
    return portable_name<std::underlying_type_t<T>>();
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == sizeof(float) ? "float" : "double";
  } else {
    static_assert(std::is_integral_v<T>,
                  "a tiling field is a number; a struct takes TILING_DATA_FIELD_DEF_STRUCT");
    return std::is_same_v<T, bool>
               ? "bool"
               : (std::is_signed_v<T> ? "int" : "uint") + std::to_string(8 * sizeof(T)) + "_t";
  }
}

/// `count` is 0 for a field that is no array.
template <class T>
T note_field(const char* name, std::size_t count = 0) {
  if (description != nullptr) {
    const std::string extent = count != 0 ? "[" + std::to_string(count) + "]" : "";
    description->members += portable_name<T>() + " " + name + extent + "; ";
  }
  return T{};
}

template <class T>
T note_struct(const char* type, const char* name) {
  if (description == nullptr) return T{};
  const std::string qualified = type;
  const std::string plain = qualified.substr(qualified.find_last_of(": ") + 1);
  // The high-level calls' structs are not described, since the kernel has them already.
  if constexpr (requires { typename T::DefinedByMacros; }) describe<T>(plain, *description->finished);
  description->members += "alignas(8) " + plain + " " + name + "; ";
  Description* const outer = std::exchange(description, nullptr);
  const T value{};
  description = outer;
  return value;
}

/// By the name that they are registered under: an operator's type, perhaps with `_` and a tiling key.
inline std::map<std::string, KernelStructs> tiling_classes;

template <class T>
bool register_tiling_class(const char* key, const char* name) {
  KernelStructs structs;
  describe<T>(name, structs);
  tiling_classes[key] = std::move(structs);
  return true;
}

/// The buffers that SetDataPtr was given. An object has no room for one, since it is laid out as the kernel's
/// struct is. The map outlives every object.
template <class T>
std::map<const T*, void*>& data_pointers() {
  static auto* const pointers = new std::map<const T*, void*>;
  return *pointers;
}

template <class T>
void save_to_data_pointer(const T& data) {
  if (const auto found = data_pointers<T>().extract(&data)) data.SaveToBuffer(found.mapped(), sizeof data);
}

}  // namespace vusim::host

namespace optiling {}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define BEGIN_TILING_DATA_DEF(name)                                                        \
  class alignas(8) name {                                                                  \
   public:                                                                                 \
    using DefinedByMacros = void;                                                          \
    name() = default;                                                                      \
    explicit name(void* buffer) { SetDataPtr(buffer); }                                    \
    name(const name&) = default;                                                           \
    name& operator=(const name&) = default;                                                \
    ~name() { ::vusim::host::save_to_data_pointer(*this); }                                \
    void SetDataPtr(void* buffer) { ::vusim::host::data_pointers<name>()[this] = buffer; } \
    std::size_t GetDataSize() const { return sizeof *this; }                               \
    void SaveToBuffer(void* buffer, std::size_t capacity) const {                          \
      std::memcpy(buffer, static_cast<const void*>(this),                                  \
                  sizeof *this < capacity ? sizeof *this : capacity);                      \
    }

#define TILING_DATA_FIELD_DEF(type, name)          \
  void set_##name(type value) { name##_ = value; } \
  type get_##name() const { return name##_; }      \
  type name##_ = ::vusim::host::note_field<type>(#name);

#define TILING_DATA_FIELD_DEF_ARR(type, count, name)                                     \
  void set_##name(const type* values) { std::memmove(name##_, values, sizeof name##_); } \
  type* get_##name() const { return name##_; }                                           \
  mutable type name##_[count] = {::vusim::host::note_field<type>(#name, count)};

#define TILING_DATA_FIELD_DEF_STRUCT(type, name) \
  alignas(8) type name = ::vusim::host::note_struct<type>(#type, #name);

#define END_TILING_DATA_DEF \
  }                         \
  ;

#define REGISTER_TILING_DATA_CLASS(key, name) \
  VUSIM_AT_LOAD = ::vusim::host::register_tiling_class<name>(#key, #name);
// NOLINTEND(bugprone-macro-parentheses)
